#include "server/game/entities/parcels.h"

#include "common/base/expect.h"
#include "server/game/activity.h"

#include <assert.h>

Parcel *parcels_open(Game *game, ChunkPos chunk) {
    Parcel *parcel = chunk_map_get(&game->entities->parcels, chunk);
    if (parcel) return parcel;
    assert(activity_holds(game, chunk));
    parcel = mem_alloc(sizeof *parcel);
    parcel->pos = chunk;
    chunk_map_put(&game->entities->parcels, chunk, parcel);
    BlockPos centre = chunk_block(chunk, (LocalPos){{CHUNK_EDGE / 2, CHUNK_EDGE / 2, CHUNK_EDGE / 2}});
    grid_put(&game->entities->parcel_grid, &parcel->spot, block_corner(centre), parcel, 0);
    return parcel;
}

static bool is_busy(const Entity *entity) { return entity->kind == ENTITY_CREATURE || !entity->at_rest; }

static void start_turns(Entities *entities, Entity *entity) {
    entity->busy_index = entities->busy.count;
    ARRAY_PUSH(entities->busy, entity);
}

static void end_turns(Entities *entities, const Entity *entity) {
    Entity *last = entities->busy.items[--entities->busy.count];
    entities->busy.items[last->busy_index = entity->busy_index] = last;
}

static void release(Entities *entities, Entity *entity) {
    if (is_busy(entity)) end_turns(entities, entity);
    entities->counts[entity->kind]--;
    free(entity);
}

void parcels_close(Game *game, Parcel *parcel) {
    for (int kind = 0; kind < ENTITY_KIND_COUNT; kind++) {
        for (size_t i = 0; i < parcel->members[kind].count; i++)
            release(game->entities, parcel->members[kind].items[i]);
        ARRAY_FREE(parcel->members[kind]);
    }
    buffer_free(&parcel->dormant);
    grid_remove(&game->entities->parcel_grid, &parcel->spot);
    free(chunk_map_remove(&game->entities->parcels, parcel->pos));
}

static void save_with_next_batch(Game *game, Parcel *parcel) {
    if (!parcel->must_save) ARRAY_PUSH(game->entities->must_save, parcel->pos);
    parcel->must_save = true;
}

void parcels_note_change(Game *game, Entity *entity) {
    entity->changed_at = entity->parcel->changed_at = game->tick;
    save_with_next_batch(game, entity->parcel);
}

static void enter(Game *game, Entity *entity) {
    entity->parcel = parcels_open(game, block_chunk(block_at(entity->body.position)));
    entity->parcel_index = entity->parcel->members[entity->kind].count;
    ARRAY_PUSH(entity->parcel->members[entity->kind], entity);
    parcels_note_change(game, entity);
}

static void leave(Game *game, const Entity *entity) {
    EntityList *members = &entity->parcel->members[entity->kind];
    Entity *last = members->items[--members->count];
    members->items[last->parcel_index = entity->parcel_index] = last;
    save_with_next_batch(game, entity->parcel);
}

void parcels_add(Game *game, Entity *entity) {
    entity->id = ++game->last_id;
    enter(game, entity);
    if (is_busy(entity)) start_turns(game->entities, entity);
    game->entities->counts[entity->kind]++;
}

void parcels_remove(Game *game, Entity *entity) {
    leave(game, entity);
    entity->parcel->lost_one_at = game->tick;
    release(game->entities, entity);
}

void parcels_note_move(Game *game, Entity *entity) {
    Parcel *parcel = entity->parcel;
    if (!chunk_pos_equal(block_chunk(block_at(entity->body.position)), parcel->pos)) {
        leave(game, entity);
        enter(game, entity);
        return;
    }
    entity->changed_at = parcel->changed_at = game->tick;
    if (!parcel->should_save) ARRAY_PUSH(game->entities->should_save, parcel->pos);
    parcel->should_save = true;
}

void parcels_set_at_rest(Game *game, Entity *entity, bool at_rest) {
    bool was_busy = is_busy(entity);
    entity->at_rest = at_rest;
    if (was_busy && !is_busy(entity)) end_turns(game->entities, entity);
    if (!was_busy && is_busy(entity)) start_turns(game->entities, entity);
}

const GridFinds *parcels_around(const Game *game, Vec3 point, double radius) {
    Entities *entities = game->entities;
    grid_find(&entities->parcel_grid, point, radius + CHUNK_EDGE * sqrt(3) / 2, &entities->near_parcels);
    for (size_t i = 0; i < entities->near_parcels.count; i++)
        mem_expect_line(entities->near_parcels.items[i].member);
    return &entities->near_parcels;
}

static void list_near(Entities *entities, const Parcel *parcel, EntityKind kind, Vec3 point, double radius) {
    for (size_t i = 0; parcel && i < parcel->members[kind].count; i++) {
        Entity *entity = parcel->members[kind].items[i];
        double distance = vec3_distance(entity->body.position, point);
        if (distance <= radius) ARRAY_PUSH(entities->near, (Neighbour){distance, entity});
    }
}

static void expect_members(const Parcel *parcel, EntityKind kind) {
    for (size_t i = 0; i < parcel->members[kind].count; i++) mem_expect_line(parcel->members[kind].items[i]);
}

const Neighbours *parcels_near(const Game *game, EntityKind kind, Vec3 point, double radius) {
    Entities *entities = game->entities;
    entities->near.count = 0;
    if (!entities->counts[kind]) return &entities->near;
    /* A small search touches a chunk or two, which are quicker looked up. */
    if (radius <= CHUNK_EDGE / 2.0) {
        ChunkBox chunks = box_chunks(box_around(block_at(point), (int32_t)ceil(radius)));
        FOR_BOX (ChunkPos, chunk, chunks)
            list_near(entities, chunk_map_get(&entities->parcels, chunk), kind, point, radius);
    } else {
        const GridFinds *around = parcels_around(game, point, radius);
        for (size_t i = 0; i < around->count; i++) expect_members(around->items[i].member, kind);
        for (size_t i = 0; i < around->count; i++)
            list_near(entities, around->items[i].member, kind, point, radius);
    }
    return &entities->near;
}
