#include "fuzz/rig/play.h"

#include "fuzz/rig/fuzz.h"

static const char MOD[] =
    "local function keep(x, y, z)\n"
    "  local seen = hewn.get_block_data(x, y, z, 'seen')\n"
    "  hewn.set_block_data(x, y, z, 'seen', { 1, 2.5, 'text', true, { before = type(seen) } })\n"
    "  hewn.set_timer(x, y, z, 0.2)\n"
    "end\n"
    "hewn.block { name = 'box', texture = 'stone.png', on_timer = function(e) keep(e.x, e.y, e.z) end,\n"
    "  on_use = function(e)\n"
    "    keep(e.x, e.y, e.z)\n"
    "    hewn.set_data('own', hewn.get_data('own') or { 'a', { b = 2 } })\n"
    "    hewn.set_player_data(e.player, 'theirs', hewn.get_player_data(e.player, 'theirs') or 7)\n"
    "    hewn.set_hud(e.player, 'line', 'A line')\n"
    "    hewn.play_sound(e.x, e.y, e.z, 'click_1.wav')\n"
    "    hewn.show_dialog(e.player, { title = 'Box', on_answer = function() end, fields = { 'A label',\n"
    "      { type = 'text', name = 'text' }, { type = 'number', name = 'number', value = 1, min = 1, max = 9 },\n"
    "      { type = 'toggle', name = 'toggle' }, { type = 'choice', name = 'choice', choices = { 'a', 'b' } },\n"
    "      { type = 'button', name = 'button' } } })\n"
    "  end }\n"
    "hewn.command { name = 'echo', syntax = 'WORD [TEXT]', run = function(e) return e.text end }\n";

void play_write_mod(const char *folder) {
    fuzz_write(path_join(folder, "rig/init.lua").text, span_of_text(MOD));
}

static Message use(BlockPos block) {
    return (Message){.type = MSG_EDIT, .edit = {.block = block, .uses = true}};
}

static Message request(BagVerb verb, int from, int to) {
    return (Message){.type = MSG_REQUEST, .edit.request = {verb, (Place)from, (Place)to, .count = 1}};
}

static Message say(const char *text) {
    Message message = {.type = MSG_SAY, .say.sequence = 1};
    text_copy(message.say.text, sizeof message.say.text, text);
    return message;
}

static Message answer(const char *field, const char *value) {
    Message message = {.type = MSG_ANSWER, .edit.answer.dialog = 1};
    text_copy(message.edit.answer.field, sizeof message.edit.answer.field, field);
    text_copy(message.edit.answer.value, sizeof message.edit.answer.value, value);
    return message;
}

static Message place(BlockPos block, const char *name) {
    Message message = {.type = MSG_EDIT, .edit.block = block};
    REQUIRE_OK(registry_find(stage_registry(), name, &message.edit.cell, &error));
    return message;
}

static Message walk(uint8_t keys, uint32_t count) {
    Message message = {.type = MSG_INPUTS, .inputs.count = count};
    for (uint32_t i = 0; i < count; i++) message.inputs.steps[i].input.keys = keys;
    return message;
}

static void command(Stage *stage, const char *line) {
    const char *reply = stage_command(stage, line);
    REQUIRE_THAT(!strstr(reply, "error:"), reply);
}

static void perform(Stage *stage, const Message *messages, size_t count) {
    for (size_t i = 0; i < count; i++) {
        if (messages[i].type) stage_send(stage, ADA, messages[i]);
        else stage_tick(stage, 2);
    }
}

void play_long_ago(Stage *stage) {
    KeyPair keys = stage_keys(BO);
    REQUIRE_OK(game_join(stage->game, &keys.public_key, "Bob", &error));
    command(stage, "setblock -5 0 -5 base:stone");
    /* The newest change is never forgotten. */
    command(stage, "setblock -6 0 -5 base:stone");
}

void play_furnish(Stage *stage) {
    static const char *const LINES[] = {"op Ada",
                                        "setblock 2 0 0 base:chest",
                                        "setblock 2 0 1 base:furnace",
                                        "setblock 2 0 2 base:workbench",
                                        "setblock 2 0 -1 base:sign",
                                        "sign 2 0 -1 one|two",
                                        "setblock -2 0 0 rig:box",
                                        "fill 5 0 5 7 1 7 base:stone",
                                        "give Ada base:dirt 9",
                                        "tp Ada 0.5 0 3.5",
                                        "hurt Ada 1000",
                                        "summon base:sheep -2 0 -2",
                                        "ban Mallory 7d griefing",
                                        "banip 198.51.100.0/24",
                                        "allow Bo",
                                        "mode Bo survival",
                                        "setspawn 0 0 0"};
    static const char *const GIFTS[] = {"base:iron_ore 9", "base:planks 20", "base:potion 2",
                                        "base:iron_helmet", "base:dirt 30"};
    stage_visit(stage, ADA);
    stage_visit(stage, BO);
    for (size_t i = 0; i < COUNT_OF(LINES); i++) command(stage, LINES[i]);
    stage_send(stage, ADA, (Message){.type = MSG_RESPAWN});
    stage_tick(stage, 2);
    for (size_t i = 0; i < 2 * COUNT_OF(GIFTS); i++) {
        char line[64];
        text_format(line, sizeof line, "give %s %s", i % 2 ? "Bo" : "Ada", GIFTS[i / 2]);
        command(stage, line);
    }
    const Message deeds[] = {use(STAGE_CHEST),
                             request(BAG_MOVE, PLACE_HOTBAR + 1, PLACE_CHEST),
                             use(STAGE_FURNACE),
                             request(BAG_MOVE, PLACE_HOTBAR, PLACE_FURNACE_IN),
                             request(BAG_MOVE, PLACE_HOTBAR + 1, PLACE_FURNACE_FUEL),
                             request(BAG_DROP, PLACE_HOTBAR + 4, 0),
                             use(STAGE_BOX),
                             place((BlockPos){{-1, 0, 2}}, "base:dirt"),
                             say("/claim 8"),
                             say("/share Bo"),
                             {0}};
    perform(stage, deeds, COUNT_OF(deeds));
    command(stage, "setblock 20 9 20 base:water");
}

Play play_of_a_player(void) {
    /* The first claims the shelf at the origin, and the second finds it empty. */
    static const uint8_t STOCK[] = {[16] = 1, 1}, SHELF[] = {0, 0, 0, 1, 0};
    BlockPos ground = {{0, -1, -2}};
    const Message all[] = {use(STAGE_CHEST),
                           request(BAG_MOVE, PLACE_CHEST, PLACE_BAG),
                           request(BAG_SEND, PLACE_HOTBAR, 0),
                           request(BAG_CLOSE, 0, 0),
                           {0},
                           use(STAGE_FURNACE),
                           request(BAG_SEND, PLACE_FURNACE_IN, 0),
                           use(STAGE_GRAVE),
                           {0},
                           use(STAGE_WORKBENCH),
                           request(BAG_CRAFT, 0, 0),
                           request(BAG_USE, PLACE_HOTBAR + 3, 0),
                           request(BAG_USE, PLACE_HOTBAR + 2, 0),
                           {0},
                           request(BAG_DROP, PLACE_HOTBAR + 4, 0),
                           request(BAG_DESTROY, PLACE_HOTBAR + 4, 0),
                           request(BAG_CONJURE, 0, PLACE_BAG + 5),
                           {0},
                           use(STAGE_BOX),
                           answer("number", "3"),
                           answer("text", "words"),
                           answer("toggle", "true"),
                           answer("choice", "b"),
                           answer("button", ""),
                           answer("", ""),
                           {0},
                           {.type = MSG_WRITE, .edit = {.block = STAGE_SIGN, .text = "new\ntext"}},
                           say("hello, \xd0\xbc\xd0\xb8\xd1\x80"),
                           say("/echo a b"),
                           say("/server lobby"),
                           {.type = MSG_STAY, .stay = {1, "the server is full"}},
                           {0},
                           {.type = MSG_HOLD, .selected = 4},
                           {.type = MSG_ATTACK, .edit.attack = {.target = 2}},
                           {.type = MSG_ATTACK, .edit.attack = {.target = 3}},
                           {.type = MSG_RESPAWN},
                           {0},
                           {.type = MSG_VIEW, .view_distance = 100},
                           {.type = MSG_FAR_VIEW, .far_view = {16, FAR_DETAIL_MIN}},
                           {.type = MSG_SYNC, .sync = {1, true}},
                           {.type = MSG_PAUSE, .pause = true},
                           {0},
                           say("/mode Ada creative"),
                           {0},
                           place((BlockPos){{-1, 0, -3}}, "base:dirt"),
                           place((BlockPos){{1, 0, -3}}, "base:torch"),
                           {.type = MSG_DIG, .dig = {true, ground}},
                           place(ground, "air"),
                           place(STAGE_CHEST, "air"),
                           {0},
                           walk(KEY_BACK | KEY_JUMP, 12),
                           walk(KEY_LEFT | KEY_FLY, 4),
                           {0},
                           {.type = MSG_STOCK, .payload = {STOCK, sizeof STOCK}},
                           {0},
                           {.type = MSG_SHELF, .payload = {SHELF, sizeof SHELF}},
                           {0}};
    Play play = {0};
    for (size_t i = 0; i < COUNT_OF(all); i++) ARRAY_PUSH(play, all[i]);
    return play;
}

void play_perform(Stage *stage) {
    Play play = play_of_a_player();
    stage_visit(stage, ADA);
    stage_visit(stage, BO);
    perform(stage, play.items, play.count);
    ARRAY_FREE(play);
}
