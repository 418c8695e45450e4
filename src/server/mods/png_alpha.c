#include "server/mods/png_alpha.h"

#include "common/base/memory.h"
#include "common/protocol/asset_check.h"

#include <string.h>
#include <zlib.h>

enum { SIGNATURE_SIZE = 8, CRC_SIZE = 4 };

/* The bits of a colour type. */
enum { HAS_PALETTE = 1, HAS_COLOUR = 2, HAS_ALPHA = 4 };

enum { NEARLY_CLEAR = 16, HOLE = 90, NEARLY_SOLID = 240 };

typedef struct Png {
    size_t width, height, depth, channels;
    unsigned colour_type;
    bool interlaced;
    Span transparency; /* The alpha of each entry of the palette, or the one colour that is clear. */
    Buffer packed;
} Png;

typedef struct Tally {
    size_t holes, hazy;
} Tally;

static size_t get_big_endian(Reader *reader) { return __builtin_bswap32((uint32_t)reader_get(reader, 4)); }

static void read_header(Reader header, Png *png) {
    png->width = get_big_endian(&header);
    png->height = get_big_endian(&header);
    png->depth = reader_get(&header, 1);
    png->colour_type = (unsigned)reader_get(&header, 1);
    reader_take(&header, 2);
    png->interlaced = reader_get(&header, 1);
    png->channels = png->colour_type & HAS_PALETTE ? 1
                                                   : (png->colour_type & HAS_COLOUR ? 3U : 1U) +
                                                         (png->colour_type & HAS_ALPHA ? 1U : 0U);
}

static Png read_chunks(Span file) {
    Png png = {0};
    Reader reader = {.rest = file};
    reader_take(&reader, SIGNATURE_SIZE);
    for (;; reader_take(&reader, CRC_SIZE)) {
        size_t size = get_big_endian(&reader);
        Span tag = reader_take(&reader, 4), body = reader_take(&reader, size);
        if (reader.failed) return png;
        if (!memcmp(tag.data, "IHDR", 4) && !png.channels) read_header((Reader){.rest = body}, &png);
        if (!memcmp(tag.data, "tRNS", 4)) png.transparency = body;
        if (!memcmp(tag.data, "IDAT", 4) && size) buffer_append(&png.packed, body.data, size);
    }
}

static int predict(int filter, int left, int above, int corner) {
    if (filter < 4) return (int[]){0, left, above, (left + above) / 2}[filter];
    int from_left = abs(above - corner), from_above = abs(left - corner),
        from_corner = abs(left + above - 2 * corner);
    return from_left <= MIN(from_above, from_corner) ? left : from_above <= from_corner ? above : corner;
}

static void unfilter(uint8_t *row, const uint8_t *above, size_t size, size_t step, int filter) {
    for (size_t i = 0; filter && i < size; i++)
        row[i] = (uint8_t)(row[i] + predict(filter, i < step ? 0 : row[i - step], above ? above[i] : 0,
                                            above && i >= step ? above[i - step] : 0));
}

static unsigned sample_at(const Png *png, const uint8_t *row, size_t index) {
    size_t bit = index * png->depth;
    if (png->depth == 16) return (unsigned)(row[bit / 8] << 8 | row[bit / 8 + 1]);
    return (unsigned)row[bit / 8] >> (8 - png->depth - bit % 8) & ((1U << png->depth) - 1);
}

static unsigned alpha_at(const Png *png, const uint8_t *row, size_t x) {
    const uint8_t *clear = png->transparency.data;
    if (png->colour_type & HAS_ALPHA) return row[((x + 1) * png->channels - 1) * png->depth / 8];
    if (png->colour_type & HAS_PALETTE) {
        unsigned entry = sample_at(png, row, x);
        return entry < png->transparency.size ? clear[entry] : UINT8_MAX;
    }
    for (size_t i = 0; i < png->channels; i++)
        if (png->transparency.size < 2 * png->channels ||
            sample_at(png, row, x * png->channels + i) != (unsigned)(clear[2 * i] << 8 | clear[2 * i + 1]))
            return UINT8_MAX;
    return 0;
}

static size_t row_size(const Png *png, size_t width) { return (width * png->channels * png->depth + 7) / 8; }

/* Returns the end of the pass, or NULL if the rows run out. */
static uint8_t *tally_pass(const Png *png, uint8_t *at, const uint8_t *end, size_t width, size_t height,
                           Tally *tally) {
    size_t size = row_size(png, width);
    for (size_t y = 0; width && y < height; y++, at += 1 + size) {
        if ((size_t)(end - at) <= size) return NULL;
        unfilter(at + 1, y ? at - size : NULL, size, row_size(png, 1), *at);
        for (size_t x = 0; x < width; x++) {
            unsigned alpha = alpha_at(png, at + 1, x);
            tally->holes += alpha < HOLE;
            tally->hazy += alpha >= NEARLY_CLEAR && alpha <= NEARLY_SOLID;
        }
    }
    return at;
}

static Tally tally_pixels(const Png *png) {
    /* The first pixel of each pass and the step to the next, across and down: a plain image's, then Adam7's.
     */
    static const size_t PASSES[8][4] = {{0, 1, 0, 1}, {0, 8, 0, 8}, {4, 8, 0, 8}, {0, 4, 4, 8},
                                        {2, 4, 0, 4}, {0, 2, 2, 4}, {1, 2, 0, 2}, {0, 1, 1, 2}};
    /* Each row of each pass has a byte for its filter, and may end in padding. */
    uLongf size = (row_size(png, png->width) + 2 * COUNT_OF(PASSES)) * png->height;
    uint8_t *rows = mem_resize(NULL, size);
    uint8_t *at = uncompress(rows, &size, png->packed.data, png->packed.size) == Z_OK ? rows : NULL;
    Tally tally = {0};
    for (size_t i = png->interlaced; at && i < (png->interlaced ? COUNT_OF(PASSES) : 1); i++) {
        const size_t *pass = PASSES[i];
        at = tally_pass(png, at, rows + size, (png->width + pass[1] - 1 - pass[0]) / pass[1],
                        (png->height + pass[3] - 1 - pass[2]) / pass[3], &tally);
    }
    free(rows);
    return at ? tally : (Tally){0};
}

PngAlpha png_alpha(Span file) {
    if (!asset_check_texture(file, &(uint64_t){0}, &(Error){""})) return ALPHA_SOLID;
    Png png = read_chunks(file);
    bool is_sound = png.depth && png.depth <= 16 && !(png.depth & (png.depth - 1));
    Tally tally =
        is_sound && (png.colour_type & HAS_ALPHA || png.transparency.size) ? tally_pixels(&png) : (Tally){0};
    buffer_free(&png.packed);
    return tally.hazy && tally.hazy * 10 >= png.width * png.height ? ALPHA_HAZY
           : tally.holes                                           ? ALPHA_HOLES
                                                                   : ALPHA_SOLID;
}
