/* What mods have put on each player's screen: one dialog, and lines of text. */
#include "common/base/text.h"
#include "server/game/access.h"
#include "server/mods/runtime_forms.h"
#include "server/mods/runtime_state.h"

#include <string.h>

typedef struct Line {
    const Mod *mod; /* NULL in a free slot. */
    char name[MOD_KEY_SIZE];
    HudText shown;
    bool is_owed;
} Line;

typedef struct Dialog {
    const Mod *mod;
    char name[MOD_KEY_SIZE];
    Callback on_answer, on_close;
    Form form;
} Dialog;

struct Screen {
    const Player *player;
    Line lines[HUD_TEXTS_MAX];
    Dialog *dialog;
    uint32_t dialog_id; /* Of the one that is open, or last was. */
    uint32_t showings;
    bool owes_dialog;
};

typedef struct Reply {
    const Player *player;
    const Form *form;
    const DialogField *field; /* NULL for closing. */
} Reply;

static Screen *find_screen(const Runtime *runtime, const Player *player) {
    for (size_t i = 0; i < runtime->screens.count; i++)
        if (runtime->screens.items[i]->player == player) return runtime->screens.items[i];
    return NULL;
}

static Screen *open_screen(Runtime *runtime, const Player *player) {
    Screen *screen = find_screen(runtime, player);
    runtime->has_shown = true;
    if (screen) return screen;
    screen = mem_alloc(sizeof *screen);
    screen->player = player;
    ARRAY_PUSH(runtime->screens, screen);
    return screen;
}

static void dialog_destroy(Runtime *runtime, Dialog *dialog) {
    if (!dialog) return;
    runtime_let_go(runtime, &dialog->on_answer);
    runtime_let_go(runtime, &dialog->on_close);
    free(dialog);
}

/* Returns the one that was there. */
static Dialog *swap_dialog(Runtime *runtime, Screen *screen, Dialog *dialog) {
    Dialog *old = screen->dialog;
    screen->dialog = dialog;
    screen->showings++;
    screen->owes_dialog |= old || dialog;
    runtime->has_shown = true;
    return old;
}

static void send_dialog(Game *game, const Screen *screen) {
    Message message = {.type = MSG_DIALOG, .dialog.id = screen->dialog_id};
    if (!screen->dialog) {
        game_send(game, screen->player->id, message);
        return;
    }
    const Form *form = &screen->dialog->form;
    memcpy(message.dialog.title, form->title, sizeof form->title);
    message.dialog.field_count = (uint32_t)form->field_count;
    for (; message.dialog.index < message.dialog.field_count; message.dialog.index++) {
        message.dialog.field = form->fields[message.dialog.index].shown;
        game_send(game, screen->player->id, message);
    }
}

static void send_screen(Game *game, Screen *screen) {
    if (screen->owes_dialog) send_dialog(game, screen);
    screen->owes_dialog = false;
    for (uint32_t slot = 0; slot < HUD_TEXTS_MAX; slot++) {
        Line *line = &screen->lines[slot];
        if (!line->is_owed) continue;
        Message message = {.type = MSG_HUD_TEXT, .hud_text = line->shown};
        message.hud_text.slot = slot;
        game_send(game, screen->player->id, message);
        line->is_owed = false;
    }
}

void screens_send(Runtime *runtime) {
    runtime->has_shown = false;
    for (size_t i = 0; i < runtime->screens.count; i++) {
        Screen *screen = runtime->screens.items[i];
        if (screen->player->is_listening) send_screen(runtime->context->game, screen);
        else runtime->has_shown = true;
    }
}

static void remove_line(Line *line) { *line = (Line){.is_owed = line->mod || line->is_owed}; }

void screens_clear(Runtime *runtime, const Player *player) {
    for (size_t i = runtime->screens.count; i-- > 0;) {
        Screen *screen = runtime->screens.items[i];
        if (player && screen->player != player) continue;
        dialog_destroy(runtime, swap_dialog(runtime, screen, NULL));
        for (int slot = 0; slot < HUD_TEXTS_MAX; slot++) remove_line(&screen->lines[slot]);
        if (screen->player->is_listening) send_screen(runtime->context->game, screen);
        free(screen);
        ARRAY_REMOVE(runtime->screens, i, 1);
    }
}

static void describe(lua_State *lua, const Game *game, const void *subject) {
    (void)game;
    const Reply *reply = subject;
    runtime_put_text(lua, "player", player_name(reply->player));
    form_push_values(lua, reply->form);
    lua_setfield(lua, -2, "values");
    if (!reply->field) return;
    runtime_put_text(lua, "field", reply->field->name);
    form_push_value(lua, reply->field);
    lua_setfield(lua, -2, "value");
}

static void take_closing(Runtime *runtime, Screen *screen) {
    /* The client is told too, since a refresh may be on its way to it. */
    Dialog *dialog = swap_dialog(runtime, screen, NULL);
    Error ignored;
    runtime_call(runtime, dialog->on_close, describe, &(Reply){screen->player, &dialog->form, NULL},
                 &ignored);
    dialog_destroy(runtime, dialog);
}

static bool take_value(Runtime *runtime, Screen *screen, const Answer *answer, Error *why) {
    Dialog *dialog = screen->dialog;
    FormField *field = form_field(&dialog->form, answer->field);
    if (!field) return FAIL(why, "the dialog has no field \"%s\" to answer", answer->field);
    if (field->shown.kind == FIELD_TEXT && !access_may_speak(runtime->context->game, screen->player, why))
        return false;
    FormField before = *field;
    if (!form_set(field, answer->value, why)) return false;
    uint32_t showings = screen->showings;
    const Mod *mod = dialog->mod;
    Verdict verdict = runtime_call(runtime, dialog->on_answer, describe,
                                   &(Reply){screen->player, &dialog->form, &field->shown}, why);
    if (verdict == VERDICT_REPLIED && screen->showings == showings)
        runtime_warn(runtime, dialog->on_answer, RUNTIME_TEXT_ALONE);
    if (verdict == VERDICT_ACCEPTED || verdict == VERDICT_REPLIED) return true;
    /* The callback may have put another dialog in this one's place. */
    if (screen->showings == showings) *field = before;
    if (verdict == VERDICT_FAILED) return runtime_explain_failure(runtime, mod, screen->player, why);
    return *why->text ? false : FAIL(why, "that is not allowed");
}

bool screens_answer(void *mods, Player *player, const Answer *answer, Error *why) {
    Runtime *runtime = mods;
    Screen *screen = find_screen(runtime, player);
    if (!screen || !screen->dialog || screen->dialog_id != answer->dialog)
        return !*answer->field || FAIL(why, "that dialog is closed");
    if (!*answer->field) {
        take_closing(runtime, screen);
        return true;
    }
    if (take_value(runtime, screen, answer, why)) return true;
    runtime->has_shown = screen->owes_dialog = true;
    return false;
}

static Fields open_table(Arguments *arguments, const char *key, const char *const *known) {
    Fields call = {.lua = arguments->lua};
    text_format(call.subject, sizeof call.subject, "hewn.%s", arguments->function->name);
    lua_pushvalue(arguments->lua, arguments_take(arguments, LUA_TTABLE, "a table"));
    return fields_enter(&call, key, known);
}

static int show_dialog(Arguments *arguments) {
    static const char *const KNOWN[] = {"title", "name", "fields", "on_answer", "on_close", NULL};
    Runtime *runtime = arguments->runtime;
    const Player *player = arguments_player(arguments);
    Fields fields = open_table(arguments, "dialog", KNOWN);
    text_copy(fields.subject, sizeof fields.subject, "the dialog");
    Dialog dialog = {.mod = arguments->mod};
    text_copy(dialog.name, sizeof dialog.name, fields_text(&fields, "name", ""));
    form_read(&fields, &dialog.form);
    dialog.on_answer = runtime_keep_field(&fields, "on_answer");
    dialog.on_close = runtime_keep_field(&fields, "on_close");

    Screen *screen = open_screen(runtime, player);
    Dialog *old = swap_dialog(runtime, screen, mem_duplicate(&dialog, sizeof dialog));
    /* The game's ids outlast a reload, so a late answer can never fit a later dialog. */
    if (!old || old->mod != dialog.mod || strcmp(old->name, dialog.name) != 0)
        screen->dialog_id = ++arguments->game->last_id;
    dialog_destroy(runtime, old);
    return 0;
}

static int close_dialog(Arguments *arguments) {
    Runtime *runtime = arguments->runtime;
    Screen *screen = find_screen(runtime, arguments_player(arguments));
    if (screen && screen->dialog && screen->dialog->mod == arguments->mod)
        dialog_destroy(runtime, swap_dialog(runtime, screen, NULL));
    return 0;
}

static HudText read_hud_text(Arguments *arguments) {
    static const char *const KNOWN[] = {"place", "colour", NULL};
    static const char *const PLACES[] = {"top_left", "top", "top_right", "centre", "bottom", NULL};
    HudText text = {.colour = {255, 255, 255}};
    if (!arguments_skip_nil(arguments)) arguments_text(arguments, text.text, sizeof text.text);
    if (arguments_skip_nil(arguments)) return text;
    Fields style = open_table(arguments, "style", KNOWN);
    text.place = (HudPlace)fields_choice(&style, "place", PLACES, HUD_TOP_LEFT);
    api_read_tint(&style, "colour", text.colour);
    return text;
}

/* Returns the line of that name, or else the first free one, or NULL. */
static Line *find_line(Screen *screen, const Mod *mod, const char *name) {
    Line *vacant = NULL;
    for (Line *line = screen->lines; line < screen->lines + HUD_TEXTS_MAX; line++) {
        if (line->mod == mod && !strcmp(line->name, name)) return line;
        if (!line->mod && !vacant) vacant = line;
    }
    return vacant;
}

static int set_hud(Arguments *arguments) {
    const Player *player = arguments_player(arguments);
    const char *name = arguments_name(arguments, MOD_KEY_SIZE);
    HudText text = read_hud_text(arguments);
    Line *line = find_line(open_screen(arguments->runtime, player), arguments->mod, name);
    if (!*text.text) {
        if (line) remove_line(line);
        return 0;
    }
    if (!line)
        arguments_fail(arguments, "would pass the %d lines that a player's screen holds; remove one with nil",
                       HUD_TEXTS_MAX);
    line->is_owed |= text.place != line->shown.place || strcmp(text.text, line->shown.text) != 0 ||
                     memcmp(text.colour, line->shown.colour, sizeof text.colour) != 0;
    line->mod = arguments->mod;
    line->shown = text;
    text_copy(line->name, sizeof line->name, name);
    return 0;
}

const RuntimeFunction SCREEN_FUNCTIONS[] = {{"show_dialog", "player, dialog", FUNCTION_PLAYS, show_dialog},
                                            {"close_dialog", "player", FUNCTION_PLAYS, close_dialog},
                                            {"set_hud", "player, name, text, style", FUNCTION_PLAYS, set_hud},
                                            {0}};
