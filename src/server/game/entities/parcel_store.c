#include "server/game/entities/parcel_store.h"

#include "common/base/log.h"
#include "server/game/entities/drops.h"
#include "server/game/entities/entities.h"
#include "server/game/entities/parcels.h"
#include "server/game/items/stack_codec.h"

#include <string.h>

static void position_field(Wire *wire, Vec3 *position, ChunkPos chunk) {
    BlockPos origin = chunk_origin(chunk);
    for (int a = 0; a < 3; a++) {
        uint32_t within = wire->out ? (uint32_t)((position->axis[a] - origin.axis[a]) * COLLISION_GRID) : 0;
        wire_count(wire, &within, CHUNK_EDGE * (uint32_t)COLLISION_GRID - 1);
        if (!wire->out) position->axis[a] = origin.axis[a] + within / COLLISION_GRID;
    }
}

static void drop_fields(Wire *wire, Catalog *catalog, ChunkPos chunk, Drop *drop) {
    position_field(wire, &drop->entity.body.position, chunk);
    stack_codec_one(wire, catalog, &drop->stack);
    bool was_thrown = drop->thrower != 0;
    wire_bool(wire, &was_thrown);
    if (!was_thrown) return;
    wire_u64(wire, &drop->thrower);
    wire_vec3(wire, &drop->thrower_stood, WORLD_LIMIT + 1);
}

/* Returns a wire for the fields of the next record. It has failed if the record is cut short. */
static Wire next_record(Reader *stored, uint64_t *kind) {
    *kind = reader_get(stored, 1);
    Span fields = reader_take(stored, reader_varint(stored, UINT16_MAX));
    return (Wire){.in = {fields, stored->failed}};
}

static bool load_drop(Game *game, ChunkPos chunk, Wire *wire) {
    Drop drop = {0};
    drop_fields(wire, game->catalog, chunk, &drop);
    return !wire->in.failed && drops_add(game, &drop);
}

void parcel_store_load(Game *game, ChunkPos chunk) {
    Reader stored = {.rest = world_entities(game->world, chunk)};
    while (stored.rest.size && !stored.failed) {
        Span start = stored.rest;
        uint64_t kind;
        Wire wire = next_record(&stored, &kind);
        if (kind == ENTITY_DROP && load_drop(game, chunk, &wire)) continue;
        if (wire.in.failed)
            log_error("an entity in chunk %d %d %d cannot be read, and is kept aside", chunk.x, chunk.y,
                      chunk.z);
        buffer_append(&parcels_open(game, chunk)->dormant, start.data,
                      start.size - (stored.failed ? 0 : stored.rest.size));
    }
}

static void save_entity(Game *game, Entity *entity, Buffer *fields, Buffer *out) {
    Wire wire = {.out = fields};
    buffer_truncate(fields, 0);
    drop_fields(&wire, game->catalog, entity->parcel->pos, (Drop *)entity);
    buffer_put(out, entity->kind, 1);
    wire_span(&(Wire){.out = out}, &(Span){fields->data, fields->size});
}

void parcel_store_save(Game *game, const Parcel *parcel) {
    Buffer out = {0};
    for (int kind = 0; kind < ENTITY_KIND_COUNT; kind++)
        for (size_t i = 0; i < parcel->members[kind].count; i++)
            save_entity(game, parcel->members[kind].items[i], &game->entities->bytes, &out);
    /* These come last, because they may end with a record that is cut short. */
    if (parcel->dormant.size) buffer_append(&out, parcel->dormant.data, parcel->dormant.size);
    world_set_entities(game->world, parcel->pos, buffer_span(&out));
    buffer_free(&out);
}

uint64_t drops_count_stored(Catalog *catalog, Span stored, ItemId item) {
    uint64_t total = 0;
    for (Reader records = {.rest = stored}; records.rest.size && !records.failed;) {
        uint64_t kind;
        Wire wire = next_record(&records, &kind);
        Drop drop = {0};
        if (kind == ENTITY_DROP) drop_fields(&wire, catalog, (ChunkPos){0}, &drop);
        if (!item || drop.stack.item == item) total += drop.stack.count;
    }
    return total;
}
