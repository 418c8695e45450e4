/* How the client handles items, strikes and comes back to life. */
#include "client/game/client.h"
#include "client/game/client_edit.h"

#include <assert.h>

void client_select(Client *client, int slot) {
    assert(slot >= 0 && slot < HOTBAR_SLOTS);
    client->own.bag.selected = slot;
    link_send(client->link, &(Message){.type = MSG_HOLD, .selected = (uint32_t)slot});
}

bool client_take_bag_turn(Client *client) {
    return client_has_room_for_edit(client) && client_take_turn(client, &client->bag_rate, BAG_RATE_LIMIT);
}

void client_request(Client *client, BagRequest request) {
    bag_note_seen(&client->own.bag, &request);
    client_send_edit(client, &(Message){.type = MSG_REQUEST, .edit.request = request});
    belongings_predict(&client->own, client_catalog(client), client->edits_sent, &request);
}

int client_slot_for(const Client *client, Cell first_variant) {
    const Bag *bag = &client->own.bag;
    Place place = bag_find_block(client_catalog(client), bag, first_variant);
    if (place >= PLACE_HOTBAR && place < PLACE_OFF_HAND) return (int)place - PLACE_HOTBAR;
    for (int slot = 0; client_held(client) && slot < HOTBAR_SLOTS; slot++)
        if (!bag->slots[PLACE_HOTBAR + slot].count) return slot;
    return bag->selected;
}

void client_pick(Client *client, Cell cell) {
    const Bag *bag = &client->own.bag;
    const BlockType *block = registry_block(client->world->registry, cell);
    if (cell == CELL_AIR) return;
    Place from = bag_find_block(client_catalog(client), bag, block->first_variant);
    int slot = client_slot_for(client, block->first_variant);
    BagRequest request = {
        .verb = BAG_CONJURE, .to = (Place)(PLACE_HOTBAR + slot), .count = 1, .index = block->item};
    if (from != PLACE_COUNT)
        request = (BagRequest){BAG_MOVE, from, request.to, .count = bag->slots[from].count};
    else if (!client->own.vitals.creative || !block->item) return;
    if (from != request.to) {
        if (!client_take_bag_turn(client)) return;
        client_request(client, request);
    }
    client_select(client, slot);
}

bool client_take_attack_turn(Client *client) {
    if (client->now - client->attacked_at < ATTACK_SECONDS || !client_has_room_for_edit(client)) return false;
    client->attacked_at = client->now;
    return true;
}

bool client_attack(Client *client, EntityId target, Error *why) {
    Message message = {.type = MSG_ATTACK};
    if (!herd_plan_attack(client, target, &message.edit.attack, why)) return false;
    client_send_edit(client, &message);
    client->swung_at = client->now;
    return true;
}

bool client_respawn(Client *client) {
    if (!client_take_edit_turn(client)) return false;
    client_send_edit(client, &(Message){.type = MSG_RESPAWN});
    return true;
}
