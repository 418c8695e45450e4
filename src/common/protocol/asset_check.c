#include "common/protocol/asset_check.h"

#include "common/base/memory.h"

#include <string.h>

/* Steps over a tag, if it is next. */
#define TAKE_TAG(reader, tag) take_tag(reader, tag, sizeof(tag) - 1)

static bool take_tag(Reader *reader, const char *tag, size_t size) {
    if (reader->rest.size < size || memcmp(reader->rest.data, tag, size) != 0) return false;
    reader_take(reader, size);
    return !reader->failed;
}

static uint32_t get_big_endian(Reader *reader) { return __builtin_bswap32((uint32_t)reader_get(reader, 4)); }

/* Leaves the reader after the type of the last chunk. */
static bool find_png_end(Reader *reader) {
    while (!reader->failed) {
        size_t size = get_big_endian(reader);
        if (TAKE_TAG(reader, "IEND")) return true;
        reader_take(reader, 4 + size + 4);
    }
    return false;
}

bool asset_check_texture(Span file, uint64_t *total_pixels, Error *error) {
    Reader reader = {.rest = file};
    if (!TAKE_TAG(&reader, "\x89PNG\r\n\x1a\n"))
        return FAIL(error, "it is not a PNG image; export it as one, since renaming a file is not enough");
    Reader header = reader;
    if (!TAKE_TAG(&header, "\0\0\0\rIHDR") || !find_png_end(&reader))
        return FAIL(error, "the image is damaged or cut short");
    uint32_t width = get_big_endian(&header), height = get_big_endian(&header);
    uint64_t pixels = (uint64_t)width * height;
    if (!pixels || MAX(width, height) > TEXTURE_EDGE_MAX || pixels > TEXTURE_PIXELS_MAX)
        return FAIL(error, "it is %u x %u; a texture has 1 to %d pixels, and at most %d along an edge", width,
                    height, TEXTURE_PIXELS_MAX, TEXTURE_EDGE_MAX);
    if (*total_pixels + pixels > TEXTURES_TOTAL_PIXELS_MAX)
        return FAIL(error, "the textures come to more than %d pixels", TEXTURES_TOTAL_PIXELS_MAX);
    *total_pixels += pixels;
    return true;
}

typedef struct Recording {
    uint64_t channels, rate;
    double seconds;
} Recording;

static bool read_wav(Reader reader, Recording *recording) {
    reader_take(&reader, 4);
    if (!TAKE_TAG(&reader, "WAVE")) return false;
    for (uint64_t bytes_per_second = 0; !reader.failed;) {
        Reader tag = {.rest = reader_take(&reader, 4)};
        size_t size = reader_get(&reader, 4);
        if (TAKE_TAG(&tag, "data")) {
            /* A program that writes to a pipe cannot go back to fill the size in. */
            recording->seconds = (double)MIN(size, reader.rest.size) / (double)MAX(bytes_per_second, 1);
            return bytes_per_second > 0;
        }
        Reader chunk = {.rest = reader_take(&reader, size + size % 2)};
        if (!TAKE_TAG(&tag, "fmt ")) continue;
        reader_take(&chunk, 2);
        recording->channels = reader_get(&chunk, 2);
        recording->rate = reader_get(&chunk, 4);
        bytes_per_second = reader_get(&chunk, 4);
    }
    return false;
}

/* Returns the most samples that one packet can hold, or 0 if this is no Vorbis header. */
static uint64_t read_vorbis_header(Reader packet, Recording *recording) {
    if (!TAKE_TAG(&packet, "\x01vorbis\0\0\0\0")) return 0;
    recording->channels = reader_get(&packet, 1);
    recording->rate = reader_get(&packet, 4);
    reader_take(&packet, 12);
    return (1U << (reader_get(&packet, 1) >> 4)) / 2;
}

static bool read_ogg(Reader reader, Recording *recording) {
    /* A stream may lie about its length, so its packets are counted too. In an honest one they are on average
     * more than this share of the longest. */
    enum { FULLNESS_DIVISOR = 16, STARTS_STREAM = 2, LACE_GOES_ON = 255 };
    uint64_t packets = 0, packet_samples = 0;
    int64_t samples = 0;
    while (TAKE_TAG(&reader, "OggS\0")) {
        bool is_first = reader_get(&reader, 1) & STARTS_STREAM;
        int64_t position = (int64_t)reader_get(&reader, 8);
        samples = MAX(samples, position);
        reader_take(&reader, 12);
        Span laces = reader_take(&reader, reader_get(&reader, 1));
        size_t size = 0;
        for (size_t i = 0; i < laces.size; i++)
            size += laces.data[i], packets += laces.data[i] != LACE_GOES_ON;
        Reader body = {.rest = reader_take(&reader, size)};
        if (is_first != !packet_samples) return false;
        if (is_first) packet_samples = read_vorbis_header(body, recording);
    }
    recording->seconds = (double)MAX((uint64_t)samples, packets * packet_samples / FULLNESS_DIVISOR) /
                         (double)MAX(recording->rate, 1);
    return packet_samples && !reader.failed && !reader.rest.size;
}

bool asset_check_sound(Span file, Error *error) {
    Reader reader = {.rest = file};
    Recording recording = {0};
    if (!(TAKE_TAG(&reader, "RIFF") ? read_wav(reader, &recording) : read_ogg(reader, &recording)))
        return FAIL(error, "it is not a whole WAV or Ogg Vorbis file");
    if (!recording.channels || recording.channels > 2 || recording.rate < SOUND_RATE_MIN ||
        recording.rate > SOUND_RATE_MAX)
        return FAIL(error, "it must be mono or stereo, with %d to %d samples a second", SOUND_RATE_MIN,
                    SOUND_RATE_MAX);
    return recording.seconds <= SOUND_SECONDS_MAX ||
           FAIL(error, "it lasts %.1f seconds, and a sound may last %d", recording.seconds,
                SOUND_SECONDS_MAX);
}
