/* The screens around a stay in a world: loading, pause, the address for friends, and its end. */
#include "client/app/menus.h"
#include "client/ui/hud.h"
#include "common/base/text.h"

#include <string.h>

/* After this, one may as well watch the rest of the land arrive. */
#define LAND_PATIENCE_SECONDS 6.0

/* A gamepad jumps with the button that chooses, and a player may still be jumping. */
#define JUMP_GRACE_SECONDS 0.8

#define JOINING_SHARE 0.25F
#define DOWNLOADED_SHARE 0.75F

typedef struct Loading {
    float shown_share;
    double shown_at;
} Loading;

typedef struct Stage {
    char text[96];
    float share;
} Stage;

/* The download takes the stretch of the bar that lies between joining and the land. */
static Stage stage_of_download(AssetProgress progress) {
    bool in_megabytes = progress.bytes_wanted >= 1000000;
    double unit = in_megabytes ? 1e6 : 1e3;
    Stage stage = {.share = JOINING_SHARE + (DOWNLOADED_SHARE - JOINING_SHARE) *
                                                (float)progress.bytes_fetched / (float)progress.bytes_wanted};
    text_format(stage.text, sizeof stage.text, "Fetching textures and sounds: %.1f of %.1f %s",
                (double)progress.bytes_fetched / unit, (double)progress.bytes_wanted / unit,
                in_megabytes ? "MB" : "kB");
    return stage;
}

static Stage stage_of_journey(const Journey *journey) {
    const Client *attempt = journey->attempt;
    AssetProgress fetched = attempt ? asset_store_progress(attempt->assets) : (AssetProgress){0};
    if (fetched.bytes_fetched < fetched.bytes_wanted) return stage_of_download(fetched);
    if (journey->state == JOURNEY_MOVING)
        return (Stage){"Moving to this server", attempt ? JOINING_SHARE : 0.1F};
    if (attempt) return (Stage){"Reconnecting", JOINING_SHARE};
    if (journey->client->farewell == FAREWELL_MOVED) return (Stage){"The move has failed. Going back", 0};
    if (journey->client->farewell == FAREWELL_RECONNECT)
        return (Stage){"The server is restarting. Reconnecting", 0};
    return (Stage){"The server does not answer. Reconnecting", 0};
}

static Stage stage_of(const Session *session) {
    if (session->journey.state != JOURNEY_SETTLED) return stage_of_journey(&session->journey);
    static const Stage STAGES[SESSION_ENDED + 1] = {
        [SESSION_WAITING] = {"Getting ready", 0.04F},
        [SESSION_STARTING] = {"Opening the world", 0.12F},
        [SESSION_RESOLVING] = {"Looking up the address", 0.08F},
        [SESSION_JOINING] = {"Joining", JOINING_SHARE},
        [SESSION_PLAYING] = {"Loading the land", 0.3F},
    };
    Stage stage = STAGES[session->phase];
    if (session->phase == SESSION_JOINING && session->client->state == CLIENT_CONNECTING)
        stage = (Stage){"Waiting for the server to answer", 0.18F};
    AssetProgress fetched =
        session->client ? asset_store_progress(session->client->assets) : (AssetProgress){0};
    if (fetched.bytes_fetched < fetched.bytes_wanted) return stage_of_download(fetched);
    if (fetched.bytes_wanted) stage.share = DOWNLOADED_SHARE;
    if (session->phase == SESSION_PLAYING)
        stage.share += (1 - stage.share) * (float)client_loading_progress(session->client);
    return stage;
}

static bool is_ready(const Session *session, Stage stage) {
    const Client *client = session->client;
    return session->phase == SESSION_PLAYING && movement_can_step(&client->self.body, &client->world->view) &&
           (stage.share > 0.999F || client->now > client->joined_at + LAND_PATIENCE_SECONDS);
}

static void cancel_loading(Menus *menus) {
    Session *session = menus->session;
    if (journey_stay(&session->journey)) return;
    session_leave(session);
    menus_back(menus);
    if (!menus_top(menus)) menus_open(menus, &SCREEN_TITLE, NULL);
}

static void run_loading(Menus *menus, void *state) {
    Loading *loading = state;
    Session *session = menus->session;
    Ui *ui = &menus->ui;
    Stage stage = stage_of(session);
    ui_take(ui, MENU_SPACE);
    if (session->has_played && ui->now < menus->changed_at + JUMP_GRACE_SECONDS) ui_take(ui, MENU_ACCEPT);
    if (loading->shown_at > 0)
        loading->shown_share +=
            fmaxf(stage.share - loading->shown_share, 0) * (float)fmin((ui->now - loading->shown_at) * 10, 1);
    loading->shown_at = ui->now;

    Rect panel = ui_panel(ui, 480, 196), footer = rect_cut_bottom(&panel, ROW_HEIGHT, 0);
    canvas_text(ui->canvas, rect_cut_top(&panel, 34, 12), session_title(session),
                STYLE(.size = TEXT_HEADING));
    Rect status = rect_cut_top(&panel, 24, GAP);
    char percent[8];
    text_format(percent, sizeof percent, "%.0f%%", loading->shown_share * 100);
    const Journey *journey = &session->journey;
    if (journey->state == JOURNEY_RECONNECTING && !journey->attempt)
        text_format(percent, sizeof percent, "%.0f s", fmax(journey->gives_up_at - journey->client->now, 0));
    symbol_draw_spinner(ui->canvas, rect_centre(rect_cut_left(&status, 18, GAP)), ui->now);
    canvas_text(ui->canvas, status, percent, STYLE(.align = ALIGN_RIGHT, .colour = COLOUR_MUTED));
    canvas_text(ui->canvas, status, stage.text, STYLE_BODY);
    ui_progress(ui, rect_cut_top(&panel, 8, 0), loading->shown_share);

    if (ui_button_from_right(ui, &footer, "Cancel", LOOK_PLAIN) || ui_take(ui, MENU_BACK)) {
        cancel_loading(menus);
    } else if (!ui->had_event && is_ready(session, stage)) {
        menus_close_all(menus);
        if (session->destination.for_friends) menus_open(menus, &SCREEN_HOSTING, NULL);
    }
}

const Screen SCREEN_LOADING = {sizeof(Loading), .run = run_loading};

static void run_ended(Menus *menus, void *state) {
    (void)state;
    Session *session = menus->session;
    Ui *ui = &menus->ui;
    bool local = session_is_local(session);
    Error reason = menus_sentence(session->ending.text);
    ui_take(ui, MENU_SPACE);
    if (session->has_played && ui->device == DEVICE_PAD && ui->now < menus->changed_at + JUMP_GRACE_SECONDS)
        ui_take(ui, MENU_ACCEPT);
    const float width = 580;
    Rect panel = ui_panel(
        ui, width, 178 + canvas_paragraph_height(ui->canvas, reason.text, TEXT_BODY, width - 2 * PADDING));
    bool back = ui_heading(ui, &panel,
                           session->has_played ? "Disconnected"
                           : local             ? "The world did not open"
                                               : "Could not join");
    Rect footer = rect_cut_bottom(&panel, ROW_HEIGHT, GAP);
    canvas_text(ui->canvas, rect_cut_top(&panel, 28, 4), session->destination.title,
                STYLE(.size = TEXT_STRONG));
    canvas_paragraph(ui->canvas, panel, reason.text, STYLE(.colour = COLOUR_MUTED));
    bool again = ui_button_from_right(ui, &footer, local && !session->has_played ? "Try again" : "Reconnect",
                                      LOOK_PRIMARY);
    back |= ui_button_from_right(ui, &footer, "Back", LOOK_PLAIN);
    /* The server gives its reason in words, and those about names all say so. A moderator's may too. */
    if (!session->has_played && strstr(reason.text, " name ") && !strstr(reason.text, " banned") &&
        ui_button_from_right(ui, &footer, "Change name", LOOK_PLAIN))
        menus_open(menus, &SCREEN_SETTINGS, NULL);
    if (ui_button(ui, rect_cut_left(&footer, 120, 0), "Copy reason", LOOK_QUIET))
        input_write_clipboard(reason.text);
    if (back || again) menus_back(menus);
    if (again) menus_play(menus, &session->destination);
    else if (back) session_leave(session);
}

const Screen SCREEN_ENDED = {.run = run_ended};

/* The game pauses when a modder turns to their editor, and that is when the news of a reload comes. */
static void hold_chat_beside(Canvas *canvas, Rect panel, Client *client) {
    Rect area = rect_inset(canvas->bounds, PADDING, PADDING);
    area.width = fminf(panel.x - 2 * PADDING - area.x, 600);
    hud_keep_recent_chat(client);
    if (area.width >= 120) hud_draw_chat(canvas, area, client, 0, false);
}

static void run_pause(Menus *menus, void *state) {
    (void)state;
    Session *session = menus->session;
    Ui *ui = &menus->ui;
    bool local = session_is_local(session), hosting = session->destination.for_friends,
         alone = !session->client->others.count;
    Rect panel =
        ui_panel(ui, 360, 2 * PADDING + 68 + (local ? 5.0F : 4.0F) * (WIDE_BUTTON_HEIGHT + GAP) - GAP);
    hold_chat_beside(ui->canvas, panel, session->client);
    canvas_text(ui->canvas, rect_cut_top(&panel, 32, 0), alone ? "Paused" : "Menu",
                STYLE(TEXT_HEADING, .align = ALIGN_CENTRE));
    canvas_text(ui->canvas, rect_cut_top(&panel, 22, 14),
                alone ? session_title(session) : "The world goes on while others play",
                STYLE(TEXT_SMALL, ALIGN_CENTRE, .colour = COLOUR_MUTED));
    if (ui_button(ui, rect_cut_top(&panel, WIDE_BUTTON_HEIGHT, GAP), "Resume", LOOK_PRIMARY) ||
        ui_take(ui, MENU_BACK))
        menus_back(menus);
    Rect row = rect_cut_top(&panel, WIDE_BUTTON_HEIGHT, GAP);
    if (ui_button(ui, local ? rect_column(row, 0, 2, GAP) : row, "Settings", LOOK_PLAIN))
        menus_open(menus, &SCREEN_SETTINGS, NULL);
    if (local && ui_button(ui, rect_column(row, 1, 2, GAP), "Mods", LOOK_PLAIN))
        menus_open(menus, &SCREEN_MODS, &session->destination);
    bool invites = local && ui_button(ui, rect_cut_top(&panel, WIDE_BUTTON_HEIGHT, GAP),
                                      hosting ? "Show the address" : "Host for friends", LOOK_PLAIN);
    if (invites && hosting) menus_open(menus, &SCREEN_HOSTING, NULL);
    if (invites && !hosting) {
        Destination opened = session->destination;
        opened.for_friends = true;
        menus_play(menus, &opened);
    }
    if (ui_button(ui, rect_cut_top(&panel, WIDE_BUTTON_HEIGHT, GAP), local ? "Save and leave" : "Disconnect",
                  LOOK_PLAIN))
        menus_leave(menus);
    if (ui_button(ui, panel, "Quit to desktop", LOOK_PLAIN)) menus->wants_quit = true;
}

const Screen SCREEN_PAUSE = {.run = run_pause, .pauses = true};

typedef struct Hosting {
    char address[64];
    Error others; /* This machine's other addresses, as a sentence. */
    bool copied;
} Hosting;

static void open_hosting(Menus *menus, void *state, const void *argument) {
    (void)argument;
    Hosting *hosting = state;
    const LocalServer *server = &menus->session->server;
    NetworkInterfaces interfaces = server->is_everywhere ? network_interfaces() : (NetworkInterfaces){0};
    text_copy(hosting->address, sizeof hosting->address, server->address);
    if (interfaces.count)
        text_format(hosting->address, sizeof hosting->address, "%s:%d", interfaces.items[0].text,
                    server->port);
    else if (server->is_everywhere) error_set(&hosting->others, "This computer is not on a network yet. ");
    for (size_t i = 1; i < interfaces.count; i++)
        error_set(&hosting->others, "%s%s%s%s", hosting->others.text,
                  i == 1 ? "This computer is also " : ", ", interfaces.items[i].text,
                  i + 1 == interfaces.count ? ". " : "");
    ARRAY_FREE(interfaces);
}

static void run_hosting(Menus *menus, void *state) {
    Hosting *hosting = state;
    Ui *ui = &menus->ui;
    Rect panel = ui_panel(ui, 560, 352);
    bool back = ui_heading(ui, &panel, "Friends can join now");
    Rect footer = rect_cut_bottom(&panel, ROW_HEIGHT, GAP);
    canvas_paragraph(
        ui->canvas, rect_cut_top(&panel, 44, 10),
        "On your network, they choose Join a game and then Find LAN games, or type this address:",
        STYLE_BODY);
    Rect box = rect_cut_top(&panel, 58, 14);
    canvas_box(ui->canvas, box, CORNER, colour_faded(COLOUR_NIGHT, 0.7F));
    box = rect_inset(box, 10, 10);
    if (ui_button_from_right(ui, &box, hosting->copied ? "Copied" : "Copy", LOOK_PLAIN)) {
        input_write_clipboard(hosting->address);
        hosting->copied = true;
    }
    canvas_text(ui->canvas, rect_inset(box, GAP, 0), hosting->address,
                STYLE(TEXT_HEADING, .colour = COLOUR_ACCENT));

    char advice[512];
    text_format(
        advice, sizeof advice,
        "%sFor friends elsewhere, forward UDP port %d on your router to this computer, and give them your public address. "
        "Anyone who can reach that port can join, until you leave. This world's key is %s.",
        hosting->others.text, menus->session->server.port, menus->session->client->server.now.text);
    canvas_paragraph(ui->canvas, panel, advice, STYLE_NOTE);
    back |= ui_button_from_right(ui, &footer, "Continue", LOOK_PRIMARY);
    ui_focus_first(ui);
    if (back) menus_back(menus);
}

const Screen SCREEN_HOSTING = {sizeof(Hosting), open_hosting, .run = run_hosting};
