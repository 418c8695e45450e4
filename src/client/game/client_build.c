/* How the client digs, places and opens things. */
#include "client/game/client.h"
#include "common/sim/placement.h"

#define STRIKE_SECONDS 0.25
#define INPUTS_EARLY_SECONDS 0.025

bool client_edit(Client *client, Edit edit, Error *why) {
    const WorldView *view = &client->world->view;
    EditPlan plan;
    if (!edit_plan(view, client->self.body.position, edit, &plan, why)) return false;
    EditMessage message = {++client->edits_sent, client->self.epoch, client->self.steps_made,
                           edit.block,           edit.cell,          edit.uses};
    for (const PlannedCell *at = plan.cells; at < plan.cells + plan.count; at++) {
        effects_note_change(&client->effects, view->registry, at->block, view_cell(view, at->block),
                            at->cell);
        client_world_predict(client->world, message.sequence, at->block, at->cell);
    }
    /* The server judges the edit after these steps, so it should not have to wait for them. */
    client_send_inputs(client, INPUTS_EARLY_SECONDS);
    link_send(client->link, &(Message){.type = MSG_EDIT, .edit = message});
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
        *digging = (Digging){true, block, cell, client->now, seconds, client->now - STRIKE_SECONDS};
    }
    if (client->now - digging->started_at >= digging->seconds && client_take_edit_turn(client)) {
        client_stop_digging(client);
        return client_edit(client, edit, why) ? DIG_DONE : DIG_REFUSED;
    }
    if (client->now - digging->struck_at >= STRIKE_SECONDS) {
        digging->struck_at = client->now;
        effects_add(&client->effects, (Effect){EFFECT_STRUCK, block_centre(block), cell, 1});
    }
    return DIG_UNDER_WAY;
}

void client_stop_digging(Client *client) { client->digging.active = false; }
