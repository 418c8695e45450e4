/* What a dead player sees until they choose to come back. */
#include "client/app/menus.h"

#define WIDTH 480.0F
/* A player who dies in a fight is still clicking and jumping. */
#define GRACE_SECONDS 0.7

typedef struct Death {
    double opened_at;
    bool wants_life;
} Death;

static void open_death(Menus *menus, void *state, const void *argument) {
    (void)argument;
    ((Death *)state)->opened_at = menus->session->client->now;
}

static void run(Menus *menus, void *state) {
    Death *death = state;
    Ui *ui = &menus->ui;
    Client *client = menus->session->client;
    const char *cause = client->own.vitals.death;
    canvas_gradient(ui->canvas, ui->canvas->bounds, (Rgba){90, 8, 12, 70}, (Rgba){70, 4, 8, 170}, false);
    float height = canvas_paragraph_height(ui->canvas, cause, TEXT_BODY, WIDTH - 2 * PADDING);
    Rect panel = ui_panel(ui, WIDTH, 2 * PADDING + 62 + height + WIDE_BUTTON_HEIGHT);
    hud_draw_news(ui->canvas, panel.y - PADDING - GAP, &menus->session->controller,
                  death->opened_at + GRACE_SECONDS);
    canvas_text(ui->canvas, rect_cut_top(&panel, 34, 10), "You died",
                STYLE(TEXT_HEADING, ALIGN_CENTRE, .colour = COLOUR_BAD));
    Rect footer = rect_cut_bottom(&panel, WIDE_BUTTON_HEIGHT, 0);
    canvas_paragraph(ui->canvas, panel, cause, STYLE(.align = ALIGN_CENTRE));

    bool pauses =
        ui_button(ui, rect_cut_left(&footer, 110, GAP), "Menu", LOOK_PLAIN) || ui_take(ui, MENU_BACK);
    bool chats = ui_button(ui, rect_cut_left(&footer, 110, GAP), "Chat", LOOK_PLAIN);
    bool is_ready = client->now >= death->opened_at + GRACE_SECONDS;
    death->wants_life |= ui_button(ui, footer, "Respawn", is_ready ? LOOK_PRIMARY : LOOK_SPENT) && is_ready;
    ui_focus_first(ui);
    if (death->wants_life && client_respawn(client)) death->wants_life = false;

    Action action = bindings_action_in_menu(&menus->preferences->now.bindings, &ui->event);
    menus->took_action = action == ACTION_CHAT || action == ACTION_COMMAND;
    if (!client_is_dead(client)) menus_back(menus);
    else if (pauses) menus_open(menus, &SCREEN_PAUSE, NULL);
    else if (chats || menus->took_action)
        menus_open(menus, &SCREEN_CHAT, action == ACTION_COMMAND ? "/" : "");
}

const Screen SCREEN_DEATH = {sizeof(Death), open_death, .run = run};
