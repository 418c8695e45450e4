/* What a swarm bot does: it walks and jumps all the time, and digs or places about every two seconds. */
#include "swarm_bot.h"

#include "common/sim/digging.h"

#define EDIT_SECONDS 2.0
#define STEER_SECONDS 1.0
/* As a player's client does: see client_send_inputs(). */
#define INPUT_INTERVAL_PER_STEP_SECONDS 0.002
/* A bot that has come less far since it last steered is stuck. */
#define HEADWAY_BLOCKS 1.5
/* A bot that digs keeps turning back to within this of its block. */
#define TETHER_BLOCKS 3.0

enum { PLACES_TRIED = 8, EDIT_RANGE = 3 };

static double random_around(Bot *bot, double centre, double spread) {
    return centre + (2 * random_unit(&bot->random) - 1) * spread;
}

static void start(Bot *bot, double now) {
    Intent *intent = &bot->intent;
    intent->course = intent->yaw = random_around(bot, 0, 180);
    intent->steers_at = now + STEER_SECONDS;
    intent->steered_from = bot->self.body.position;
    intent->edits_at = now + random_unit(&bot->random) * EDIT_SECONDS;
    intent->digs_next = true;
}

static void steer(Bot *bot, double now) {
    Intent *intent = &bot->intent;
    Vec3 feet = bot->self.body.position;
    if (intent->is_digging) {
        Vec3 way = vec3_sub(block_centre(intent->dug), feet);
        if (hypot(way.x, way.z) > TETHER_BLOCKS) intent->yaw = atan2(way.x, -way.z) / DEGREES;
    } else if (now >= intent->steers_at) {
        bool is_stuck =
            hypot(feet.x - intent->steered_from.x, feet.z - intent->steered_from.z) < HEADWAY_BLOCKS;
        intent->course = random_around(bot, intent->course, is_stuck ? 90 : bot->hive->explores ? 5 : 60);
        intent->yaw = random_around(bot, intent->course, is_stuck ? 120 : 0);
        intent->steers_at = now + STEER_SECONDS;
        intent->steered_from = feet;
    }
}

static void walk(Bot *bot, double seconds) {
    bool runs = bot->hive->explores && !bot->intent.is_digging;
    uint8_t keys = bot->dead ? 0 : KEY_FORWARD | KEY_JUMP | (runs ? KEY_SPRINT : 0);
    Step step = {{keys, angle_from_degrees(bot->intent.yaw), 0}, (uint8_t)bot->edits_sent};
    for (int due = predictor_steps_due(&bot->self, seconds); due > 0; due--)
        predictor_step(&bot->self, step, &bot->land.view);
}

static void send_inputs(Bot *bot, double now) {
    if (now < bot->inputs_due_at) return;
    Message message = {.type = MSG_INPUTS, .inputs.heard = pose_history_receipt(&bot->poses)};
    predictor_inputs(&bot->self, &message.inputs);
    if (message.inputs.count) net_send(bot->peer, &message);
    bot->inputs_due_at = now + message.inputs.count * INPUT_INTERVAL_PER_STEP_SECONDS;
}

static void send_edit(Bot *bot, Message message) {
    message.edit.sequence = ++bot->edits_sent;
    message.edit.epoch = bot->self.epoch;
    message.edit.steps_before = bot->self.steps_made;
    net_send(bot->peer, &message);
}

static bool try_edit(Bot *bot, Edit edit, double now) {
    PendingEdit pending = {.sent_at = now};
    Error why;
    if (!edit_plan(&bot->land.view, bot->self.body.position, edit, &pending.plan, &why)) return false;
    send_edit(bot, (Message){.type = MSG_EDIT, .edit = {.block = edit.block, .cell = edit.cell}});
    pending.sequence = bot->edits_sent;
    ARRAY_PUSH(bot->land.pending, pending);
    bot->intent.digs_next = edit.cell != CELL_AIR;
    /* The time that a dig took is made up for, but not a long wait. */
    bot->intent.edits_at =
        MAX(bot->intent.edits_at, now - EDIT_SECONDS) + random_around(bot, EDIT_SECONDS, 0.5);
    return true;
}

/* What the bot can place, or air. */
static Cell material(const Bot *bot) {
    const Registry *registry = bot->land.view.registry;
    size_t count = bot->creative ? registry->blocks.count : PLACE_OFF_HAND;
    for (size_t i = 0; i < count; i++) {
        Cell cell =
            bot->creative ? (Cell)i : catalog_item(&registry->catalog, bot->bag.slots[i].item)->places;
        if (registry_is_placeable(registry, cell) && block_is_opaque(registry_block(registry, cell)))
            return cell;
    }
    return CELL_AIR;
}

/* Finds the highest block in some column near by. */
static bool find_ground(Bot *bot, BlockPos *block) {
    BlockPos feet = block_at(bot->self.body.position);
    block->x = feet.x + random_between(&bot->random, -EDIT_RANGE, EDIT_RANGE);
    block->z = feet.z + random_between(&bot->random, -EDIT_RANGE, EDIT_RANGE);
    for (block->y = feet.y + 1; block->y >= feet.y - EDIT_RANGE - 1; block->y--) {
        Cell cell = view_cell(&bot->land.view, *block);
        if (cell == CELL_UNLOADED) return false;
        if (registry_is_solid(bot->land.view.registry, cell)) return true;
    }
    return false;
}

static bool try_to_dig(Bot *bot, BlockPos block, double now) {
    const WorldView *view = &bot->land.view;
    if (bot->creative) return try_edit(bot, (Edit){block, CELL_AIR, false}, now);
    Cell cell = view_cell(view, block);
    ItemId tool = bot->bag.slots[PLACE_HOTBAR].item;
    Error why;
    if (!edit_in_reach(bot->self.body.position, block) ||
        !digging_is_possible(view->registry, cell, tool, &why))
        return false;
    bot->intent.is_digging = true;
    bot->intent.dug = block;
    bot->intent.dug_at = now + digging_seconds(view->registry, cell, tool);
    net_send(bot->peer, &(Message){.type = MSG_DIG, .dig = {true, block}});
    return true;
}

static void go_on_digging(Bot *bot, double now) {
    Intent *intent = &bot->intent;
    if (now < intent->dug_at) return;
    try_edit(bot, (Edit){intent->dug, CELL_AIR, false}, now);
    net_send(bot->peer, &(Message){.type = MSG_DIG});
    intent->is_digging = false;
    intent->yaw = intent->course;
}

static void start_edit(Bot *bot, double now) {
    Cell held = material(bot);
    /* It digs and places in turn, but does the other where it cannot. */
    for (int i = 0; i < 2 * PLACES_TRIED; i++) {
        bool digs = !held || bot->intent.digs_next == (i < PLACES_TRIED);
        BlockPos block;
        if (!find_ground(bot, &block)) continue;
        if (digs ? try_to_dig(bot, block, now)
                 : try_edit(bot, (Edit){{{block.x, block.y + 1, block.z}}, held, false}, now))
            return;
    }
}

static void act(Bot *bot, double now) {
    Intent *intent = &bot->intent;
    if (bot->edits_sent - bot->edits_answered >= EDITS_AHEAD_MAX / 2) return;
    if (intent->is_digging) {
        go_on_digging(bot, now);
    } else if (bot->dead && !intent->respawn_sequence) {
        send_edit(bot, (Message){.type = MSG_RESPAWN});
        intent->respawn_sequence = bot->edits_sent;
    } else if (!bot->dead && now >= intent->edits_at) {
        start_edit(bot, now);
    }
}

void bot_play(Bot *bot, double now) {
    double seconds = now - bot->stepped_at;
    bot->stepped_at = now;
    if (!bot->knows_bag) return;
    land_expect(&bot->land, bot->self.body.position);
    if (bot->intent.steers_at == 0) start(bot, now);
    steer(bot, now);
    walk(bot, seconds);
    send_inputs(bot, now);
    act(bot, now);
}
