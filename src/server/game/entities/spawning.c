#include "server/game/entities/spawning.h"

#include "server/game/activity.h"
#include "server/game/entities/creatures.h"
#include "server/game/entities/parcels.h"
#include "server/game/sky.h"

enum {
    PLACES_PER_TRY = 24,
    GROUP_SPREAD = 3,
    /* A cave is looked for this far above and below the player, and has this much rock over its floor. */
    CAVE_RANGE = 10,
    CAVE_DEPTH_MIN = 6,
    LONELY_SECONDS_MAX = 120,
    /* The mean, so that they do not all go at once. */
    FADE_SECONDS = 6,
};

static bool is_night(const Game *game) { return day_time_is_night(game->clock.reading.days); }

static bool is_awake(const Game *game, BlockPos block) { return activity_holds(game, block_chunk(block)); }

static bool has_lamps(const Registry *registry, const Chunk *chunk) {
    for (int i = 0; i < chunk->palette_count; i++)
        if (block_shines(registry_block(registry, chunk->palette[i]))) return true;
    return false;
}

/* The server has no light. A block counts as lit if a lamp would reach it with nothing in the way, or if that
 * cannot be known. */
static bool is_lit(Game *game, BlockPos block) {
    BlockBox near = box_around(block, LIGHT_MAX - 1);
    ChunkBox chunks = box_chunks(near);
    FOR_BOX (ChunkPos, pos, chunks) {
        if (!activity_holds(game, pos)) return true;
        const Chunk *chunk = world_cells(game->world, pos);
        if (!has_lamps(game->parts.registry, chunk)) continue;
        LocalBox part = box_within(near, pos);
        FOR_BOX (LocalPos, local, part) {
            const uint8_t *light = registry_block(game->parts.registry, chunk_get(chunk, local))->light;
            BlockPos lamp = chunk_block(pos, local);
            if (MAX(light[0], MAX(light[1], light[2])) >
                abs(lamp.x - block.x) + abs(lamp.y - block.y) + abs(lamp.z - block.z))
                return true;
        }
    }
    return false;
}

static bool is_good_ground(const SpawnRule *rule, const BlockType *ground) {
    for (int i = 0; i < rule->ground_count; i++)
        if (rule->ground[i] == ground->first_variant) return true;
    return !rule->ground_count && block_is_opaque(ground) && !ground->damage && !ground->missing;
}

static bool can_stand(const Game *game, const CreatureType *type, BlockPos block) {
    const WorldView *view = world_view(game->world);
    const BlockType *inside = view_block(view, block);
    return !inside->liquid && !inside->damage &&
           is_good_ground(&type->spawn, view_block(view, block_beside(block, FACE_BOTTOM))) &&
           is_awake(game, block) &&
           hull_fits(view, hull_of_size(type->width, type->height), block_floor(block));
}

/* A tall building is no cave, and neither is a quarry. */
static bool is_underground(const Game *game, BlockPos block) {
    return block.y + CAVE_DEPTH_MIN <= sky_height(world_sky(game->world), block) &&
           block.y < generator_surface(game->parts.generator, block.x, block.z);
}

/* Moves a block up or down to where a kind of creature may appear. */
static bool find_level(Game *game, const CreatureType *type, BlockPos *block) {
    if (!is_awake(game, *block)) return false;
    if (type->spawn.haunt != HAUNT_UNDERGROUND) {
        block->y = sky_height(world_sky(game->world), *block);
        return can_stand(game, type, *block);
    }
    int32_t middle = block->y;
    for (block->y = middle + CAVE_RANGE; block->y >= middle - CAVE_RANGE; block->y--)
        if (can_stand(game, type, *block) && is_underground(game, *block)) return true;
    return false;
}

static bool is_far_from_all(const Game *game, Vec3 feet) {
    return !game_players_near(game, feet, SPAWN_DISTANCE_MIN)->count;
}

static bool spawn_at(Game *game, const CreatureType *type, const Player *player, BlockPos *block) {
    if (!find_level(game, type, block)) return false;
    Vec3 feet = block_floor(*block);
    if (vec3_distance(feet, player->body.position) > SPAWN_DISTANCE_MAX || !is_far_from_all(game, feet) ||
        (type->hostile && is_lit(game, *block)))
        return false;
    creatures_make(game, type, feet);
    return true;
}

static int room_for(const Game *game, const CreatureType *type, const Player *player) {
    const Neighbours *near = parcels_near(game, ENTITY_CREATURE, player->body.position, SPAWN_AREA_RADIUS);
    int room = type->spawn.cap, in_area = SPAWN_AREA_CAP - (int)near->count,
        in_all = CREATURES_MAX - (int)game->entities->counts[ENTITY_CREATURE];
    for (size_t i = 0; i < near->count; i++) room -= ((const Creature *)near->items[i].entity)->type == type;
    return MIN(room, MIN(in_area, in_all));
}

static void try_kind(Game *game, const CreatureType *type, const Player *player) {
    Random *random = &game->random;
    int room = room_for(game, type, player),
        group = random_between(random, (type->spawn.group + 1) / 2, type->spawn.group);
    BlockPos first;
    bool has_first = false;
    for (int i = 0, left = MIN(room, group); i < PLACES_PER_TRY && left > 0; i++) {
        double yaw = random_unit(random) * 360, share = random_unit(random);
        Vec3 centre = has_first ? block_floor(first) : player->body.position;
        double distance = has_first ? 1 + GROUP_SPREAD * share
                                    : SPAWN_DISTANCE_MIN + (SPAWN_DISTANCE_MAX - SPAWN_DISTANCE_MIN) * share;
        BlockPos block = block_at(vec3_add(centre, vec3_scale(view_direction(yaw, 0), distance)));
        if (!spawn_at(game, type, player, &block)) continue;
        if (!has_first) first = block;
        has_first = true;
        left--;
    }
}

void spawning_try_near(Game *game, const Player *player) {
    const Registry *registry = game->parts.registry;
    for (size_t i = 0; i < registry->creatures.count; i++) {
        const CreatureType *type = &registry->creatures.items[i];
        bool is_its_time = type->spawn.haunt == HAUNT_UNDERGROUND ||
                           type->spawn.haunt == (is_night(game) ? HAUNT_NIGHT : HAUNT_DAY);
        uint64_t second =
            game->tick / TICKS_PER_SECOND + random_at(i, (int32_t)player->id, 0, 0) % UINT32_MAX;
        if (is_its_time && second % (uint64_t)type->spawn.seconds == 0) try_kind(game, type, player);
    }
}

bool spawning_takes_back(Game *game, Creature *creature) {
    if (!creature->type->hostile || creature->summoned) return false;
    if (++creature->lonely_seconds > LONELY_SECONDS_MAX) return true;
    BlockPos block = block_at(vec3_add(creature->entity.body.position, (Vec3){{0, 1, 0}}));
    return !is_night(game) && creature->type->spawn.haunt != HAUNT_DAY &&
           block.y >= sky_height(world_sky(game->world), block) &&
           random_between(&game->random, 1, FADE_SECONDS) == 1;
}
