#include "client/audio/effect_voices.h"

#include "client/audio/named_clips.h"
#include "client/audio/takes.h"
#include "common/base/text.h"

#include <string.h>

#define PITCH_SPREAD 0.07
#define GAIN_SPREAD 0.12
#define INAUDIBLE 0.001F
/* In blocks. A step as near as this to the feet is one's own. */
#define OWN_REACH 0.25

/* What picks among a cue's recordings. Its name comes first in theirs. */
typedef enum Choice { BY_NOTHING, BY_MATERIAL, BY_VOICE } Choice;

/* Every recording is equally loud, so `gain` is the whole of the balance between them. */
typedef struct Cue {
    const char *name;
    Choice choice;
    EffectGroup group;
    double gain, pitch;
} Cue;

static const Cue CUES[EFFECT_KIND_COUNT] = {
    [EFFECT_STRUCK] = {"dig", BY_MATERIAL, GROUP_BLOCKS, 0.8, 1},
    [EFFECT_BROKE] = {"break", BY_MATERIAL, GROUP_BLOCKS, 1.5, 1},
    [EFFECT_PLACED] = {"place", BY_MATERIAL, GROUP_BLOCKS, 1.2, 1},
    [EFFECT_OPENED] = {"door_open", BY_NOTHING, GROUP_BLOCKS, 1, 1},
    [EFFECT_CLOSED] = {"door_close", BY_NOTHING, GROUP_BLOCKS, 1.2, 1},
    [EFFECT_STEP] = {"step", BY_MATERIAL, GROUP_STEPS, 0.5, 1},
    [EFFECT_LANDED] = {"step", BY_MATERIAL, GROUP_STEPS, 1, 0.85},
    [EFFECT_SPLASH] = {"splash", BY_NOTHING, GROUP_STEPS, 1.3, 1},
    [EFFECT_STROKE] = {"swim", BY_NOTHING, GROUP_STEPS, 0.6, 1},
    [EFFECT_WITHERED] = {"step", BY_MATERIAL, GROUP_BLOCKS, 0.25, 1.2},
    [EFFECT_QUENCHED] = {"quench", BY_NOTHING, GROUP_BLOCKS, 0.8, 1},
    [EFFECT_PICKED_UP] = {"pick_up", BY_NOTHING, GROUP_BLOCKS, 0.4, 1},
    [EFFECT_DROPPED] = {"drop", BY_NOTHING, GROUP_BLOCKS, 0.5, 1},
    [EFFECT_ATE] = {"eat", BY_NOTHING, GROUP_LIFE, 0.8, 1},
    [EFFECT_DRANK] = {"drink", BY_NOTHING, GROUP_LIFE, 0.8, 1},
    [EFFECT_CRAFTED] = {"craft", BY_NOTHING, GROUP_BLOCKS, 0.8, 1},
    [EFFECT_EQUIPPED] = {"equip", BY_NOTHING, GROUP_BLOCKS, 0.7, 1},
    [EFFECT_WORE_OUT] = {"wear_out", BY_NOTHING, GROUP_BLOCKS, 1.3, 1},
    [EFFECT_LID_OPENED] = {"lid_open", BY_NOTHING, GROUP_BLOCKS, 0.8, 1},
    [EFFECT_LID_CLOSED] = {"lid_close", BY_NOTHING, GROUP_BLOCKS, 1, 1},
    [EFFECT_SWUNG] = {"swing", BY_NOTHING, GROUP_LIFE, 0.5, 1},
    [EFFECT_HURT] = {"hit", BY_NOTHING, GROUP_LIFE, 1.4, 1},
    [EFFECT_PLAYER_DIED] = {"player_death", BY_NOTHING, GROUP_LIFE, 1.3, 1},
    [EFFECT_CALLED] = {"call", BY_VOICE, GROUP_LIFE, 0.9, 1},
    [EFFECT_CRIED] = {"cry", BY_VOICE, GROUP_LIFE, 1.2, 1},
    [EFFECT_CREATURE_DIED] = {"death", BY_VOICE, GROUP_LIFE, 1.3, 1},
    [EFFECT_VANISHED] = {"puff", BY_NOTHING, GROUP_LIFE, 0.6, 1},
    [EFFECT_NAMED] = {"", BY_NOTHING, GROUP_LIFE, 1, 1},
};

enum { CHOICES_MAX = MAX((int)SOUND_COUNT, (int)VOICE_COUNT) };

typedef struct Source {
    Vec3 position;
    bool carried; /* Then `position` is from the head, so that one's own steps do not trail to one side. */
    EffectGroup group;
    double gain;
    float level; /* In the louder ear. */
} Source;

struct EffectVoices {
    Speaker *speaker;
    int first_voice;
    Takes takes[EFFECT_KIND_COUNT][CHOICES_MAX]; /* Held by the first kind with a cue of that name. */
    NamedClips named;
    Source sources[SPEAKER_VOICES];
    double gains[GROUP_COUNT];
    Random random;
};

static EffectKind first_alike(EffectKind kind) {
    EffectKind first = 0;
    while (strcmp(CUES[first].name, CUES[kind].name) != 0) first++;
    return first;
}

static void load_cue(const Cue *cue, const char *folder, Takes takes[CHOICES_MAX]) {
    if (cue->choice == BY_NOTHING) {
        takes[0] = takes_load(folder, cue->name);
        return;
    }
    const char *const *choices = cue->choice == BY_MATERIAL ? BLOCK_SOUND_NAMES : CREATURE_VOICE_NAMES;
    for (int i = cue->choice == BY_VOICE ? VOICE_NONE + 1 : 0; choices[i]; i++) {
        char name[64];
        text_format(name, sizeof name, "%s_%s", choices[i], cue->name);
        takes[i] = takes_load(folder, name);
    }
}

EffectVoices *effect_voices_create(Speaker *speaker, int first_voice, const char *folder) {
    EffectVoices *voices = mem_alloc(sizeof *voices);
    voices->speaker = speaker;
    voices->first_voice = first_voice;
    for (EffectKind kind = 0; kind < EFFECT_KIND_COUNT; kind++)
        if (*CUES[kind].name && first_alike(kind) == kind) load_cue(&CUES[kind], folder, voices->takes[kind]);
    return voices;
}

void effect_voices_destroy(EffectVoices *voices) {
    if (!voices) return;
    for (int kind = 0; kind < EFFECT_KIND_COUNT; kind++)
        for (int i = 0; i < CHOICES_MAX; i++) takes_free(&voices->takes[kind][i]);
    named_clips_clear(&voices->named);
    free(voices);
}

void effect_voices_use_assets(EffectVoices *voices, const AssetStore *assets) {
    named_clips_clear(&voices->named);
    voices->named.assets = assets;
}

void effect_voices_set_gain(EffectVoices *voices, EffectGroup group, double gain) {
    voices->gains[group] = gain;
}

static Tone hear(const EffectVoices *voices, const Listener *listener, Source *source) {
    Vec3 position = source->carried ? vec3_add(listener->head, source->position) : source->position;
    Tone tone = hearing_tone(listener, position, source->gain * voices->gains[source->group]);
    source->level = MAX(tone.left, tone.right);
    return tone;
}

/* Returns a free voice, or else the faintest if it is below `level`, or else -1. */
static int choose_voice(const EffectVoices *voices, float level) {
    int faintest = -1;
    for (int voice = voices->first_voice; voice < SPEAKER_VOICES; voice++) {
        if (!speaker_is_playing(voices->speaker, voice)) return voice;
        if (voices->sources[voice].level >= level) continue;
        level = voices->sources[voice].level;
        faintest = voice;
    }
    return faintest;
}

static double vary(EffectVoices *voices, double spread) {
    return 1 + spread * (2 * random_unit(&voices->random) - 1);
}

/* The asset that plays in place of the cue's own recordings, or "". */
static const char *asset_for(const Effect *effect, const BlockType *block) {
    switch (effect->kind) {
    case EFFECT_STRUCK:
    case EFFECT_BROKE: return block->sound_dig;
    case EFFECT_PLACED: return block->sound_place;
    case EFFECT_STEP:
    case EFFECT_LANDED: return block->sound_step;
    default: return effect->sound;
    }
}

static const Clip *pick_clip(EffectVoices *voices, const Effect *effect, const BlockType *block) {
    const char *asset = asset_for(effect, block);
    const Clip *named = *asset ? named_clips_get(&voices->named, asset) : NULL;
    Choice by = CUES[effect->kind].choice;
    unsigned choice = by == BY_MATERIAL ? block->sound : by == BY_VOICE ? effect->voice : 0;
    return named ? named : takes_pick(&voices->takes[first_alike(effect->kind)][choice], &voices->random);
}

void effect_voices_play(EffectVoices *voices, const Listener *listener, const Effect *effect) {
    const Cue *cue = &CUES[effect->kind];
    Vec3 line = vec3_sub(effect->position, listener->head);
    bool is_own_step = cue->group == GROUP_STEPS && hypot(line.x, line.z) < OWN_REACH;
    bool is_own_deed =
        effect->is_own && effect->kind != EFFECT_LID_OPENED && effect->kind != EFFECT_LID_CLOSED;
    /* What a mod plays may be a tune. */
    double variety = effect->kind != EFFECT_NAMED;
    Source source = {.position = is_own_deed   ? (Vec3){{0}}
                                 : is_own_step ? line
                                               : effect->position,
                     .carried = is_own_deed || is_own_step,
                     .group = cue->group,
                     .gain = cue->gain * effect->strength * vary(voices, variety * GAIN_SPREAD)};
    Tone tone = hear(voices, listener, &source);
    int voice = source.level < INAUDIBLE ? -1 : choose_voice(voices, source.level);
    if (voice < 0) return;
    const Clip *clip = pick_clip(voices, effect, registry_block(listener->view->registry, effect->cell));
    if (!clip) return;
    voices->sources[voice] = source;
    double pitch = cue->choice == BY_VOICE ? effect->voice_pitch_percent / 100.0 : cue->pitch;
    speaker_play(voices->speaker, voice, clip, pitch * vary(voices, variety * PITCH_SPREAD), tone);
}

void effect_voices_follow(EffectVoices *voices, const Listener *listener) {
    for (int voice = voices->first_voice; voice < SPEAKER_VOICES; voice++)
        if (speaker_is_playing(voices->speaker, voice))
            speaker_set_tone(voices->speaker, voice, hear(voices, listener, &voices->sources[voice]));
}
