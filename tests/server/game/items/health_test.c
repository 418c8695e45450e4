#include "server/game/arrival.h"
#include "server/game/items/health.h"
#include "support/test_items.h"

#include <stdio.h>

static TestGame test;
static Player *ada;

static void begin(void) {
    test = test_items_open(true);
    ada = test_join_bare(&test, "Ada");
}

static void arrive(Vec3 feet) {
    arrival_at(ada, feet);
    while (ada->arrival.pending) test_game_run(&test, 1);
}

static int damage_of_fall(double height, uint8_t keys) {
    ada->character.health = 100;
    arrive(POINT(0.5, height, 0.5));
    game_update(test.game, test.game->now + 5);
    test_game_steps(ada, keys, 150, (uint8_t)ada->edits_done);
    test_game_run(&test, 2);
    REQUIRE(!ada->steps.count && ada->body.on_ground);
    return 100 - (int)ada->character.health;
}

static void respawn(void) {
    ACCEPTED(test_edit(&test, ada, (EditMessage){.kind = EDIT_RESPAWN}));
    while (ada->arrival.pending) test_game_run(&test, 1);
}

static void kill_ada(void) { health_harm(test.game, ada, (Harm){1000, .cause = "was tested"}); }

TEST(long_falls_hurt_unless_they_end_in_water_and_survival_has_no_flight) {
    begin();
    ck_assert_int_eq(damage_of_fall(4, 0), 0);
    int from_ten = damage_of_fall(10, KEY_FLY);
    REQUIRE(from_ten >= 27 && from_ten <= 30);
    test_set_block(&test, AT(0, -1, 0), "base:water");
    ck_assert_int_eq(damage_of_fall(30, 0), 0);
    test_set_block(&test, AT(0, -1, 0), "base:stone");
    ck_assert_int_eq(damage_of_fall(30, 0), 100);
    ck_assert_str_eq(ada->character.death, "Ada fell too far.");
    test_game_close(&test);
}

TEST(a_player_drowns_once_their_breath_is_gone) {
    begin();
    test_game_fill(&test, AT(0, -3, 0), AT(0, -1, 0), test.water);
    arrive(POINT(0.5, -3, 0.5));
    test_game_run(&test, BREATH_TICKS - 2);
    REQUIRE(ada->character.health == 100 && ada->character.breath < 3);
    test_game_run(&test, 2 + 3 * TICKS_PER_SECOND);
    ck_assert_int_eq(ada->character.health, 70);
    arrive(POINT(3.5, 0, 0.5));
    test_game_run(&test, 3 * TICKS_PER_SECOND);
    REQUIRE(ada->character.breath == BREATH_TICKS && ada->character.health >= 60);
    test_game_close(&test);
}

TEST(what_burns_hurts_by_the_second_whatever_the_armour) {
    begin();
    test_put(&test, ada, PLACE_HEAD, "t:cap", 1);
    test_set_block(&test, AT(0, 0, 0), "t:fire");
    test_game_run(&test, 2 * TICKS_PER_SECOND);
    ck_assert_int_eq(ada->character.health, 60);
    ck_assert_int_eq(health_harm(test.game, ada, (Harm){30, .is_blow = true}), 24);
    REQUIRE(ada->character.bag.slots[PLACE_HEAD].wear == 1);
    ada->character.creative = true;
    test_game_run(&test, TICKS_PER_SECOND);
    ck_assert_int_eq(ada->character.health, 36);
    test_game_close(&test);
}

TEST(a_grave_is_never_in_lava_and_gives_all_back_to_its_owner_alone) {
    begin();
    Player *bo = test_join_bare(&test, "Bo");
    for (int place = 0; place < PLACE_OFF_HAND; place++)
        test_put(&test, ada, (Place)place, "t:bar", place + 1);
    test_put(&test, ada, PLACE_HEAD, "t:cap", 1)->bonuses[STAT_ARMOUR] = 3;
    Bag before = ada->character.bag;
    test_game_fill(&test, AT(2, -2, 0), AT(2, -1, 0), test_block(&test, "base:lava"));
    arrive(POINT(2.5, -2, 0.5));
    for (int i = 0; ada->character.health && i < 2000; i++) test_game_run(&test, 1);
    BlockPos grave;
    char *at = strstr(ada->character.death, "grave at");
    REQUIRE(at);
    at += strlen("grave at");
    for (int a = 0; a < 3; a++) grave.axis[a] = (int32_t)strtol(at, &at, 10);
    REQUIRE(grave.y == 0 && !test_carried(&test, ada, "t:bar"));
    REQUIRE_CONTAINS(TEST_CLICK(&test, ada, grave), "dead");
    ck_assert_str_eq(TEST_CLICK(&test, bo, grave), "That is the grave of Ada");
    ck_assert_str_eq(TEST_DIG(&test, bo, grave), "That is the grave of Ada");
    bo->known->record.account.role = ROLE_OPERATOR;
    ck_assert_str_eq(TEST_CLICK(&test, bo, grave), "That is the grave of Ada");

    test_game_close(&test);
    test = test_items_open(true);
    ada = test_game_join(&test, "Ada");
    REQUIRE(!ada->character.health);
    respawn();
    REQUIRE(ada->character.health == 100 && ada->body.position.y == 0);
    ACCEPTED(TEST_CLICK(&test, ada, grave));
    ck_assert_mem_eq(before.slots, ada->character.bag.slots, sizeof before.slots);
    REQUIRE(test_game_cell(&test, grave) == CELL_AIR);
    test_game_close(&test);
}

TEST(a_grave_is_not_put_behind_a_wall) {
    begin();
    test_put(&test, ada, 0, "t:gem", 5);
    test_game_fill(&test, AT(0, -9, 0), AT(0, -1, 0), test_block(&test, "base:lava"));
    test_set_block(&test, AT(2, -9, 0), "air");
    arrive(POINT(0.5, -9, 0.5));
    kill_ada();
    REQUIRE_CONTAINS(ada->character.death, "grave at 0 0 0");
    test_game_close(&test);
}

TEST(a_pause_shelters_only_a_player_who_does_nothing) {
    begin();
    ada->wants_pause = true;
    test_set_block(&test, AT(0, 0, 0), "t:fire");
    test_game_run(&test, TICKS_PER_SECOND);
    REQUIRE(ada->character.health == 100 && !health_is_in_danger(test.game, ada));
    test_game_steps(ada, 0, 1, 0);
    test_game_run(&test, 1);
    REQUIRE(ada->character.health == 90 && health_is_in_danger(test.game, ada));
    test_game_close(&test);
}

TEST(what_does_not_fit_stays_in_the_grave) {
    begin();
    test_put(&test, ada, 0, "t:gem", 5);
    test_put(&test, ada, 1, "t:berry", 5);
    kill_ada();
    respawn();
    for (int place = 1; place < PLACE_OFF_HAND; place++) test_put(&test, ada, (Place)place, "t:pick", 1);
    ACCEPTED(TEST_CLICK(&test, ada, AT(0, 0, 0)));
    REQUIRE(test_carried(&test, ada, "t:gem") == 5 && !test_carried(&test, ada, "t:berry"));
    ada->character.bag.slots[9] = (Stack){0};
    ACCEPTED(TEST_DIG(&test, ada, AT(0, 0, 0)));
    ck_assert_int_eq(test_carried(&test, ada, "t:berry"), 5);
    test_game_close(&test);
}

TEST(with_no_room_for_a_grave_the_dead_keep_their_things) {
    begin();
    test_put(&test, ada, 0, "t:gem", 5);
    test_game_fill(&test, AT(-20, -80, -20), AT(20, -40, 20), test.stone);
    arrive(POINT(0.5, -60, 0.5));
    kill_ada();
    respawn();
    ck_assert_int_eq(test_carried(&test, ada, "t:gem"), 5);
    test_game_close(&test);
}

TEST(a_bed_is_where_one_wakes_while_it_stands_and_it_ends_the_night) {
    begin();
    REQUIRE_CONTAINS(test_edit(&test, ada, (EditMessage){.kind = EDIT_RESPAWN}), "not dead");
    BlockPos bed = AT(-700, 0, 2);
    Player *bo = test_game_join(&test, "Bo");
    test_set_block(&test, bed, "base:bed");
    arrive(POINT(-700, 0, 0));
    world_clock_set(&test.game->clock, test.game->parts.writer, 0.9);
    ACCEPTED(TEST_CLICK(&test, ada, bed));
    REQUIRE(day_time_is_night(test.game->clock.reading.days));
    game_leave(test.game, bo);
    ACCEPTED(TEST_CLICK(&test, ada, bed));
    REQUIRE(!day_time_is_night(test.game->clock.reading.days));
    arrive(POINT(0.5, 0, 0.5));
    test_game_close(&test);

    test = test_items_open(true);
    ada = test_game_join(&test, "Ada");
    kill_ada();
    respawn();
    REQUIRE(vec3_distance(ada->body.position, block_floor(bed)) < 2);
    test_set_block(&test, bed, "air");
    kill_ada();
    respawn();
    REQUIRE(ada->body.position.x == 0.5 && ada->character.health == 100);
    test_game_close(&test);
}
