#include "server/game/items/loot.h"

#include "common/sim/crafting.h"
#include "server/game/entities/entities.h"
#include "server/game/items/owner.h"

static void hand_over(Game *game, ItemId item, int count, Player *finder, Vec3 point) {
    int stack_size = catalog_item(game->catalog, item)->stack_size;
    for (int left = count; left > 0; left -= stack_size) {
        Stack stack = crafting_new_stack(game->catalog, item, MIN(left, stack_size), &game->random);
        if (finder) owner_give(game, finder, stack);
        else drops_put(game, point, stack);
    }
    if (finder && count)
        game_send(game, finder->id,
                  (Message){.type = MSG_HAPPENING,
                            .happening = {HAPPENING_PICKED_UP, point, finder->id, item, (uint32_t)count}});
}

void loot_yield(Game *game, LootRange range, Player *finder, Vec3 point) {
    for (uint32_t i = range.first; i < range.first + range.count; i++) {
        Loot loot = game->catalog->loot.items[i];
        if (random_unit(&game->random) < loot.chance)
            hand_over(game, loot.item, random_between(&game->random, loot.least, loot.most), finder, point);
    }
}

void loot_yield_block(Game *game, Cell cell, Player *finder, BlockPos block) {
    const BlockType *type = registry_block(game->parts.registry, cell);
    if (block_is_second_half(type)) return;
    if (type->decays && type->variant == LEAVES_PLACED && type->item) {
        hand_over(game, type->item, 1, finder, block_centre(block));
        return;
    }
    int times = type->shape == SHAPE_SLAB && type->variant == SLAB_DOUBLE ? 2 : 1;
    while (times--) loot_yield(game, type->loot, finder, block_centre(block));
}
