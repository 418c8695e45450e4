#include "client/app/menus.h"

#include "common/base/clock.h"
#include "common/base/text.h"

#include <ctype.h>
#include <string.h>

#define APPEAR_SECONDS 0.12
#define TOAST_SECONDS 5.0
#define PAN_SECONDS 90.0
/* The part of the backdrop that shows, which leaves it room to pan. */
#define BACKDROP_SHOWN 0.92F

enum { PREVIEW_WIDTH = 256 };

static void free_closed(Menus *menus) {
    for (size_t i = 0; i < menus->closed.count; i++) {
        OpenScreen *entry = &menus->closed.items[i];
        if (entry->screen->close) entry->screen->close(entry->state);
        free(entry->state);
    }
    menus->closed.count = 0;
}

void menus_free(Menus *menus) {
    menus_close_all(menus);
    free_closed(menus);
    ARRAY_FREE(menus->stack);
    ARRAY_FREE(menus->closed);
    picture_free(&menus->backdrop);
    chat_input_free(&menus->chat);
    ui_free(&menus->ui);
}

static OpenScreen *top_entry(const Menus *menus) {
    return menus->stack.count ? &menus->stack.items[menus->stack.count - 1] : NULL;
}

const Screen *menus_top(const Menus *menus) { return menus->stack.count ? top_entry(menus)->screen : NULL; }

static void note_change(Menus *menus) {
    if (menus->stack.count && !menus->top_changed) top_entry(menus)->focus = menus->ui.focus;
    menus->top_changed = true;
    menus->changed_at = clock_seconds();
    menus->awaits_button = false;
    menus->ui.spelling = NULL;
}

void menus_open(Menus *menus, const Screen *screen, const void *argument) {
    note_change(menus);
    OpenScreen entry = {screen, mem_alloc(screen->state_size), 0};
    ARRAY_PUSH(menus->stack, entry);
    if (screen->open) screen->open(menus, entry.state, argument);
}

void menus_back(Menus *menus) {
    note_change(menus);
    if (menus->stack.count) ARRAY_PUSH(menus->closed, menus->stack.items[--menus->stack.count]);
}

void menus_close_all(Menus *menus) {
    while (menus->stack.count) menus_back(menus);
}

bool menus_show_the_world(const Menus *menus) {
    return menus->session->phase == SESSION_PLAYING && menus_top(menus) != &SCREEN_LOADING;
}

bool menus_pause_the_world(const Menus *menus) {
    for (size_t i = 0; i < menus->stack.count; i++)
        if (menus->stack.items[i].screen->pauses) return true;
    return false;
}

static void run_pass(Menus *menus, const InputEvent *event) {
    Ui *ui = &menus->ui;
    OpenScreen top = menus->stack.count ? *top_entry(menus) : (OpenScreen){0};
    if (menus->top_changed) {
        ui->focus = top.focus;
        ui->held = 0;
        menus->top_changed = false;
    }
    ui_begin(ui, event, clock_seconds());
    ui->inert = ui->spelling != NULL;
    if (top.screen) top.screen->run(menus, top.state);
    ui_screen_keyboard(ui);
    if (!menus->top_changed) ui_end(ui);
    free_closed(menus);
}

/* The pass with no event settles the layout and the focus, which the event before may have changed. */
void menus_handle(Menus *menus, const InputEvent *event) {
    menus->took_action = false;
    display_begin_canvas(menus->display);
    run_pass(menus, NULL);
    if (!menus->top_changed) run_pass(menus, event);
}

static void draw_backdrop(Menus *menus) {
    Canvas *canvas = menus->ui.canvas;
    Rect screen = canvas->bounds;
    if (!menus->sought_backdrop)
        menus->backdrop = picture_load(path_of_asset("textures/menu/backdrop.png").text);
    menus->sought_backdrop = true;
    if (!menus->backdrop.texture) {
        canvas_gradient(canvas, screen, (Rgba){52, 96, 164, 255}, (Rgba){232, 170, 128, 255}, false);
        return;
    }
    float width = (float)menus->backdrop.width, height = (float)menus->backdrop.height;
    float fit = fminf(width / screen.width, height / screen.height) * BACKDROP_SHOWN;
    double turn = 2 * M_PI * clock_seconds() / PAN_SECONDS;
    Rect part = {0, 0, screen.width * fit, screen.height * fit};
    part.x = (width - part.width) * (float)(0.5 + 0.5 * sin(turn));
    part.y = (height - part.height) * (float)(0.5 + 0.2 * sin(turn * 0.6));
    canvas_picture(canvas, screen, 0, &menus->backdrop, part);
}

static void draw_toast(Menus *menus) {
    Canvas *canvas = menus->ui.canvas;
    const char *text = menus->toast.text;
    canvas->opacity = (float)CLAMP((menus->toast_at + TOAST_SECONDS - clock_seconds()) * 3, 0, 1);
    if (*text && canvas->opacity > 0) {
        float width = fminf(canvas_text_width(canvas, text, TEXT_SMALL), canvas->bounds.width * 0.8F);
        Rect box = {(canvas->bounds.width - width) / 2, PADDING, width,
                    canvas_paragraph_height(canvas, text, TEXT_SMALL, width)};
        canvas_box(canvas, rect_inset(box, -14, -GAP), CORNER, COLOUR_PANEL);
        canvas_outline(canvas, rect_inset(box, -14, -GAP), CORNER, 1, colour_faded(COLOUR_ACCENT, 0.6F));
        canvas_paragraph(canvas, box, text, STYLE(TEXT_SMALL, .align = ALIGN_CENTRE));
    }
    canvas->opacity = 1;
}

void menus_draw(Menus *menus) {
    Canvas *canvas = menus->ui.canvas;
    const Screen *top = menus_top(menus);
    bool over_world = menus_show_the_world(menus);
    if (top && !over_world) draw_backdrop(menus);
    if (top && top != &SCREEN_TITLE && !top->keeps_hud)
        canvas_rect(canvas, canvas->bounds, colour_faded(COLOUR_NIGHT, over_world ? 0.5F : 0.3F));
    canvas->opacity = (float)fmin(0.5 + (clock_seconds() - menus->changed_at) / APPEAR_SECONDS / 2, 1);
    run_pass(menus, NULL);
    draw_toast(menus);
}

/* A world that cannot keep its picture is still a world, so a failure goes unsaid. */
static void save_preview(Menus *menus) {
    const Session *session = menus->session;
    if (!menus_show_the_world(menus) || !session->destination.listed) return;
    Error error;
    display_draw_world(menus->display, NULL);
    display_save(menus->display, path_join(session->destination.folder.text, WORLD_PREVIEW_FILE).text,
                 PREVIEW_WIDTH, &error);
}

/* Screens over a world point into it, so they go before it does. */
static void return_to_title(Menus *menus) {
    menus_close_all(menus);
    menus_open(menus, &SCREEN_TITLE, NULL);
}

void menus_leave(Menus *menus) {
    save_preview(menus);
    return_to_title(menus);
    session_leave(menus->session);
}

void menus_play(Menus *menus, const Destination *destination) {
    if (menus->session->phase == SESSION_PLAYING) menus_leave(menus);
    session_start(menus->session, destination);
    menus_open(menus, &SCREEN_LOADING, NULL);
}

void menus_show_ending(Menus *menus) {
    /* The loading screen of a move has nothing under it. */
    if (menus_top(menus) == &SCREEN_LOADING && menus->stack.count > 1) menus_back(menus);
    else return_to_title(menus);
    static const Screen *const SCREENS[] = {[OBSTACLE_NONE] = &SCREEN_ENDED,
                                            [OBSTACLE_KEY_CHANGED] = &SCREEN_CHANGED_KEY,
                                            [OBSTACLE_PASSWORD] = &SCREEN_PASSWORD};
    menus_open(menus, menus_blame_mods(menus) ? &SCREEN_MOD_ERRORS : SCREENS[menus->session->obstacle], NULL);
}

void menus_show_folder(Menus *menus, const char *path) {
    Error outcome;
    if (folder_create(path, &outcome))
        error_set(&outcome, "%s %s", window_show_folder(path) ? "opening" : "the folder is", path);
    menus_toast(menus, outcome.text);
}

void menus_toast(Menus *menus, const char *text) {
    menus->toast = menus_sentence(text);
    menus->toast_at = clock_seconds();
}

bool menus_take_action(Menus *menus, Action action) {
    InputEvent *event = &menus->ui.event;
    bool taken = !menus->ui.inert && event->kind == INPUT_PRESS && event->button != BUTTON_MOUSE_LEFT &&
                 bindings_action(&menus->preferences->now.bindings, event->button) == action;
    menus->took_action |= taken;
    if (taken) *event = (InputEvent){0};
    return taken;
}

Error menus_sentence(const char *text) {
    Error sentence;
    size_t length = strlen(text);
    text_clean(sentence.text, sizeof sentence.text, text, length);
    sentence.text[0] = (char)toupper((unsigned char)sentence.text[0]);
    if (length && !strchr(".?!", text[length - 1])) error_set(&sentence, "%s.", sentence.text);
    return sentence;
}

void menus_show_problems(Menus *menus, Rect *rest, const ConfigProblems *problems, const char *path) {
    enum { MOST_SHOWN = 5 };
    for (size_t i = 0; i < MIN(problems->count, MOST_SHOWN); i++) {
        Error note = menus_sentence(problems->items[i].text);
        size_t length = strlen(path);
        if (text_starts_with(note.text, path) && note.text[length] == ':')
            error_set(&note, "%s, line %s", path_name(path), note.text + length + 1);
        if (i == MOST_SHOWN - 1 && problems->count > MOST_SHOWN)
            error_set(&note, "%s And %zu more.", note.text, problems->count - MOST_SHOWN);
        ui_note(&menus->ui, rest, note.text, COLOUR_BAD);
    }
}
