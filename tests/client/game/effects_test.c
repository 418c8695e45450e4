/* A body makes real steps through a box world, and the client's effects are counted. */
#include "client/game/client.h"

#include "support/box_world.h"
#include "support/test.h"

typedef struct Tally {
    int count[EFFECT_KIND_COUNT], total;
    Effect last[EFFECT_KIND_COUNT];
} Tally;

static ClientWorld world;
static Client client = {.world = &world};
static size_t cursor;
static int steps_per_frame = 1;

static void stand_at(Vec3 feet) {
    client.self = (Predictor){.epoch = 1, .body.position = feet, .position_before = feet};
    client.effects.self = (Walker){0};
    effects_advance(&client, 0);
}

static void start(void) {
    world.view = *box_world_start(0);
    stand_at(POINT(0.5, 0, 0.5));
}

static Cell define(BlockShape shape) {
    BlockType type = {.shape = shape};
    text_format(type.name, sizeof type.name, "test:walked_%s", SHAPE_NAMES[shape]);
    Cell cell;
    REQUIRE_OK(registry_define((Registry *)world.view.registry, &type, &error) &&
               registry_find(world.view.registry, type.name, &cell, &error));
    return cell;
}

static Tally tally(void) {
    Tally tally = {0};
    for (const Effect *effect; (effect = effects_next(&client.effects, &cursor)); tally.total++) {
        tally.count[effect->kind]++;
        tally.last[effect->kind] = *effect;
    }
    return tally;
}

/* Facing north. */
static Tally hold(unsigned keys, double seconds) {
    for (int step = 1; step <= seconds * STEPS_PER_SECOND; step++) {
        client.self.steps_acknowledged = client.self.steps_made;
        REQUIRE(predictor_step(&client.self, (Step){.input.keys = (uint8_t)keys}, &world.view));
        if (step % steps_per_frame == 0) effects_advance(&client, (double)steps_per_frame / STEPS_PER_SECOND);
    }
    return tally();
}

TEST(steps_follow_the_distance_walked_and_name_the_ground) {
    start();
    box_world_fill(AT(-5, -1, -99), AT(5, -1, -20), DIRT);
    REQUIRE(hold(0, 2).total == 0);
    Tally stone = hold(KEY_FORWARD, 4), dirt = hold(KEY_FORWARD, 4);
    REQUIRE(stone.total == 10 && stone.count[EFFECT_STEP] == 10 && stone.last[EFFECT_STEP].cell == STONE);
    REQUIRE(dirt.total == 10 && dirt.last[EFFECT_STEP].cell == DIRT);
    REQUIRE(hold(KEY_FORWARD | KEY_SPRINT, 4).total > 11);
}

TEST(pushing_at_a_wall_flying_and_teleports_make_no_steps_and_sneaking_makes_quiet_ones) {
    start();
    box_world_fill(AT(0, 0, -1), AT(0, 3, -1), STONE);
    REQUIRE(hold(KEY_FORWARD, 3).total == 0);
    REQUIRE(hold(KEY_BACK | KEY_FLY, 3).total == 0);
    client.self.body = (Body){.position = POINT(500, 0, 500)};
    client.self.position_before = client.self.body.position;
    REQUIRE(hold(0, 1).total == 0);
    Tally sneaked = hold(KEY_FORWARD | KEY_SNEAK, 3);
    REQUIRE(sneaked.total > 2 && sneaked.last[EFFECT_STEP].strength < 0.5);
}

TEST(a_step_names_the_slab_mat_or_fence_that_is_stood_on) {
    static const BlockShape SHAPES[] = {SHAPE_SLAB, SHAPE_MAT, SHAPE_FENCE, SHAPE_PLANT};
    start();
    for (size_t i = 0; i < COUNT_OF(SHAPES); i++) {
        Cell cell = define(SHAPES[i]);
        box_world_fill(AT(0, 0, -99), AT(0, 0, 9), cell);
        stand_at(POINT(0.5, 2, 0.5));
        Tally walked = hold(KEY_FORWARD, 3);
        REQUIRE(walked.count[EFFECT_STEP] > 4);
        ck_assert_int_eq(walked.last[EFFECT_STEP].cell, SHAPES[i] == SHAPE_PLANT ? STONE : cell);
    }
}

TEST(a_step_over_an_edge_names_the_block_that_bears_the_weight) {
    start();
    box_world_fill(AT(-1, 0, -99), AT(-1, 0, 9), DIRT);
    stand_at(POINT(0.125, 1, 0.5));
    REQUIRE(hold(KEY_FORWARD, 2).last[EFFECT_STEP].cell == DIRT);
}

TEST(climbing_sounds_of_the_ladder_and_coming_down_it_is_no_fall) {
    start();
    Cell ladder = define(SHAPE_LADDER);
    box_world_fill(AT(0, 0, 0), AT(0, 20, 0), ladder);
    Tally up = hold(KEY_JUMP, 3);
    REQUIRE(up.total > 6 && up.total == up.count[EFFECT_STEP] && up.last[EFFECT_STEP].cell == ladder);
    Tally down = hold(0, 5);
    REQUIRE(down.total > 6 && down.total == down.count[EFFECT_STEP]);
}

TEST(each_jump_lands_once_at_any_frame_rate_and_a_long_fall_lands_harder) {
    start();
    double jump_strength = 0;
    for (steps_per_frame = 1; steps_per_frame <= 6; steps_per_frame++) {
        Tally jumps = hold(KEY_JUMP, 4), rest = hold(0, 1);
        ck_assert_int_eq(jumps.count[EFFECT_LANDED] + rest.count[EFFECT_LANDED], 7);
        REQUIRE(jumps.last[EFFECT_LANDED].cell == STONE && jumps.last[EFFECT_LANDED].position.y == 0);
        jump_strength = jumps.last[EFFECT_LANDED].strength;
    }
    stand_at(POINT(0.5, 10, 0.5));
    Tally fall = hold(0, 3);
    REQUIRE(fall.total == 1 && fall.last[EFFECT_LANDED].strength > 2 * jump_strength);
}

TEST(a_dive_splashes_once_and_then_swimming_strokes_and_wading_steps) {
    start();
    box_world_fill(AT(-9, -9, -99), AT(9, -1, 9), WATER);
    stand_at(POINT(0.5, 5, 0.5));
    Tally dive = hold(0, 3);
    const Effect *splash = &dive.last[EFFECT_SPLASH];
    REQUIRE(dive.total == 1 && splash->cell == WATER && splash->position.y == 0 && splash->strength > 1);
    Tally swim = hold(KEY_FORWARD | KEY_JUMP, 6);
    REQUIRE(swim.total > 5 && swim.total == swim.count[EFFECT_STROKE]);

    box_world_fill(AT(-9, -9, -99), AT(9, -2, 9), STONE);
    stand_at(POINT(0.5, -1, 0.5));
    Tally wade = hold(KEY_FORWARD, 3);
    REQUIRE(wade.total > 3 && wade.total == wade.count[EFFECT_STEP] && wade.last[EFFECT_STEP].cell == WATER);
}

TEST(others_step_where_they_are_unless_they_fly_or_are_far_away) {
    static const struct {
        double x;
        uint8_t keys;
    } WALKS[] = {{-5, KEY_FORWARD | KEY_FLY}, {5, KEY_FORWARD}, {100, KEY_FORWARD}};
    start();
    for (size_t i = 0; i < COUNT_OF(WALKS); i++)
        ARRAY_PUSH(client.others, (Other){.id = (PlayerId)i + 1,
                                          .position = POINT(WALKS[i].x, 0, 0),
                                          .trail_count = 1,
                                          .trail[0].state.stance.keys = WALKS[i].keys});
    for (int frame = 0; frame < 240; frame++) {
        for (size_t i = 0; i < client.others.count; i++) client.others.items[i].position.z -= 0.075;
        /* Someone else leaving does not disturb a stride. */
        if (frame == 100) ARRAY_REMOVE(client.others, 0, 1);
        effects_advance(&client, 1.0 / 60);
    }
    Tally heard = tally();
    REQUIRE(heard.total == 10 && heard.last[EFFECT_STEP].position.x == 5);
    ARRAY_FREE(client.others);
}

TEST(a_changed_block_is_placed_broken_opened_or_closed) {
    start();
    const Registry *registry = world.view.registry;
    Cell door = define(SHAPE_DOOR), open = registry_variant(registry, door, DOOR_OPEN);
    const Cell changes[][2] = {{CELL_AIR, door}, {door, open},
                               {open, door},     {DIRT, CELL_AIR},
                               {DIRT, DIRT},     {CELL_AIR, registry_variant(registry, door, DOOR_UPPER)}};
    for (size_t i = 0; i < COUNT_OF(changes); i++)
        effects_note_change(&client.effects, registry, AT(1, 2, 3), changes[i][0], changes[i][1]);
    Tally heard = tally();
    REQUIRE(heard.total == 4 && heard.count[EFFECT_OPENED] == 1 && heard.count[EFFECT_CLOSED] == 1);
    REQUIRE(heard.last[EFFECT_PLACED].cell == door && heard.last[EFFECT_BROKE].cell == DIRT);
}

TEST(what_changes_by_itself_is_silent_but_for_lava_that_sets_and_plants_that_are_lost) {
    start();
    const Registry *registry = world.view.registry;
    Cell plant = define(SHAPE_PLANT);
    const Cell quiet[][2] = {{CELL_AIR, WATER}, {WATER, CELL_AIR}, {DIRT, CELL_AIR},
                             {CELL_AIR, DIRT},  {plant, STONE},    {WATER, DIRT}};
    for (size_t i = 0; i < COUNT_OF(quiet); i++)
        effects_note_natural_change(&client.effects, registry, AT(1, 2, 3), quiet[i][0], quiet[i][1]);
    REQUIRE(tally().total == 0);

    registry->blocks.items[WATER].light[0] = LIGHT_MAX;
    effects_note_natural_change(&client.effects, registry, AT(1, 2, 3), WATER, STONE);
    effects_note_natural_change(&client.effects, registry, AT(1, 2, 3), plant, WATER);
    Tally heard = tally();
    REQUIRE(heard.total == 2 && heard.count[EFFECT_QUENCHED] == 1 &&
            heard.last[EFFECT_WITHERED].cell == plant);
}

enum { MONSTER = 7 };

static Being *meet_monster(double distance) {
    Registry *registry = (Registry *)world.view.registry;
    ARRAY_PUSH(registry->creatures,
               (CreatureType){.width = 1, .height = 1, .hostile = true, .model.voice = VOICE_MOAN});
    ARRAY_PUSH(client.herd.beings, (Being){.id = MONSTER, .position = POINT(distance, 0, 0)});
    return client.herd.beings.items;
}

static Tally listen_for(int seconds, int frames_a_second) {
    for (int frame = 0; frame < seconds * frames_a_second; frame++) {
        client.now += 1.0 / frames_a_second;
        effects_advance(&client, 1.0 / frames_a_second);
    }
    return tally();
}

TEST(a_monster_calls_as_often_at_any_frame_rate_and_only_within_hearing) {
    start();
    Being *monster = meet_monster(20);
    for (int frames = 2; frames <= 128; frames *= 8) {
        Tally heard = listen_for(60, frames);
        ck_assert_int_eq(heard.count[EFFECT_CALLED], 12);
        REQUIRE(heard.total == 12 && heard.last[EFFECT_CALLED].voice == VOICE_MOAN);
    }
    monster->position.x = 2 * EFFECTS_RANGE;
    REQUIRE(listen_for(60, 8).total == 0);
}

TEST(a_creature_cries_and_dies_in_its_own_voice_and_then_vanishes_once) {
    start();
    Being *monster = meet_monster(3);
    effects_note_happening(&client, &(Happening){HAPPENING_HURT, .subject = MONSTER});
    effects_note_happening(&client, &(Happening){HAPPENING_DIED, .subject = MONSTER});
    effects_note_happening(&client, &(Happening){HAPPENING_DIED, .subject = MONSTER + 1});
    monster->died_at = 0.01;
    Tally heard = listen_for(20, 8);
    REQUIRE(heard.total == 4 && heard.count[EFFECT_HURT] == 1 && heard.count[EFFECT_VANISHED] == 1);
    REQUIRE(heard.last[EFFECT_CRIED].voice == VOICE_MOAN &&
            heard.last[EFFECT_CREATURE_DIED].voice == VOICE_MOAN);
}

TEST(a_drink_is_gulped_and_other_food_is_chewed) {
    start();
    world.registry = (Registry *)world.view.registry;
    Catalog *catalog = &world.registry->catalog;
    ItemId tea = catalog_intern(catalog, "test:tea"), bun = catalog_intern(catalog, "test:bun");
    catalog->items.items[tea].groups[0] = catalog_intern_group(catalog, "drinks");
    effects_note_happening(&client, &(Happening){HAPPENING_ATE, .subject = 1, .item = tea});
    effects_note_happening(&client, &(Happening){HAPPENING_ATE, .subject = 2, .item = bun});
    REQUIRE(effects_latest(&client.effects, EFFECT_DRANK, 1)->item == tea);
    REQUIRE(effects_latest(&client.effects, EFFECT_ATE, 2)->item == bun);
    REQUIRE(!effects_latest(&client.effects, EFFECT_ATE, 1));
}

TEST(a_reader_that_falls_behind_gets_the_newest_effects) {
    for (int i = 1; i <= 1000; i++)
        effects_add(&client.effects, (Effect){.kind = EFFECT_STEP, .strength = i});
    Tally heard = tally();
    REQUIRE(heard.total == EFFECTS_KEPT && heard.last[EFFECT_STEP].strength == 1000);
}
