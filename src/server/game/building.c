#include "server/game/building.h"

#include "common/sim/digging.h"
#include "server/game/access.h"
#include "server/game/items/containers.h"
#include "server/game/items/graves.h"
#include "server/game/items/health.h"
#include "server/game/items/loot.h"
#include "server/game/items/owner.h"

double building_seconds(const Game *game, const Player *player, const EditMessage *edit) {
    if (edit->kind != EDIT_BLOCK || edit->uses || edit->cell != CELL_AIR || player->character.creative)
        return 0;
    const Registry *registry = game->parts.registry;
    Cell cell = view_cell(world_view(game->world), edit->block);
    ItemId held = player->character.bag.slots[PLACE_HOTBAR + edit->selected].item;
    Error why;
    bool is_real = cell != CELL_UNLOADED && edit_in_reach(player->body.position, edit->block) &&
                   digging_is_possible(registry, cell, held, &why);
    return is_real ? digging_seconds(registry, cell, held) : 0;
}

static bool use(Game *game, Player *player, BlockPos block, BlockUse kind, Error *why) {
    if (kind == USE_GRAVE) return graves_open(game, player, block, why);
    if (kind == USE_BED) health_use_bed(game, player, block);
    else if (kind != USE_MOD) containers_open(game, player, block);
    return true;
}

static bool pay_for_placing(Game *game, Player *player, Edit edit, Error *why) {
    Bag *bag = &player->character.bag;
    const BlockType *type = registry_block(game->parts.registry, edit.cell);
    Place place = bag_find_block(game->catalog, bag, type->first_variant);
    if (player->character.creative) {
        if (place != bag_main_hand(bag) && type->item)
            bag_replace(game->catalog, bag, bag_main_hand(bag), (Stack){.item = type->item, .count = 1});
        return true;
    }
    if (place == PLACE_COUNT) return FAIL(why, "you have no %s", type->name);
    if (type->shape == SHAPE_SLAB && type->variant == SLAB_DOUBLE &&
        view_block(world_view(game->world), edit.block)->first_variant != type->first_variant)
        return FAIL(why, "a double slab is placed one half at a time");
    owner_give(game, player, bag_use_up(game->catalog, bag, place));
    return true;
}

static bool pay_for_digging(Game *game, Player *player, BlockPos block, Error *why) {
    Bag *bag = &player->character.bag;
    Stack *hand = &bag->slots[bag_main_hand(bag)];
    Cell cell = view_cell(world_view(game->world), block);
    const BlockType *type = registry_block(game->parts.registry, cell);
    if (!graves_may_dig(game, player, block, why)) return false;
    if (player->character.creative) return true;
    if (!digging_is_possible(game->parts.registry, cell, hand->item, why)) return false;
    if (type->liquid) {
        Stack filled = {.item = catalog_filled(game->catalog, stack_take(hand, 1).item, type->first_variant),
                        .count = 1};
        if (!hand->count) stack_pour(game->catalog, &filled, hand, 1);
        owner_give(game, player, filled);
    } else if (type->hardness_percent && type->tool == catalog_item(game->catalog, hand->item)->tool &&
               type->tool) {
        owner_wear(game, player, bag_main_hand(bag));
    }
    return true;
}

/* What a block held comes to the digger, so that clearing a chest does not litter the floor. */
static void empty_into_bag(Game *game, Player *player, BlockPos block) {
    Contents contents = containers_empty(game, block);
    Bag *bag = &player->character.bag;
    for (int i = 0; contents.kind == BLOCK_DATA_GRAVE && i < CARRIED_SLOTS; i++)
        stack_pour(game->catalog, &contents.slots[i], &bag->slots[i], UINT16_MAX);
    for (int i = 0; i < CARRIED_SLOTS; i++) owner_give(game, player, contents.slots[i]);
}

static void change(Game *game, Player *player, PlannedCell planned) {
    const Registry *registry = game->parts.registry;
    Cell old = view_cell(world_view(game->world), planned.block);
    bool yields = !player->character.creative && registry_block(registry, old)->first_variant !=
                                                     registry_block(registry, planned.cell)->first_variant;
    if (yields) empty_into_bag(game, player, planned.block);
    game_change(game, change_of_block(planned.block, planned.cell), player_name(player));
    if (yields) loot_yield_block(game, old, player, planned.block);
}

static bool may_use(Game *game, const Player *player, BlockPos block, BlockUse kind, Error *why) {
    if (!edit_in_reach(player->body.position, block)) return FAIL(why, "that is out of reach");
    /* A grave knows its owner, and a workbench holds nothing. */
    return kind == USE_GRAVE || kind == USE_WORKBENCH || access_may_change(game, player, block, why);
}

static bool plan_edit(Game *game, const Player *player, Edit edit, EditPlan *plan, Error *why) {
    if (!edit_plan(world_view(game->world), player->body.position, edit, plan, why)) return false;
    bool is_own_grave =
        edit.cell == CELL_AIR && !player_is_guest(player) && graves_is_own(game, player, edit.block);
    for (int i = is_own_grave; i < plan->count; i++)
        if (!access_may_change(game, player, plan->cells[i].block, why)) return false;
    return true;
}

bool building_is_possible(Game *game, const Player *player, Edit edit, Error *why) {
    BlockUse kind = edit.uses ? view_block(world_view(game->world), edit.block)->use : USE_NONE;
    EditPlan plan;
    return kind ? may_use(game, player, edit.block, kind, why) : plan_edit(game, player, edit, &plan, why);
}

bool building_run(Game *game, Player *player, Edit edit, Error *why) {
    /* From the block to the feet of whoever could touch a cell of its plan. */
    enum { OBSTRUCTING_RANGE = 2 * EDIT_RADIUS + 4 };
    const WorldView *view = world_view(game->world);
    BlockUse kind = edit.uses ? view_block(view, edit.block)->use : USE_NONE;
    if (kind) return may_use(game, player, edit.block, kind, why) && use(game, player, edit.block, kind, why);
    EditPlan plan;
    if (!plan_edit(game, player, edit, &plan, why)) return false;
    const GridFinds *near = game_players_near(game, block_centre(edit.block), OBSTRUCTING_RANGE);
    for (size_t i = 0; i < near->count; i++) {
        const Player *other = near->items[i].member;
        if (player_is_alive(other) && edit_is_obstructed_by(view, &plan, other->body.position))
            return FAIL(why, "%s is standing there", player_name(other));
    }
    for (int i = 1; i < plan.count; i++)
        if (!graves_may_dig(game, player, plan.cells[i].block, why)) return false;
    if (!edit.uses && !(edit.cell == CELL_AIR ? pay_for_digging(game, player, edit.block, why)
                                              : pay_for_placing(game, player, edit, why)))
        return false;
    for (int i = 0; i < plan.count; i++) change(game, player, plan.cells[i]);
    return true;
}
