/* The script commands for what mods show: dialogs, and lines on the screen. */
#include "client/script/script_commands.h"
#include "common/base/json.h"
#include "common/base/parse.h"
#include "common/base/text.h"

#include <string.h>

#define NO_DIALOG "no dialog is open"

static void write_field(Buffer *reply, const DialogField *field) {
    static const char *const KINDS[FIELD_KIND_COUNT] = {
        [FIELD_LABEL] = "label",   [FIELD_TEXT] = "text",     [FIELD_NUMBER] = "number",
        [FIELD_TOGGLE] = "toggle", [FIELD_CHOICE] = "choice", [FIELD_BUTTON] = "button"};
    json_open(reply, NULL, '{');
    json_string(reply, "name", field->name);
    json_string(reply, "type", KINDS[field->kind]);
    json_string(reply, "label", field->label);
    json_string(reply, "value", field->value);
    if (field->kind == FIELD_CHOICE) {
        Choices choices;
        choices_read(&choices, field, field->value);
        json_open(reply, "choices", '[');
        for (int i = 0; i < choices.count; i++) json_string(reply, NULL, choices.titles[i]);
        json_close(reply, ']');
    }
    json_close(reply, '}');
}

Progress script_run_dialog(Script *script, Client *client) {
    if (script_await_sync(script, client, 0, false) == PROGRESS_WAITING) return PROGRESS_WAITING;
    const Dialog *dialog = mod_view_dialog(client);
    if (!dialog) return SCRIPT_REFUSE(script, NO_DIALOG);
    json_string(&script->reply, "title", dialog->title);
    json_open(&script->reply, "fields", '[');
    for (uint32_t i = 0; i < dialog->field_count; i++) write_field(&script->reply, &dialog->fields[i]);
    json_close(&script->reply, ']');
    return PROGRESS_DONE;
}

static bool check_field(const Dialog *dialog, const char *name, Error *why) {
    if (!dialog) return FAIL(why, NO_DIALOG);
    Suggestion suggestion = {.typed = name};
    for (const DialogField *field = dialog->fields; field < dialog->fields + dialog->field_count; field++) {
        if (!strcmp(field->name, name)) return true;
        if (field->kind != FIELD_LABEL) suggestion_consider(&suggestion, field->name);
    }
    return FAIL(why, "the dialog has no field \"%s\"%s", name, suggestion.text);
}

Progress script_run_answer(Script *script, Client *client) {
    if (script->stage) return script_await_edit(script, client);
    const Dialog *dialog = mod_view_dialog(client);
    const char *name = parse_word(&script->arguments);
    if (!check_field(dialog, name, &script->why)) return script_fail_after_sync(script, client);
    Answer answer = {.dialog = dialog->id};
    char value[2 * FIELD_TEXT_SIZE];
    text_clean(value, sizeof value, script->arguments, strlen(script->arguments));
    if (strlen(value) >= sizeof answer.value)
        return SCRIPT_REFUSE(script, "that is too long; a field holds %d bytes", FIELD_TEXT_SIZE - 1);
    text_copy(answer.field, sizeof answer.field, name);
    text_copy(answer.value, sizeof answer.value, value);
    if (!client_take_edit_turn(client)) return PROGRESS_WAITING;
    mod_view_answer(client, &answer);
    return script_await_edit(script, client);
}

Progress script_run_hud(Script *script, Client *client) {
    static const char *const PLACES[HUD_PLACE_COUNT] = {[HUD_TOP_LEFT] = "top_left",
                                                        [HUD_TOP] = "top",
                                                        [HUD_TOP_RIGHT] = "top_right",
                                                        [HUD_CENTRE] = "centre",
                                                        [HUD_BOTTOM] = "bottom"};
    if (script_await_sync(script, client, 0, false) == PROGRESS_WAITING) return PROGRESS_WAITING;
    Buffer *reply = &script->reply;
    json_open(reply, "lines", '[');
    for (const HudText *line = client->mods.lines; line < client->mods.lines + HUD_TEXTS_MAX; line++) {
        if (!line->text[0]) continue;
        json_open(reply, NULL, '{');
        json_string(reply, "text", line->text);
        json_string(reply, "place", PLACES[line->place]);
        json_open(reply, "colour", '[');
        for (size_t i = 0; i < COUNT_OF(line->colour); i++) json_integer(reply, NULL, line->colour[i]);
        json_close(reply, ']');
        json_close(reply, '}');
    }
    json_close(reply, ']');
    return PROGRESS_DONE;
}
