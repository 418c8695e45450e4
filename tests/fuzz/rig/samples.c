#include "fuzz/rig/samples.h"

#include "common/protocol/block_list.h"
#include "common/protocol/catalog_list.h"
#include "common/protocol/creature_list.h"
#include "fuzz/rig/fuzz.h"
#include "fuzz/rig/plain.h"
#include "fuzz/rig/play.h"

enum { TYPES_A_LIST = 16, ITEMS_KEPT = 8, CRAFTS_KEPT = 3, RUNS_APART = 33 };

/* What follows them would close the dialog. */
enum { DIALOG_FIELDS = 6 };

static Samples samples;
static int counts[MSG_TYPE_END];

static void add(const Message *message) {
    Buffer plain = {0};
    plain_from_message(message, &plain);
    ARRAY_PUSH(samples, plain);
}

static void add_payload(MessageType type, Buffer *payload) {
    add(&(Message){.type = type, .payload = buffer_span(payload)});
    buffer_free(payload);
}

static bool has_its_like(const Registry *registry, const BlockType *type) {
    for (size_t cell = 1; cell < registry->blocks.count; cell++) {
        const BlockType *other = &registry->blocks.items[cell];
        if (other->shape == type->shape && other->liquid == type->liquid &&
            (type->shape != SHAPE_CUBE || other->draw == type->draw))
            return true;
    }
    return false;
}

/* Returns how many cells there are. */
static size_t add_blocks(const Registry *whole) {
    Registry *few = registry_create();
    for (size_t cell = 1; cell < whole->blocks.count; cell++)
        if (!has_its_like(few, &whole->blocks.items[cell]))
            REQUIRE_OK(registry_define(few, &whole->blocks.items[cell], &error));
    size_t count = few->blocks.count;
    for (size_t first = 1; first < count; first += TYPES_A_LIST) {
        Buffer list = {0};
        block_list_encode(few->blocks.items + first, MIN(count - first, TYPES_A_LIST), &list);
        add_payload(MSG_BLOCK_TYPES, &list);
    }
    registry_destroy(few);
    return count;
}

static void add_items_and_creatures(const Registry *whole) {
    Catalog few = catalog_empty();
    for (size_t i = 1; i < ITEMS_KEPT; i++)
        ARRAY_PUSH(few.items, whole->catalog.items.items[i * whole->catalog.items.count / ITEMS_KEPT]);
    for (size_t i = 1; i < whole->catalog.groups.count; i++)
        ARRAY_PUSH(few.groups, whole->catalog.groups.items[i]);
    for (int i = 0; i < CRAFTS_KEPT; i++)
        ARRAY_PUSH(few.crafts, (Craft){1, 2, (Station)i, 1000, 1, {{.item = (ItemId)(2 + i), .count = 1}}});
    CatalogParts parts = {0};
    catalog_list_encode(&few, &parts);
    for (size_t i = 0; i < parts.count; i++) add_payload(MSG_CATALOG, &parts.items[i]);
    ARRAY_FREE(parts);
    catalog_free(&few);
    Buffer type = {0};
    creature_list_encode(&whole->creatures.items[0], &type);
    add_payload(MSG_CREATURE_TYPE, &type);
}

static void add_asset(void) {
    Buffer file = {0}, list = {0};
    REQUIRE_OK(file_read(path_of_asset("textures/stone.png").text, &file, &error));
    Asset asset = {
        .name = "rig:stone.png", .size = (uint32_t)file.size, .hash = asset_hash(buffer_span(&file))};
    asset_list_encode(&asset, 1, &list);
    add_payload(MSG_ASSET_LIST, &list);
    add(&(Message){.type = MSG_CONTENT, .revision = 1});
    add_payload(MSG_ASSET_BYTES, &file);
}

/* It has each kind of block, in runs, and lies where the player stands. */
static void add_mixed_chunk(size_t cell_count) {
    Buffer plain = {0};
    buffer_put(&plain, MSG_CHUNK, 4);
    buffer_put(&plain, cell_count - 1, 2);
    for (unsigned cell = 0; cell < 16; cell++) buffer_put(&plain, cell, 2);
    for (size_t i = 0; i < RUNS_APART * cell_count; i++)
        buffer_put(&plain, i % RUNS_APART ? CELL_AIR : i / RUNS_APART, 1);
    ARRAY_PUSH(samples, plain);
}

static bool is_at_spawn(ChunkPos pos) {
    return pos.x >= -1 && pos.x <= 0 && pos.y >= -1 && pos.y <= 0 && pos.z >= -1 && pos.z <= 0;
}

static void overhear(const Message *message) {
    MessageType type = message->type;
    if (type == MSG_BLOCK_TYPES || type == MSG_CATALOG || type == MSG_CREATURE_TYPE || type == MSG_CONTENT)
        return;
    if ((type == MSG_CHUNK && !is_at_spawn(message->chunk.pos)) ||
        (type == MSG_SKY && !is_at_spawn(message->sky.column)))
        return;
    if (counts[type]++ < (type == MSG_DIALOG                             ? DIALOG_FIELDS
                          : type == MSG_CHUNK                            ? 8
                          : type == MSG_SNAPSHOT || type == MSG_ENTITIES ? 4
                                                                         : 2))
        add(message);
}

const Samples *samples_of_a_server(void) {
    size_t cell_count = add_blocks(stage_registry());
    add_items_and_creatures(stage_registry());
    add_asset();
    stage_restore();
    Stage *stage = stage_open();
    stage->overhear = overhear;
    play_perform(stage);
    stage_command(stage, "time 12:00");
    stage_command(stage, "tp Ada 500 0 500");
    stage_tick(stage, TICKS_PER_SECOND);
    add_mixed_chunk(cell_count);
    Message lost = message_with_text(MSG_LOST_ITEM, "gone:thing");
    overhear(&lost);
    overhear(&(Message){.type = MSG_STANDBYS, .standbys = {10, 2, {"0.0.0.0:29501", "127.0.0.1:29502"}}});
    overhear(&(Message){.type = MSG_TRAVEL, .travel = {1, "lobby", "127.0.0.1:29503", {1, 2, 3}}});
    stage_command(stage, "kick Ada");
    stage_close(stage);

    /* A new message needs a part in the play. */
    for (size_t i = 0; i < samples.count; i++) counts[samples.items[i].data[0]]++;
    for (MessageType type = MSG_HELLO; type < MSG_TYPE_END; type++)
        REQUIRE_THAT(counts[type] || message_rule(type)->sender == FROM_CLIENT, message_rule(type)->name);
    return &samples;
}
