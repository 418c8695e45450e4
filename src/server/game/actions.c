#include "server/game/actions.h"

#include "common/sim/edit_rules.h"
#include "server/game/sign_store.h"

void actions_receive_inputs(Player *player, const InputsMessage *inputs) {
    uint32_t next = player->steps_done + (uint32_t)player->steps.count;
    if (inputs->epoch != player->epoch || inputs->first_step > next || !player_is_embodied(player)) return;
    for (uint32_t i = next - inputs->first_step; i < inputs->count && player->steps.count < STEPS_AHEAD_MAX;
         i++)
        ARRAY_PUSH(player->steps, inputs->steps[i]);
}

bool actions_receive_edit(Player *player, const EditMessage *edit, Error *error) {
    if (edit->sequence != player->edits_done + player->edits.count + 1)
        return FAIL(error, "an edit out of sequence");
    if (player->edits.count >= EDITS_AHEAD_MAX) return FAIL(error, "too many edits at once");
    if (!player_is_embodied(player)) return FAIL(error, "an edit before arriving");
    ARRAY_PUSH(player->edits, *edit);
    return true;
}

static bool build(Game *game, const Player *player, const EditMessage *edit, Error *why) {
    const WorldView *view = world_view(game->world);
    EditPlan plan;
    if (!edit_plan(view, player->body.position, (Edit){edit->block, edit->cell, edit->uses}, &plan, why))
        return false;
    for (size_t i = 0; i < game->players.count; i++) {
        const Player *other = game->players.items[i];
        if (player_is_embodied(other) && edit_is_obstructed_by(view, &plan, other->body.position))
            return FAIL(why, "%s is standing there", player_name(other));
    }
    for (int i = 0; i < plan.count; i++)
        game_change(game, change_of_block(plan.cells[i].block, plan.cells[i].cell), player_name(player));
    return true;
}

static bool apply_edit(Game *game, Player *player, const EditMessage *edit, Error *why) {
    if (!rate_take(&player->edit_rate, EDIT_RATE_LIMIT, game->now))
        return FAIL(why, "you are building too fast");
    if (!game_accepts_changes(game, why)) return false;
    if (!edit->writes) return build(game, player, edit, why);
    if (!sign_is_at_hand(world_view(game->world), player->body.position, edit->block, why)) return false;
    sign_store_write(game, edit->block, edit->text);
    return true;
}

static bool run_edit(Game *game, Player *player) {
    if (!player->edits.count) return false;
    EditMessage edit = player->edits.items[0];
    if (edit.epoch == player->epoch && edit.steps_before > player->steps_done) return false;
    if (edit_in_reach(player->body.position, edit.block) &&
        world_want_box(game->world, box_around(edit.block, EDIT_RADIUS)) == PRESENCE_LOADING)
        return false;
    ARRAY_REMOVE(player->edits, 0, 1);
    player->edits_done++;

    Error why;
    if (apply_edit(game, player, &edit, &why)) {
        player->swings++;
        ARRAY_PUSH(player->receipts, (Receipt){edit.sequence, writer_newest_id(game->parts.writer)});
    } else {
        game_send(game, player->id, message_result(MSG_EDIT_RESULT, edit.sequence, why.text));
    }
    return true;
}

static bool run_step(Game *game, Player *player) {
    if (!player->steps.count) return false;
    Step step = player->steps.items[0];
    uint8_t edits_missing = (uint8_t)(step.edits_before - player->edits_done);
    if (edits_missing > 0 && edits_missing <= EDITS_AHEAD_MAX) return false;
    const WorldView *view = world_view(game->world);
    if (!movement_can_step(&player->body, view) || !rate_take(&player->step_rate, STEP_RATE_LIMIT, game->now))
        return false;

    Body before = player->body;
    movement_step(&player->body, step.input, view);
    player->moved_since_save |=
        !body_equal(&before, &player->body) || step.input.keys != player->stance.keys ||
        step.input.yaw != player->stance.yaw || step.input.pitch != player->stance.pitch;
    player->stance = step.input;
    player->steps_done++;
    player->clock++;
    ARRAY_REMOVE(player->steps, 0, 1);
    return true;
}

static void answer_receipts(Game *game, Player *player) {
    const WriterStatus *storage = writer_status(game->parts.writer);
    while (player->receipts.count) {
        Receipt receipt = player->receipts.items[0];
        if (receipt.batch_id <= storage->committed_id)
            game_send(game, player->id, message_result(MSG_EDIT_RESULT, receipt.sequence, NULL));
        else if (storage->failing)
            game_send(game, player->id,
                      message_result(MSG_EDIT_RESULT, receipt.sequence, game_unsaved_notice(game).text));
        else break;
        ARRAY_REMOVE(player->receipts, 0, 1);
    }
}

void actions_advance(Game *game, Player *player) {
    while (run_edit(game, player) || run_step(game, player)) continue;
    answer_receipts(game, player);
}
