/* The recipe book: a list to search, and a page for the recipe that is chosen. */
#include "client/app/menus.h"
#include "client/ui/item_picture.h"
#include "client/ui/item_tip.h"
#include "client/ui/recipe_list.h"
#include "common/base/text.h"

#include <string.h>

#define ENTRY_HEIGHT 36.0F

enum { TRAIL_MAX = 16, SEVERAL = 5 };

typedef struct Book {
    TextEdit search;
    char searched[TEXT_EDIT_SIZE];
    RecipeList list;
    Scroll list_scroll, page_scroll;
    Bag listed_for;
    bool has_workbench, is_listed, at_workbench;
    double opened_at;

    /* The recipe that was chosen, and then those of the ingredients that were followed. The last one shows.
     */
    uint32_t trail[TRAIL_MAX];
    int trail_length;
    Craft chosen; /* A copy of the first, to find it by once a reload has changed the indices. */
    uint32_t content_revision;

    ItemId pointed; /* An ingredient, in this pass. */
    Rect pointed_rect;
} Book;

static void open_book(Menus *menus, void *state, const void *argument) {
    (void)argument;
    Controller *controller = &menus->session->controller;
    *(Book *)state = (Book){.at_workbench = controller_open_block(controller) == USE_WORKBENCH,
                            .opened_at = controller->client->now};
    controller->reminders.is_new = false;
}

static void close_book(void *state) { ARRAY_FREE(((Book *)state)->list); }

static void turn_to(Book *book, int depth, uint32_t index) {
    book->trail_length = MIN(depth + 1, TRAIL_MAX);
    book->trail[book->trail_length - 1] = index;
    book->page_scroll.offset = 0;
}

static void find_chosen_again(Book *book, const Catalog *catalog) {
    bool was_open = book->trail_length > 0;
    book->trail_length = 0;
    for (uint32_t i = 0; was_open && i < catalog->crafts.count; i++) {
        const Craft *craft = &catalog->crafts.items[i];
        if (craft->result == book->chosen.result &&
            (!book->trail_length ||
             !memcmp(craft->ingredients, book->chosen.ingredients, sizeof craft->ingredients)))
            turn_to(book, 0, i);
    }
}

/* The page stays open while the list is sorted anew, so a second click never makes something else. */
static void refresh(Book *book, const Client *client) {
    const Bag *bag = &client->own.bag;
    bool has_workbench = crafting_has_workbench(&client->world->view, client->self.body.position),
         is_new_search = !book->is_listed || strcmp(book->searched, book->search.text) != 0;
    bool is_reloaded = book->content_revision != client->content_revision;
    book->content_revision = client->content_revision;
    if (is_reloaded) find_chosen_again(book, client_catalog(client));
    if (!is_new_search && !is_reloaded && has_workbench == book->has_workbench &&
        !memcmp(bag->slots, book->listed_for.slots, sizeof bag->slots))
        return;
    book->has_workbench = has_workbench;
    book->listed_for = *bag;
    book->is_listed = true;
    text_copy(book->searched, sizeof book->searched, book->search.text);
    recipe_list_fill(&book->list, client_catalog(client), bag, has_workbench, book->searched);
    if (!is_new_search) return;
    book->list_scroll.offset = 0;
    book->trail_length = 0;
    if (book->list.count) turn_to(book, 0, book->list.items[0].index);
}

/* A wish that cannot be met is sent too, since the server's answer names what is missing. */
static void craft(Menus *menus, uint32_t index, int times) {
    controller_request(&menus->session->controller,
                       (BagRequest){BAG_CRAFT, .count = (uint32_t)MAX(times, 1), .index = index});
}

static void draw_icon(Menus *menus, Rect *row, ItemId item) {
    item_draw_icon(menus->ui.canvas, rect_cut_left(row, row->height, 4), scene_tiles(menus->display->scene),
                   item);
}

static void draw_at_right(Canvas *canvas, Rect *row, const char *text, Rgba colour) {
    canvas_text(canvas, rect_cut_right(row, canvas_text_width(canvas, text, TEXT_SMALL) + 1, GAP), text,
                STYLE(TEXT_SMALL, .colour = colour));
}

static void show_entry(Menus *menus, Book *book, Rect row, const ListedRecipe *listed) {
    static const char *const STATIONS[STATION_COUNT] = {"", "workbench", "furnace"};
    Ui *ui = &menus->ui;
    const Catalog *catalog = client_catalog(menus->session->client);
    const Craft *recipe = &catalog->crafts.items[listed->index];
    ui->scope = (int)listed->index;
    Widget widget = ui_widget(ui, row, "recipe");
    bool is_open = book->trail_length && book->trail[0] == listed->index;
    if (is_open) ui_focus_first(ui);
    if (widget.pressed || (widget.ringed && ui->steers_focus && !is_open)) turn_to(book, 0, listed->index);
    ui->scope = 0;
    if (widget.activated && !widget.held)
        ui_focus(ui, recipe->station == STATION_FURNACE ? "needed 0" : "Craft");
    if (rect_overlap(row, ui->canvas->clip).height <= 0) return;

    if (is_open) canvas_box(ui->canvas, row, CORNER, colour_faded(COLOUR_ACCENT, 0.16F));
    ui_face(ui, row, widget, LOOK_QUIET);
    row = rect_inset(row, 4, 0);
    draw_icon(menus, &row, recipe->result);
    rect_cut_right(&row, 4, 0);
    char most[16];
    text_format(most, sizeof most, "\u00d7%d", listed->times * recipe->count);
    if (listed->shelf == SHELF_READY) draw_at_right(ui->canvas, &row, most, COLOUR_GOOD);
    if (listed->shelf == SHELF_NEEDS_STATION)
        draw_at_right(ui->canvas, &row, STATIONS[recipe->station], COLOUR_ACCENT);
    canvas_text(ui->canvas, row, item_title(catalog, recipe->result),
                STYLE(.colour = listed->times ? COLOUR_TEXT : COLOUR_MUTED));
}

static void show_list(Menus *menus, Book *book, Rect view) {
    static const char *const SHELVES[SHELF_COUNT] = {"You can make now", "At a workbench or a furnace",
                                                     "Something is missing", "Made with that"};
    Ui *ui = &menus->ui;
    Rect rows = ui_scroll_begin(ui, &book->list_scroll, view);
    for (size_t i = 0; i < book->list.count; i++) {
        const ListedRecipe *listed = &book->list.items[i];
        if (!i || listed->shelf != listed[-1].shelf)
            canvas_text(
                ui->canvas, rect_inset(rect_cut_top(&rows, 26, 0), GAP, 0), SHELVES[listed->shelf],
                STYLE(TEXT_SMALL, .colour = listed->shelf == SHELF_READY ? COLOUR_GOOD : COLOUR_FAINT));
        show_entry(menus, book, rect_cut_top(&rows, ENTRY_HEIGHT, 1), listed);
    }
    ui_scroll_end(ui, rows);
}

/* One thing that a recipe needs. It leads to its own recipe, if it has one. */
typedef struct Need {
    Ingredient ingredient;
    char title[2 * BLOCK_NAME_SIZE], state[48];
    Rgba colour;
} Need;

static void show_need(Menus *menus, Book *book, Rect *rows, uint32_t number, const Need *need) {
    Ui *ui = &menus->ui;
    const Client *client = menus->session->client;
    const Catalog *catalog = client_catalog(client);
    char name[24];
    text_format(name, sizeof name, "needed %u", number);
    Rect row = rect_cut_top(rows, ENTRY_HEIGHT, 3);
    uint32_t maker;
    bool leads_on = recipe_list_find_maker(catalog, &client->own.bag, need->ingredient, &maker);
    ItemId example = recipe_list_example(catalog, &client->own.bag, need->ingredient);
    Widget widget = ui_widget(ui, row, name);
    if (widget.glow > 0) {
        book->pointed = example;
        book->pointed_rect = row;
    }
    if (!leads_on) widget.glow = 0;
    ui_face(ui, row, widget, LOOK_PLAIN);
    row = rect_inset(row, 4, 0);
    draw_icon(menus, &row, example);
    Point arrow = rect_centre(rect_cut_right(&row, 18, 2));
    if (leads_on)
        symbol_draw(ui->canvas, SYMBOL_PLAY, arrow, colour_mix(COLOUR_MUTED, COLOUR_ACCENT, widget.glow));
    draw_at_right(ui->canvas, &row, need->state, need->colour);
    canvas_text(ui->canvas, row, need->title, STYLE_BODY);
    if (!leads_on || !widget.activated) return;
    turn_to(book, book->trail_length, maker);
    ui->clicked = true;
}

static Need ingredient_need(const Client *client, Ingredient ingredient) {
    Need need = {ingredient, .colour = COLOUR_GOOD};
    char words[2 * BLOCK_NAME_SIZE];
    catalog_describe(client_catalog(client), ingredient, words, sizeof words);
    text_format(need.title, sizeof need.title, "%d \u00d7 %s", ingredient.count, words);
    int held = crafting_count(client_catalog(client), &client->own.bag, ingredient);
    text_format(need.state, sizeof need.state, "have %d", held);
    if (held >= ingredient.count) return need;
    text_format(need.state, sizeof need.state, "have %d, missing %d", held, ingredient.count - held);
    need.colour = COLOUR_BAD;
    return need;
}

static Need station_need(const Book *book, const Registry *registry, const Craft *recipe) {
    bool smelts = recipe->station == STATION_FURNACE;
    Need need = {.colour = smelts ? COLOUR_ACCENT : book->has_workbench ? COLOUR_GOOD : COLOUR_BAD};
    for (size_t cell = registry->blocks.count; cell-- > 0;)
        if (registry->blocks.items[cell].item &&
            registry->blocks.items[cell].use == (smelts ? USE_FURNACE : USE_WORKBENCH))
            need.ingredient.item = registry->blocks.items[cell].item;
    text_copy(need.title, sizeof need.title, smelts ? "A furnace" : "A workbench");
    if (smelts) text_format(need.state, sizeof need.state, "%g s, with fuel", recipe->smelt_ms / 1000.0);
    else
        text_copy(need.state, sizeof need.state, book->has_workbench ? "within reach" : "place one near you");
    return need;
}

static void show_page_heading(Menus *menus, Book *book, Rect row, const Craft *recipe) {
    Ui *ui = &menus->ui;
    const Client *client = menus->session->client;
    Rect slot = rect_cut_left(&row, row.height, 12);
    canvas_box(ui->canvas, slot, CORNER, colour_faded(COLOUR_WHITE, 0.07F));
    item_draw_icon(ui->canvas, slot, scene_tiles(menus->display->scene), recipe->result);
    if (book->trail_length > 1 &&
        ui_button(ui, rect_inset(rect_cut_right(&row, 64, GAP), 0, 10), "Back", LOOK_PLAIN))
        book->trail_length--;
    char about[64];
    text_format(
        about, sizeof about, "Makes %d  \u00b7  you have %d", recipe->count,
        crafting_count(client_catalog(client), &client->own.bag, (Ingredient){.item = recipe->result}));
    row = rect_inset(row, 0, 4);
    canvas_text(ui->canvas, rect_cut_top(&row, 24, 0), item_title(client_catalog(client), recipe->result),
                STYLE(TEXT_STRONG, .colour = COLOUR_ACCENT));
    canvas_text(ui->canvas, row, about, STYLE_NOTE);
}

static void show_buttons(Menus *menus, const Book *book, Rect row, uint32_t index) {
    Ui *ui = &menus->ui;
    const Client *client = menus->session->client;
    const Catalog *catalog = client_catalog(client);
    const Craft *recipe = &catalog->crafts.items[index];
    if (recipe->station == STATION_FURNACE) {
        ui_note(ui, &row, "This is made in a furnace.", COLOUR_ACCENT);
        return;
    }
    int times = recipe->station == STATION_HAND || book->has_workbench
                    ? crafting_times_possible(catalog, &client->own.bag, recipe)
                    : 0;
    if (ui_button(ui, rect_column(row, 0, 3, 6), "Craft", times ? LOOK_PRIMARY : LOOK_SPENT))
        craft(menus, index, 1);
    if (ui_button(ui, rect_column(row, 1, 3, 6), "Craft 5", times >= SEVERAL ? LOOK_PLAIN : LOOK_SPENT))
        craft(menus, index, SEVERAL);
    if (ui_button(ui, rect_column(row, 2, 3, 6), "Craft all", times ? LOOK_PLAIN : LOOK_SPENT))
        craft(menus, index, recipe_list_most(catalog, &client->own.bag, recipe));
}

static void show_page(Menus *menus, Book *book, Rect page) {
    Ui *ui = &menus->ui;
    const Client *client = menus->session->client;
    uint32_t index = book->trail[book->trail_length - 1];
    const Craft *recipe = &client_catalog(client)->crafts.items[index];
    canvas_box(ui->canvas, page, CORNER + 2, colour_faded(COLOUR_NIGHT, 0.45F));
    page = rect_inset(page, 14, 12);
    show_page_heading(menus, book, rect_cut_top(&page, 52, 10), recipe);
    Rect buttons = rect_cut_bottom(&page, ROW_HEIGHT, 10);

    /* Its scroll bar is another than the list's. */
    ui->scope = 1;
    Rect rows = ui_scroll_begin(ui, &book->page_scroll, page);
    ui->scope = 0;
    for (uint32_t i = 0; i < recipe->ingredient_count + (recipe->station != STATION_HAND); i++) {
        Need need = i < recipe->ingredient_count ? ingredient_need(client, recipe->ingredients[i])
                                                 : station_need(book, client->world->registry, recipe);
        show_need(menus, book, &rows, i, &need);
    }
    rect_cut_top(&rows, GAP, 0);
    ItemFacts facts = item_facts(client_catalog(client), (Stack){.item = recipe->result});
    item_facts_draw(ui->canvas, &rows, &facts);
    ui_scroll_end(ui, rows);
    show_buttons(menus, book, buttons, index);
}

static void run(Menus *menus, void *state) {
    Book *book = state;
    Ui *ui = &menus->ui;
    const Controller *controller = &menus->session->controller;
    bool leaves = (!ui_has_focus(ui, "search") || button_is_on_pad(ui->event.button)) &&
                  menus_take_action(menus, ACTION_BLOCKS);
    leaves |= book->at_workbench && controller_open_block(controller) != USE_WORKBENCH;
    ui_search_if_typing(ui, "search", &book->search);
    if (book->trail_length > 1 && ui_take(ui, MENU_BACK)) book->trail_length--;

    Rect panel = ui_panel(ui, 760, fminf(540, ui->canvas->bounds.height - 2 * NEWS_HEIGHT)), tools = panel;
    float top = panel.y - PADDING;
    tools.height = 34;
    bool closes = ui_heading(ui, &panel, book->at_workbench ? "Workbench" : "Recipes");
    bool wants_bag = ui_button(ui, rect_cut_right(&tools, 70, GAP), "Bag", LOOK_PLAIN);
    if (ui_text_field(ui, rect_cut_right(&tools, 270, 0), "search", &book->search, "Type to search"))
        ui_focus(ui, "Craft");
    refresh(book, controller->client);
    book->pointed = ITEM_NONE;
    if (book->list.count) show_list(menus, book, rect_cut_left(&panel, panel.width * 0.39F, 22));
    else
        ui_empty_list(ui, panel, "No such recipe",
                      "Try fewer letters. Some things are only found in the world.");
    if (book->trail_length) book->chosen = client_catalog(controller->client)->crafts.items[book->trail[0]];
    if (book->trail_length && book->list.count) show_page(menus, book, panel);
    if (book->pointed && !ui->steers_focus)
        item_tip_draw(ui->canvas, book->pointed_rect, client_catalog(controller->client),
                      (Stack){.item = book->pointed});
    hud_draw_news(ui->canvas, top - 2, controller, book->opened_at);

    if (leaves || wants_bag) menus_close_all(menus);
    else if (closes) menus_back(menus);
    if (wants_bag) menus_open(menus, &SCREEN_BAG, NULL);
}

const Screen SCREEN_RECIPES = {sizeof(Book), open_book, run, .close = close_book, .needs_life = true};
