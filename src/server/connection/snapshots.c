#include "server/connection/snapshots.h"

#include "server/game/entities/sight.h"

static EntityState state_of(const Player *player) {
    const Bag *bag = &player->character.bag;
    EntityState state = {.id = player->id,
                         .clock = player->clock,
                         .position = player->body.position,
                         .stance = player->stance,
                         .held = bag->slots[bag_main_hand(bag)].item,
                         .dead = !player->character.health,
                         .swings = player->swings,
                         .dig = player->dig};
    for (int i = 0; i < WORN_SLOTS; i++) state.worn[i] = bag->slots[PLACE_OFF_HAND + i].item;
    state.dig.active = state.dig.active && edit_in_reach(state.position, state.dig.block);
    return state;
}

void snapshots_send_players(const Game *game, const Player *viewer, int view_distance, NetPeer *peer) {
    Message message = {.type = MSG_SNAPSHOT,
                       .snapshot = {.tick = game->tick,
                                    .epoch = viewer->epoch,
                                    .steps_done = viewer->steps_done,
                                    .body = viewer->body}};
    SnapshotMessage *snapshot = &message.snapshot;
    for (size_t i = 0; i < game->players.count; i++) {
        const Player *other = game->players.items[i];
        if (other == viewer || !player_is_embodied(other)) continue;
        if (vec3_distance(other->body.position, viewer->body.position) > view_distance) continue;
        if (snapshot->entity_count == SNAPSHOT_ENTITIES_MAX) {
            snapshot->partial = true;
            net_send(peer, &message);
            snapshot->entity_count = 0;
        }
        snapshot->entities[snapshot->entity_count++] = state_of(other);
    }
    net_send(peer, &message);
}

void snapshots_send_entities(const Game *game, const Player *viewer, bool whole, uint32_t revision,
                             NetPeer *peer) {
    Span list = sight_list(game, viewer, whole);
    if (list.size) net_send(peer, &(Message){.type = MSG_ENTITIES, .payload = list, .revision = revision});
}
