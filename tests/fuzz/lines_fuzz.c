/* Lines for the console, commands in chat, and lines of a script, against a real server. */
#include "client/script/script_commands.h"
#include "common/base/clock.h"
#include "common/base/parse.h"
#include "fuzz/rig/fuzz.h"
#include "fuzz/rig/scripted.h"
#include "fuzz/rig/stage.h"

typedef enum Kind { CONSOLE, OPERATOR_CHAT, PLAYER_CHAT, SCRIPT, KIND_COUNT } Kind;

enum { LINES_A_SEED = 4, JOINING_PASSES = 16 };

/* Something that is right for each word of a syntax. */
static const char *const EXAMPLES[][2] = {
    {"NAME", "Bo"},
    {"X", "2"},
    {"Y", "0"},
    {"Z", "-1"},
    {"BLOCK", "base:log[x]"},
    {"ITEM", "base:planks"},
    {"HH:MM", "06:30"},
    {"MODE", "creative"},
    {"ROLE", "moderator"},
    {"CREATURE", "base:hen"},
    {"TIME", "2h"},
    {"KEYS", "forward+jump"},
    {"on|off", "on"},
    {"FROM", "hotbar:1"},
    {"TO", "bag:3"},
    {"PLACE", "main_hand"},
    {"TEXT", "some|words"},
    {"FIELD", "number"},
    {"SECONDS", "0.1"},
    {"KEY", "0123456789abcdef0123456789abcdef0123456789abcdef0123456789abcdef"}};

static void seed_line(Kind kind, const char *name, const char *syntax) {
    static int count;
    Buffer line = {0};
    buffer_printf(&line, "%s%s", kind == OPERATOR_CHAT || kind == PLAYER_CHAT ? "/" : "", name);
    char *copy = fuzz_string(span_of_text(syntax)), *rest = copy;
    for (const char *word; (word = strsep(&rest, " []"));) {
        const char *example = "1";
        for (size_t i = 0; i < COUNT_OF(EXAMPLES); i++)
            if (!strcmp(word, EXAMPLES[i][0])) example = EXAMPLES[i][1];
        if (*word) buffer_printf(&line, " %s", example);
    }
    fuzz_words(buffer_text(&line));
    fuzz_seed_step(kind, buffer_span(&line));
    if (++count % LINES_A_SEED == 0 || !strcmp(name, "stop")) fuzz_seed_end();
    buffer_free(&line);
    free(copy);
}

static ARRAY(CommandMessage) commands;

static void note_command(const Message *message) {
    if (message->type == MSG_COMMAND) ARRAY_PUSH(commands, message->command);
}

/* The seeds come from the two tables of commands, so a new command has one at once. */
static void prepare(void) {
    stage_prepare();
    Stage *stage = stage_open();
    stage->overhear = note_command;
    stage_visit(stage, ADA);
    stage_close(stage);
    REQUIRE(commands.count > 0);
    for (Kind kind = CONSOLE; kind < SCRIPT; kind++)
        for (size_t i = 0; i < commands.count; i++)
            seed_line(kind, commands.items[i].name, commands.items[i].syntax);
    seed_line(CONSOLE, "owner", "NAME KEY");
    seed_line(CONSOLE, "banip 203.0.113.0/24", "TIME TEXT");
    fuzz_seed_end();
    for (const ScriptCommand *command = SCRIPT_COMMANDS; command->name; command++)
        seed_line(SCRIPT, command->name, command->syntax);
    fuzz_seed_end();
    fuzz_seed_step(SCRIPT, span_of_text("interact -2 0 0\nanswer choice b\nplace -1 0 -3 base:dirt\n"));
    fuzz_seed_end();
}

/* A reply is clean lines, of which only the last says how it went. */
static void check_reply(const char *reply) {
    char *copy = fuzz_string(span_of_text(reply));
    REQUIRE_THAT(*copy && copy[strlen(copy) - 1] == '\n', reply);
    for (char *rest = copy; *rest;) {
        const char *line = strsep(&rest, "\n");
        bool says_how =
            !strcmp(line, "ok") || text_starts_with(line, "ok ") || text_starts_with(line, "error: ");
        REQUIRE_THAT(says_how == !*rest && fuzz_is_clean(line), reply);
    }
    free(copy);
}

static void type(Stage *stage, const FuzzStep *step, bool ada_is_scripted) {
    char *line = fuzz_string(step->bytes);
    if (step->kind == CONSOLE) {
        const char *reply = stage_command(stage, line);
        if (*reply || (parse_count_words(line) && !stage->user.awaits_stop)) check_reply(reply);
    } else {
        Message message = {.type = MSG_SAY, .say.sequence = 1};
        text_copy(message.say.text, sizeof message.say.text, line);
        stage_send(stage, step->kind == OPERATOR_CHAT && !ada_is_scripted ? ADA : BO, message);
    }
    free(line);
}

static void serve(void *stage) { stage_tick(stage, 1); }

static Client *join(Stage *stage) {
    Client *client = scripted_connect(true);
    for (int i = 0; i < JOINING_PASSES; i++) {
        stage_settle(stage);
        client_update(client, clock_seconds());
    }
    return client;
}

static void run(const FuzzStep *steps, size_t count) {
    stage_restore();
    Stage *stage = stage_open();
    stage_visit(stage, BO);
    Client *client = NULL;
    for (const FuzzStep *step = steps; step < steps + count && !console_wants_stop(stage->console); step++) {
        if (step->kind == SCRIPT && !client) client = join(stage);
        if (step->kind == SCRIPT) scripted_run(client, step->bytes, serve, stage);
        else type(stage, step, client != NULL);
    }
    client_destroy(client);
    stage_close(stage);
}

const FuzzTarget FUZZ_TARGET = {KIND_COUNT, 24, prepare, run};
