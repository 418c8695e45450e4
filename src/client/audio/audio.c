#include "client/audio/audio.h"

#include "client/audio/effect_voices.h"
#include "client/audio/takes.h"
#include "common/base/files.h"
#include "common/base/log.h"

/* The first voices are the loops and the click. The rest play effects. */
enum { LOOP_SHORES, LOOP_UNDERWATER = LOOP_SHORES + SHORE_KIND_COUNT, VOICE_CLICK, FIRST_EFFECT_VOICE };

#define SHORE_GAIN 0.7
#define UNDERWATER_GAIN 0.5
#define CLICK_GAIN 0.6
#define SHORE_SEARCH_SECONDS 0.25
#define SHORE_GLIDE_SECONDS 0.4

struct Audio {
    Speaker *speaker; /* NULL with no device. */
    Volumes volumes;
    Random random;
    Takes click;
    EffectVoices *effects;

    bool in_world;
    uint32_t content_revision;
    size_t effects_cursor;
    double now;
    Shore shores[SHORE_KIND_COUNT], shores_found[SHORE_KIND_COUNT]; /* The first glides toward the second. */
    double shore_due_at;
};

static void start_loop(Audio *audio, int voice, const char *folder, const char *name) {
    Takes takes = takes_load(folder, name);
    const Clip *clip = takes_pick(&takes, &audio->random);
    if (clip) speaker_loop(audio->speaker, voice, clip);
    takes_free(&takes);
}

Audio *audio_open(bool offscreen) {
    Audio *audio = mem_alloc(sizeof *audio);
    audio->volumes = (Volumes){100, 100, 100, 100};
    if (offscreen) return audio;
    Path folder = path_of_asset("sounds");
    Error error;
    if (file_exists(folder.text)) audio->speaker = speaker_open(&error);
    else error_set(&error, "%s is missing", folder.text);
    if (!audio->speaker) {
        log_info("playing without sound: %s", error.text);
        return audio;
    }
    audio->click = takes_load(folder.text, "click");
    audio->effects = effect_voices_create(audio->speaker, FIRST_EFFECT_VOICE, folder.text);
    start_loop(audio, LOOP_SHORES + SHORE_WATER, folder.text, "lapping");
    start_loop(audio, LOOP_SHORES + SHORE_LAVA, folder.text, "seething");
    start_loop(audio, LOOP_UNDERWATER, folder.text, "underwater");
    return audio;
}

void audio_close(Audio *audio) {
    if (!audio) return;
    speaker_close(audio->speaker);
    effect_voices_destroy(audio->effects);
    takes_free(&audio->click);
    free(audio);
}

void audio_set_volumes(Audio *audio, Volumes volumes) { audio->volumes = volumes; }

/* Squared, so that the middle of a slider sounds about half as loud. */
static double gain_of(const Audio *audio, int volume) {
    double share = CLAMP(audio->volumes.master, 0, 100) * CLAMP(volume, 0, 100) / 1e4;
    return share * share;
}

static Tone centred(double gain) { return (Tone){(float)gain, (float)gain, 0}; }

static void follow_shore(Shore *shore, const Shore *found, double seconds) {
    double glide = 1 - exp(-seconds / SHORE_GLIDE_SECONDS);
    /* Weighted by amount, so that water fades in and out where it is, and does not fly there. */
    shore->amount += (found->amount - shore->amount) * glide;
    if (found->amount * glide > 0)
        shore->nearest = vec3_lerp(shore->nearest, found->nearest, found->amount * glide / shore->amount);
}

static bool may_hold_liquid(const ClientWorld *world, BlockBox box) {
    ChunkBox chunks = box_chunks(box);
    FOR_BOX (ChunkPos, pos, chunks) {
        const HeldChunk *held = chunk_map_get(&world->chunks, pos);
        if (!held) return true;
        for (int i = 0; i < held->cells->palette_count; i++)
            if (registry_block(world->registry, held->cells->palette[i])->liquid) return true;
    }
    return false;
}

static void play_liquids(Audio *audio, const ClientWorld *world, const Listener *listener, double seconds) {
    if (audio->now >= audio->shore_due_at) {
        audio->shore_due_at = audio->now + SHORE_SEARCH_SECONDS;
        for (int kind = 0; kind < SHORE_KIND_COUNT; kind++) audio->shores_found[kind] = (Shore){0};
        if (may_hold_liquid(world, hearing_shore_box(listener)))
            hearing_find_shores(listener, audio->shores_found);
    }
    double gain = gain_of(audio, audio->volumes.ambience);
    for (int kind = 0; kind < SHORE_KIND_COUNT; kind++) {
        Shore *shore = &audio->shores[kind];
        follow_shore(shore, &audio->shores_found[kind], seconds);
        speaker_set_tone(audio->speaker, LOOP_SHORES + kind,
                         hearing_tone(listener, shore->nearest, gain * SHORE_GAIN * shore->amount));
    }
    speaker_set_tone(audio->speaker, LOOP_UNDERWATER,
                     centred(hearing_is_under_water(listener) ? gain * UNDERWATER_GAIN : 0));
}

static void play_effects(Audio *audio, const Listener *listener, const Effects *effects) {
    effect_voices_set_gain(audio->effects, GROUP_BLOCKS, gain_of(audio, audio->volumes.blocks));
    effect_voices_set_gain(audio->effects, GROUP_STEPS, gain_of(audio, audio->volumes.steps));
    effect_voices_set_gain(audio->effects, GROUP_LIFE, gain_of(audio, 100));
    effect_voices_follow(audio->effects, listener);
    for (const Effect *effect; (effect = effects_next(effects, &audio->effects_cursor));)
        effect_voices_play(audio->effects, listener, effect);
}

static void leave_world(Audio *audio) {
    for (int voice = 0; voice < SPEAKER_VOICES; voice++)
        if (voice != VOICE_CLICK) speaker_set_tone(audio->speaker, voice, (Tone){0});
    audio->in_world = false;
}

/* What happened while nobody listened is not played late. */
static void enter_world(Audio *audio, const Client *client) {
    audio->in_world = true;
    audio->effects_cursor = client->effects.total;
    audio->now = audio->shore_due_at = client->now;
    for (int kind = 0; kind < SHORE_KIND_COUNT; kind++) audio->shores[kind] = (Shore){0};
}

void audio_update(Audio *audio, const Client *client) {
    if (!audio->speaker) return;
    if (!client || client->state != CLIENT_PLAYING) {
        leave_world(audio);
        return;
    }
    if (!audio->in_world || audio->content_revision != client->content_revision)
        effect_voices_use_assets(audio->effects, client->assets);
    audio->content_revision = client->content_revision;
    if (!audio->in_world) enter_world(audio, client);
    Listener listener = {body_eyes(predictor_drawn_position(&client->self)), client->controls.yaw,
                         &client->world->view};
    double seconds = MAX(client->now - audio->now, 0);
    audio->now = client->now;
    play_liquids(audio, client->world, &listener, seconds);
    play_effects(audio, &listener, &client->effects);
}

void audio_click(Audio *audio) {
    const Clip *clip = takes_pick(&audio->click, &audio->random);
    if (clip) speaker_play(audio->speaker, VOICE_CLICK, clip, 1, centred(gain_of(audio, 100) * CLICK_GAIN));
}
