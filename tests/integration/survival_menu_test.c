/* The windows and controls of survival, with the whole game inside the test and a real server. What is
 * required of the bag is the server's word, never the client's prediction. */
#include "support/menu_driver.h"

#define PAD(button) driver_pad_tap(&game, SDL_CONTROLLER_BUTTON_##button)
#define ESCAPE SDL_SCANCODE_ESCAPE
#define HOTBAR(slot) ((Place)(PLACE_HOTBAR + (slot)))
#define CHEST(slot) ((Place)(PLACE_CHEST + (slot)))
#define AWAIT(condition) DRIVE_UNTIL(&game, condition)

static Driver game;
static Host server;
static Client *client;

/* The canvas is at its smallest, in few pixels. */
static void start(void) {
    server = start_server(ARGS(FLAT, "--set", "mobs=off"));
    driver_open(&game, 320, 210);
    client = driver_join(&game, server.address);
}

static void finish(void) {
    driver_close(&game);
    stop(&server.child);
}

static const Screen *top(void) { return menus_top(game.menus); }

static Point slot(Place place) { return rect_centre(driver_find(&game, "slot", (int)place)); }

static ItemId item_named(const char *name) {
    ItemId item;
    REQUIRE_OK(catalog_find(client_catalog(client), name, &item, &error));
    return item;
}

static bool holds(Place place, const char *name, int count) {
    Stack stack = client->own.told.bag.slots[place];
    return stack.item == item_named(name) && stack.count == count;
}

static int carried(const char *name) {
    int count = 0;
    for (int place = 0; place < CARRIED_SLOTS; place++)
        if (client->own.told.bag.slots[place].item == item_named(name))
            count += client->own.told.bag.slots[place].count;
    return count;
}

static void give(const char *name, int count) {
    int before = carried(name);
    CONSOLE_OK(&server, "give Ada %s %d", name, count);
    AWAIT(carried(name) == before + count);
}

static bool has_heard(const char *part) {
    return client->chat.count && strstr(client->chat.items[client->chat.count - 1].text, part);
}

static bool is_settled(void) {
    return !game.menus->session->controller.waiting_count && client->edits_answered == client->edits_sent;
}

static void put_ahead(const char *name) {
    CONSOLE_OK(&server, "setblock 0 1 -2 %s", name);
    AWAIT(!strcmp(view_block(&client->world->view, (BlockPos){{0, 1, -2}})->name, name));
}

static void open_ahead(const char *name, const Screen *screen) {
    put_ahead(name);
    driver_mouse_button(&game, SDL_BUTTON_RIGHT);
    DRIVE_TO(&game, screen);
    driver_require_all_on_screen(&game);
}

static void shift_click(Point at) {
    driver_shift(&game, true);
    driver_drag(&game, at, at, 1);
    driver_shift(&game, false);
}

TEST(keys_over_a_slot_swap_and_drop_and_no_click_is_lost_to_the_rate_limit) {
    start();
    give("base:dirt", 40);
    REQUIRE(game.menus->session->controller.reminders.pickups[0].count == 40);
    KEYS(&game, SDL_SCANCODE_I, SDL_SCANCODE_C);
    driver_require_all_on_screen(&game);
    driver_point(&game, slot(PLACE_BAG));
    KEYS(&game, SDL_SCANCODE_2);
    AWAIT(holds(PLACE_BAG, "base:dirt", 40) && holds(HOTBAR(1), "base:potion", 3));

    SDL_Scancode burst[14] = {0};
    for (size_t i = 0; i + 1 < COUNT_OF(burst); i++) burst[i] = SDL_SCANCODE_Q;
    driver_keys(&game, burst);
    AWAIT(is_settled());
    REQUIRE(holds(PLACE_BAG, "base:dirt", 27));

    driver_button_at(&game, SDL_BUTTON_RIGHT, true, slot(PLACE_BAG));
    driver_click(&game, "Split");
    AWAIT(holds(PLACE_BAG, "base:dirt", 14) && holds(PLACE_BAG + 1, "base:dirt", 13));
    driver_drag(&game, slot(PLACE_BAG + 1), (Point){2, 2}, 1);
    AWAIT(!client->own.told.bag.slots[PLACE_BAG + 1].count);
    KEYS(&game, SDL_SCANCODE_I, SDL_SCANCODE_C, SDL_SCANCODE_2);
    driver_key(&game, SDL_SCANCODE_Q, KMOD_CTRL);
    AWAIT(!carried("base:potion"));
    finish();
}

TEST(a_shared_chest_cancels_a_drag_or_a_question_whose_slot_changes_and_leaving_in_mid_drag_loses_nothing) {
    start();
    open_ahead("base:chest", &SCREEN_BAG);
    shift_click(slot(PLACE_BAG));
    AWAIT(holds(CHEST(0), "base:potion", 3));
    Child bo = join(&server, "Bo");
    MUST(&bo, "interact 0 1 -2");

    driver_button_at(&game, SDL_BUTTON_LEFT, true, slot(CHEST(0)));
    driver_point(&game, slot(PLACE_BAG + 5));
    MUST(&bo, "move main_hand chest:0");
    AWAIT(holds(CHEST(0), "base:sword", 1));
    driver_button_at(&game, SDL_BUTTON_LEFT, false, slot(PLACE_BAG + 5));
    driver_point(&game, slot(CHEST(0)));
    KEYS(&game, SDL_SCANCODE_DELETE);
    Point confirm = rect_centre(driver_find(&game, "Throw away", 0));
    MUST(&bo, "move main_hand chest:0");
    AWAIT(holds(CHEST(0), "base:potion", 3));
    driver_drag(&game, confirm, confirm, 1);
    AWAIT(is_settled());
    REQUIRE(holds(CHEST(0), "base:potion", 3) && carried("base:sword") == 1);
    leave(&bo);

    driver_button_at(&game, SDL_BUTTON_LEFT, true, slot(HOTBAR(0)));
    driver_point(&game, (Point){2, 2});
    CONSOLE_OK(&server, "kick Ada");
    DRIVE_TO(&game, &SCREEN_ENDED);
    driver_button_at(&game, SDL_BUTTON_LEFT, false, (Point){2, 2});
    client = driver_join(&game, server.address);
    REQUIRE(holds(HOTBAR(0), "base:sword", 1));

    open_ahead("base:chest", &SCREEN_BAG);
    KEYS(&game, ESCAPE);
    AWAIT(!client->own.told.bag.open);
    open_ahead("base:chest", &SCREEN_BAG);
    CONSOLE_OK(&server, "tp Ada 40 0 0");
    DRIVE_TO(&game, NULL);
    finish();
}

TEST(the_recipe_book_leads_from_a_pickaxe_to_its_planks_and_says_what_is_missing) {
    start();
    give("base:log", 7);
    KEYS(&game, SDL_SCANCODE_E);
    driver_require_all_on_screen(&game);
    driver_type(&game, "WOODEN pick");
    driver_click(&game, "Craft");
    AWAIT(has_heard("you are missing"));
    driver_click(&game, "needed 0");
    driver_click(&game, "Craft 5");
    AWAIT(carried("base:log") == 2);
    driver_click(&game, "Craft all");
    AWAIT(carried("base:planks") == 28);
    driver_click(&game, "Back");
    driver_click(&game, "Craft");
    AWAIT(has_heard("you need a workbench"));
    KEYS(&game, SDL_SCANCODE_E);

    /* What can be made now comes first, so it needs no search. */
    open_ahead("base:workbench", &SCREEN_RECIPES);
    driver_click(&game, "Craft");
    AWAIT(carried("base:planks") < 28);
    put_ahead("air");
    DRIVE_TO(&game, NULL);
    finish();
}

TEST(a_gamepad_alone_carries_wears_smelts_and_crafts) {
    start();
    give("base:iron_helmet", 1);
    give("base:log", 3);
    driver_plug_pad(&game);
    PAD(DPAD_RIGHT), PAD(A), PAD(DPAD_RIGHT), PAD(DPAD_DOWN), PAD(A);
    AWAIT(holds(PLACE_BAG + 7, "base:potion", 3));
    PAD(X), PAD(DPAD_UP), PAD(A), PAD(B), PAD(Y);
    AWAIT(holds(HOTBAR(3), "base:potion", 3));
    PAD(RIGHTSHOULDER), PAD(A), PAD(A);
    AWAIT(carried("base:planks") == 4);
    PAD(B), PAD(B), PAD(RIGHTSHOULDER);
    driver_pad_lean(&game, SDL_CONTROLLER_AXIS_TRIGGERLEFT, 1);
    AWAIT(holds(PLACE_HEAD, "base:iron_helmet", 1));
    driver_pad_lean(&game, SDL_CONTROLLER_AXIS_TRIGGERLEFT, -1);

    put_ahead("base:furnace");
    driver_pad_lean(&game, SDL_CONTROLLER_AXIS_TRIGGERLEFT, 1);
    DRIVE_TO(&game, &SCREEN_BAG);
    driver_require_all_on_screen(&game);
    PAD(DPAD_UP), PAD(DPAD_LEFT), PAD(DPAD_LEFT), PAD(DPAD_LEFT), PAD(Y), PAD(DPAD_RIGHT), PAD(DPAD_RIGHT),
        PAD(Y);
    AWAIT(belongings_furnace(&client->own, client->now).fuel_left_ms);
    finish();
}

static bool is_water(int z) { return view_is_liquid(&client->world->view, (BlockPos){{0, -1, z}}); }

TEST(clicks_in_the_world_eat_scoop_strike_and_name_the_tool_that_a_block_needs) {
    start();
    const Controller *controller = &game.menus->session->controller;
    give("base:apple", 2);
    give("base:bucket", 1);
    KEYS(&game, SDL_SCANCODE_SPACE, SDL_SCANCODE_SPACE);
    REQUIRE(!client->controls.flying);
    AWAIT(!client->self.body.on_ground);
    AWAIT(client->self.body.on_ground);
    put_ahead("base:iron_ore");
    driver_mouse_button(&game, SDL_BUTTON_LEFT);
    REQUIRE_CONTAINS(controller->notice, "takes a better tool");
    put_ahead("air");

    CONSOLE_OK(&server, "hurt Ada 30");
    KEYS(&game, SDL_SCANCODE_2);
    driver_mouse_button(&game, SDL_BUTTON_RIGHT);
    AWAIT(carried("base:apple") == 1);

    CONSOLE_OK(&server, "setblock 0 -1 -2 base:water");
    AWAIT(is_water(-2));
    client_aim_at(client, (Vec3){{0.5, -0.5, -1.8}});
    KEYS(&game, SDL_SCANCODE_3);
    driver_mouse_button(&game, SDL_BUTTON_RIGHT);
    AWAIT(holds(HOTBAR(2), "base:water_bucket", 1) && !is_water(-2));
    driver_mouse_button(&game, SDL_BUTTON_RIGHT);
    AWAIT(holds(HOTBAR(2), "base:bucket", 1) && is_water(-2));

    Child bo = join(&server, "Bo");
    CONSOLE_OK(&server, "tp Bo 3.5 0 0.5");
    client_aim_at(client, (Vec3){{3.5, 1, 0.5}});
    AWAIT(controller->target && client->others.items[0].position.x == 3.5);
    KEYS(&game, SDL_SCANCODE_1);
    driver_mouse_button(&game, SDL_BUTTON_LEFT);
    AWAIT(json_value(ask(&bo, "bag"), "$.health") == BASE_HEALTH - 20);
    leave(&bo);
    finish();
}

TEST(death_closes_the_bag_outlasts_leaving_and_points_to_the_grave) {
    start();
    KEYS(&game, SDL_SCANCODE_I);
    CONSOLE_OK(&server, "tp Ada 20.5 0 0.5");
    CONSOLE_OK(&server, "hurt Ada 100");
    DRIVE_TO(&game, &SCREEN_DEATH);
    KEYS(&game, ESCAPE);
    driver_click(&game, "Disconnect");
    while (strcmp(console(&server, "list"), "ok") != 0) continue;
    client = driver_join(&game, server.address);
    DRIVE_TO(&game, &SCREEN_DEATH);
    driver_require_all_on_screen(&game);
    AWAIT(top() != &SCREEN_DEATH || (KEYS(&game, SDL_SCANCODE_RETURN), false));
    const GraveMarks *graves = &client->own.vitals.graves;
    REQUIRE(!top() && client->own.vitals.health == BASE_HEALTH && graves->count);

    CONSOLE_OK(&server, "tp Ada %d 0 %d", graves->blocks[0].x, graves->blocks[0].z + 3);
    AWAIT(client->self.body.position.x > 10 && client->self.body.on_ground);
    client_aim_at(client, block_centre(graves->blocks[0]));
    driver_mouse_button(&game, SDL_BUTTON_RIGHT);
    AWAIT(carried("base:potion") == 3 && !graves->count);
    finish();
}

TEST(chat_completes_a_mode_and_an_item_and_the_palette_gives_any_item) {
    start();
    CONSOLE_OK(&server, "op Ada");
    AWAIT(client->commands.count > 10);
    KEYS(&game, SDL_SCANCODE_SLASH);
    driver_type(&game, "give Ada iron_hel");
    KEYS(&game, SDL_SCANCODE_TAB, SDL_SCANCODE_RETURN, SDL_SCANCODE_SLASH);
    driver_type(&game, "mode a");
    KEYS(&game, SDL_SCANCODE_TAB);
    driver_type(&game, " c");
    AWAIT(carried("base:iron_helmet") == 1);
    KEYS(&game, SDL_SCANCODE_TAB, SDL_SCANCODE_RETURN);
    AWAIT(client->own.vitals.creative);

    KEYS(&game, SDL_SCANCODE_E);
    driver_type(&game, "potion");
    Point potion = rect_centre(driver_find(&game, "item", item_named("base:potion")));
    shift_click(potion);
    AWAIT(holds(HOTBAR(0), "base:potion", 10));
    Rect bounds = game.menus->ui.canvas->bounds;
    driver_drag(&game, potion, (Point){bounds.width / 2, bounds.height - 56}, 1);
    AWAIT(holds(HOTBAR(4), "base:potion", 1));
    finish();
}
