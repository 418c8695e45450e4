/* The first thing that a player sees. */
#include "client/app/menus.h"
#include "client/ui/logo.h"
#include "common/base/text.h"
#include "common/base/version.h"

#define LOGO_HEIGHT 84.0F
#define SHADE_OPACITY 0.6F

static void draw_footer(Menus *menus, Rect row) {
    Canvas *canvas = menus->ui.canvas;
    const char *chosen = menus->preferences->now.name;
    char text[PLAYER_NAME_SIZE + 48];
    text_format(text, sizeof text, "Playing as %s   \u00b7   Version " HEWN_VERSION,
                *chosen ? chosen : join_options_login_name());
    canvas_text(canvas, row, text,
                STYLE(TEXT_SMALL, .colour = colour_faded(COLOUR_TEXT, 0.8F), .shadow = true));
    if (!session_is_saving(menus->session)) return;
    symbol_draw_spinner(canvas, rect_centre(rect_cut_right(&row, 20, GAP)), menus->ui.now);
    canvas_text(canvas, row, "Saving", STYLE(TEXT_SMALL, ALIGN_RIGHT, .shadow = true));
}

static void draw_warning(Menus *menus, Rect room) {
    size_t count = menus->preferences->problems.count;
    char text[96];
    text_format(text, sizeof text, "Settings: %zu problem%s in the file", count, count == 1 ? "" : "s");
    Rect row = rect_cut_top(&room, ROW_HEIGHT, 0);
    if (count && ui_button_from_right(&menus->ui, &row, text, LOOK_DANGER))
        menus_open(menus, &SCREEN_SETTINGS, NULL);
}

/* In strips that ease out, because the eye sees a line where an even fade ends. */
static void shade_left(Canvas *canvas, Rect area) {
    enum { STRIPS = 12 };
    Rgba from = colour_faded(COLOUR_NIGHT, SHADE_OPACITY);
    for (int i = 0; i < STRIPS; i++) {
        Rgba to =
            colour_faded(COLOUR_NIGHT, SHADE_OPACITY * (1 + cosf((float)M_PI * (float)(i + 1) / STRIPS)) / 2);
        canvas_gradient(canvas, rect_column(area, i, STRIPS, 0), from, to, true);
        from = to;
    }
}

static void run(Menus *menus, void *state) {
    (void)state;
    Ui *ui = &menus->ui;
    Rect screen = ui->canvas->bounds;
    bool roomy = screen.height >= 600;
    Point logo = logo_size(ui->canvas, LOGO_HEIGHT);
    float margin = fmaxf(screen.width * 0.07F, 32), button = roomy ? 48 : 42, below_logo = roomy ? 52 : 38;
    shade_left(ui->canvas, (Rect){0, 0, 2 * margin + logo.x + 260, screen.height});

    float height = logo.y + below_logo + 4 * button + 3 * 10;
    Rect column = {margin, (screen.height - height) * 0.46F, logo.x, height};
    logo_draw(ui->canvas, rect_cut_top(&column, logo.y, below_logo));
    if (ui_button(ui, rect_cut_top(&column, button, 10), "Play", LOOK_PRIMARY))
        menus_open(menus, &SCREEN_WORLDS, NULL);
    if (ui_button(ui, rect_cut_top(&column, button, 10), "Host for friends", LOOK_GLASS))
        menus_open(menus, &SCREEN_WORLDS, &(bool){true});
    if (ui_button(ui, rect_cut_top(&column, button, 10), "Join a game", LOOK_GLASS))
        menus_open(menus, &SCREEN_SERVERS, NULL);
    if (ui_button(ui, rect_column(column, 0, 2, 10), "Settings", LOOK_GLASS))
        menus_open(menus, &SCREEN_SETTINGS, NULL);
    if (ui_button(ui, rect_column(column, 1, 2, 10), "Quit", LOOK_GLASS)) menus->wants_quit = true;
    /* There is nothing further back, and a key that is pressed once too often should not end the game. */
    if (ui_take(ui, MENU_BACK)) ui_focus(ui, "Quit");

    draw_footer(menus, (Rect){margin, screen.height - 36, screen.width - margin - PADDING, 20});
    draw_warning(menus, rect_inset(screen, PADDING, 12));
}

const Screen SCREEN_TITLE = {.run = run};
