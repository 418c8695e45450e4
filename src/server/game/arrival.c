#include "server/game/arrival.h"

#include "common/base/random.h"
#include "server/game/items/health.h"

enum { SEARCH_RADIUS = 12, CLIMBS_MAX = 64, DRY_LAND_TRIES = 8 };

void arrival_near(Player *player, Vec3 target) {
    player->arrival = (Arrival){.pending = true, .target = collision_snap_point(target)};
}

void arrival_at(Player *player, Vec3 target) {
    arrival_near(player, target);
    player->arrival.exact = true;
}

void arrival_at_spawn(const Game *game, Player *player) { arrival_near(player, block_floor(game->spawn)); }

static BlockPos scattered_start(const Game *game, const PlayerKey *key) {
    int radius = game->rules.spawn_radius;
    Random random = {reader_get(&(Reader){.rest = {key->bytes, sizeof key->bytes}}, 8)};
    BlockPos start = game->spawn;
    for (int tries = 0; radius && tries < DRY_LAND_TRIES;) {
        int x = random_between(&random, -radius, radius), z = random_between(&random, -radius, radius);
        if (hypot(x, z) > radius) continue;
        start = (BlockPos){{game->spawn.x + x, 0, game->spawn.z + z}};
        start.y = generator_surface(game->parts.generator, start.x, start.z);
        tries = start.y > 0 ? DRY_LAND_TRIES : tries + 1;
    }
    return start;
}

void arrival_on_join(Game *game, Player *player) {
    const PlayerRecord *record = &player->known->record;
    arrival_near(player, record->has_whereabouts ? record->whereabouts.position
                                                 : block_floor(scattered_start(game, &record->account.key)));
}

static void land(Game *game, Player *player, Vec3 feet) {
    player->arrival.pending = false;
    player->body =
        (Body){.position = feet, .on_ground = collision_is_standing(world_view(game->world), feet)};
    player->epoch++;
    player->clock += ENTITY_CLOCK_LEAP;
    player->steps.count = 0;
    player->steps_done = 0;
    if (player->awaits_life) health_revive(game, player);
    game_save_player(game, player);
    game_send(game, player->id, (Message){.type = MSG_TELEPORT, .teleport = {player->epoch, player->body}});
}

void arrival_advance(Game *game, Player *player) {
    Arrival *arrival = &player->arrival;
    if (!arrival->pending) return;
    Vec3 centre = arrival->target, feet = centre;
    centre.y += arrival->climbs * 2 * SEARCH_RADIUS;
    if (world_want_box(game->world, box_around(block_at(centre), SEARCH_RADIUS + 2)) == PRESENCE_LOADING)
        return;

    if (arrival->exact || collision_nearest_free(world_view(game->world), centre, SEARCH_RADIUS, &feet))
        land(game, player, feet);
    else if (++arrival->climbs > CLIMBS_MAX) land(game, player, arrival->target);
}
