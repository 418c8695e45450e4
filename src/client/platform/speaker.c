#include "client/platform/speaker.h"

#include "common/base/files.h"
#include "common/protocol/asset_check.h"
#include "common/protocol/asset_list.h"

#include <SDL.h>
#include <SDL_mixer.h>
#include <math.h>

enum {
    DEVICE_RATE = 44100,
    /* 23 ms. Less would crackle while a software renderer keeps every core busy. */
    DEVICE_FRAMES = 1024,
};

#define GLIDE_SECONDS 0.02F
#define MUFFLED_HZ 450.0F
/* Above this the sum of the voices is rounded off instead of clipped. */
#define LIMIT_KNEE 0.7F

typedef struct Frame {
    float left, right;
} Frame;

/* SDL_mixer has no pitch and no filter, and its panning moves in audible steps. So each voice plays a copy
 * of its clip at the wanted pitch, through an effect of ours. */
typedef struct Voice {
    Mix_Chunk chunk;
    float glide, muffle_step;
    _Atomic float left, right, muffle; /* The wanted tone. */

    /* These belong to the audio thread while the voice plays. */
    Tone tone;
    float low[2];
} Voice;

struct Speaker {
    int rate;
    Voice voices[SPEAKER_VOICES];
};

static bool make_mono(Span samples, SDL_AudioSpec spec, Clip *clip, Error *error) {
    SDL_AudioCVT converter;
    if (SDL_BuildAudioCVT(&converter, spec.format, spec.channels, spec.freq, AUDIO_S16SYS, 1, spec.freq) < 0)
        return FAIL(error, "%s", SDL_GetError());
    /* The file's header may have lied. */
    size_t count = samples.size / spec.channels / (SDL_AUDIO_BITSIZE(spec.format) / 8U);
    if (!count || spec.freq < SOUND_RATE_MIN || spec.freq > SOUND_RATE_MAX ||
        count > (size_t)spec.freq * (SOUND_SECONDS_MAX + 1))
        return FAIL(error, "it holds no samples, or lasts more than %d seconds", SOUND_SECONDS_MAX);
    converter.len = (int)samples.size;
    converter.buf = memcpy(mem_alloc(samples.size * (size_t)converter.len_mult), samples.data, samples.size);
    SDL_ConvertAudio(&converter);
    *clip = (Clip){mem_resize(converter.buf, count * sizeof(int16_t)), (int)count, spec.freq};
    return true;
}

static bool decode_wav(SDL_RWops *file, Clip *clip, Error *error) {
    SDL_AudioSpec spec;
    Uint8 *bytes;
    Uint32 size;
    if (!SDL_LoadWAV_RW(file, true, &spec, &bytes, &size)) return FAIL(error, "%s", SDL_GetError());
    bool ok = make_mono((Span){bytes, size}, spec, clip, error);
    SDL_FreeWAV(bytes);
    return ok;
}

/* SDL_mixer decodes only into the format of an open device. */
static bool decode_ogg(SDL_RWops *file, Clip *clip, Error *error) {
    Mix_Chunk *chunk = Mix_LoadWAV_RW(file, true);
    if (!chunk) return FAIL(error, "%s", SDL_GetError());
    SDL_AudioSpec spec = {.channels = 2};
    Mix_QuerySpec(&spec.freq, &spec.format, NULL);
    bool ok = make_mono((Span){chunk->abuf, chunk->alen}, spec, clip, error);
    Mix_FreeChunk(chunk);
    return ok;
}

bool clip_decode(Span file, Clip *clip, Error *error) {
    if (!file.size || file.size > ASSET_SIZE_MAX)
        return FAIL(error, "it is empty, or larger than %d MiB", ASSET_SIZE_MAX >> 20);
    return asset_check_sound(file, error) && (file.data[0] == 'O' ? decode_ogg : decode_wav)(
                                                 SDL_RWFromConstMem(file.data, (int)file.size), clip, error);
}

bool clip_load(const char *path, Clip *clip, Error *error) {
    Buffer file = {0};
    bool ok = file_read(path, &file, error) && (clip_decode(buffer_span(&file), clip, error) ||
                                                FAIL(error, "cannot play %s: %s", path, error->text));
    buffer_free(&file);
    return ok;
}

void clip_free(Clip *clip) {
    free(clip->samples);
    *clip = (Clip){0};
}

static void apply_tone(int channel, void *stream, int size, void *context) {
    /* Keeps fading values from turning denormal, which is slow. */
    static const float FLOOR = 1e-12F;
    (void)channel;
    Voice *voice = context;
    Tone wanted = {voice->left + FLOOR, voice->right + FLOOR, voice->muffle + FLOOR}, *tone = &voice->tone;
    for (Frame *frame = stream, *end = frame + (size_t)size / sizeof *frame; frame < end; frame++) {
        tone->left += (wanted.left - tone->left) * voice->glide;
        tone->right += (wanted.right - tone->right) * voice->glide;
        tone->muffle += (wanted.muffle - tone->muffle) * voice->glide;
        voice->low[0] += (frame->left + FLOOR - voice->low[0]) * voice->muffle_step;
        voice->low[1] += (voice->low[0] - voice->low[1]) * voice->muffle_step;
        float sample = frame->left + (voice->low[1] - frame->left) * tone->muffle;
        *frame = (Frame){sample * tone->left, sample * tone->right};
    }
}

static void limit(void *context, Uint8 *stream, int size) {
    (void)context;
    for (float *sample = (void *)stream, *end = sample + (size_t)size / sizeof *sample; sample < end;
         sample++) {
        float over = fabsf(*sample) - LIMIT_KNEE, room = 1 - LIMIT_KNEE;
        if (over > 0) *sample = copysignf(LIMIT_KNEE + room * tanhf(over / room), *sample);
    }
}

typedef void AlsaHandler(const char *file, int line, const char *function, int code, const char *format, ...);

static void ignore_alsa(const char *file, int line, const char *function, int code, const char *format, ...) {
    (void)file, (void)line, (void)function, (void)code, (void)format;
}

/* With no sound card ALSA prints a page of complaints, which SDL's one error sums up. */
static bool open_device_quietly(Error *error) {
    void *alsa = SDL_LoadObject("libasound.so.2");
    int (*set_handler)(AlsaHandler *) = NULL;
    if (alsa) *(void **)&set_handler = SDL_LoadFunction(alsa, "snd_lib_error_set_handler");
    if (set_handler) set_handler(ignore_alsa);

    SDL_SetHint(SDL_HINT_NO_SIGNAL_HANDLERS, "1");
    bool started = SDL_InitSubSystem(SDL_INIT_AUDIO) == 0;
    bool opened = started && Mix_OpenAudioDevice(DEVICE_RATE, AUDIO_F32SYS, 2, DEVICE_FRAMES, NULL,
                                                 SDL_AUDIO_ALLOW_FREQUENCY_CHANGE) == 0;
    if (!opened) error_set(error, "no audio device (%s)", SDL_GetError());
    if (started && !opened) SDL_QuitSubSystem(SDL_INIT_AUDIO);

    if (set_handler) set_handler(NULL);
    if (alsa) SDL_UnloadObject(alsa);
    return opened;
}

Speaker *speaker_open(Error *error) {
    if (!open_device_quietly(error)) return NULL;
    Speaker *speaker = mem_alloc(sizeof *speaker);
    Mix_QuerySpec(&speaker->rate, NULL, NULL);
    Mix_AllocateChannels(SPEAKER_VOICES);
    Mix_SetPostMix(limit, NULL);
    return speaker;
}

void speaker_close(Speaker *speaker) {
    if (!speaker) return;
    Mix_CloseAudio();
    Mix_Quit();
    SDL_QuitSubSystem(SDL_INIT_AUDIO);
    for (int i = 0; i < SPEAKER_VOICES; i++) free(speaker->voices[i].chunk.abuf);
    free(speaker);
}

/* A Catmull-Rom spline. It wraps, which suits a loop and does no harm to a clip that ends in silence. */
static float sample_between(const Clip *clip, double at) {
    int index = (int)at;
    float t = (float)(at - index), p[4];
    for (int i = 0; i < 4; i++)
        p[i] = (float)clip->samples[(index + clip->count - 1 + i) % clip->count] / 32768;
    float cubic = 3 * (p[1] - p[2]) + p[3] - p[0], square = 2 * p[0] - 5 * p[1] + 4 * p[2] - p[3];
    return p[1] + t / 2 * (p[2] - p[0] + t * (square + t * cubic));
}

static void start(Speaker *speaker, int channel, const Clip *clip, double pitch, Tone tone, int repeats) {
    Mix_HaltChannel(channel);
    Voice *voice = &speaker->voices[channel];
    size_t count = (size_t)ceil((double)clip->count * speaker->rate / (clip->rate * pitch));
    Frame *frames = mem_resize(voice->chunk.abuf, count * sizeof *frames);
    for (size_t i = 0; i < count; i++)
        frames[i].left = frames[i].right = sample_between(clip, (double)i * clip->count / (double)count);
    *voice = (Voice){.chunk = {.abuf = (Uint8 *)frames,
                               .alen = (Uint32)(count * sizeof *frames),
                               .volume = MIX_MAX_VOLUME},
                     .glide = 1 / (GLIDE_SECONDS * (float)speaker->rate),
                     .muffle_step = 1 - expf(-2 * (float)M_PI * MUFFLED_HZ / (float)speaker->rate),
                     .tone = tone};
    speaker_set_tone(speaker, channel, tone);
    Mix_RegisterEffect(channel, apply_tone, NULL, voice);
    Mix_PlayChannel(channel, &voice->chunk, repeats);
}

void speaker_play(Speaker *speaker, int voice, const Clip *clip, double pitch, Tone tone) {
    start(speaker, voice, clip, pitch, tone, 0);
}

void speaker_loop(Speaker *speaker, int voice, const Clip *clip) {
    start(speaker, voice, clip, 1, (Tone){0}, -1);
}

void speaker_set_tone(Speaker *speaker, int voice, Tone tone) {
    speaker->voices[voice].left = tone.left;
    speaker->voices[voice].right = tone.right;
    speaker->voices[voice].muffle = tone.muffle;
}

bool speaker_is_playing(const Speaker *speaker, int voice) {
    (void)speaker;
    return Mix_Playing(voice) != 0;
}
