#include "server/game/entities/parcel_store.h"

#include "common/base/log.h"
#include "server/game/entities/creatures.h"
#include "server/game/entities/drops.h"
#include "server/game/entities/entities.h"
#include "server/game/entities/parcels.h"
#include "server/game/items/stack_codec.h"

#include <string.h>

typedef struct StoredCreature {
    Vec3 position;
    char name[BLOCK_NAME_SIZE];
    uint32_t health;
    Angle yaw;
    bool summoned;
} StoredCreature;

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

static void creature_fields(Wire *wire, ChunkPos chunk, StoredCreature *creature) {
    position_field(wire, &creature->position, chunk);
    wire_text(wire, creature->name, sizeof creature->name);
    wire_varint(wire, &creature->health);
    wire_require(wire, creature->health > 0);
    wire_u16(wire, &creature->yaw);
    wire_bool(wire, &creature->summoned);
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

static bool load_creature(Game *game, ChunkPos chunk, Wire *wire) {
    StoredCreature stored = {0};
    creature_fields(wire, chunk, &stored);
    const CreatureType *type = creatures_find_type(game->parts.registry, stored.name);
    if (wire->in.failed || !type || !game->rules.mobs) return false;
    Creature *creature = creatures_make(game, type, stored.position);
    creature->health = MIN(stored.health, type->health);
    creature->yaw = stored.yaw;
    creature->summoned = stored.summoned;
    return true;
}

void parcel_store_load(Game *game, ChunkPos chunk) {
    Reader stored = {.rest = world_entities(game->world, chunk)};
    while (stored.rest.size && !stored.failed) {
        Span start = stored.rest;
        uint64_t kind;
        Wire wire = next_record(&stored, &kind);
        if (kind == ENTITY_DROP && load_drop(game, chunk, &wire)) continue;
        if (kind == ENTITY_CREATURE && load_creature(game, chunk, &wire)) continue;
        if (wire.in.failed)
            log_error("an entity in chunk %d %d %d cannot be read, and is kept aside", chunk.x, chunk.y,
                      chunk.z);
        buffer_append(&parcels_open(game, chunk)->dormant, start.data,
                      start.size - (stored.failed ? 0 : stored.rest.size));
    }
}

bool parcel_store_is_sound(Span stored, Catalog *catalog) {
    for (Reader records = {.rest = stored}; records.rest.size;) {
        uint64_t kind;
        Wire wire = next_record(&records, &kind);
        if (kind == ENTITY_DROP) drop_fields(&wire, catalog, (ChunkPos){0}, &(Drop){0});
        if (kind == ENTITY_CREATURE) creature_fields(&wire, (ChunkPos){0}, &(StoredCreature){0});
        if (wire.in.failed) return false;
    }
    return true;
}

static void save_entity(Game *game, Entity *entity, Buffer *fields, Buffer *out) {
    Wire wire = {.out = fields};
    buffer_truncate(fields, 0);
    if (entity->kind == ENTITY_DROP) {
        drop_fields(&wire, game->catalog, entity->parcel->pos, (Drop *)entity);
    } else {
        const Creature *creature = (const Creature *)entity;
        /* The dead have left their loot already. */
        if (!creature->health) return;
        StoredCreature stored = {entity->body.position, "", creature->health, creature->yaw,
                                 creature->summoned};
        memcpy(stored.name, creature->type->name, sizeof stored.name);
        creature_fields(&wire, entity->parcel->pos, &stored);
    }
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
