#include "client/audio/effect_voices.h"

#include "client/audio/takes.h"
#include "common/base/text.h"

#define PITCH_SPREAD 0.07
#define GAIN_SPREAD 0.12
#define INAUDIBLE 0.001F
/* In blocks. A step as near as this to the feet is one's own. */
#define OWN_REACH 0.25

/* Every recording is equally loud, so `gain` is the whole of the balance between them. */
typedef struct Cue {
    const char *name;
    bool by_material;
    EffectGroup group;
    double gain, pitch;
} Cue;

static const Cue CUES[EFFECT_KIND_COUNT] = {
    [EFFECT_STRUCK] = {"dig", true, GROUP_BLOCKS, 0.8, 1},
    [EFFECT_BROKE] = {"break", true, GROUP_BLOCKS, 1.5, 1},
    [EFFECT_PLACED] = {"place", true, GROUP_BLOCKS, 1.2, 1},
    [EFFECT_OPENED] = {"door_open", false, GROUP_BLOCKS, 1, 1},
    [EFFECT_CLOSED] = {"door_close", false, GROUP_BLOCKS, 1.2, 1},
    [EFFECT_STEP] = {"step", true, GROUP_STEPS, 0.5, 1},
    [EFFECT_LANDED] = {"step", true, GROUP_STEPS, 1, 0.85},
    [EFFECT_SPLASH] = {"splash", false, GROUP_STEPS, 1.3, 1},
    [EFFECT_STROKE] = {"swim", false, GROUP_STEPS, 0.6, 1},
};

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
    Takes takes[EFFECT_KIND_COUNT][SOUND_COUNT]; /* A cue of no material uses the first. */
    Source sources[SPEAKER_VOICES];
    double gains[GROUP_COUNT];
    Random random;
};

EffectVoices *effect_voices_create(Speaker *speaker, int first_voice, const char *folder) {
    EffectVoices *voices = mem_alloc(sizeof *voices);
    voices->speaker = speaker;
    voices->first_voice = first_voice;
    for (int kind = 0; kind < EFFECT_KIND_COUNT; kind++) {
        const Cue *cue = &CUES[kind];
        if (!cue->by_material) voices->takes[kind][0] = takes_load(folder, cue->name);
        for (int material = 0; cue->by_material && material < SOUND_COUNT; material++) {
            char name[64];
            text_format(name, sizeof name, "%s_%s", BLOCK_SOUND_NAMES[material], cue->name);
            voices->takes[kind][material] = takes_load(folder, name);
        }
    }
    return voices;
}

void effect_voices_destroy(EffectVoices *voices) {
    if (!voices) return;
    for (int kind = 0; kind < EFFECT_KIND_COUNT; kind++)
        for (int material = 0; material < SOUND_COUNT; material++) takes_free(&voices->takes[kind][material]);
    free(voices);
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

void effect_voices_play(EffectVoices *voices, const Listener *listener, const Effect *effect) {
    const Cue *cue = &CUES[effect->kind];
    Vec3 line = vec3_sub(effect->position, listener->head);
    bool own = cue->group == GROUP_STEPS && hypot(line.x, line.z) < OWN_REACH;
    Source source = {.position = own ? line : effect->position,
                     .carried = own,
                     .group = cue->group,
                     .gain = cue->gain * effect->strength * vary(voices, GAIN_SPREAD)};
    Tone tone = hear(voices, listener, &source);
    int voice = source.level < INAUDIBLE ? -1 : choose_voice(voices, source.level);
    if (voice < 0) return;
    BlockSound material = registry_block(listener->view->registry, effect->cell)->sound;
    const Clip *clip =
        takes_pick(&voices->takes[effect->kind][cue->by_material ? material : 0], &voices->random);
    if (!clip) return;
    voices->sources[voice] = source;
    speaker_play(voices->speaker, voice, clip, cue->pitch * vary(voices, PITCH_SPREAD), tone);
}

void effect_voices_follow(EffectVoices *voices, const Listener *listener) {
    for (int voice = voices->first_voice; voice < SPEAKER_VOICES; voice++)
        if (speaker_is_playing(voices->speaker, voice))
            speaker_set_tone(voices->speaker, voice, hear(voices, listener, &voices->sources[voice]));
}
