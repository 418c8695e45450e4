#include "server/game/entities/drops.h"

#include "server/game/activity.h"
#include "server/game/entities/entities.h"
#include "server/game/entities/parcels.h"
#include "server/game/entities/physics.h"

#define DROP_SIZE 0.25
#define MERGE_RANGE 1.0
/* From the line between a player's feet and eyes. */
#define PICK_UP_RANGE 1.5
/* How much nearer to a stack its thrower has to come. */
#define WALK_UP_DISTANCE 0.3

/* Together these make a throw of two blocks. */
#define THROW_HEIGHT 1.25
#define THROW_SPEED 4.6
#define THROW_LIFT 3.0

/* Long enough to be seen. The last lets a thrower on the move get past. */
enum { HOLD_TICKS = 6, THROWER_HOLD_TICKS = 10, WALKING_THROWER_HOLD_TICKS = 30 };

Drop *drops_add(Game *game, const Drop *pattern) {
    Drop *drop = mem_duplicate(pattern, sizeof *pattern);
    drop->entity = (Entity){
        .kind = ENTITY_DROP, .body = pattern->entity.body, .hull = hull_of_size(DROP_SIZE, DROP_SIZE)};
    parcels_add(game, &drop->entity);
    return drop;
}

static Drop *let_go(Game *game, Vec3 point, Vec3 velocity, Stack stack) {
    point = collision_snap_point(point);
    activity_touch(game, block_chunk(block_at(point)));
    return drops_add(
        game,
        &(Drop){.entity.body = {point, velocity, false}, .stack = stack, .free_at = game->tick + HOLD_TICKS});
}

void drops_put(Game *game, Vec3 point, Stack stack) {
    if (!stack.count) return;
    Vec3 hop = view_direction(random_unit(&game->random) * 360, 72);
    let_go(game, point, vec3_scale(hop, 4.5), stack);
}

/* Unlike an id, this outlasts leaving and a restart. */
static uint64_t mark_of(const Player *player) {
    Reader key = {.rest = {player->known->record.account.key.bytes, PLAYER_KEY_SIZE}};
    uint64_t mark = 0;
    while (key.rest.size) mark = random_mix(mark + reader_get(&key, sizeof mark));
    return mark | 1;
}

void drops_throw(Game *game, const Player *player, Stack stack) {
    if (!stack.count) return;
    Vec3 feet = player->body.position, hand = vec3_add(feet, (Vec3){{0, THROW_HEIGHT, 0}});
    if (!point_in_world(hand) || view_cell(world_view(game->world), block_at(hand)) == CELL_UNLOADED)
        hand = feet;
    Vec3 velocity = vec3_scale(view_direction(angle_to_degrees(player->stance.yaw), 0), THROW_SPEED);
    velocity.y = THROW_LIFT;
    Drop *drop = let_go(game, hand, velocity, stack);
    bool is_walking = level_distance(player->body.velocity, (Vec3){0}) > 1;
    drop->free_to_thrower_at = game->tick + (is_walking ? WALKING_THROWER_HOLD_TICKS : THROWER_HOLD_TICKS);
    drop->thrower = mark_of(player);
    drop->thrower_stood = feet;
}

static void note_taken_from(Game *game, Drop *drop) {
    if (drop->stack.count) parcels_note_change(game, &drop->entity);
    else parcels_remove(game, &drop->entity);
}

static void merge(Game *game, Drop *drop) {
    uint16_t count = drop->stack.count;
    if (count >= catalog_item(game->catalog, drop->stack.item)->stack_size) return;
    const Neighbours *near = parcels_near(game, ENTITY_DROP, drop->entity.body.position, MERGE_RANGE);
    for (size_t i = 0; i < near->count && drop->stack.count; i++) {
        Drop *other = (Drop *)near->items[i].entity;
        if (other == drop || !other->entity.at_rest || other->thrower != drop->thrower ||
            !stack_pour(game->catalog, &drop->stack, &other->stack, count))
            continue;
        other->thrower_stood = drop->thrower_stood;
        other->free_to_thrower_at = drop->free_to_thrower_at;
        parcels_note_change(game, &other->entity);
    }
    if (drop->stack.count != count) note_taken_from(game, drop);
}

void drops_step(Game *game, Drop *drop) {
    if (!physics_can_step(game, &drop->entity)) return;
    physics_step(game, &drop->entity, (Effort){0});
    bool has_landed = drop->entity.at_rest && drop->has_moved;
    drop->has_moved = !drop->entity.at_rest;
    if (has_landed) merge(game, drop);
}

/* Both distances are to where it lies now, so only the thrower's own movement can tell them apart. */
static bool has_walked_up(const Game *game, Drop *drop, Vec3 feet) {
    Vec3 place = drop->entity.body.position;
    double gained = vec3_distance(drop->thrower_stood, place) - vec3_distance(feet, place);
    if (gained < 0) drop->thrower_stood = feet;
    return gained >= WALK_UP_DISTANCE && game->tick >= drop->free_to_thrower_at;
}

static void pick_up(Game *game, Player *player, Drop *drop) {
    Stack before = drop->stack;
    bag_add(game->catalog, &player->character.bag, &drop->stack);
    uint32_t taken = (uint32_t)(before.count - drop->stack.count);
    if (!taken) return;
    game_happen(game,
                (Happening){HAPPENING_PICKED_UP, drop->entity.body.position, player->id, before.item, taken});
    note_taken_from(game, drop);
}

void drops_gather(Game *game, Player *player) {
    if (player_is_guest(player)) return;
    Vec3 feet = player->body.position;
    const Neighbours *near = parcels_near(game, ENTITY_DROP, feet, PICK_UP_RANGE + PLAYER_EYE_HEIGHT);
    uint64_t mark = near->count ? mark_of(player) : 0;
    for (size_t i = 0; i < near->count; i++) {
        Drop *drop = (Drop *)near->items[i].entity;
        if (drop->thrower == mark && !has_walked_up(game, drop, feet)) continue;
        double distance = hull_distance((Hull){0, PLAYER_EYE_HEIGHT}, feet, drop->entity.body.position);
        if (distance <= PICK_UP_RANGE && game->tick >= drop->free_at) pick_up(game, player, drop);
    }
}

uint64_t drops_count(const Game *game, ItemId item) {
    uint64_t total = 0;
    const ChunkMapSlot *slot;
    for (size_t cursor = 0; (slot = chunk_map_next(&game->entities->parcels, &cursor));) {
        const EntityList *drops = &((const Parcel *)slot->value)->members[ENTITY_DROP];
        for (size_t i = 0; i < drops->count; i++) {
            Stack stack = ((const Drop *)drops->items[i])->stack;
            if (!item || stack.item == item) total += stack.count;
        }
    }
    return total;
}
