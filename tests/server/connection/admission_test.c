#include "server/connection/admission.h"

#include "support/test.h"

#include <stdio.h>

static Admission admission;

/* Two addresses share a record once in 4,096 starts, so the choice of records is fixed. */
static void start(int max_per_address, PasswordHash password) {
    admission_start(&admission, max_per_address, password);
    memset(admission.slot_key, 0, sizeof admission.slot_key);
}

static int handshakes(uint32_t host, double now) {
    int count = 0;
    for (int i = 0; i < 1000; i++) count += admission_take_handshake(&admission, host, now);
    return count;
}

TEST(one_address_gets_its_share_of_handshakes_and_all_together_get_no_more_than_theirs) {
    start(16, (PasswordHash){{0}});
    for (uint32_t host = 1; host <= 6; host++) ck_assert_int_eq(handshakes(host, 0), host <= 5 ? 20 : 0);
    ck_assert_int_eq(handshakes(1, 1), 10);
    ck_assert_int_eq(handshakes(6, 1), 20);

    start(64, (PasswordHash){{0}});
    ck_assert_int_eq(handshakes(1, 0), 64);

    start(0, (PasswordHash){{0}});
    ck_assert_int_eq(handshakes(1, 0), 100);
    ck_assert_int_eq(handshakes(1, 0.25), 50);
}

TEST(a_busy_server_answers_few_handshakes_for_a_second_after_a_late_tick) {
    start(0, (PasswordHash){{0}});
    admission_note_tick(&admission, false, 10); /* Late, but with few players. */
    admission_note_tick(&admission, true, 10.06);
    ck_assert_int_eq(handshakes(1, 10.06), 100);

    admission_note_tick(&admission, true, 11);
    ck_assert_int_eq(handshakes(1, 11), 4);
    ck_assert_int_eq(handshakes(1, 11.125), 2);
    ck_assert_int_eq(handshakes(1, 11.875), 4);
    ck_assert_int_eq(handshakes(1, 12), 100);
}

TEST(an_address_over_its_limit_takes_no_turns_from_others_while_the_server_is_behind) {
    start(16, (PasswordHash){{0}});
    ck_assert_int_eq(handshakes(1, 10), 20);
    admission_note_tick(&admission, true, 10);
    ck_assert_int_eq(handshakes(1, 10), 0);
    ck_assert_int_eq(handshakes(2, 10), 4);
}

TEST(an_address_that_has_guessed_too_often_learns_nothing_until_it_has_waited) {
    PublicKey server = {{1}};
    PasswordHash right = password_hash("sesame", &server), wrong = password_hash("Sesame", &server),
                 none = password_hash("", &server), elsewhere = password_hash("sesame", &(PublicKey){{2}});
    start(0, right);
    for (int i = 0; i < 10; i++) {
        REQUIRE_ERROR(admission_check_password(&admission, 1, &none, 0, &error), "needs a password");
        REQUIRE_OK(admission_check_password(&admission, 1, &right, 0, &error));
    }
    for (int i = 0; i < 5; i++)
        REQUIRE_ERROR(admission_check_password(&admission, 1, i ? &wrong : &elsewhere, 0, &error),
                      "is wrong");
    REQUIRE_ERROR(admission_check_password(&admission, 1, &wrong, 5, &error), "try again in 5 s");
    REQUIRE_ERROR(admission_check_password(&admission, 1, &right, 5, &error), "try again in 5 s");
    REQUIRE_OK(admission_check_password(&admission, 2, &right, 5, &error));
    REQUIRE_OK(admission_check_password(&admission, 1, &right, 11, &error));

    start(16, none);
    REQUIRE_OK(admission_check_password(&admission, 1, &wrong, 0, &error));
}

TEST(a_flood_of_refusals_becomes_a_few_lines_and_a_count) {
    REQUIRE(freopen("log", "w", stderr));
    start(16, (PasswordHash){{0}});
    for (int i = 0; i < 1000; i++) {
        admission_log(&admission, "127.0.0.1:1", "no", 0);
        admission_log_rest(&admission, 0);
    }
    admission_log_rest(&admission, 6);
    admission_log_rest(&admission, 60);
    fflush(stderr);
    int lines = 0;
    for (const char *at = test_read("log"); *at; at++) lines += *at == '\n';
    ck_assert_int_eq(lines, 21);
    REQUIRE_CONTAINS(test_read("log"), "turned 980 more away");
}

TEST(one_address_brings_only_so_many_new_players) {
    start(16, (PasswordHash){{0}});
    for (int i = 0; i < 100; i++) REQUIRE_OK(admission_take_account(&admission, 1, 0, &error));
    REQUIRE_ERROR(admission_take_account(&admission, 1, 599, &error), "try again in 10 minutes");
    REQUIRE_OK(admission_take_account(&admission, 2, 599, &error));
    REQUIRE_OK(admission_take_account(&admission, 1, 601, &error));
}
