#include "server/game/items/graves.h"

#include "common/world/raycast.h"
#include "server/game/access.h"
#include "server/game/items/contents.h"

#include <string.h>

/* The land that a player keeps loaded reaches further. */
enum { SEARCH_RADIUS = 12 };

static Cell grave_cell(const Registry *registry) {
    for (size_t cell = 1; cell < registry->blocks.count; cell++)
        if (registry->blocks.items[cell].use == USE_GRAVE) return registry->blocks.items[cell].first_variant;
    return CELL_AIR;
}

/* A grave replaces nothing of value, and would rather be in sight of the death, and on the ground. */
static double cost_of(const WorldView *view, BlockPos block, Vec3 feet) {
    const BlockType *type = view_block(view, block);
    if (!block_in_world(block) || (view_cell(view, block) != CELL_AIR && (!type->liquid || type->damage)))
        return INFINITY;
    bool floats = block_gives_way(view_block(view, block_beside(block, FACE_BOTTOM)));
    Vec3 eyes = body_eyes(feet), line = vec3_sub(block_centre(block), eyes);
    double length = vec3_length(line);
    RayHit hit;
    bool is_hidden =
        length > 0 && raycast(view, eyes, vec3_scale(line, 1 / length), length, RAY_AT_OBSTACLES, &hit);
    return vec3_distance(block_floor(block), feet) + (floats ? 4 : 0) + (is_hidden ? 4 * SEARCH_RADIUS : 0);
}

static bool find_place(const Game *game, const Player *player, BlockPos *found) {
    const WorldView *view = world_view(game->world);
    Vec3 feet = player->body.position;
    if (!access_is_open(game, player, block_at(feet))) return false;
    double best = INFINITY;
    BlockBox near = box_around(block_at(feet), SEARCH_RADIUS);
    FOR_BOX (BlockPos, block, near) {
        double cost = vec3_distance(block_floor(block), feet) < best ? cost_of(view, block, feet) : INFINITY;
        if (cost >= best || !access_is_open(game, player, block)) continue;
        best = cost;
        *found = block;
    }
    return isfinite(best);
}

static void unmark(GraveMarks *marks, uint32_t index) {
    memmove(marks->blocks + index, marks->blocks + index + 1, (--marks->count - index) * sizeof(BlockPos));
}

void graves_unmark_emptied(const Game *game, GraveMarks *marks) {
    for (uint32_t i = marks->count; i-- > 0;) {
        const BlockType *type = view_block(world_view(game->world), marks->blocks[i]);
        if (!type->missing && type->use != USE_GRAVE) unmark(marks, i);
    }
}

bool graves_bury(Game *game, Player *player, BlockPos *grave) {
    Contents contents = {.kind = BLOCK_DATA_GRAVE, .owner = player->known->record.account.key};
    memcpy(contents.slots, player->character.bag.slots, sizeof contents.slots);
    Cell cell = grave_cell(game->parts.registry);
    if (contents_is_empty(&contents) || cell == CELL_AIR || !find_place(game, player, &contents.block))
        return false;
    game_change(game, change_of_block(contents.block, cell), player_name(player));
    contents_write(game, &contents);
    memset(player->character.bag.slots, 0, sizeof contents.slots);
    GraveMarks *marks = &player->character.graves;
    if (marks->count == GRAVES_MARKED) unmark(marks, 0);
    *grave = marks->blocks[marks->count++] = contents.block;
    return true;
}

static bool check_owner(const Game *game, const Player *player, const Contents *grave, Error *why) {
    const KnownPlayer *owner = accounts_find_key(&game->accounts, &grave->owner);
    return owner == player->known ||
           FAIL(why, "That is the grave of %s", owner ? owner->record.account.name : "another player");
}

bool graves_is_own(Game *game, const Player *player, BlockPos block) {
    Contents contents = contents_read(game, block);
    return contents.kind == BLOCK_DATA_GRAVE &&
           accounts_find_key(&game->accounts, &contents.owner) == player->known;
}

bool graves_may_dig(Game *game, const Player *player, BlockPos block, Error *why) {
    Contents contents = contents_read(game, block);
    return contents.kind != BLOCK_DATA_GRAVE || player_is_operator(player) ||
           check_owner(game, player, &contents, why);
}

bool graves_open(Game *game, Player *player, BlockPos block, Error *why) {
    Contents contents = contents_read(game, block);
    if (contents.kind != BLOCK_DATA_GRAVE) return FAIL(why, "Nobody lies here");
    if (!check_owner(game, player, &contents, why)) return false;
    if (player->character.creative) return FAIL(why, "Your things wait until you are back in survival mode");
    Bag *bag = &player->character.bag;
    for (int place = 0; place < CARRIED_SLOTS; place++)
        stack_pour(game->catalog, &contents.slots[place], &bag->slots[place], UINT16_MAX);
    for (int place = 0; place < CARRIED_SLOTS; place++) bag_add(game->catalog, bag, &contents.slots[place]);
    contents_write(game, &contents);
    game_happen(game, (Happening){HAPPENING_EQUIPPED, block_centre(block), player->id, ITEM_NONE, 1});
    if (contents_is_empty(&contents))
        game_change(game, change_of_block(block, CELL_AIR), player_name(player));
    else game_tell(game, player, "Your bag is full; the rest waits in the grave");
    return true;
}
