#include "server/game/entities/sight.h"

#include "common/base/expect.h"
#include "common/protocol/entity_list.h"
#include "server/game/entities/parcels.h"

enum {
    REPEAT_TICKS = 3,
    WHOLE_TICKS = TICKS_PER_SECOND,
    /* So that no heap of items hides the creatures behind it. */
    DROPS_LISTED_MAX = 64,
    /* This many fit a list whatever they are. */
    ALWAYS_FIT = 56,
};

/* Of the parcels around a viewer. */
typedef struct Survey {
    size_t entity_count;
    bool has_changed, has_lost_one;
} Survey;

static bool is_recent(const Game *game, uint32_t tick) { return game->tick - tick <= REPEAT_TICKS; }

static Survey survey_of(const Game *game, const GridFinds *parcels) {
    Survey survey = {0};

    for (size_t i = 0; i < parcels->count; i++) {
        const Parcel *parcel = parcels->items[i].member;
        survey.entity_count += parcel->members[ENTITY_DROP].count + parcel->members[ENTITY_CREATURE].count;
        survey.has_changed |= is_recent(game, parcel->changed_at);
        survey.has_lost_one |= is_recent(game, parcel->lost_one_at);
        for (int kind = 0; kind < ENTITY_KIND_COUNT; kind++) mem_expect_line(parcel->members[kind].items);
    }
    return survey;
}

/* Listed before any is read, so that they come from memory together. */
static void gather(Neighbours *near, const EntityList *members) {
    for (size_t i = 0; i < members->count; i++) {
        mem_expect_line(members->items[i]);
        ARRAY_PUSH(*near, (Neighbour){.entity = members->items[i]});
    }
}

static void sift(const Game *game, Neighbours *near, Vec3 feet, bool whole) {
    size_t kept = 0;
    for (size_t i = 0; i < near->count; i++) {
        Entity *entity = near->items[i].entity;
        double distance = vec3_distance(entity->body.position, feet);
        if (distance > ENTITY_SIGHT || (!whole && !is_recent(game, entity->changed_at))) continue;
        mem_expect_line(entity + 1);
        near->items[kept++] = (Neighbour){distance, entity};
    }
    near->count = kept;
}

static int compare_distances(const void *first, const void *second) {
    const Neighbour *a = first, *b = second;
    if (a->distance != b->distance) return a->distance < b->distance ? -1 : 1;
    return a->entity->id < b->entity->id ? -1 : 1;
}

static Sighting sighting_of(const Game *game, const Entity *entity) {
    if (entity->kind == ENTITY_DROP) {
        Stack stack = ((const Drop *)entity)->stack;
        return (Sighting){entity->id, entity->body.position, true, stack.item, .amount = stack.count};
    }
    const Creature *creature = (const Creature *)entity;
    uint32_t kind = (uint32_t)(creature->type - game->parts.registry->creatures.items);
    return (Sighting){entity->id,       entity->body.position, false,           kind,
                      creature->health, creature->yaw,         creature->pitch, creature->swings};
}

static Span encode(const Game *game, EntityListHeading heading) {
    const Neighbours *near = &game->entities->near;
    Wire wire = {.out = &game->entities->bytes};
    buffer_truncate(wire.out, 0);
    wire_entity_heading(&wire, &heading);
    for (size_t i = 0, drops = 0; i < near->count; i++) {
        Sighting sighting = sighting_of(game, near->items[i].entity);
        if (sighting.is_item && ++drops > DROPS_LISTED_MAX) continue;
        size_t before = wire.out->size;
        wire_sighting(&wire, &sighting, heading.origin);
        if (wire.out->size > ENTITY_LIST_SIZE_MAX) return (Span){wire.out->data, before};
    }
    return buffer_span(wire.out);
}

Span sight_list(const Game *game, const Player *viewer, bool whole) {
    Vec3 feet = viewer->body.position;
    const GridFinds *parcels = parcels_around(game, feet, ENTITY_SIGHT);
    Survey survey = survey_of(game, parcels);
    whole |= survey.has_lost_one || (game->tick + viewer->id) % WHOLE_TICKS == 0;
    /* Changes alone could bring in one that the next whole list has no room for, and it would flicker. */
    whole |= survey.has_changed && survey.entity_count > ALWAYS_FIT;

    Neighbours *near = &game->entities->near;
    near->count = 0;
    for (size_t i = 0; i < parcels->count; i++) {
        const Parcel *parcel = parcels->items[i].member;
        if (!whole && !is_recent(game, parcel->changed_at)) continue;
        for (int kind = 0; kind < ENTITY_KIND_COUNT; kind++) gather(near, &parcel->members[kind]);
    }
    sift(game, near, feet, whole);
    if (!whole && !near->count) return (Span){0};
    if (near->count > ALWAYS_FIT) qsort(near->items, near->count, sizeof *near->items, compare_distances);
    return encode(game, (EntityListHeading){game->tick, whole, block_at(feet)});
}
