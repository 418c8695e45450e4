#include "server/game/payload_check.h"

#include "common/protocol/sign_text.h"
#include "server/game/entities/parcel_store.h"
#include "server/game/items/contents.h"
#include "server/game/mod_data.h"
#include "server/worldgen/land_shapes.h"

/* The tags of docs/world-format.md. */
enum { TAG_END, TAG_FALSE, TAG_TRUE, TAG_INTEGER, TAG_FLOAT, TAG_STRING, TAG_TABLE };

static bool mod_value_is_sound(Span bytes) {
    enum { DEPTH_MAX = 16 };
    bool awaits_value[DEPTH_MAX + 1] = {false};
    Reader reader = {.rest = bytes};
    int depth = 0;
    do {
        uint64_t tag = reader_get(&reader, 1);
        if (reader.failed || tag > TAG_TABLE) return false;
        if (tag == TAG_END) {
            if (!depth || awaits_value[depth--]) return false;
            continue;
        }
        awaits_value[depth] = !awaits_value[depth];
        if (tag == TAG_INTEGER || tag == TAG_FLOAT) reader_take(&reader, 8);
        if (tag == TAG_STRING) reader_take(&reader, reader_varint(&reader, UINT32_MAX));
        if (tag == TAG_TABLE && ++depth > DEPTH_MAX) return false;
    } while (depth);
    return !reader.failed && !reader.rest.size;
}

static bool block_record_is_sound(Span bytes) {
    Reader values = block_record_values(bytes);
    for (BlockValue value; block_record_next(&values, &value);)
        if (!mod_value_is_sound(value.bytes)) return false;
    return !values.failed;
}

static bool land_shapes_are_sound(Span bytes) {
    LandShapes shapes;
    bool is_sound = land_shapes_decode(bytes, &shapes);
    land_shapes_free(&shapes);
    return is_sound;
}

bool payload_check(int kind, Span bytes, Catalog *catalog) {
    char text[SIGN_TEXT_SIZE];
    Character character;
    Contents contents = {.kind = (BlockDataKind)kind};
    switch (kind) {
    case BLOCK_DATA_SIGN: return sign_text_read(text, bytes, '\n', &(Error){""});
    case BLOCK_DATA_CHEST:
    case BLOCK_DATA_FURNACE:
    case BLOCK_DATA_GRAVE: return contents_decode(bytes, catalog, &contents);
    case BLOCK_DATA_MODS: return block_record_is_sound(bytes);
    case PAYLOAD_BAG: return character_decode(bytes, catalog, false, &character);
    case PAYLOAD_ENTITIES: return parcel_store_is_sound(bytes, catalog);
    case PAYLOAD_MOD_VALUE: return mod_value_is_sound(bytes);
    case PAYLOAD_LAND_SHAPES: return land_shapes_are_sound(bytes);
    default: return false;
    }
}
