#include "common/base/random.h"
#include "common/protocol/messages.h"
#include "common/protocol/player_name.h"
#include "common/protocol/pose_list.h"
#include "support/test.h"

#define BODY \
    { {{-1e9 + 0.25, 3, 7}}, {{1, -60, 0}}, true }

static const Message SAMPLES[] = {
    {MSG_HELLO, .hello = {"Ада", 256, true, {{1, 2, 3}}}},
    {MSG_GOODBYE, .text = "bye", .wants_password = true},
    {MSG_BLOCK_TYPES, .payload = {(const uint8_t *)"abc", 3}},
    {MSG_WELCOME, .welcome = {7, 128, "Hewn", {KEY_FLY, 1, 2}, true, 256, {3.25, 20, 1, true}, 4096}},
    {MSG_ROSTER, .roster = {300, "Bo"}},
    {MSG_TELEPORT, .teleport = {2, BODY}},
    {MSG_INPUTS, .inputs = {1, 1000, 2, {{{1, 2, 3}, 4}, {{5, 6, 7}, 8}}, {300, 5}}},
    {MSG_SNAPSHOT, .snapshot = {9, 1, 500, BODY, {(const uint8_t *)"abc", 3}}},
    {MSG_CHUNK, .chunk = {{{-62500000, 1, -1}}, {(const uint8_t *)"\x01\x01\x00", 3}}},
    {MSG_CHANGE, .change = {{{1, -2, 3}}, {{{1, 2, 3}}, {{4, 5, 31}}}, 77}, .is_natural = true},
    {MSG_LAND, .payload = {(const uint8_t *)"abc", 3}},
    {MSG_EDIT, .edit = {EDIT_BLOCK, 1, 2, 3, 4, {{-WORLD_LIMIT, WORLD_LIMIT, -1}}, 5}},
    {MSG_EDIT_RESULT, .result = {1, false, "no"}},
    {MSG_HOLD, .selected = 4},
    {MSG_SAY, .say = {1, "你好 %s"}},
    {MSG_SAY_RESULT, .result = {1, true, ""}},
    {MSG_CHAT, .text = "<a> b"},
    {MSG_SYNC, .sync = {3, true}},
    {MSG_SYNCED, .sync = {3, false}},
    {MSG_CLOCK, .clock = {1234.375, 20, 255, true}},
    {MSG_PAUSE, .pause = true},
    {MSG_VIEW, .view_distance = 512},
    {MSG_COMMAND, .command = {true, "tp", "NAME X Y Z", "move a player"}},
    {MSG_PINGS, .pings = {2, {{1, 30}, {900, 250}}}},
    {MSG_DIG, .dig = {true, {{-1, 2, -3}}}},
    {MSG_WRITE, .edit = {EDIT_WRITE, 1, 2, 3, 8, {{4, -5, 6}}, .text = "a\n\nМир"}},
    {MSG_SIGN, .sign = {{{4, -5, 6}}, "one\ntwo"}},
    {MSG_SKY, .sky = {{{-7, 0, 9}}, {{{1, 0, 3}}, {{1, 0, 4}}}, {(const uint8_t *)"\x00\x01\x02", 3}}},
    {MSG_CATALOG, .payload = {(const uint8_t *)"abc", 3}},
    {MSG_LOST_ITEM, .text = "gems:ruby"},
    {MSG_BAG, .bag = {7,
                      3,
                      {{[2] = {5, 99}, [PLACE_HEAD] = {300, 1, 40, {1, 2, 3}}, [PLACE_FURNACE_OUT] = {6, 1}},
                       .open = USE_FURNACE},
                      {{1, -2, 3}},
                      {1, 2, 3, 4}}},
    {MSG_VITALS, .vitals = {true, 90, 200, 1, {{5, 9000}}, "Ada drowned.", {1, {{{1, -2, 3}}}}}},
    {MSG_REQUEST,
     .edit = {EDIT_REQUEST, 1, 2, 3, 4, .request = {BAG_MOVE, 3, PLACE_FEET, 2, 9, {5, 4}, {6, 1, 7}}}},
    {MSG_ATTACK, .edit = {EDIT_ATTACK, 1, 2, 3, 4, .attack = {77, 70000}}},
    {MSG_RESPAWN, .edit = {EDIT_RESPAWN, 1, 2, 3, 4}},
    {MSG_HAPPENING, .happening = {HAPPENING_ATE, {{1.5, -2, 1e9}}, 4, 5, 40}},
    {MSG_CREATURE_TYPE, .payload = {(const uint8_t *)"abc", 3}},
    {MSG_ENTITIES, .payload = {(const uint8_t *)"abc", 3}, .revision = 2},
    {MSG_DIALOG, .dialog = {3, "Mill", 2, 1, {FIELD_CHOICE, "speed", "Speed", "slow", "slow|fast"}}},
    {MSG_ANSWER, .edit = {EDIT_ANSWER, 1, 2, 3, 4, .answer = {3, "speed", "fast"}}},
    {MSG_HUD_TEXT, .hud_text = {15, HUD_CENTRE, {1, 2, 3}, "Red wins"}},
    {MSG_SOUND, .sound = {"gems:chime.wav", true, {{1, 2, -3}}, 80}},
    {MSG_ASSET_LIST, .payload = {(const uint8_t *)"abc", 3}},
    {MSG_CONTENT, .revision = 300},
    {MSG_FETCH, .fetch = {300, 4096, 2, {0x81, 1}}},
    {MSG_ASSET_BYTES, .payload = {(const uint8_t *)"abc", 3}},
    {MSG_READY, .revision = 300},
    {MSG_FAR_VIEW, .far_view = {16384, 12}},
    {MSG_FAR_TILE, .far_tile = {{-244000, 7, 8}, {(const uint8_t *)"abc", 3}}},
    {MSG_STOCK, .payload = {(const uint8_t *)"abc", 3}},
    {MSG_SHELF, .payload = {(const uint8_t *)"abc", 3}},
    {MSG_PIECES, .payload = {(const uint8_t *)"abc", 3}},
    {MSG_STANDBYS, .standbys = {10, 2, {"0.0.0.0:29501", "example.invalid:1"}}},
    {MSG_TRAVEL, .travel = {1, "lobby", "example.invalid:1", {1, [31] = 2}, true}},
    {MSG_STAY, .stay = {1, "the server is full"}},
};

_Static_assert(COUNT_OF(SAMPLES) == MSG_TYPE_END - MSG_HELLO, "every message has a sample");

static Phase phase_of(const MessageRule *rule) {
    return rule->phases & PHASE_PLAYING ? PHASE_PLAYING : PHASE_GREETING;
}

static bool decode(MessageType type, Span bytes, Message *message, Error *error) {
    const MessageRule *rule = message_rule(type);
    return message_decode(bytes, rule->sender, rule->channel, phase_of(rule), message, error);
}

static Span encoded(const Message *message) {
    static Buffer bytes;
    buffer_truncate(&bytes, 0);
    message_encode(message, &bytes);
    return buffer_span(&bytes);
}

static Span *span_of(Message *message) {
    switch (message->type) {
    case MSG_ASSET_LIST:
    case MSG_ASSET_BYTES:
    case MSG_CATALOG:
    case MSG_CREATURE_TYPE:
    case MSG_ENTITIES:
    case MSG_LAND:
    case MSG_STOCK:
    case MSG_SHELF:
    case MSG_PIECES:
    case MSG_BLOCK_TYPES: return &message->payload;
    case MSG_CHUNK: return &message->chunk.encoded;
    case MSG_SKY: return &message->sky.encoded;
    case MSG_FAR_TILE: return &message->far_tile.encoded;
    case MSG_SNAPSHOT: return &message->snapshot.poses;
    default: return NULL;
    }
}

TEST(every_message_comes_back_the_same) {
    for (const Message *sample = SAMPLES; sample < SAMPLES + COUNT_OF(SAMPLES); sample++) {
        Message copy;
        REQUIRE_OK(decode(sample->type, encoded(sample), &copy, &error));
        Span *got = span_of(&copy), *sent = span_of((Message *)sample);
        if (got) {
            ck_assert_mem_eq(got->data, sent->data, sent->size);
            got->data = sent->data;
        }
        ck_assert_mem_eq(&copy, sample, sizeof copy);
    }
}

TEST(the_bytes_are_as_documented) {
    Span bytes = encoded(&(Message){MSG_EDIT, .edit = {EDIT_BLOCK, 1, 2, 300, 7, {{-1, 0, 64}}, 5}});
    ck_assert_uint_eq(bytes.size, 13);
    ck_assert_mem_eq(bytes.data, "\x0c\x01\x02\xac\x02\x07\x01\x00\x80\x01\x05\x00\x00", 13);
}

TEST(a_message_cut_short_is_refused_and_a_longer_one_is_not) {
    for (const Message *sample = SAMPLES; sample < SAMPLES + COUNT_OF(SAMPLES); sample++) {
        Message copy;
        Buffer bytes = {0};
        message_encode(sample, &bytes);
        for (size_t cut = 1; cut < bytes.size; cut++)
            REQUIRE_ERROR(decode(sample->type, (Span){bytes.data, cut}, &copy, &error), "malformed");
        buffer_append(&bytes, "new field", 9);
        REQUIRE_OK(decode(sample->type, buffer_span(&bytes), &copy, &error));
        buffer_free(&bytes);
    }
}

TEST(a_message_that_breaks_the_table_is_refused) {
    static uint8_t large[4096] = {MSG_HOLD};
    Span hold = {large, 3};
    Message copy;
    REQUIRE_OK(message_decode(hold, FROM_CLIENT, CHANNEL_CONTROL, PHASE_PLAYING, &copy, &error));
    REQUIRE_ERROR(message_decode(hold, FROM_SERVER, CHANNEL_CONTROL, PHASE_PLAYING, &copy, &error),
                  "other side");
    REQUIRE_ERROR(message_decode(hold, FROM_CLIENT, CHANNEL_MOTION, PHASE_PLAYING, &copy, &error),
                  "wrong channel");
    REQUIRE_ERROR(message_decode(hold, FROM_CLIENT, CHANNEL_CONTROL, PHASE_GREETING, &copy, &error),
                  "wrong time");
    REQUIRE_ERROR(decode(MSG_HOLD, (Span){large, sizeof large}, &copy, &error), "too large");
    REQUIRE_ERROR(decode(MSG_HOLD, (Span){large + 1, 1}, &copy, &error), "unknown type");
}

TEST(values_that_make_no_sense_are_refused) {
    static const Message BAD[] = {
        {MSG_TELEPORT, .teleport.body.position.x = NAN}, {MSG_CHANGE, .change.box.max.y = 32},
        {MSG_EDIT, .edit.block.x = INT32_MIN},           {MSG_CLOCK, .clock.days = -1},
        {MSG_WRITE, .edit.text = "1\n2\n3\n4\n5"},       {MSG_HOLD, .selected = HOTBAR_SLOTS}};
    Message copy;
    for (size_t i = 0; i < COUNT_OF(BAD); i++)
        REQUIRE_ERROR(decode(BAD[i].type, encoded(&BAD[i]), &copy, &error), "malformed");
}

TEST(whatever_garbled_bytes_decode_to_is_a_valid_message) {
    Random random = {6};
    int accepted = 0;
    for (int round = 0; round < 50000; round++) {
        const Message *sample = &SAMPLES[round % COUNT_OF(SAMPLES)];
        Buffer bytes = {0};
        message_encode(sample, &bytes);
        for (int i = 0; i < 2; i++)
            bytes.data[random_between(&random, 1, (int)bytes.size - 1)] = (uint8_t)random_next(&random);
        Message first, second;
        Error why;
        if (decode(sample->type, buffer_span(&bytes), &first, &why)) {
            accepted++;
            REQUIRE_OK(decode(sample->type, encoded(&first), &second, &error));
        }
        buffer_free(&bytes);
    }
    REQUIRE(accepted > 5000 && accepted < 45000);
}

TEST(the_largest_unreliable_messages_fit_one_datagram) {
    static const uint8_t POSES[POSE_LIST_SIZE_MAX];
    Message inputs = {MSG_INPUTS,
                      .inputs = {UINT32_MAX, UINT32_MAX, STEPS_AHEAD_MAX, .heard.tick = UINT32_MAX}};
    Message snapshot = {MSG_SNAPSHOT,
                        .snapshot = {UINT32_MAX, UINT32_MAX, UINT32_MAX, .poses = {POSES, sizeof POSES}}};
    ck_assert_uint_le(encoded(&inputs).size, 1200);
    ck_assert_uint_le(encoded(&snapshot).size, DATAGRAM_LIMIT);
}

TEST(names_are_visible_text_of_any_script) {
    static const char *const GOOD[] = {"Ada", "Ада", "小明", "%s%n", "a';--", "x_24_characters_long_xyz"};
    static const char *const BAD[] = {"",      "a b",      "a\nb",   "a\x1b",
                                      "a\xff", "a\u200bb", "\u3164", "x_25_characters_long_wxyz"};
    for (size_t i = 0; i < COUNT_OF(GOOD); i++) REQUIRE_OK(player_name_check(GOOD[i], &error));
    for (size_t i = 0; i < COUNT_OF(BAD); i++)
        REQUIRE_ERROR(player_name_check(BAD[i], &error), "a name must");
}
