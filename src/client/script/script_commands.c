#include "client/script/script_commands.h"

#include "common/base/clock.h"
#include "common/base/json.h"
#include "common/base/parse.h"
#include "common/base/process.h"
#include "common/base/samples.h"
#include "common/base/text.h"
#include "common/protocol/day_time.h"
#include "common/sim/placement.h"

#include <string.h>

/* Land that the server cannot read never comes. */
enum { LAND_PATIENCE_SECONDS = 60, DAY_SECONDS = 86400 };

static bool next_number(Script *script, double low, double high, double *value) {
    return parse_number(parse_word(&script->arguments), low, high, value, &script->why);
}

static bool next_integer(Script *script, int64_t low, int64_t high, int64_t *value) {
    return parse_integer(parse_word(&script->arguments), low, high, value, &script->why);
}

/* The waits below take the stage that they start at, and are done with the one after it. */

Progress script_await_sync(Script *script, Client *client, int stage, bool whole_view) {
    if (script->stage == stage) {
        client_sync(client, whole_view);
        script->stage++;
    }
    return client->sync_answer == client->syncs_sent ? PROGRESS_DONE : PROGRESS_WAITING;
}

Progress script_rerun_after_sync(Script *script, Client *client) {
    client_sync(client, false);
    script->has_synced = true;
    return PROGRESS_WAITING;
}

Progress script_fail_after_sync(Script *script, Client *client) {
    return script->has_synced ? PROGRESS_FAILED : script_rerun_after_sync(script, client);
}

static Progress await_ground(Script *script, Client *client) {
    if (client->now - MAX(client->stepped_at, script->started_at) < LAND_PATIENCE_SECONDS)
        return PROGRESS_WAITING;
    client->controls.timed_steps = 0;
    return SCRIPT_REFUSE(script, "the land here has not arrived");
}

/* Waits until the server has run `more` steps beyond those made so far. */
static Progress await_steps(Script *script, Client *client, int stage, uint32_t more) {
    const Predictor *self = &client->self;
    if (script->stage == stage) {
        script->epoch = self->epoch;
        script->awaited_step = self->steps_made + more;
        script->stage++;
    }
    if (self->epoch != script->epoch || self->steps_acknowledged >= script->awaited_step)
        return PROGRESS_DONE;
    return await_ground(script, client);
}

/* The server always sends the land within VIEW_DISTANCE_MIN, so it is worth waiting for. */
static bool is_on_its_way(const Script *script, const Client *client, BlockPos block) {
    return view_cell(&client->world->view, block) == CELL_UNLOADED &&
           chunk_distance(block_chunk(block), client->self.body.position) <= VIEW_DISTANCE_MIN &&
           client->now - script->started_at < LAND_PATIENCE_SECONDS;
}

static Progress run_wait(Script *script, Client *client) {
    if (script_await_sync(script, client, 0, true) == PROGRESS_WAITING) return PROGRESS_WAITING;
    if (script->screen) script->screen->draw(script->screen->context);
    json_number(&script->reply, "seconds", clock_seconds() - client->joined_at);
    return PROGRESS_DONE;
}

static Progress run_sleep(Script *script, Client *client) {
    double seconds;
    if (!next_number(script, 0, DAY_SECONDS, &seconds)) return PROGRESS_FAILED;
    return client->now - script->started_at >= seconds ? PROGRESS_DONE : PROGRESS_WAITING;
}

void script_write_position(Buffer *reply, Vec3 position) {
    json_number(reply, "x", position.x);
    json_number(reply, "y", position.y);
    json_number(reply, "z", position.z);
}

static Progress run_pos(Script *script, Client *client) {
    script_write_position(&script->reply, client->self.body.position);
    json_number(&script->reply, "yaw", client->controls.yaw);
    json_number(&script->reply, "pitch", client->controls.pitch);
    json_bool(&script->reply, "on_ground", client->self.body.on_ground);
    json_string(&script->reply, "server", client->welcome.server_name);
    json_integer(&script->reply, "corrections", client->self.corrections);
    json_string(&script->reply, "time", day_time_format(client_days(client)).text);
    return PROGRESS_DONE;
}

static Progress run_look(Script *script, Client *client) {
    double yaw, pitch;
    if (!next_number(script, -1e6, 1e6, &yaw) || !next_number(script, -90, 90, &pitch))
        return PROGRESS_FAILED;
    client->controls.yaw = client->controls.pitch = 0;
    client_turn(client, yaw, pitch);
    return await_steps(script, client, 0, 1);
}

static bool next_keys(Script *script, unsigned *keys) {
    /* In the order of the MoveKey bits. */
    static const char *const NAMES[] = {"forward", "back", "left", "right", "jump", "sneak", "sprint", NULL};
    *keys = 0;
    for (char *name = parse_word(&script->arguments), *plus; name; name = plus ? plus + 1 : NULL) {
        plus = strchr(name, '+');
        if (plus) *plus = 0;
        int bit;
        if (!parse_choice(name, NAMES, &bit, &script->why)) return false;
        *keys |= 1U << bit;
    }
    return true;
}

static Progress run_press(Script *script, Client *client) {
    if (script->stage == 0) {
        double seconds;
        if (!next_keys(script, &client->controls.timed_keys) ||
            !next_number(script, 0, DAY_SECONDS, &seconds))
            return PROGRESS_FAILED;
        client->controls.timed_steps = (int)lround(seconds * STEPS_PER_SECOND);
        script->stage++;
    }
    return client->controls.timed_steps ? await_ground(script, client) : await_steps(script, client, 1, 0);
}

static Progress run_fly(Script *script, Client *client) {
    int on;
    if (!parse_choice(parse_word(&script->arguments), (const char *const[]){"off", "on", NULL}, &on,
                      &script->why))
        return PROGRESS_FAILED;
    if (on && !client->own.vitals.creative) {
        error_set(&script->why, "only creative mode has flight");
        return script_fail_after_sync(script, client);
    }
    client->controls.flying = on;
    return await_steps(script, client, 0, 1);
}

static bool awaits_land(const Script *script, const Client *client, BlockPos block, int radius) {
    ChunkBox near = box_chunks(box_around(block, radius));
    FOR_BOX (ChunkPos, pos, near)
        if (is_on_its_way(script, client, chunk_origin(pos))) return true;
    return false;
}

static void write_light(Script *script, Client *client, BlockPos block) {

    if (!script->screen && !script->own_lighting)
        script->own_lighting = lighting_create(client->world, (LightFollower){0});
    Lighting *lighting =
        script->screen ? script->screen->lighting(script->screen->context) : script->own_lighting;
    lighting_finish(lighting, INFINITY);
    json_open(&script->reply, "light", '[');
    for (int channel = 0; channel < LIGHT_CHANNELS; channel++)
        json_integer(&script->reply, NULL, light_level(lighting_at(lighting, block), channel));
    json_close(&script->reply, ']');
}

static Progress run_get(Script *script, Client *client) {
    BlockPos block;
    if (!block_parse_next(&script->arguments, &block, &script->why)) return PROGRESS_FAILED;
    if (awaits_land(script, client, block, LIGHT_MAX)) return PROGRESS_WAITING;
    Cell cell = view_cell(&client->world->view, block);
    if (cell == CELL_UNLOADED) return SCRIPT_REFUSE(script, "not loaded");
    const BlockType *type = registry_block(client->world->registry, cell);
    json_string(&script->reply, "block", type->name);
    char variant[VARIANT_NAME_SIZE];
    block_variant_name(type, type->variant, variant);
    if (*variant) json_string(&script->reply, "variant", variant);
    const Sign *sign = signs_find(&client->signs, block);
    char text[SIGN_TEXT_SIZE];
    text_copy(text, sizeof text, sign ? sign->text : "");
    for (char *line_break; (line_break = strchr(text, '\n'));) *line_break = '|';
    if (type->shape == SHAPE_SIGN) json_string(&script->reply, "text", text);
    write_light(script, client, block);
    return PROGRESS_DONE;
}

Progress script_await_edit(Script *script, const Client *client) {
    script->stage = MAX(script->stage, 1);
    if (client->edit_answer.sequence != client->edits_sent) return PROGRESS_WAITING;
    return client->edit_answer.ok ? PROGRESS_DONE : SCRIPT_REFUSE(script, "%s", client->edit_answer.why);
}

/* With `turns`, the block is turned as it would be by a click. */
static Progress edit(Script *script, Client *client, Edit wanted, bool turns) {
    if (script->stage == 0) {
        if (awaits_land(script, client, wanted.block, EDIT_RADIUS) || !client_take_edit_turn(client))
            return PROGRESS_WAITING;
        Controls before = client->controls;
        client_aim_at(client, block_centre(wanted.block));
        if (turns)
            wanted = placement_in_cell(&client->world->view, wanted.block, wanted.cell, client->controls.yaw);
        if (!client_edit(client, wanted, &script->why)) {
            client->controls = before;
            return script_fail_after_sync(script, client);
        }
    }
    return script_await_edit(script, client);
}

static Progress run_place(Script *script, Client *client) {
    if (script->stage) return script_await_edit(script, client);
    Edit wanted = {0};
    if (!block_parse_next(&script->arguments, &wanted.block, &script->why)) return PROGRESS_FAILED;
    const char *name = parse_word(&script->arguments);
    if (!registry_find(client->world->registry, name, &wanted.cell, &script->why))
        return script_fail_after_sync(script, client);
    if (registry_block(client->world->registry, wanted.cell)->missing &&
        script_fail_after_sync(script, client) == PROGRESS_WAITING)
        return PROGRESS_WAITING;
    if (wanted.cell == CELL_AIR) return SCRIPT_REFUSE(script, "air cannot be placed; dig instead");
    return edit(script, client, wanted, !strchr(name, '['));
}

static Progress run_interact(Script *script, Client *client) {
    Edit wanted = {0};
    if (!block_parse_next(&script->arguments, &wanted.block, &script->why)) return PROGRESS_FAILED;
    bool scoops = catalog_item(client_catalog(client), client_held(client))->scoops;
    wanted.uses = !(scoops && view_is_liquid(&client->world->view, wanted.block));
    return edit(script, client, wanted, false);
}

static Progress run_dig(Script *script, Client *client) {
    BlockPos block;
    if (!block_parse_next(&script->arguments, &block, &script->why)) return PROGRESS_FAILED;
    if (script->stage == 0) {
        if (awaits_land(script, client, block, EDIT_RADIUS)) return PROGRESS_WAITING;
        DigResult result = client_dig(client, block, &script->why);
        if (result == DIG_REFUSED) return script_fail_after_sync(script, client);
        client_aim_at(client, block_centre(block));
        if (result == DIG_UNDER_WAY) return PROGRESS_WAITING;
    }
    return script_await_edit(script, client);
}

static Progress run_write(Script *script, Client *client) {
    if (script->stage == 0) {
        BlockPos block;
        char text[SIGN_TEXT_SIZE];
        if (!block_parse_next(&script->arguments, &block, &script->why) ||
            !sign_text_parse(text, script->arguments, '|', &script->why))
            return PROGRESS_FAILED;
        if (is_on_its_way(script, client, block) || !client_take_edit_turn(client)) return PROGRESS_WAITING;
        if (!client_write_sign(client, block, text, &script->why))
            return script_fail_after_sync(script, client);
        client_aim_at(client, block_centre(block));
    }
    return script_await_edit(script, client);
}

static Progress run_say(Script *script, Client *client) {
    if (script->stage == 0) {
        if (!client_take_chat_turn(client)) return PROGRESS_WAITING;
        if (!client_say(client, script->arguments, &script->why)) return PROGRESS_FAILED;
        script->stage++;
    }
    if (client->say_answer.sequence != client->says_sent) return PROGRESS_WAITING;
    if (!client->say_answer.ok) return SCRIPT_REFUSE(script, "%s", client->say_answer.why);
    /* The blocks that a command changed come on another channel. */
    return *script->arguments == '/' ? script_await_sync(script, client, 1, false) : PROGRESS_DONE;
}

static Progress run_heard(Script *script, Client *client) {
    size_t unread = MIN(client->chat_total - script->chat_read, client->chat.count);
    script->chat_read = client->chat_total;
    json_open(&script->reply, "lines", '[');
    for (size_t i = client->chat.count - unread; i < client->chat.count; i++)
        json_string(&script->reply, NULL, client->chat.items[i].text);
    json_close(&script->reply, ']');
    return PROGRESS_DONE;
}

static Progress run_select(Script *script, Client *client) {
    int64_t slot;
    if (!next_integer(script, 0, HOTBAR_SLOTS - 1, &slot)) return PROGRESS_FAILED;
    if (script->stage == 0) client_select(client, (int)slot);
    return script_await_sync(script, client, 0, false);
}

static Progress run_stats(Script *script, Client *client) {
    LinkStats link = link_stats(client->link);
    json_integer(&script->reply, "chunks", (int64_t)client->world->chunks.count);
    json_integer(&script->reply, "bytes_in", (int64_t)link.traffic.bytes_in);
    json_integer(&script->reply, "bytes_out", (int64_t)link.traffic.bytes_out);
    json_integer(&script->reply, "ping_ms", link.round_trip_ms);
    if (script->screen)
        json_integer(&script->reply, "quads_drawn", (int64_t)script->screen->draw(script->screen->context));
    return PROGRESS_DONE;
}

static Progress run_screenshot(Script *script, Client *client) {
    if (!script->screen) return SCRIPT_REFUSE(script, "hewn-bot draws nothing; use hewn --offscreen");
    if (script_await_sync(script, client, 0, false) == PROGRESS_WAITING) return PROGRESS_WAITING;
    char *path = script->arguments;
    size_t length = strlen(path);
    if (length > 2 && path[0] == '"' && path[length - 1] == '"') {
        path[length - 1] = 0;
        path++;
    }
    return script->screen->screenshot(script->screen->context, path, &script->why) ? PROGRESS_DONE
                                                                                   : PROGRESS_FAILED;
}

static Progress run_set(Script *script, Client *client) {
    (void)client;
    if (!script->screen || !script->screen->set)
        return SCRIPT_REFUSE(script, "hewn-bot has no settings; use hewn --offscreen");
    const char *key = parse_word(&script->arguments);
    return script->screen->set(script->screen->context, key, script->arguments, &script->why)
               ? PROGRESS_DONE
               : PROGRESS_FAILED;
}

static Progress run_frames(Script *script, Client *client) {
    int64_t wanted;
    if (!script->screen) return SCRIPT_REFUSE(script, "hewn-bot draws nothing; use hewn --offscreen");
    if (!next_integer(script, 1, 1000000, &wanted)) return PROGRESS_FAILED;
    ARRAY(double) frame_ms = {0};
    double cpu_before = clock_process_cpu_seconds();
    for (int64_t i = 0; i < wanted && client->state == CLIENT_PLAYING && !process_stop_requested(); i++) {
        double start = clock_seconds();
        client_update(client, start);
        script->screen->draw(script->screen->context);
        ARRAY_PUSH(frame_ms, (clock_seconds() - start) * 1000);
    }
    json_number(&script->reply, "frame_ms_p50", samples_percentile(frame_ms.items, frame_ms.count, 0.5));
    json_number(&script->reply, "frame_ms_p99", samples_percentile(frame_ms.items, frame_ms.count, 0.99));
    size_t drawn = frame_ms.count;
    json_number(&script->reply, "cpu_ms",
                (clock_process_cpu_seconds() - cpu_before) * 1000 / (double)MAX(drawn, 1));
    ARRAY_FREE(frame_ms);
    if (drawn < (size_t)wanted) return SCRIPT_REFUSE(script, "the game ended after %zu frames", drawn);
    return PROGRESS_DONE;
}

static Progress run_record(Script *script, Client *client) {
    (void)client;
    int on;
    if (!script->screen || !script->screen->record)
        return SCRIPT_REFUSE(script, "hewn-bot draws nothing; use hewn --offscreen");
    if (!parse_choice(parse_word(&script->arguments), (const char *const[]){"off", "on", NULL}, &on,
                      &script->why))
        return PROGRESS_FAILED;
    if (!on && !script->is_recording)
        return SCRIPT_REFUSE(script, "nothing is being recorded; begin with record on");
    FrameLog *log = &script->log;
    script->is_recording = on;
    script->screen->record(script->screen->context, on ? log : NULL);
    size_t count = log->frame_ms.count;
    log->frame_ms.count = log->work_ms.count = 0;
    if (on) return PROGRESS_DONE;
    json_integer(&script->reply, "frames", (int64_t)count);
    json_number(&script->reply, "frame_ms_p50", samples_percentile(log->frame_ms.items, count, 0.5));
    json_number(&script->reply, "frame_ms_p99", samples_percentile(log->frame_ms.items, count, 0.99));
    json_number(&script->reply, "work_ms_p50", samples_percentile(log->work_ms.items, count, 0.5));
    json_number(&script->reply, "work_ms_p99", samples_percentile(log->work_ms.items, count, 0.99));
    return PROGRESS_DONE;
}

const ScriptCommand SCRIPT_COMMANDS[] = {
    {"wait", "", run_wait, "wait until the whole view has arrived and is drawn"},
    {"sleep", "SECONDS", run_sleep, "let time pass"},
    {"pos", "", run_pos, "report where the player is"},
    {"look", "YAW PITCH", run_look, "turn the head; yaw 0 is toward -z, 90 toward +x"},
    {"press", "KEYS SECONDS", run_press,
     "hold forward, back, left, right, jump, sneak or sprint, joined by +"},
    {"fly", "on|off", run_fly, "start or stop flying, in creative mode"},
    {"get", "X Y Z", run_get, "name a block in this client's copy of the world"},
    {"place", "X Y Z BLOCK", run_place, "place a block"},
    {"dig", "X Y Z", run_dig, "dig a block"},
    {"interact", "X Y Z", run_interact, "a right click: a door, chest, furnace, workbench, bed or grave"},
    {"write", "X Y Z TEXT", run_write, "write on a sign, with | between its lines"},
    {"select", "SLOT", run_select, "choose a hotbar slot, 0 to 8"},
    {"bag", "", script_run_bag, "report health, gear and slots"},
    {"move", "FROM TO [COUNT]", script_run_move, "move, merge or swap between places such as bag:0 and head"},
    {"send", "PLACE [COUNT]", script_run_send, "move into or out of what is open, or between bag and hotbar"},
    {"use", "PLACE", script_run_use, "eat, wear or take off"},
    {"drop", "PLACE [COUNT]", script_run_drop, "drop into the world"},
    {"destroy", "PLACE [COUNT]", script_run_destroy, "throw away for good"},
    {"craft", "ITEM [TIMES]", script_run_craft, "make something"},
    {"item", "ITEM", script_run_item, "describe an item, with its recipes"},
    {"close", "", script_run_close, "close the dialog, chest or furnace that is open"},
    {"dialog", "", script_run_dialog, "report the title and the fields of a mod's open dialog"},
    {"answer", "FIELD [TEXT]", script_run_answer, "give a dialog's field a value, or press its button"},
    {"hud", "", script_run_hud, "list the lines that mods have put on the screen"},
    {"entities", "", script_run_entities, "list the creatures and dropped items in sight"},
    {"attack", "ID", script_run_attack, "strike a creature or a player"},
    {"respawn", "", script_run_respawn, "come back to life"},
    {"say", "TEXT", run_say, "chat, or run a /command"},
    {"heard", "", run_heard, "list the chat since the last time"},
    {"players", "", script_run_players, "list the players in sight"},
    {"stats", "", run_stats, "report chunks, traffic and ping"},
    {"screenshot", "FILE", run_screenshot, "write a PNG (hewn only)"},
    {"set", "KEY TEXT", run_set, "change a setting for this run (hewn only)"},
    {"frames", "COUNT", run_frames, "draw and time that many frames (hewn only)"},
    {"record", "on|off", run_record, "draw and time every frame while other commands run (hewn only)"},
    {0},
};
