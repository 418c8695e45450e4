#include "server/game/actions.h"

#include "server/game/access.h"
#include "server/game/building.h"
#include "server/game/deeds.h"
#include "server/game/entities/entities.h"
#include "server/game/items/containers.h"
#include "server/game/items/health.h"
#include "server/game/items/owner.h"

/* Of a dig's time. The rest lets a player catch up after their messages were held up on the way. */
#define DIG_SHARE_ENFORCED 0.95

void actions_receive_inputs(Player *player, const InputsMessage *inputs) {
    uint32_t next = player->steps_done + (uint32_t)player->steps.count;
    if (inputs->epoch != player->epoch || inputs->first_step > next || !player_is_embodied(player)) return;
    for (uint32_t i = next - inputs->first_step; i < inputs->count && player->steps.count < STEPS_AHEAD_MAX;
         i++)
        ARRAY_PUSH(player->steps, inputs->steps[i]);
}

void actions_receive_dig(const Game *game, Player *player, DigMessage dig) {
    player->dig = dig;
    player->dig_begun_at = game->now;
}

bool actions_receive_edit(Player *player, const EditMessage *edit, Error *error) {
    if (edit->sequence != player->edits_done + player->edits.count + 1)
        return FAIL(error, "an edit out of sequence");
    if (player->edits.count >= EDITS_AHEAD_MAX) return FAIL(error, "too many edits at once");
    if (!player_is_embodied(player)) return FAIL(error, "an edit before arriving");
    bool was_announced = player->dig.active && block_equal(player->dig.block, edit->block);
    ARRAY_PUSH(player->edits, (QueuedEdit){*edit, was_announced, player->dig_begun_at});
    return true;
}

static bool check_allowed(Game *game, Player *player, const EditMessage *edit, Error *why) {
    if (edit->kind == EDIT_REQUEST && !rate_take(&player->bag_rate, BAG_RATE_LIMIT, game->now))
        return REFUSE(game, REFUSED_RATE, why, "You are handling items too fast");
    if (edit->kind != EDIT_REQUEST && !rate_take(&player->edit_rate, EDIT_RATE_LIMIT, game->now))
        return REFUSE(game, REFUSED_RATE, why, "you are building too fast");
    if (edit->kind == EDIT_RESPAWN) return true;
    if (!player->character.health) return FAIL(why, "You are dead");
    /* What does not fit a bag falls there. */
    if (view_cell(world_view(game->world), block_at(player->body.position)) == CELL_UNLOADED)
        return FAIL(why, "not loaded");
    return game_accepts_changes(game, why) || REFUSE(game, REFUSED_STORAGE, why, "%s", why->text);
}

static bool apply_edit(Game *game, Player *player, const EditMessage *edit, Error *why) {
    if (edit->kind == EDIT_REQUEST && edit->request.verb == BAG_CLOSE) {
        containers_close(game, player);
        return true;
    }
    if (edit->kind == EDIT_ANSWER && !*edit->answer.field)
        return hooks_answer(game->hooks, player, &edit->answer, why);
    if (!check_allowed(game, player, edit, why)) return false;
    switch (edit->kind) {
    case EDIT_BLOCK: return deeds_edit(game, player, (Edit){edit->block, edit->cell, edit->uses}, why);
    case EDIT_REQUEST: return deeds_request(game, player, &edit->request, why);
    case EDIT_ATTACK: return combat_attack(game, player, edit->attack, why);
    case EDIT_RESPAWN: return health_respawn(game, player, why);
    case EDIT_ANSWER: return hooks_answer(game->hooks, player, &edit->answer, why);
    default: return deeds_write(game, player, edit->block, edit->text, why);
    }
}

/* A dig that comes early waits, for it may be only its start that came late. */
static bool has_dug_enough(Game *game, Player *player, QueuedEdit *queued) {
    double seconds = building_seconds(game, player, &queued->message);
    if (seconds == 0) return true;
    if (!queued->has_begun) queued->begun_at = game->now;
    queued->has_begun = true;
    double ends_at = MAX(queued->begun_at, player->dig_ended_at) + seconds * DIG_SHARE_ENFORCED;
    if (game->now < ends_at) return false;
    player->dig_ended_at = game->now;
    return true;
}

static bool is_due(Game *game, Player *player, QueuedEdit *queued) {
    const EditMessage *edit = &queued->message;
    if (edit->epoch == player->epoch && edit->steps_before > player->steps_done) return false;
    if (edit->kind == EDIT_RESPAWN) return health_can_respawn(game, player);
    bool at_block = edit->kind <= EDIT_WRITE && edit_in_reach(player->body.position, edit->block);
    if (at_block && world_want_box(game->world, box_around(edit->block, EDIT_RADIUS)) == PRESENCE_LOADING)
        return false;
    return has_dug_enough(game, player, queued);
}

static uint64_t count_refusals(const Game *game) {
    uint64_t total = 0;
    for (int cause = 0; cause < REFUSAL_COUNT; cause++) total += game->refusals[cause];
    return total;
}

static bool run_edit(Game *game, Player *player) {
    if (!player->edits.count || !is_due(game, player, &player->edits.items[0])) return false;
    EditMessage edit = player->edits.items[0].message;
    ARRAY_REMOVE(player->edits, 0, 1);
    player->edits_done++;

    Error why;
    Bag *bag = &player->character.bag;
    int selected = bag->selected;
    bag->selected = (int)edit.selected;
    uint64_t refusals = count_refusals(game);
    bool ok = apply_edit(game, player, &edit, &why);
    if (!ok && count_refusals(game) == refusals) game->refusals[REFUSED_RULES]++;
    hooks_settle(game->hooks);
    bag->selected = selected;
    owner_settle(game, player);
    entities_save_changes(game);
    if (ok) {
        player->swings = (uint8_t)(player->swings + (edit.kind <= EDIT_WRITE || edit.kind == EDIT_ATTACK));
        ARRAY_PUSH(player->receipts, (Receipt){edit.sequence, writer_newest_id(game->parts.writer)});
        return true;
    }
    if (edit.kind == EDIT_REQUEST) game_tell(game, player, "%s", why.text);
    game_send(game, player->id, message_result(MSG_EDIT_RESULT, edit.sequence, why.text));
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

    if (!player->character.creative) step.input.keys &= (uint8_t)~KEY_FLY;
    if (!player->character.health) step.input.keys = 0;
    Body before = player->body;
    movement_step(&player->body, step.input, view);
    game_note_move(game, player);
    player->moved_since_save |=
        !body_equal(&before, &player->body) || step.input.keys != player->stance.keys ||
        step.input.yaw != player->stance.yaw || step.input.pitch != player->stance.pitch;
    player->stance = step.input;
    player->steps_done++;
    player->clock++;
    ARRAY_REMOVE(player->steps, 0, 1);
    health_note_step(game, player, &before);
    deeds_note_step(game, player, &before);
    hooks_settle(game->hooks);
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
    while (run_edit(game, player) || run_step(game, player)) game->was_played = true;
    answer_receipts(game, player);
}
