/* How the client digs, places and opens things. */
#include "client/game/client.h"
#include "client/game/client_edit.h"
#include "common/sim/digging.h"
#include "common/sim/placement.h"

#define STRIKE_SECONDS 0.25

void client_send_edit(Client *client, Message *message) {
    message->edit.sequence = ++client->edits_sent;
    message->edit.epoch = client->self.epoch;
    message->edit.steps_before = client->self.steps_made;
    message->edit.selected = (uint32_t)client->own.bag.selected;
    /* The server judges the edit after these steps, so it should not have to wait for them. */
    client_send_inputs(client, true);
    link_send(client->link, message);
}

/* In creative mode the server puts what is placed into the hand, so the slot that suits is selected first. */
static bool find_supply(Client *client, Cell cell, BagRequest *supply, Error *why) {
    const Bag *bag = &client->own.bag;
    const BlockType *type = registry_block(client->world->registry, cell);
    if (client->own.vitals.creative) {
        int slot = client_slot_for(client, type->first_variant);
        if (slot != bag->selected) client_select(client, slot);
        return true;
    }
    Place place = bag_find_block(client_catalog(client), bag, type->first_variant);
    if (place == PLACE_COUNT) return FAIL(why, "you have no %s", type->name);
    *supply = (BagRequest){.verb = BAG_DESTROY, .from = place, .count = 1, .seen_from = bag->slots[place]};
    return true;
}

bool client_edit(Client *client, Edit edit, Error *why) {
    const WorldView *view = &client->world->view;
    Vec3 feet = client->self.body.position;
    EditPlan plan = {0};
    BagRequest supply = {0};
    if (client_is_dead(client)) return FAIL(why, "you are dead");
    if (edit.uses && view_block(view, edit.block)->use) {
        if (!edit_in_reach(feet, edit.block)) return FAIL(why, "that is out of reach");
    } else if (!edit_plan(view, feet, edit, &plan, why) ||
               (plan.places && !find_supply(client, edit.cell, &supply, why))) {
        return false;
    }
    client_send_edit(client, &(Message){.type = MSG_EDIT,
                                        .edit = {.block = edit.block, .cell = edit.cell, .uses = edit.uses}});
    client->swung_at = client->now;
    if (supply.count) belongings_predict(&client->own, client_catalog(client), client->edits_sent, &supply);
    for (const PlannedCell *at = plan.cells; at < plan.cells + plan.count; at++) {
        effects_note_change(&client->effects, view->registry, at->block, view_cell(view, at->block),
                            at->cell);
        client_world_predict(client->world, client->edits_sent, at->block, at->cell);
    }
    return true;
}

bool client_place(Client *client, const RayHit *hit, Edit *placed, Error *why) {
    Cell held = catalog_item(client_catalog(client), client_held(client))->places;
    if (held == CELL_AIR) return FAIL(why, "there is no block in your hand");
    *placed = placement_at_hit(&client->world->view, hit, held, client->controls.yaw);
    return client_edit(client, *placed, why);
}

bool client_use(Client *client, BlockPos block, Error *why) {
    return client_edit(client, (Edit){.block = block, .uses = true}, why);
}

bool client_write_sign(Client *client, BlockPos block, const char *text, Error *why) {
    Message message = {.type = MSG_WRITE, .edit.block = block};
    if (!sign_is_at_hand(&client->world->view, client->self.body.position, block, why) ||
        !sign_text_parse(message.edit.text, text, '\n', why))
        return false;
    client_send_edit(client, &message);
    client->swung_at = client->now;
    return true;
}

static void strike_if_due(Client *client, BlockPos block, double *struck_at) {
    Cell cell = view_cell(&client->world->view, block);
    if (client->now - *struck_at < STRIKE_SECONDS || cell == CELL_AIR || cell == CELL_UNLOADED) return;
    *struck_at = client->now;
    effects_add(&client->effects, (Effect){EFFECT_STRUCK, block_centre(block), cell, .strength = 1});
}

DigResult client_dig(Client *client, BlockPos block, Error *why) {
    const WorldView *view = &client->world->view;
    Digging *digging = &client->digging;
    Edit edit = {.block = block, .cell = CELL_AIR};
    EditPlan plan;
    Cell cell = view_cell(view, block);
    ItemId tool = client_held(client);
    bool creative = client->own.vitals.creative;
    if (!edit_plan(view, client->self.body.position, edit, &plan, why) ||
        !(creative || digging_is_possible(view->registry, cell, tool, why))) {
        client_stop_digging(client);
        return DIG_REFUSED;
    }
    if (!digging->active || !block_equal(digging->block, block) || digging->cell != cell ||
        digging->tool != tool) {
        double seconds = creative ? 0 : digging_seconds(view->registry, cell, tool);
        client_stop_digging(client);
        *digging = (Digging){true, block, cell, tool, client->now, seconds, client->now - STRIKE_SECONDS};
        if (seconds > 0) link_send(client->link, &(Message){.type = MSG_DIG, .dig = {true, block}});
    }
    if (client->now - digging->started_at >= digging->seconds && client_take_edit_turn(client)) {
        /* The server times the edit from the Dig that is still in force when it comes. */
        bool sent = client_edit(client, edit, why);
        client_stop_digging(client);
        return sent ? DIG_DONE : DIG_REFUSED;
    }
    strike_if_due(client, block, &digging->struck_at);
    return DIG_UNDER_WAY;
}

void client_stop_digging(Client *client) {
    if (client->digging.active && client->digging.seconds > 0)
        link_send(client->link, &(Message){.type = MSG_DIG});
    client->digging.active = false;
}

void client_watch_digging(Client *client) {
    for (size_t i = 0; i < client->others.count; i++) {
        Other *other = &client->others.items[i];
        if (other->digging) strike_if_due(client, other->dig_block, &other->struck_at);
    }
}
