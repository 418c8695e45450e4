/* The commands that mods add. The console checks who may use one, and its number of words. */
#include "common/base/parse.h"
#include "common/base/text.h"
#include "server/mods/declarations.h"
#include "server/mods/runtime_state.h"

#include <string.h>

enum { COMMANDS_MAX = 512 };

/* The console lies above the mods, and is not there when they are checked. A test holds this to its table. */
static const char *const BUILT_IN[] = {
    "help",     "list",        "msg",      "spawn",   "status",  "say",    "getblock", "setblock", "fill",
    "sign",     "history",     "time",     "tp",      "give",    "hurt",   "mode",     "summon",   "op",
    "deop",     "owner",       "kick",     "ban",     "unban",   "reload", "stop",     "role",     "whois",
    "release",  "mute",        "unmute",   "banip",   "bans",    "allow",  "disallow", "allowed",  "setspawn",
    "claim",    "claimcorner", "claimbox", "claims",  "unclaim", "share",  "unshare",  "land",     "grave",
    "rollback", "backup",      "server",   "servers", "send",    "global"};

typedef struct Typed {
    const Player *player;
    const char *line;
} Typed;

const ModCommand *commands_at(void *mods, size_t index) {
    const Runtime *runtime = mods;
    return index < runtime->commands.count ? &runtime->commands.items[index].command : NULL;
}

static void describe(lua_State *lua, const Game *game, const void *subject) {
    (void)game;
    const Typed *typed = subject;
    if (typed->player) runtime_put_text(lua, "player", player_name(typed->player));
    char line[LINE_TEXT_SIZE];
    text_copy(line, sizeof line, typed->line);
    char *rest = parse_trim(line);
    runtime_put_text(lua, "text", rest);
    lua_newtable(lua);
    for (int count = 0; *rest;) {
        lua_pushstring(lua, parse_word(&rest));
        lua_rawseti(lua, -2, ++count);
    }
    lua_setfield(lua, -2, "args");
}

bool commands_run(Runtime *runtime, size_t index, const Player *player, const char *line, Error *reply) {
    const AddedCommand *added = &runtime->commands.items[index];
    Verdict verdict = runtime_call(runtime, added->run, describe, &(Typed){player, line}, reply);
    if (verdict == VERDICT_FAILED) return runtime_explain_failure(runtime, added->run.mod, player, reply);
    if (verdict == VERDICT_REFUSED && !*reply->text) return FAIL(reply, "that did not work");
    return verdict != VERDICT_REFUSED;
}

static void read_text(const Fields *fields, const char *key, const char *fallback, char *out, size_t size) {
    const char *text = fields_text(fields, key, fallback);
    if (strlen(text) >= size) fields_complain(fields, "has more than %zu bytes in \"%s\"", size - 1, key);
    text_clean(out, size, text, strlen(text));
}

static void check_name(const Runtime *runtime, const Fields *fields, const char *name) {
    if (!api_is_plain_name(name))
        fields_complain(fields, "needs a \"name\" of lower-case letters, digits and _, without the slash");
    for (size_t i = 0; i < COUNT_OF(BUILT_IN); i++)
        if (!strcmp(BUILT_IN[i], name))
            fields_complain(fields, "is one of the game's own; choose another name");
    for (size_t i = 0; i < runtime->commands.count; i++) {
        if (strcmp(runtime->commands.items[i].command.offer.name, name) != 0) continue;
        FullName first;
        text_format(first.text, sizeof first.text, "%s:%s", runtime->commands.items[i].run.mod->name, name);
        declarations_reject_repeat(fields, "command", first.text);
    }
    if (runtime->commands.count == COMMANDS_MAX)
        fields_reject(fields, "cannot be added: the mods may have %d commands", COMMANDS_MAX);
}

static int command(Arguments *arguments) {
    static const char *const KNOWN[] = {"name", "syntax", "help", "operator", "run", NULL};
    Fields fields = fields_open(arguments->lua, "command", KNOWN);
    AddedCommand added = {.command.for_operators = fields_flag(&fields, "operator")};
    CommandMessage *offer = &added.command.offer;
    char help[sizeof offer->help];
    text_format(help, sizeof help, "from the mod %s", arguments->mod->name);
    read_text(&fields, "name", NULL, offer->name, sizeof offer->name);
    read_text(&fields, "syntax", "", offer->syntax, sizeof offer->syntax);
    read_text(&fields, "help", help, offer->help, sizeof offer->help);
    check_name(arguments->runtime, &fields, offer->name);
    added.run = runtime_keep_field(&fields, "run");
    if (!fields_has(&fields, "run"))
        fields_reject(&fields, "needs the field \"run\", as in run = function(event) ... end");
    if (added.run.mod) ARRAY_PUSH(arguments->runtime->commands, added);
    return 0;
}

const RuntimeFunction COMMAND_FUNCTIONS[] = {{"command", "command", FUNCTION_DECLARES, command}, {0}};
