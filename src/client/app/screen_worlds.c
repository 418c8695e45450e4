/* The list of the player's own worlds, and making and deleting one. */
#include "client/app/menus.h"
#include "client/connection/world_list.h"
#include "common/base/clock.h"
#include "common/base/parse.h"
#include "common/base/text.h"

#include <inttypes.h>

#define CARD_HEIGHT 72.0F
#define PREVIEW_WIDTH 100.0F

typedef struct Worlds {
    bool for_friends, stale;
    WorldList list;
    ARRAY(Picture) previews; /* Of the first worlds; the rest follow, one each pass. */
    Scroll scroll;
    Error trouble;
} Worlds;

typedef struct NewWorld {
    bool for_friends;
    TextEdit name, seed;
    int mode, land, creatures;
    Error trouble;
} NewWorld;

typedef struct Deletion {
    WorldEntry world;
    Error trouble;
} Deletion;

static Path worlds_root(void) { return path_of_user_data("worlds"); }

static Destination destination_of(const WorldEntry *world, bool for_friends) {
    Destination destination = {.folder = world->folder, .for_friends = for_friends, .listed = true};
    text_copy(destination.title, sizeof destination.title, world->name);
    return destination;
}

static void open_new(Menus *menus, void *state, const void *for_friends) {
    (void)menus;
    NewWorld *form = state;
    char name[WORLD_NAME_SIZE];
    world_list_suggest_name(worlds_root().text, name);
    *form = (NewWorld){
        .for_friends = *(const bool *)for_friends, .name.size = WORLD_NAME_SIZE, .creatures = true};
    text_edit_set(&form->name, name);
    text_edit_select_all(&form->name);
}

static void create(Menus *menus, NewWorld *form) {
    WorldEntry world = {
        .creative = form->mode == 1, .flat = form->land == 1, .without_creatures = !form->creatures};
    text_copy(world.name, sizeof world.name, form->name.text);
    const char *seed = parse_trim(form->seed.text);
    if (*seed) text_format(world.seed, sizeof world.seed, "%" PRId64, world_seed_from_text(seed));
    if (!world_list_create(worlds_root().text, &world, &form->trouble)) return;
    Destination destination = destination_of(&world, form->for_friends);
    menus_back(menus);
    menus_play(menus, &destination);
}

static void run_new(Menus *menus, void *state) {
    static const char *const MODES[] = {"Survival", "Creative", NULL}, *const LANDS[] = {"Natural", "Flat",
                                                                                         NULL};
    static const char *const ABOUT_MODES[] = {
        "Gather, craft and build, and stay alive through the night.",
        "Build freely, with every item, flight, and nothing to harm you."};
    NewWorld *form = state;
    Ui *ui = &menus->ui;
    Rect panel = ui_panel(ui, 560, 420);
    bool back = ui_heading(ui, &panel, "New world");
    bool entered = ui_text_field(ui, ui_labelled(ui, rect_cut_top(&panel, ROW_HEIGHT, GAP), "Name"), "name",
                                 &form->name, "");
    entered |= ui_text_field(ui, ui_labelled(ui, rect_cut_top(&panel, ROW_HEIGHT, GAP), "Seed"), "seed",
                             &form->seed, "Random, or any text");
    ui_choice(ui, rect_cut_top(&panel, ROW_HEIGHT, GAP), "Mode", &form->mode, MODES);
    ui_choice(ui, rect_cut_top(&panel, ROW_HEIGHT, GAP), "Land", &form->land, LANDS);
    ui_switch(ui, rect_cut_top(&panel, ROW_HEIGHT, GAP), "Animals and monsters", &form->creatures);

    Rect footer = rect_cut_bottom(&panel, ROW_HEIGHT, GAP);
    if (form->trouble.text[0]) ui_note(ui, &panel, menus_sentence(form->trouble.text).text, COLOUR_BAD);
    else
        canvas_text(ui->canvas, rect_inset(rect_cut_top(&panel, 30, 0), 14, 0), ABOUT_MODES[form->mode],
                    STYLE_NOTE);
    entered |= ui_button_from_right(ui, &footer, "Create world", LOOK_PRIMARY);
    if (ui->device == DEVICE_PAD) ui_focus_first(ui);
    back |= ui_button_from_right(ui, &footer, "Cancel", LOOK_PLAIN);
    if (entered) create(menus, form);
    else if (back) menus_back(menus);
}

static const Screen SCREEN_NEW_WORLD = {sizeof(NewWorld), open_new, .run = run_new};

static void open_deletion(Menus *menus, void *state, const void *world) {
    (void)menus;
    ((Deletion *)state)->world = *(const WorldEntry *)world;
}

static void run_deletion(Menus *menus, void *state) {
    Deletion *deletion = state;
    Ui *ui = &menus->ui;
    Rect panel = ui_panel(ui, 520, 212);
    bool back = ui_heading(ui, &panel, "Delete this world?");
    Rect footer = rect_cut_bottom(&panel, ROW_HEIGHT, GAP);
    canvas_text(ui->canvas, rect_cut_top(&panel, 28, 4), deletion->world.name, STYLE(.size = TEXT_STRONG));
    if (deletion->trouble.text[0])
        ui_note(ui, &panel, menus_sentence(deletion->trouble.text).text, COLOUR_BAD);
    else
        canvas_paragraph(ui->canvas, panel, "All that was built in it will be lost. This cannot be undone.",
                         STYLE(.colour = COLOUR_MUTED));
    if (ui_button_from_right(ui, &footer, "Delete", LOOK_DANGER))
        back |= world_list_delete(&deletion->world, &deletion->trouble);
    back |= ui_button_from_right(ui, &footer, "Keep it", LOOK_PLAIN);
    ui_focus_first(ui);
    if (back) menus_back(menus);
}

static const Screen SCREEN_DELETION = {sizeof(Deletion), open_deletion, .run = run_deletion};

static void open_list(Menus *menus, void *state, const void *for_friends) {
    (void)menus;
    *(Worlds *)state = (Worlds){.for_friends = for_friends && *(const bool *)for_friends, .stale = true};
}

static void close_list(void *state) {
    Worlds *worlds = state;
    for (size_t i = 0; i < worlds->previews.count; i++) picture_free(&worlds->previews.items[i]);
    ARRAY_FREE(worlds->previews);
    ARRAY_FREE(worlds->list);
}

static void refresh(Worlds *worlds) {
    enum { PREVIEWS_A_PASS = 4 };
    if (worlds->stale) {
        close_list(worlds);
        world_list_read(&worlds->list, worlds_root().text, &worlds->trouble);
        worlds->stale = false;
    }
    for (int i = 0; i < PREVIEWS_A_PASS && worlds->previews.count < worlds->list.count; i++) {
        Path path = path_join(worlds->list.items[worlds->previews.count].folder.text, WORLD_PREVIEW_FILE);
        ARRAY_PUSH(worlds->previews, picture_load(path.text));
    }
}

static void describe(const WorldEntry *world, char *out, size_t size) {
    static const struct {
        const char *name;
        int64_t minutes;
    } UNITS[] = {{"year", 525960}, {"month", 43830}, {"week", 10080},
                 {"day", 1440},    {"hour", 60},     {"minute", 1}};
    int64_t minutes = (clock_unix_ms() - world->played_unix_ms) / 60000;
    char when[32] = "just now";
    for (size_t i = COUNT_OF(UNITS); i-- > 0 && minutes >= UNITS[i].minutes;) {
        int64_t count = minutes / UNITS[i].minutes;
        text_format(when, sizeof when, "%" PRId64 " %s%s ago", count, UNITS[i].name, count == 1 ? "" : "s");
    }
    text_format(out, size, "%s%s  \u00b7  played %s", world->creative ? "Creative" : "Survival",
                world->flat ? ", flat" : "", when);
}

static void draw_preview(Canvas *canvas, Rect rect, const Picture *picture) {
    if (picture && picture->texture) {
        Rect whole = {0, 0, (float)picture->width, (float)picture->height};
        float fit = fminf(whole.width / rect.width, whole.height / rect.height);
        canvas_picture(canvas, rect, 5, picture,
                       rect_around(rect_centre(whole), rect.width * fit, rect.height * fit));
        return;
    }
    canvas_box(canvas, rect, 5, (Rgba){70, 112, 168, 255});
    canvas_disc(canvas, (Point){rect_right(rect) - 22, rect.y + 16}, 7, COLOUR_ACCENT);
    canvas_box(canvas, rect_cut_bottom(&rect, 18, 0), 5, (Rgba){86, 148, 70, 255});
}

static void show_world(Menus *menus, Worlds *worlds, size_t index, Rect card) {
    Ui *ui = &menus->ui;
    const WorldEntry *world = &worlds->list.items[index];
    Rect bin = rect_cut_right(&card, 44, 2), mods = rect_cut_right(&card, 64, 6);
    Widget widget = ui_widget(ui, card, "world");
    if (!index) ui_focus_first(ui);
    ui_face(ui, card, widget, LOOK_PLAIN);

    char about[96];
    describe(world, about, sizeof about);
    card = rect_inset(card, GAP, GAP);
    draw_preview(ui->canvas, rect_cut_left(&card, PREVIEW_WIDTH, 14),
                 index < worlds->previews.count ? &worlds->previews.items[index] : NULL);
    symbol_draw(ui->canvas, SYMBOL_PLAY, rect_centre(rect_cut_right(&card, 28, 0)),
                colour_mix(COLOUR_FAINT, COLOUR_ACCENT, widget.glow));
    card = rect_inset(card, 0, 6);
    canvas_text(ui->canvas, rect_cut_top(&card, 24, 0), world->name, STYLE(.size = TEXT_STRONG));
    canvas_text(ui->canvas, card, about, STYLE_NOTE);

    Destination destination = destination_of(world, worlds->for_friends);
    if (ui_button(ui, mods, "Mods", LOOK_QUIET)) menus_open(menus, &SCREEN_MODS, &destination);
    if (ui_symbol_button(ui, bin, "delete", SYMBOL_BIN, LOOK_QUIET))
        menus_open(menus, &SCREEN_DELETION, world);
    if (!widget.activated) return;
    ui->clicked = true;
    menus_play(menus, &destination);
}

static void run_list(Menus *menus, void *state) {
    Worlds *worlds = state;
    Ui *ui = &menus->ui;
    refresh(worlds);
    Rect panel = ui_panel(ui, 660, 140 + (float)CLAMP(worlds->list.count, 3, 5) * (CARD_HEIGHT + 6));
    if (ui_heading(ui, &panel, worlds->for_friends ? "Choose a world to host" : "Your worlds"))
        menus_back(menus);
    Rect footer = rect_cut_bottom(&panel, ROW_HEIGHT, 14);
    if (worlds->trouble.text[0]) ui_note(ui, &panel, menus_sentence(worlds->trouble.text).text, COLOUR_BAD);

    Rect rows = ui_scroll_begin(ui, &worlds->scroll, panel);
    for (size_t i = 0; i < worlds->list.count; i++) {
        ui->scope = (int)i;
        show_world(menus, worlds, i, rect_cut_top(&rows, CARD_HEIGHT, 6));
    }
    ui_scroll_end(ui, rows);
    if (!worlds->list.count)
        ui_empty_list(ui, panel, "No worlds yet", "Make one, and it will be saved here as you play.");

    if (ui_button_from_right(ui, &footer, "New world", LOOK_PRIMARY))
        menus_open(menus, &SCREEN_NEW_WORLD, &worlds->for_friends);
    if (worlds->for_friends)
        canvas_text(ui->canvas, footer, "You get an address to give your friends once it opens.", STYLE_NOTE);
    worlds->stale = menus_top(menus) != &SCREEN_WORLDS;
}

const Screen SCREEN_WORLDS = {sizeof(Worlds), open_list, run_list, .close = close_list};
