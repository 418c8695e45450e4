#include "client/audio/audio.h"

#include "client/audio/takes.h"
#include "support/box_world.h"
#include "support/programs.h"
#include "support/recording.h"
#include "support/test_assets.h"

#include <stdio.h>

#define SILENCE 1e-6

static ClientWorld world;
static Client client = {.state = CLIENT_PLAYING, .world = &world};
static CreatureVoice voice = VOICE_BLEAT;

/* The player stands at the origin, facing north. */
static Audio *start(void) {
    world.view = *box_world_start(0);
    recording_start();
    Audio *audio = audio_open(false);
    audio_update(audio, &client);
    return audio;
}

static Heard hear(Audio *audio, EffectKind kind, Vec3 position, Cell cell) {
    effects_add(&client.effects,
                (Effect){kind, position, cell, .strength = 1, .voice = voice, .voice_pitch_percent = 100});
    audio_update(audio, &client);
    return recording_listen(1);
}

static Heard hear_ambience(Audio *audio) {
    client.now += 10;
    audio_update(audio, &client);
    return recording_settled(1);
}

TEST(a_sound_to_the_left_is_louder_on_the_left_and_fainter_from_afar) {
    Audio *audio = start();
    Heard near = hear(audio, EFFECT_BROKE, POINT(-4, 1, 0), STONE);
    Heard far = hear(audio, EFFECT_BROKE, POINT(-20, 1, 0), STONE);
    REQUIRE(near.left > 10 * near.right && near.right > SILENCE);
    REQUIRE(near.left > 10 * far.left && far.left > SILENCE);
    client.controls.yaw = 180;
    Heard turned = hear(audio, EFFECT_BROKE, POINT(-4, 1, 0), STONE);
    REQUIRE(turned.right > 10 * turned.left);
    audio_close(audio);
}

TEST(every_effect_sounds_and_every_material_has_its_files) {
    Audio *audio = start();
    for (EffectKind kind = 0; kind < EFFECT_NAMED; kind++)
        REQUIRE(hear(audio, kind, POINT(0, 1, -2), STONE).peak > 0.03);
    for (voice = VOICE_NONE; voice < VOICE_COUNT; voice++)
        REQUIRE((hear(audio, EFFECT_CRIED, POINT(0, 1, -2), CELL_AIR).peak > 0.03) == (voice != VOICE_NONE));
    REQUIRE(!strstr(test_read("test.log"), ".wav"));
    audio_close(audio);
}

TEST(glass_sounds_brighter_than_cloth_and_dull_under_water) {
    Audio *audio = start();
    audio_set_volumes(audio, (Volumes){100, 100, 100, 0});
    BlockType *types = world.view.registry->blocks.items;
    types[GLASS].sound = SOUND_GLASS;
    types[DIRT].sound = SOUND_CLOTH;
    Heard glass = hear(audio, EFFECT_BROKE, POINT(0, 1, -2), GLASS);
    REQUIRE(glass.treble > 3 * hear(audio, EFFECT_BROKE, POINT(0, 1, -2), DIRT).treble);
    box_world_fill(AT(-9, 0, -9), AT(9, 9, 9), WATER);
    Heard dull = hear(audio, EFFECT_BROKE, POINT(0, 1, -2), GLASS);
    REQUIRE(dull.left > SILENCE && glass.treble / glass.left > 3 * dull.treble / dull.left);
    audio_close(audio);
}

TEST(each_volume_silences_its_own_sounds) {
    static const Volumes ONE_OFF[] = {{0, 100, 100, 100}, {100, 0, 100, 0}, {100, 100, 0, 0}};
    Audio *audio = start();
    for (size_t i = 0; i < COUNT_OF(ONE_OFF); i++) {
        Volumes volumes = ONE_OFF[i];
        audio_set_volumes(audio, volumes);
        REQUIRE((hear(audio, EFFECT_PLACED, POINT(1, 0, 0), STONE).peak > SILENCE) ==
                (volumes.master && volumes.blocks));
        REQUIRE((hear(audio, EFFECT_STEP, POINT(1, 0, 0), STONE).peak > SILENCE) ==
                (volumes.master && volumes.steps));
        audio_click(audio);
        REQUIRE((recording_listen(0.5).peak > SILENCE) == (volumes.master > 0));
    }
    box_world_fill(AT(-9, 0, -9), AT(9, 2, 9), WATER);
    REQUIRE(hear_ambience(audio).peak < SILENCE);
    audio_close(audio);
}

TEST(water_laps_from_its_side_follows_the_head_and_stops_with_the_game) {
    Audio *audio = start();
    REQUIRE(hear_ambience(audio).peak < SILENCE);
    box_world_fill(AT(4, -3, -99), AT(99, -1, 99), WATER);
    Heard shore = hear_ambience(audio);
    REQUIRE(shore.peak > 0.01 && shore.right > 5 * shore.left);
    client.controls.yaw = 180;
    shore = hear_ambience(audio);
    REQUIRE(shore.left > 5 * shore.right);

    box_world_fill(AT(-99, 0, -99), AT(99, 99, 99), WATER);
    Heard deep = hear_ambience(audio);
    REQUIRE(deep.peak > 0.01 && deep.treble / deep.left < shore.treble / shore.left);
    audio_update(audio, NULL);
    REQUIRE(recording_settled(0.2).peak < SILENCE);
    audio_close(audio);
}

TEST(what_happened_while_nobody_listened_is_not_played_late) {
    Audio *audio = start();
    audio_update(audio, NULL);
    REQUIRE(hear(audio, EFFECT_BROKE, POINT(1, 1, 1), STONE).peak < SILENCE);
    REQUIRE(hear(audio, EFFECT_BROKE, POINT(1, 1, 1), STONE).peak > SILENCE);
    audio_close(audio);
}

TEST(a_take_never_plays_twice_in_a_row) {
    Takes takes = takes_load(path_of_asset("sounds").text, "wood_step");
    Random random = {1};
    unsigned picked = 0;
    const Clip *last = NULL;
    for (int i = 0; i < 100; i++) {
        const Clip *clip = takes_pick(&takes, &random);
        REQUIRE(clip != last);
        picked |= 1U << (clip - takes.clips.items);
        last = clip;
    }
    ck_assert_uint_eq(picked, 0xf);
    takes_free(&takes);
}

static void use_and_close(Audio *audio) {
    world.view = *box_world_start(0);
    audio_set_volumes(audio, (Volumes){50, 50, 50, 50});
    for (EffectKind kind = 0; kind < EFFECT_KIND_COUNT; kind++) {
        effects_add(&client.effects, (Effect){kind, POINT(1, 1, 1), STONE, .strength = 1});
        audio_update(audio, &client);
    }
    audio_click(audio);
    audio_update(audio, NULL);
    audio_close(audio);
}

TEST(with_no_audio_device_the_game_is_silent_and_says_so_in_one_line) {
    setenv("SDL_AUDIODRIVER", "alsa", true);
    setenv("AUDIODEV", "no_such_card", true);
    use_and_close(audio_open(false));
    const char *log = test_read("test.log");
    REQUIRE_CONTAINS(log, "info: playing without sound: no audio device");
    ck_assert_str_eq(strchr(log, '\n'), "\n");
}

TEST(an_offscreen_run_opens_no_audio_device) {
    recording_start();
    use_and_close(audio_open(true));
    REQUIRE(!file_exists("recording.raw") && !*test_read("test.log"));
}

TEST(missing_and_damaged_sounds_are_named_and_the_game_goes_on) {
    Path sounds = path_of_asset("sounds");
    setenv("HEWN_ASSETS", ".", true);
    recording_start();
    use_and_close(audio_open(false));
    REQUIRE_CONTAINS(test_read("test.log"), "sounds is missing");

    expect_exit(0, "/cp", ARGS("-r", sounds.text, "sounds"));
    test_write("sounds/splash_1.wav", "RIFF");
    REQUIRE(remove("sounds/door_open_1.wav") == 0);
    use_and_close(audio_open(false));
    REQUIRE_CONTAINS(test_read("test.log"), "splash_1.wav");
    REQUIRE_CONTAINS(test_read("test.log"), "door_open_1.wav");
}

static Heard hear_named(Audio *audio, const char *name, bool is_own) {
    Effect effect = {EFFECT_NAMED, POINT(-4, 1, 0), .strength = 1, .is_own = is_own};
    text_copy(effect.sound, sizeof effect.sound, name);
    effects_add(&client.effects, effect);
    audio_update(audio, &client);
    return recording_listen(1);
}

TEST(a_mods_sound_plays_from_its_place_and_a_broken_one_is_only_logged) {
    test_write_wav("pack/gems/chime.wav", 1000, 0.5);
    test_write_wav("pack/gems/long.wav", 1000, 31);
    test_write("pack/gems/broken.ogg", "OggS");
    REQUIRE_OK(
        file_write("pack/gems/tone.ogg", test_file(path_of_asset("tests/data/tone.ogg").text), &error));
    client.assets = asset_store_create();
    client_set_texture_pack(&client, "pack");
    Audio *audio = start();
    Heard placed = hear_named(audio, "gems:chime.wav", false), own = hear_named(audio, "gems:tone.ogg", true);
    REQUIRE(placed.left > 10 * placed.right && abs(placed.crossings - 500) < 20);
    REQUIRE(fabs(own.left / own.right - 1) < 0.01 && abs(own.crossings - 220) < 20);
    REQUIRE(hear_named(audio, "gems:broken.ogg", true).peak < SILENCE);
    REQUIRE(hear_named(audio, "gems:long.wav", true).peak < SILENCE);
    REQUIRE_CONTAINS(test_read("test.log"), "cannot play gems:broken.ogg: ");
    REQUIRE_CONTAINS(test_read("test.log"), "cannot play gems:long.wav: it lasts 31.0 seconds");

    test_write_wav("pack/gems/chime.wav", 200, 0.5);
    client.content_revision++;
    text_copy(world.view.registry->blocks.items[STONE].sound_place, BLOCK_NAME_SIZE, "gems:chime.wav");
    REQUIRE(abs(hear(audio, EFFECT_PLACED, POINT(-4, 1, 0), STONE).crossings - 100) < 20);
    audio_close(audio);
    asset_store_destroy(client.assets);
}
