/* How the client digs, places and opens things. */
#include "client/game/client.h"
#include "common/sim/placement.h"

#define STRIKE_SECONDS 0.25

/* Gives the edit its sequence and its place among the steps. */
static void send_edit(Client *client, Message *message) {
    message->edit.sequence = ++client->edits_sent;
    message->edit.epoch = client->self.epoch;
    message->edit.steps_before = client->self.steps_made;
    /* The server judges the edit after these steps, so it should not have to wait for them. */
    client_send_inputs(client, true);
    link_send(client->link, message);
    client->swung_at = client->now;
}

bool client_edit(Client *client, Edit edit, Error *why) {
    const WorldView *view = &client->world->view;
    EditPlan plan;
    if (!edit_plan(view, client->self.body.position, edit, &plan, why)) return false;
    send_edit(client, &(Message){.type = MSG_EDIT,
                                 .edit = {.block = edit.block, .cell = edit.cell, .uses = edit.uses}});
    for (const PlannedCell *at = plan.cells; at < plan.cells + plan.count; at++) {
        effects_note_change(&client->effects, view->registry, at->block, view_cell(view, at->block),
                            at->cell);
        client_world_predict(client->world, client->edits_sent, at->block, at->cell);
    }
    return true;
}

bool client_place(Client *client, const RayHit *hit, Edit *placed, Error *why) {
    Cell held = client->hotbar[client->selected];
    if (held == CELL_AIR) return FAIL(why, "your hand is empty");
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
    send_edit(client, &message);
    return true;
}

static void strike_if_due(Client *client, BlockPos block, double *struck_at) {
    Cell cell = view_cell(&client->world->view, block);
    if (client->now - *struck_at < STRIKE_SECONDS || cell == CELL_AIR || cell == CELL_UNLOADED) return;
    *struck_at = client->now;
    effects_add(&client->effects, (Effect){EFFECT_STRUCK, block_centre(block), cell, 1});
}

DigResult client_dig(Client *client, BlockPos block, Error *why) {
    const WorldView *view = &client->world->view;
    Digging *digging = &client->digging;
    Edit edit = {.block = block, .cell = CELL_AIR};
    EditPlan plan;
    if (!edit_plan(view, client->self.body.position, edit, &plan, why)) {
        client_stop_digging(client);
        return DIG_REFUSED;
    }
    Cell cell = view_cell(view, block);
    if (!digging->active || !block_equal(digging->block, block) || digging->cell != cell) {
        double seconds = client->welcome.creative ? 0 : edit_dig_seconds(view_block(view, block));
        client_stop_digging(client);
        *digging = (Digging){true, block, cell, client->now, seconds, client->now - STRIKE_SECONDS};
        if (seconds > 0) link_send(client->link, &(Message){.type = MSG_DIG, .dig = {true, block}});
    }
    if (client->now - digging->started_at >= digging->seconds && client_take_edit_turn(client)) {
        client_stop_digging(client);
        return client_edit(client, edit, why) ? DIG_DONE : DIG_REFUSED;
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
