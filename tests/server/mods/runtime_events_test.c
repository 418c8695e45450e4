#include "server/game/chat.h"
#include "server/game/items/health.h"
#include "support/test_mod.h"

static TestGame test;
static Player *ada;

static void begin(const char *code) {
    test = test_mod_open(code);
    ada = test_join_bare(&test, "Ada");
}

#define PAD "hewn.block { name = 'pad', texture = 'stone.png', hardness = 0, "

TEST(a_definition_hears_of_an_edit_first_and_then_the_listeners) {
    begin(
        "local function tell(kind) return function(e)\n"
        "  note(kind, e.player, e.x, e.y, e.z, e.block, e.item, (hewn.get_block(e.x, e.y, e.z))) end end\n" PAD
        "on_place = tell('placed'), on_use = tell('used'), on_dig = tell('dug') }\n"
        "for _, kind in ipairs { 'place', 'use', 'dig' } do hewn.on(kind, function() note(kind) end) end");
    test_put(&test, ada, PLACE_HOTBAR, "m:pad", 1);
    ACCEPTED(TEST_PLACE(&test, ada, AT(-1, 0, -2), "m:pad"));
    NOTED(&test, "placed Ada -1 0 -2 m:pad m:pad m:pad|place");
    ACCEPTED(TEST_CLICK(&test, ada, AT(-1, 0, -2)));
    NOTED(&test, "used Ada -1 0 -2 m:pad nil m:pad|use");
    ck_assert_int_eq(ada->character.bag.open, USE_NONE);
    ACCEPTED(TEST_DIG(&test, ada, AT(-1, 0, -2)));
    NOTED(&test, "dug Ada -1 0 -2 m:pad nil air|dig");
    REQUIRE_CONTAINS(TEST_PLACE(&test, ada, AT(20, 0, 0), "m:pad"), "out of reach");
    REQUIRE_CONTAINS(TEST_PLACE(&test, ada, AT(2, 0, 0), "base:stone"), "you have no");
    NOTED(&test, "");
    test_game_close(&test);
}

TEST(a_refusal_gives_its_reason_and_costs_nothing) {
    begin(PAD "before_dig = function() return false, 'bolted\\ndown' end, on_dig = note }\n"
              "hewn.before('place', function(e) if e.x > 1 then return false, 'not here' end end)\n"
              "hewn.before('use', function() return false end)\n"
              "hewn.before('chat', function(e) return e.text ~= 'rude', 'manners' end)\n"
              "hewn.on('chat', function(e) note(e.player, e.text) end)");
    test_put(&test, ada, PLACE_HOTBAR, "m:pad", 2);
    ck_assert_str_eq(TEST_PLACE(&test, ada, AT(2, 0, 0), "m:pad"), "not here");
    ACCEPTED(TEST_PLACE(&test, ada, AT(1, 0, 1), "m:pad"));
    ck_assert_str_eq(TEST_DIG(&test, ada, AT(1, 0, 1)), "bolted down");
    ck_assert_int_eq(test_carried(&test, ada, "m:pad"), 1);
    LUA_GIVES(&test, "return hewn.get_block(2, 0, 0), (hewn.get_block(1, 0, 1))", "air m:pad");

    test_set_block(&test, AT(2, 0, 0), "base:chest");
    ck_assert_str_eq(TEST_CLICK(&test, ada, AT(2, 0, 0)), "you may not do that");
    test_set_block(&test, AT(2, 0, 2), "base:sign");
    ck_assert_str_eq(test_edit(&test, ada, (EditMessage){EDIT_WRITE, .block = AT(2, 0, 2), .text = "mine"}),
                     "you may not do that");
    ada->character.health = 1;
    test_put(&test, ada, PLACE_BAG, "base:potion", 1);
    ck_assert_str_eq(TEST_USE(&test, ada, PLACE_BAG), "you may not do that");
    REQUIRE(!ada->character.bag.open && ada->character.health == 1 &&
            test_carried(&test, ada, "base:potion"));

    chat_receive(test.game, ada, &(SayMessage){1, "rude"});
    ck_assert_str_eq(test_last_sent(&test, ada, MSG_SAY_RESULT)->result.why, "manners");
    chat_receive(test.game, ada, &(SayMessage){2, "100%s"});
    NOTED(&test, "Ada 100%s");
    test_game_close(&test);
}

TEST(whatever_a_guard_changes_no_item_is_lost_or_doubled) {
    begin(PAD
          "}\nhewn.before('place', function(e) guard(e) end) hewn.before('dig', function(e) guard(e) end)");
    test_put(&test, ada, PLACE_HOTBAR, "m:pad", 1);
    LUA_RUNS(&test, "function guard(e) hewn.set_block(e.x, e.y, e.z, 'pad') end");
    REQUIRE_CONTAINS(TEST_PLACE(&test, ada, AT(2, 0, 0), "m:pad"), "taken");
    LUA_RUNS(&test, "function guard(e) hewn.set_block(e.x, e.y, e.z, 'base:iron_ore') end");
    REQUIRE_CONTAINS(TEST_DIG(&test, ada, AT(2, 0, 0)), "gone");
    ck_assert_int_eq(test_carried(&test, ada, "m:pad"), 1);
    LUA_RUNS(&test, "function guard(e) hewn.take(e.player, 'pad') end");
    REQUIRE_CONTAINS(TEST_PLACE(&test, ada, AT(3, 0, 0), "m:pad"), "you have no");

    test_set_block(&test, AT(2, 0, 0), "m:pad");
    LUA_RUNS(&test, "function guard(e) hewn.hurt(e.player, 1000) end");
    REQUIRE_CONTAINS(TEST_DIG(&test, ada, AT(2, 0, 0)), "dead");
    LUA_GIVES(&test, "return hewn.count('Ada', 'pad'), (hewn.get_block(2, 0, 0))", "0 m:pad");
    test_game_close(&test);
}

TEST(a_guard_that_fails_refuses_nothing) {
    begin(PAD "before_dig = function() error('oops') end, on_dig = function() error('oops') end }\n"
              "hewn.on('dig', function() note('heard') end)");
    test_set_block(&test, AT(2, 0, 0), "m:pad");
    ACCEPTED(TEST_DIG(&test, ada, AT(2, 0, 0)));
    NOTED(&test, "heard");
    test_game_close(&test);
}

TEST(a_door_is_known_by_its_lower_half) {
    begin(
        "hewn.block { name = 'gate', texture = 'stone.png', shape = 'door',\n"
        "  on_use = function(e) note(e.y, select(2, hewn.get_block(e.x, e.y, e.z)):find('open') ~= nil) end }");
    test_put(&test, ada, PLACE_HOTBAR, "m:gate", 1);
    ACCEPTED(TEST_PLACE(&test, ada, AT(2, 0, 0), "m:gate"));
    ACCEPTED(TEST_CLICK(&test, ada, AT(2, 1, 0)));
    NOTED(&test, "0 true");
    LUA_GIVES(&test, "return hewn.switch(2, 0, 0, false), select(2, hewn.get_block(2, 1, 0)):find('open')",
              "true nil");
    test_game_close(&test);
}

TEST(an_item_with_on_use_is_kept_and_has_its_cooldown_and_food_is_eaten) {
    begin("local function used(e) note(e.player, e.item, e.slot, e.block) end\n"
          "hewn.item { name = 'wand', cooldown = 5, on_use = used }\n"
          "hewn.item { name = 'bun', heals = 5, on_use = used }");
    test_put(&test, ada, PLACE_HOTBAR, "m:wand", 1);
    test_put(&test, ada, PLACE_BAG, "m:bun", 2);
    ACCEPTED(TEST_USE(&test, ada, PLACE_HOTBAR));
    REQUIRE_CONTAINS(TEST_USE(&test, ada, PLACE_HOTBAR), "cooldown");
    REQUIRE_CONTAINS(TEST_USE(&test, ada, PLACE_BAG), "full health");
    ada->character.health = 50;
    ACCEPTED(TEST_USE(&test, ada, PLACE_BAG));
    NOTED(&test, "Ada m:wand hotbar:0 nil|Ada m:bun bag:0 nil");
    REQUIRE(test_carried(&test, ada, "m:wand") == 1 && test_carried(&test, ada, "m:bun") == 1);
    test_game_close(&test);
}

TEST(a_step_fires_once_for_each_block_and_each_landing) {
    begin(
        PAD
        "on_step = function(e) note(e.player, e.y, e.z) end }\n"
        "hewn.block { name = 'weed', texture = 'stone.png', shape = 'plant', on_step = function(e) note(e.block) end }");
    test_set_block(&test, AT(0, 0, -1), "m:weed");
    test_game_fill(&test, AT(0, -1, -1), AT(0, -1, -2), test_block(&test, "m:pad"));
    while (ada->body.position.z > -1.2) {
        test_game_steps(ada, KEY_FORWARD, 1, 0);
        test_game_run(&test, 1);
    }
    NOTED(&test, "Ada -1 -1|m:weed|Ada -1 -2");
    test_game_steps(ada, 0, 20, 0);
    test_game_steps(ada, KEY_JUMP, 1, 0);
    test_game_steps(ada, 0, 90, 0);
    test_game_run(&test, 1);
    NOTED(&test, "Ada -1 -2");
    test_game_close(&test);
}

TEST(a_life_is_told_from_joining_to_leaving) {
    begin(
        "hewn.on('start', function(e) note('start', e.reload) end)\n"
        "for _, kind in ipairs { 'join', 'leave', 'respawn' } do\n"
        "  hewn.on(kind, function(e) note(kind, e.player, #hewn.players(), hewn.get_player(e.player).health) end) end\n"
        "for _, kind in ipairs { 'hurt', 'death' } do\n"
        "  hewn.on(kind, function(e) note(kind, e.player, e.amount, e.cause, e.attacker) end) end\n"
        "hewn.before('hurt', function() return not truce, 'there is a truce' end)");
    Player *bo = test_join_bare(&test, "Bo");
    NOTED(&test, "start false|join Ada 1 100|join Bo 2 100");
    EditMessage blow = {EDIT_ATTACK, .attack = {ada->id, ada->clock}};
    LUA_RUNS(&test, "truce = true");
    ACCEPTED(test_edit(&test, bo, blow));
    ck_assert_str_eq(test_last_sent(&test, bo, MSG_CHAT)->text, "there is a truce");
    LUA_RUNS(&test, "truce = false");
    ada->character.health = 3;
    ACCEPTED(test_edit(&test, bo, blow));
    NOTED(&test, "hurt Ada 3 was slain by Bo Bo|death Ada 3 was slain by Bo Bo");
    ACCEPTED(test_edit(&test, ada, (EditMessage){.kind = EDIT_RESPAWN}));
    RUN_UNTIL(&test, 5, !ada->arrival.pending);
    game_leave(test.game, ada);
    NOTED(&test, "respawn Ada 2 100|leave Ada 1 100");
    test_game_close(&test);
}

TEST(harm_that_causes_harm_comes_to_an_end) {
    begin("hewn.before('hurt', function(e) guards = guards + 1 hewn.hurt(e.player, 1) end)\n"
          "hewn.on('hurt', function(e) hewn.heal(e.player, 100) hewn.hurt(e.player, 1) end)\n"
          "guards = 0");
    health_harm(test.game, ada, (Harm){1, .cause = "was tested"});
    test_game_run(&test, 1);
    LUA_GIVES(&test, "local before = guards guards = 0 return before > 8, before < 1000", "true true");
    test_game_run(&test, 2);
    LUA_GIVES(&test, "return guards", "0");
    test_game_close(&test);
}

TEST(a_creature_s_death_names_its_killer) {
    begin(
        "hewn.creature { name = 'post', speed = 0, health = 1,\n"
        "  on_death = function(e) note(e.creature, e.player, e.x) hewn.spawn(e.x + 1, e.y, e.z, 'post') end }\n"
        "hewn.on('creature_death', function() note('any') end)");
    Creature *post = test_summon(&test, "m:post", POINT(2.5, 0, 0.5));
    ACCEPTED(test_edit(&test, ada, (EditMessage){EDIT_ATTACK, .attack = {post->entity.id, test.game->tick}}));
    NOTED(&test, "m:post Ada 2.5|any");
    LUA_RUNS(&test, "hewn.spawn(1, 0, 1, 'post')");
    LUA_GIVES(&test,
              "local near = hewn.creatures(0, 0, 0, 5) return #near, near[1].x, near[2].x, near[2].name",
              "2 1.0 3.5 m:post");
    LUA_FAILS(&test, "hewn.spawn(0, 0, 0, 'pots')", "did you mean \"m:post\"?");
    test.game->rules.mobs = false;
    LUA_GIVES(&test, "return hewn.spawn(1, 0, 1, 'post')", "false");
    test_game_close(&test);
}

TEST(timers_fire_at_their_ticks_until_they_are_cancelled) {
    test = test_mod_open("hewn.after(0, function() note('first') end)");
    LUA_RUNS(&test,
             "hewn.after(0.15, function() note('once') hewn.after(0, function() note('next') end) end) "
             "never = hewn.after(0.1, note) "
             "local n, timer = 0 timer = hewn.every(0.1, function() "
             "  n = n + 1 note(n) if n == 3 then hewn.cancel(timer) end end) "
             "failures = 0 hewn.every(0, function() failures = failures + 1 error('oops') end)");
    LUA_GIVES(&test, "return hewn.cancel(never), hewn.cancel(never), hewn.cancel(nil)", "true false false");
    test_game_run(&test, 3);
    NOTED(&test, "first|1|once");
    test_game_run(&test, 10);
    NOTED(&test, "2|next|3");
    LUA_GIVES(&test, "return failures", "5");
    LUA_FAILS(&test, "for i = 1, 10001 do hewn.after(9, note) end", "the 10000 timers");
    test_game_close(&test);
}

TEST(a_block_s_timer_waits_while_its_callback_rests_after_running_away) {
    begin(PAD "on_timer = function(e) while e.x > 0 do end note(e.x) end }");
    LUA_RUNS(&test, "hewn.fill(0, 0, 5, 3, 0, 5, 'pad') hewn.set_timer(0, 0, 5, 0.5) "
                    "for x = 1, 3 do hewn.set_timer(x, 0, 5, 0.1) end");
    test_game_run(&test, 15);
    NOTED(&test, "");
    test_game_run(&test, 4 * TICKS_PER_SECOND);
    NOTED(&test, "0");
    test_game_close(&test);
}

TEST(a_teleport_holds_for_a_player_who_is_leaving) {
    begin("hewn.on('leave', function(e) hewn.teleport(e.player, 500.5, 0, 10.5) end)");
    game_leave(test.game, test.game->players.items[0]);
    ck_assert_double_eq(test_game_join(&test, "Ada")->body.position.x, 500.5);
    test_game_close(&test);
}

TEST(drops_and_lines_are_limited_across_callbacks) {
    begin("");
    for (int i = 0; i < 3; i++) LUA_RUNS(&test, "for i = 1, 1000 do hewn.tell('Ada', i) end");
    LUA_FAILS(&test, "hewn.tell('Ada', 'more')", "a second");
    for (int i = 0; i < 40; i++) LUA_RUNS(&test, "hewn.drop(9, 1, 9, 'base:sword', 500)");
    LUA_FAILS(&test, "hewn.drop(9, 1, 9, 'base:sword')", "cannot let more fall");
    test_game_close(&test);
}

TEST(a_block_s_timer_outlasts_a_restart_and_waits_for_a_player) {
    static const char MOD[] = PAD "on_timer = function(e) note(e.x, e.block) end }";
    begin(MOD);
    LUA_RUNS(&test,
             "hewn.fill(-3, 0, 5, -1, 0, 5, 'pad') for x = -3, -1 do hewn.set_timer(x, 0, 5, 0.2) end "
             "hewn.set_timer(-2, 0, 5, nil) hewn.set_block(-3, 0, 5, 'air') hewn.set_block(-3, 0, 5, 'pad')");
    LUA_FAILS(&test, "hewn.set_timer(0, -1, 0, 1)", "base:grass has none");
    test_game_run(&test, 2);
    NOTED(&test, "");
    test_game_run(&test, 10);
    NOTED(&test, "-1 m:pad");
    LUA_RUNS(&test, "hewn.set_timer(-2, 0, 5, 100)");
    int64_t now_ms = game_time_ms(test.game);
    test_game_close(&test);

    test = test_mod_open(MOD);
    test.game->unix_ms_at_zero = now_ms + 101000;
    test_game_cell(&test, AT(-2, 0, 5));
    test_game_run(&test, 5);
    NOTED(&test, "");
    test_game_join(&test, "Ada");
    test_game_run(&test, 15);
    NOTED(&test, "-2 m:pad");
    test_game_close(&test);
}

TEST(a_reload_starts_the_mods_afresh_in_the_same_world) {
    begin(
        PAD
        "use = 'chest' } hewn.block { name = 'clock', texture = 'stone.png', on_timer = note }\n"
        "hewn.creature { name = 'post', speed = 0, health = 50 } hewn.creature { name = 'stump', speed = 0 }\n"
        "hewn.every(0.05, function() hewn.set_data('old', true) end)");
    LUA_RUNS(&test,
             "hewn.set_block(2, 0, 0, 'pad') hewn.set_block(3, 0, 0, 'clock') hewn.set_timer(3, 0, 0, 0) "
             "hewn.spawn(5, 0, 5, 'post') hewn.spawn(7, 0, 7, 'stump') hewn.set_block(5000, 0, 0, 'pad') "
             "hewn.set_data('old', nil) hewn.set_hud('Ada', 'a', 'x') "
             "hewn.show_dialog('Ada', { title = 'T', fields = { 'x' } })");
    ACCEPTED(TEST_CLICK(&test, ada, AT(2, 0, 0)));
    ada->knows_commands = true;
    test_mod_reload(
        &test,
        PAD "} hewn.creature { name = 'stump', speed = 0, health = 2 }\n"
            "hewn.block { name = 'clock', texture = 'stone.png', on_timer = function() note('rang') end }\n"
            "hewn.on('join', note) hewn.on('start', function(e) note(e.reload, hewn.players()[1]) end)");
    REQUIRE(!ada->knows_commands && !ada->character.bag.open);
    ck_assert_int_eq(test_last_sent(&test, ada, MSG_DIALOG)->dialog.field_count, 0);
    ck_assert_str_eq(test_last_sent(&test, ada, MSG_HUD_TEXT)->hud_text.text, "");
    test_game_run(&test, 2);
    NOTED(&test, "true Ada|rang");
    LUA_GIVES(&test, "local near = hewn.creatures(6, 0, 6, 9) return #near, near[1].name, near[1].health",
              "1 m:stump 2");
    LUA_GIVES(&test, "return hewn.get_data('old'), (hewn.get_block(5000, 0, 0))", "nil m:pad");
    test_mod_reload(&test, "hewn.creature { name = 'post', speed = 0, health = 50 }");
    ck_assert_int_eq(test_count_creatures(&test, "m:post"), 1);
    LUA_FAILS(&test, "hewn.set_block(0, 5, 0, 'pad')", "no mod defines it now");
    test_game_close(&test);
}
