/* Joining: by address, from the saved servers, or from those that a search of the local network finds. */
#include "client/app/menus.h"
#include "client/connection/saved_servers.h"
#include "common/base/parse.h"
#include "common/base/text.h"
#include "common/net/discovery.h"

#include <string.h>

#define CARD_HEIGHT 56.0F
#define ASK_AGAIN_SECONDS 5.0

typedef struct Listing {
    DiscoveryResult news; /* Neither answered nor failed until the first result. */
    bool asked;           /* A result is on its way. */
    double ask_at;
} Listing;

typedef ARRAY(Listing) Listings;

typedef struct Servers {
    Path path;
    Discovery *discovery; /* NULL if there is no network at all. */
    Listings saved, nearby;
    ConfigProblems problems;
    bool stale, searched, searching;
    TextEdit address;
    Scroll scroll;
    Error trouble;
} Servers;

static Listing *find_listing(const Listings *listings, const char *address) {
    for (size_t i = 0; i < listings->count; i++)
        if (address_same(listings->items[i].news.server, address, DEFAULT_PORT)) return &listings->items[i];
    return NULL;
}

static void read_saved(Servers *servers) {
    SavedServers saved = {0};
    Listings fresh = {0};
    saved_servers_read(servers->path.text, &saved, &servers->problems);
    for (size_t i = 0; i < saved.count; i++) {
        const Listing *known = find_listing(&servers->saved, saved.items[i].address);
        ARRAY_PUSH(fresh, known ? *known : (Listing){0});
        text_copy(fresh.items[i].news.server, sizeof fresh.items[i].news.server, saved.items[i].address);
    }
    ARRAY_FREE(saved);
    ARRAY_FREE(servers->saved);
    servers->saved = fresh;
    servers->stale = false;
}

static void open_servers(Menus *menus, void *state, const void *argument) {
    (void)menus, (void)argument;
    Servers *servers = state;
    *servers = (Servers){
        .path = path_of_user_config("servers.ini"), .stale = true, .address.size = SAVED_ADDRESS_SIZE};
    servers->discovery = discovery_open(&servers->trouble);
}

static void close_servers(void *state) {
    Servers *servers = state;
    discovery_close(servers->discovery);
    ARRAY_FREE(servers->saved);
    ARRAY_FREE(servers->nearby);
    ARRAY_FREE(servers->problems);
}

static void hear_news(Servers *servers, double now) {
    for (DiscoveryResult result; discovery_poll(servers->discovery, &result);) {
        Listings *listings = result.from_search ? &servers->nearby : &servers->saved;
        Listing heard = {result, .ask_at = now + ASK_AGAIN_SECONDS},
                *known = find_listing(listings, result.server);
        if (known) *known = heard;
        else if (result.from_search) ARRAY_PUSH(*listings, heard);
    }
    servers->searching &= discovery_is_busy(servers->discovery);
}

/* Not during a search, so that being busy means that the search goes on. */
static void ask_saved(Servers *servers, double now) {
    for (size_t i = 0; i < servers->saved.count && !servers->searching; i++) {
        Listing *listing = &servers->saved.items[i];
        if (listing->asked || now < listing->ask_at) continue;
        discovery_ask(servers->discovery, listing->news.server);
        listing->asked = true;
    }
}

static void search(Servers *servers) {
    const char *chosen = getenv("HEWN_SEARCH_ADDRESS");
    Address target;
    if (!chosen || !*chosen) discovery_search_lan(servers->discovery);
    else if (address_resolve(chosen, DISCOVERY_PORT, &target, &servers->trouble))
        discovery_search(servers->discovery, target);
    servers->nearby.count = 0;
    servers->scroll.offset = 0;
    servers->searched = servers->searching = true;
}

static void join(Menus *menus, const char *address, const char *name) {
    Destination destination = {0};
    text_copy(destination.address, sizeof destination.address, address);
    text_copy(destination.title, sizeof destination.title, *name ? name : address);
    menus->ui.clicked = true;
    menus_play(menus, &destination);
}

static void draw_figures(Ui *ui, Rect *card, const DiscoveryResult *news) {
    Canvas *canvas = ui->canvas;
    Point signal = rect_centre(rect_cut_right(card, 20, 10));
    if (news->answered || news->why.text[0])
        symbol_draw_signal(canvas, signal, news->answered ? (int)news->ping_ms : -1);
    else symbol_draw_spinner(canvas, signal, ui->now);
    if (!news->answered) return;
    char players[48], ping[24];
    text_format(players, sizeof players, "%u of %u players", news->card.players, news->card.max_players);
    text_format(ping, sizeof ping, "%u ms", news->ping_ms);
    Rect figures = rect_cut_right(card, 160, GAP);
    canvas_text(canvas, rect_cut_top(&figures, 22, 0), players, STYLE(TEXT_SMALL, .align = ALIGN_RIGHT));
    canvas_text(canvas, figures, ping, STYLE(TEXT_SMALL, ALIGN_RIGHT, .colour = COLOUR_MUTED));
}

static void show_listing(Menus *menus, Servers *servers, const DiscoveryResult *news, Rect card) {
    Ui *ui = &menus->ui;
    ui->scope = (int)(text_hash(news->server) >> 34) * 2 + news->from_search;
    Rect side = rect_cut_right(&card, 44, 6);
    Widget widget = ui_widget(ui, card, "server");
    ui_face(ui, card, widget, LOOK_PLAIN);
    card = rect_inset(card, 14, GAP);
    draw_figures(ui, &card, news);

    bool named = news->answered && news->card.name[0],
         foreign = news->answered && news->card.protocol_version != PROTOCOL_VERSION;
    const char *note = foreign             ? "It runs another version of Hewn."
                       : news->answered    ? news->server
                       : news->why.text[0] ? news->why.text
                                           : "Asking\u2026";
    canvas_text(ui->canvas, rect_cut_top(&card, 22, 0), named ? news->card.name : news->server,
                STYLE(.size = TEXT_STRONG));
    canvas_text(ui->canvas, card, note == news->why.text ? menus_sentence(note).text : note,
                STYLE(TEXT_SMALL, .colour = foreign ? COLOUR_BAD : COLOUR_MUTED));
    if (widget.activated) join(menus, news->server, named ? news->card.name : "");

    if (news->from_search && find_listing(&servers->saved, news->server)) return;
    if (!ui_symbol_button(ui, side, "keep", news->from_search ? SYMBOL_PLUS : SYMBOL_BIN, LOOK_QUIET)) return;
    (news->from_search ? saved_servers_add : saved_servers_remove)(servers->path.text, news->server,
                                                                   &servers->trouble);
    servers->stale = true;
}

static void show_section(Menus *menus, Servers *servers, Rect *rows, const char *title,
                         const Listings *listings) {
    canvas_text(menus->ui.canvas, rect_inset(rect_cut_top(rows, 22, 4), 2, 0), title, STYLE_NOTE);
    for (size_t i = 0; i < listings->count; i++)
        show_listing(menus, servers, &listings->items[i].news, rect_cut_top(rows, CARD_HEIGHT, 6));
}

static void show_address(Menus *menus, Servers *servers, Rect row) {
    Ui *ui = &menus->ui;
    Rect save = rect_cut_right(&row, 84, GAP), go = rect_cut_right(&row, 96, GAP);
    bool joins = ui_text_field(ui, row, "address", &servers->address, "Address, such as 192.168.1.20:29500");
    joins |= ui_button(ui, go, "Join", LOOK_PRIMARY);
    if (!ui_button(ui, save, "Save", LOOK_PLAIN) && !joins) return;

    char typed[TEXT_EDIT_SIZE];
    text_copy(typed, sizeof typed, servers->address.text);
    const char *address = parse_trim(typed);
    servers->trouble.text[0] = 0;
    if (!saved_servers_check(address, &servers->trouble)) return;
    if (joins) join(menus, address, "");
    else if (saved_servers_add(servers->path.text, address, &servers->trouble))
        text_edit_set(&servers->address, "");
    servers->stale = true;
}

static void show_search(Ui *ui, Servers *servers, Rect row) {
    if (ui_button(ui, rect_cut_left(&row, 170, 14), "Find LAN games", LOOK_PLAIN) && servers->discovery)
        search(servers);
    if (servers->searching)
        symbol_draw_spinner(ui->canvas, rect_centre(rect_cut_left(&row, 18, GAP)), ui->now);
    const char *status = servers->searching ? "Searching your network"
                         : servers->searched && !servers->nearby.count
                             ? "None found. Ask your friend to choose Host for friends."
                             : "";
    canvas_text(ui->canvas, row, status, STYLE_NOTE);
}

static void run(Menus *menus, void *state) {
    Servers *servers = state;
    Ui *ui = &menus->ui;
    if (servers->stale) read_saved(servers);
    if (servers->discovery) ask_saved(servers, ui->now);
    if (servers->discovery) hear_news(servers, ui->now);
    Rect panel = ui_panel(ui, 660, 470);
    if (ui_heading(ui, &panel, "Join a game")) menus_back(menus);
    show_address(menus, servers, rect_cut_top(&panel, ROW_HEIGHT, 12));
    Rect footer = rect_cut_bottom(&panel, ROW_HEIGHT, 14);
    if (servers->trouble.text[0]) ui_note(ui, &panel, menus_sentence(servers->trouble.text).text, COLOUR_BAD);

    Rect rows = ui_scroll_begin(ui, &servers->scroll, panel);
    menus_show_problems(menus, &rows, &servers->problems, servers->path.text);
    if (servers->nearby.count) show_section(menus, servers, &rows, "On your network", &servers->nearby);
    if (servers->saved.count) show_section(menus, servers, &rows, "Saved", &servers->saved);
    ui_scroll_end(ui, rows);
    if (!servers->nearby.count && !servers->saved.count && !servers->problems.count)
        ui_empty_list(ui, panel, "No saved servers",
                      "Type the address that a friend gave you, or search your network.");
    show_search(ui, servers, footer);
}

const Screen SCREEN_SERVERS = {sizeof(Servers), open_servers, run, .close = close_servers};
