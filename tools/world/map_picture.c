#include "map_picture.h"

#include "common/base/text.h"

#include <errno.h>
#include <png.h>
#include <stdio.h>
#include <string.h>

enum { REACH = 3, ROWS_KEPT = CHUNK_EDGE + 2 * REACH + 2 };

/* The sun stands in the north-west, and a shadow falls this far for each block that it goes east and south.
 */
#define SHADOW_DROP 1.25
/* Seen from above, what floats looks like a tower, and would darken half the map. */
#define SHADOW_HEIGHT_MAX 28.0

struct MapPicture {
    Path path, draft;
    FILE *file;
    png_structp png;
    png_infop info;
    int width, height, scale;
    int finished, written; /* Rows. A row is written once those within REACH of it are finished. */
    Spot *rows;            /* A ring of ROWS_KEPT. */
    double *shadow;        /* For each pixel of the last row written, the y up to which it is dark. */
    uint8_t *pixels;
    int write_problem; /* An errno. */
};

static Spot *row_of(const MapPicture *picture, int row) {
    return picture->rows + (size_t)(row % ROWS_KEPT) * (size_t)picture->width;
}

void map_picture_add(MapPicture *picture, int x, int row, const Spot *spot) {
    Spot *sum = &row_of(picture, row)[x];
    sum->weight += spot->weight;
    for (int c = 0; c < 3; c++) sum->colour.channel[c] += spot->colour.channel[c];
    sum->relief += spot->relief;
    sum->glow += spot->glow;
    sum->top += spot->top;
    sum->ground += spot->ground;
}

static void average(Spot *sum) {
    if (sum->weight <= 1) return;
    for (int c = 0; c < 3; c++) sum->colour.channel[c] /= sum->weight;
    sum->relief /= sum->weight;
    sum->glow /= sum->weight;
    sum->top /= sum->weight;
    sum->ground /= sum->weight;
}

/* How far the ground at an offset lies above that of a spot. What is unexplored counts as level. */
static double rise(const MapPicture *picture, const Spot *spot, int x, int row) {
    if (x < 0 || x >= picture->width || row < 0 || row >= picture->height) return 0;
    const Spot *other = &row_of(picture, row)[x];
    return other->weight > 0 ? (other->ground - spot->ground) / picture->scale : 0;
}

static double soften(double value) { return value / (1 + fabs(value)); }

typedef struct Lie {
    double sunward; /* From -1 for a slope that faces away from the sun, to 1. */
    double hollow;  /* From -1 on a crest, to 1. */
} Lie;

/* The nearest pixels give crisp edges, and those further off the shape of the hills. */
static Lie lie_of(const MapPicture *picture, const Spot *spot, int x, int row) {
    double step = -(rise(picture, spot, x - 1, row) + rise(picture, spot, x, row - 1));
    double slope = 0, around = 0;
    for (int dz = -REACH; dz <= REACH; dz++) {
        for (int dx = -REACH; dx <= REACH; dx++) {
            double height = rise(picture, spot, x + dx, row + dz);
            slope += height * (dx + dz) / 196;
            around += CLAMP(height, -4, 6) / 49;
        }
    }
    return (Lie){0.25 * soften(step * 0.7) + 0.85 * soften(slope * 1.8), soften(around * 0.5)};
}

static void shade(const Spot *spot, Lie lie, double in_shadow, uint8_t pixel[4]) {
    static const double SUN[3] = {0.64, 0.59, 0.49}, SKY[3] = {0.40, 0.44, 0.52};
    double sun = (1 + 1.25 * lie.sunward * spot->relief) * (1 - in_shadow * (0.35 + 0.45 * spot->relief));
    double sky = 1 - 0.55 * lie.hollow * spot->relief, glow = MIN(spot->glow, 1);
    for (int c = 0; c < 3; c++) {
        double light = MAX(sun, 0) * SUN[c] + sky * SKY[c];
        double value = spot->colour.channel[c] * (light + (1.15 - light) * glow);
        /* Snow in the sun keeps its shape instead of turning plain white. */
        pixel[c] = colour_encode((float)(value < 0.7 ? value : 0.7 + 0.3 * tanh((value - 0.7) / 0.3)));
    }
    pixel[3] = UINT8_MAX;
}

static void shade_row(MapPicture *picture, int row) {
    const Spot *spots = row_of(picture, row);
    memset(picture->pixels, 0, 4 * (size_t)picture->width);
    /* From the east, so that each pixel still finds the row above in `shadow`. */
    for (int x = picture->width; x-- > 0;) {
        const Spot *spot = &spots[x];
        double dark_to = row && x ? picture->shadow[x - 1] - SHADOW_DROP * picture->scale : -INFINITY;
        picture->shadow[x] = -INFINITY;
        if (spot->weight <= 0) continue;
        picture->shadow[x] = CLAMP(dark_to, spot->top, spot->top + SHADOW_HEIGHT_MAX * sqrt(picture->scale));
        double in_shadow = CLAMP((dark_to - spot->top) / (2.0 * picture->scale), 0, 1);
        shade(spot, lie_of(picture, spot, x, row), in_shadow, picture->pixels + 4 * (size_t)x);
    }
}

static bool is_sound(const MapPicture *picture, Error *error) {
    return !picture->write_problem ||
           FAIL(error, "cannot write %s: %s", picture->path.text, strerror(picture->write_problem));
}

bool map_picture_finish_rows(MapPicture *picture, int row, Error *error) {
    while (picture->finished < MIN(row, picture->height) && !picture->write_problem) {
        Spot *spots = row_of(picture, picture->finished++);
        for (int x = 0; x < picture->width; x++) average(&spots[x]);
        int ready = picture->finished == picture->height ? picture->height : picture->finished - REACH;
        for (; picture->written < ready; picture->written++) {
            shade_row(picture, picture->written);
            png_write_row(picture->png, picture->pixels);
            if (picture->written >= REACH)
                memset(row_of(picture, picture->written - REACH), 0, (size_t)picture->width * sizeof(Spot));
        }
    }
    return is_sound(picture, error);
}

/* It notes a failure instead of raising it, so that libpng never has to jump. */
static void write_bytes(png_structp png, png_bytep bytes, size_t size) {
    MapPicture *picture = png_get_io_ptr(png);
    if (!picture->write_problem && fwrite(bytes, 1, size, picture->file) != size)
        picture->write_problem = errno;
}

static void flush_nothing(png_structp png) { (void)png; }

MapPicture *map_picture_open(const char *path, int width, int height, int scale, Error *error) {
    MapPicture *picture = mem_alloc(sizeof *picture);
    *picture = (MapPicture){.width = width, .height = height, .scale = scale};
    text_copy(picture->path.text, sizeof picture->path.text, path);
    text_format(picture->draft.text, sizeof picture->draft.text, "%s.part", path);
    picture->file = fopen(picture->draft.text, "wb");
    if (!picture->file) {
        error_set(error, "cannot write %s: %s", path, strerror(errno));
        free(picture);
        return NULL;
    }
    picture->rows = mem_alloc(ROWS_KEPT * (size_t)width * sizeof(Spot));
    picture->shadow = mem_alloc((size_t)width * sizeof(double));
    picture->pixels = mem_alloc(4 * (size_t)width);
    picture->png = png_create_write_struct(PNG_LIBPNG_VER_STRING, NULL, NULL, NULL);
    picture->info = png_create_info_struct(picture->png);
    if (!picture->info) abort();
    png_set_write_fn(picture->png, picture, write_bytes, flush_nothing);
    png_set_IHDR(picture->png, picture->info, (png_uint_32)width, (png_uint_32)height, 8, PNG_COLOR_TYPE_RGBA,
                 PNG_INTERLACE_NONE, PNG_COMPRESSION_TYPE_DEFAULT, PNG_FILTER_TYPE_DEFAULT);
    png_write_info(picture->png, picture->info);
    return picture;
}

bool map_picture_close(MapPicture *picture, bool keep, Error *error) {
    keep = keep && map_picture_finish_rows(picture, picture->height, error);
    if (keep) png_write_end(picture->png, NULL);
    png_destroy_write_struct(&picture->png, &picture->info);
    if (fclose(picture->file) != 0 && !picture->write_problem) picture->write_problem = errno;
    if (keep && !picture->write_problem && rename(picture->draft.text, picture->path.text) != 0)
        picture->write_problem = errno;
    keep = keep && is_sound(picture, error);
    if (!keep) remove(picture->draft.text);
    free(picture->rows);
    free(picture->shadow);
    free(picture->pixels);
    free(picture);
    return keep;
}
