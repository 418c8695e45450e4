/* What becomes of the command in progress when the connection is replaced. */
#include "client/script/script_commands.h"
#include "common/base/json.h"
#include "common/base/text.h"

#include <string.h>

/* These mean the same on any server, and doing one twice does no harm. */
static bool may_start_over(const ScriptCommand *command) {
    static const char *const NAMES[] = {"wait", "sleep",  "pos", "look",    "get",      "select",    "bag",
                                        "item", "dialog", "hud", "players", "entities", "screenshot"};
    for (size_t i = 0; i < COUNT_OF(NAMES); i++)
        if (!strcmp(NAMES[i], command->name)) return true;
    return false;
}

static void fail(Script *script, const char *why, bool is_uncertain) {
    buffer_truncate(&script->reply, 0);
    json_open(&script->reply, NULL, '{');
    json_bool(&script->reply, "ok", false);
    json_string(&script->reply, "why", why);
    if (is_uncertain) json_bool(&script->reply, "uncertain", true);
}

static void answer(Script *script, const Parting *parting) {
    const Client *client = parting->client;
    bool has_said = client->says_sent != script->says_before;
    bool has_asked = has_said || client->edits_sent != script->edits_before;
    const ResultMessage *result = has_said ? &client->say_answer : &client->edit_answer;
    const char *event = parting->has_moved ? "the player moved to another server" : "the connection was lost";
    Error why;
    if (has_said && parting->trip.say == client->says_sent) {
        if (!parting->has_moved) fail(script, parting->trip.failure.text, false);
    } else if (!has_asked) {
        error_set(&why, "%s before this was finished", event);
        fail(script, why.text, false);
    } else if (result->sequence != (has_said ? client->says_sent : client->edits_sent)) {
        error_set(&why, "%s before the answer came, so this may or may not have been done", event);
        fail(script, why.text, true);
    } else if (!result->ok) {
        fail(script, result->why, false);
    }
}

void script_part(Script *script, const Parting *parting) {
    lighting_destroy(script->own_lighting);
    script->own_lighting = NULL;
    if (!script->command) return;
    if (script->has_run && !may_start_over(script->command)) {
        answer(script, parting);
        script->command = NULL;
        script->owes_reply = true;
    }
    script->stage = 0;
    script->has_synced = script->has_run = false;
}
