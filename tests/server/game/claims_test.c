#include "server/game/claims.h"
#include "server/game/items/health.h"
#include "support/test_commands.h"
#include "support/test_entities.h"
#include "support/test_nature.h"

#define GETS(player, line, part) REQUIRE_CONTAINS(test_type(&test, player, "%s", line), part)

static Player *ada, *bo;

/* Ada owns x 40 to 49 and z -5 to 4. Bo stands just outside. */
static TestGame open_estate(void) {
    TestGame test = test_zoo_open(false);
    test.game->rules.claim_blocks = 1000;
    ada = test_join_bare(&test, "Ada");
    bo = test_join_bare(&test, "Bo");
    GETS(ada, "/claimbox 49 -5 40 4", "You claimed 10 by 10 blocks, from x 40 z -5 to x 49 z 4");
    test_move(&test, bo, POINT(38.5, 0, 0.5));
    return test;
}

TEST(a_stranger_changes_nothing_in_a_claim_until_it_is_shared) {
    TestGame test = open_estate();
    test_set_block(&test, AT(40, 0, -1), "base:chest");
    test_set_block(&test, AT(40, 0, -2), "base:furnace");
    test_set_block(&test, AT(40, 0, -3), "base:sign");
    test_set_block(&test, AT(41, -1, 2), "base:water");
    test_put(&test, bo, PLACE_HOTBAR, "base:bucket", 1);
    test_put(&test, bo, PLACE_HOTBAR + 1, "base:dirt", 9);
    const EditMessage EDITS[] = {{.block = AT(41, -1, 2)},
                                 {.block = AT(40, -1, -4)},
                                 {.block = AT(40, 0, 4), .cell = test_block(&test, "base:dirt")},
                                 {EDIT_WRITE, .block = AT(40, 0, -3), .text = "hi"},
                                 {.block = AT(40, 0, -2), .uses = true},
                                 {.block = AT(40, 0, -1), .uses = true}};
    for (size_t i = 0; i < COUNT_OF(EDITS); i++)
        REQUIRE_CONTAINS(test_edit(&test, bo, EDITS[i]), "the land of Ada");
    ck_assert_uint_eq(test.game->refusals[REFUSED_CLAIM], COUNT_OF(EDITS));
    ACCEPTED(TEST_PLACE(&test, bo, AT(39, 0, 4), "base:dirt"));

    GETS(ada, "/share bo", "You shared claim 1 with Bo");
    GETS(ada, "/claims", "shared with Bo");
    for (size_t i = 0; i < COUNT_OF(EDITS); i++) ACCEPTED(test_edit(&test, bo, EDITS[i]));
    GETS(bo, "/unclaim 1 Ada", "only a moderator");
    GETS(ada, "/unshare Bo 1", "You stopped sharing");
    ck_assert_int_eq(bo->character.bag.open, USE_NONE);
    REQUIRE_CONTAINS(TEST_DIG(&test, bo, AT(40, 0, 4)), "the land of Ada");
    test_type(&test, NULL, "op Bo");
    ACCEPTED(TEST_DIG(&test, bo, AT(40, 0, 4)));
    test_game_close(&test);
}

TEST(a_claim_keeps_its_animals_safe_but_not_its_monsters) {
    TestGame test = open_estate();
    test.game->rules.mobs = true;
    Creature *sheep = test_summon(&test, "base:sheep", POINT(40.5, 0, 0.5));
    REQUIRE_CONTAINS(test_edit(&test, bo, (EditMessage){EDIT_ATTACK, .attack.target = sheep->entity.id}),
                     "the land of Ada");
    bo->character.bag.slots[PLACE_HOTBAR] = (Stack){.item = sheep->type->food, .count = 1};
    test_game_run(&test, TICKS_PER_SECOND);
    REQUIRE(sheep->mood != MOOD_FOLLOWING);
    Creature *ogre = test_summon(&test, "zoo:ogre", POINT(40.5, 0, 1.5));
    ACCEPTED(test_edit(&test, bo, (EditMessage){EDIT_ATTACK, .attack.target = ogre->entity.id}));
    test_game_close(&test);
}

TEST(no_half_of_a_bed_is_put_into_a_claim_or_taken_out_of_it) {
    TestGame test = open_estate();
    test_put(&test, bo, PLACE_HOTBAR, "base:bed", 1);
    Cell bed = registry_variant(test.game->parts.registry, test_block(&test, "base:bed"), FACING_EAST);
    EditMessage placing = {.block = AT(39, 0, 2), .cell = bed};
    REQUIRE_CONTAINS(test_edit(&test, bo, placing), "the land of Ada");
    GETS(ada, "/share Bo", "You shared");
    ACCEPTED(test_edit(&test, bo, placing));
    GETS(ada, "/unshare Bo", "You stopped");
    REQUIRE_CONTAINS(TEST_DIG(&test, bo, AT(39, 0, 2)), "the land of Ada");
    test_game_close(&test);
}

TEST(liquids_and_trees_stop_at_the_border_of_a_claim) {
    TestGame *test = nature_test_open(NULL);
    KnownPlayer *owner = test_game_join(test, "Ada")->known;
    owner->record.account.role = ROLE_OPERATOR;
    REQUIRE_OK(claims_add(test->game, owner, (Plot){5, -20, 14, 20}, &error));
    set_block(4, 0, -10, "water");
    set_block(4, 0, 10, "lava");
    run_to_rest();
    REQUIRE(count_blocks(AT(-5, 0, -20), AT(4, 0, 0), "water") > 9 &&
            count_blocks(AT(0, 0, 5), AT(4, 0, 15), "lava") > 3);
    ck_assert_int_eq(count_blocks(AT(5, 0, -20), AT(14, 0, 20), "air"), 410);
    set_block(13, 0, 0, "water");
    run_to_rest();
    REQUIRE_BLOCK(15, 0, 0, "water[2]");

    set_block(15, 0, 18, "oak_sapling");
    for (int tries = 0; !count_blocks(AT(15, 1, 18), AT(15, 1, 18), "log"); tries++) {
        REQUIRE(tries < 100);
        test_game_run(test, 100);
    }
    REQUIRE(count_blocks(AT(15, 1, 10), AT(25, 20, 25), "leaves") > 9);
    ck_assert_int_eq(count_blocks(AT(5, 1, 10), AT(14, 20, 20), "air"), 2200);
    nature_test_close();
}

TEST(a_death_in_a_claim_leaves_no_grave_and_an_older_grave_is_always_reached) {
    TestGame test = open_estate();
    test_put(&test, bo, PLACE_HOTBAR, "base:sword", 1);
    test_move(&test, bo, POINT(41.5, 0, 0.5));
    test_type(&test, NULL, "hurt Bo 1000");
    REQUIRE(!bo->character.health && !bo->character.graves.count && test_carried(&test, bo, "base:sword"));
    for (int is_far = 0; is_far < 2; is_far++) {
        health_revive(test.game, bo);
        test_move(&test, bo, POINT(60.5, 0, 0.5));
        test_type(&test, NULL, "hurt Bo 1000");
        health_revive(test.game, bo);
        GETS(bo, "/grave", "error: no grave of yours");
        GETS(ada, "/claimbox 55 -5 64 4", "your claim 2");
        REQUIRE(!test_carried(&test, bo, "base:sword"));
        if (is_far) {
            test_move(&test, bo, POINT(900.5, 0, 0.5));
            test_game_run(&test, 9 * TICKS_PER_SECOND);
            GETS(bo, "/grave", "You took your things from the grave at 60 0 0");
        } else {
            ACCEPTED(TEST_CLICK(&test, bo, AT(60, 0, 0)));
        }
        ck_assert_int_eq(test_carried(&test, bo, "base:sword"), 1);
        GETS(ada, "/unclaim 2", "You freed claim 2");
    }
    test_game_close(&test);
}

TEST(claims_keep_to_their_limits_and_outlast_a_restart) {
    TestGame test = open_estate();
    GETS(bo, "/claim 2", "overlaps the land of Ada");
    GETS(ada, "/claim 2", "of the spawn point");
    GETS(bo, "/claimbox 100 0 103 50", "each side of a claim is 5 to 2048");
    GETS(bo, "/claimbox -2000000000 0 2000000000 50", "each side");
    GETS(bo, "/claimbox 100 0 131 31", "1024 blocks of ground, and you have 1000 left");
    GETS(ada, "/claimbox 45 0 60 9", "overlaps your claim 1");
    GETS(ada, "/claimbox 0 65 9 74", "go there first");
    GETS(ada, "/share Bo", "You shared");
    GETS(ada, "/claimbox 40 -12 79 12", "1000 of 1000 blocks of ground, and 1 of 16 claims");
    for (int i = 0; i <= CLAIMS_PER_PLAYER; i++)
        REQUIRE_CONTAINS(test_type(&test, bo, "/claimbox %d -50 %d -46", 5 * i, 5 * i + 4),
                         i < CLAIMS_PER_PLAYER ? "You claimed" : "which is the most");
    GETS(bo, "/unclaim 3", "You freed claim 3");
    GETS(bo, "/claimcorner", "One corner is at x 38 z 0");
    test_move(&test, bo, POINT(30.5, 0, -5.5));
    GETS(bo, "/claimcorner", "It is your claim 3");
    test_game_close(&test);

    test = test_zoo_open(false);
    ck_assert_str_eq(test_type(&test, NULL, "land 79 12"),
                     "- claim 1 of Ada: 40 by 25 blocks, from x 40 z -12 to x 79 z 12\n  shared with Bo\nok");
    REQUIRE_CONTAINS(test_type(&test, NULL, "claims Bo"), "z -46\n- claim 3 of Bo: 9 by 7 blocks");
    REQUIRE_CONTAINS(test_type(&test, NULL, "land 10 -50"), "ok Nobody has claimed");
    GETS(test_game_join(&test, "Ada"), "/claimbox -60 0 -50 10", "cannot be claimed on this server");
    test_game_close(&test);
}

TEST(a_player_hears_whose_land_they_enter_and_a_moderator_can_free_it) {
    TestGame test = open_estate();
    test_move(&test, bo, POINT(45.5, 0, 0.5));
    REQUIRE_CONTAINS(test_heard(&test, bo->id), "You are on the land of Ada");
    GETS(bo, "/unclaim", "error: this is the land of Ada");
    GETS(bo, "/share Bo", "error: this is the land of Ada");
    test_type(&test, NULL, "role Bo moderator");
    test_type(&test, NULL, "role Ada moderator");
    GETS(bo, "/unclaim", "only an operator");
    test_type(&test, NULL, "deop Ada");
    GETS(bo, "/unclaim", "You are on free land");
    REQUIRE_CONTAINS(test_heard(&test, ada->id), "Your claim 1 was freed by Bo");
    GETS(ada, "/claimbox 40 0 49 9", "You claimed");
    GETS(ada, "/claimbox 50 0 59 9", "You claimed");
    GETS(bo, "/ban Ada", "/unclaim all Ada frees it");
    GETS(bo, "/unclaim all Ada", "You freed claim 2 of Ada");
    GETS(bo, "/unclaim all Ada", "Ada has no land");
    test_game_close(&test);
}

TEST(an_owner_with_a_new_key_keeps_their_land) {
    TestGame test = open_estate();
    test_type(&test, NULL, "op Ada");
    game_leave(test.game, ada);
    ck_assert_str_eq(test_type(&test, NULL, "owner Ada %064d", 7), "ok");
    test_game_close(&test);
    test = test_zoo_open(false);
    ck_assert_int_eq(known_key(claims_at(test.game, AT(40, 0, 0))->owner)->bytes[PLAYER_KEY_SIZE - 1], 7);
    ck_assert_str_eq(test_type(&test, NULL, "role former_owner_1"), "ok player");
    test_game_close(&test);
}

TEST(the_index_of_claims_agrees_with_a_plain_search) {
    TestGame test = test_game_open("world");
    KnownPlayer *owner = test_game_join(&test, "Ada")->known;
    owner->record.account.role = ROLE_OPERATOR;
    Random random = {6};
    int found = 0;
    for (int step = 0; step < 20000; step++) {
        int x = random_between(&random, -500, 500), z = random_between(&random, -500, 500);
        Claim *plain = NULL;
        for (size_t i = 0; i < owner->claims.count; i++) {
            Plot plot = owner->claims.items[i]->record.plot;
            if (x < plot.min_x || x > plot.max_x || z < plot.min_z || z > plot.max_z) continue;
            REQUIRE(!plain);
            plain = owner->claims.items[i];
            found++;
        }
        REQUIRE(claims_at(test.game, AT(x, step, z)) == plain);
        Error why;
        if (plain && step % 20 == 0) claims_remove(test.game, plain);
        else if (step % 5 == 0)
            claims_add(test.game, owner,
                       (Plot){x, z, x + random_between(&random, 4, 150), z + random_between(&random, 4, 150)},
                       &why);
    }
    REQUIRE(found > 1000);
    test_game_close(&test);
}
