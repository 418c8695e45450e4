#include "server/game/content_swap.h"

#include "server/game/entities/entities.h"
#include "server/game/entities/entity.h"
#include "server/game/items/containers.h"
#include "server/game/nature/nature.h"
#include "server/game/sky.h"

/* Entities point to their types. Stored, they go by name, and one whose type is gone stays asleep. */
void game_release_content(Game *game) {
    const ChunkMapSlot *slot;
    for (size_t cursor = 0; (slot = chunk_map_next(&game->active, &cursor));) entities_sleep(game, slot->pos);
}

static void wake(Game *game, ChunkPos chunk) {
    entities_wake(game, chunk);
    containers_wake(game, chunk);
    nature_wake(game, chunk);
    /* They have new ids, so clients need whole lists. */
    Parcel *parcel = chunk_map_get(&game->entities->parcels, chunk);
    if (parcel) parcel->lost_one_at = game->tick;
}

void game_adopt_content(Game *game) {
    game->reloads++;
    game->items_at_start = game->catalog->items.count;
    sky_adopt_rules(world_sky(game->world));
    const ChunkMapSlot *slot;
    for (size_t cursor = 0; (slot = chunk_map_next(&game->active, &cursor));) wake(game, slot->pos);
    for (size_t i = 0; i < game->players.count; i++) {
        Player *player = game->players.items[i];
        player->items_told = game->items_at_start;
        player->owes_bag = player->owes_vitals = true;
        if (player->character.bag.open) containers_fetch(game, player);
    }
}
