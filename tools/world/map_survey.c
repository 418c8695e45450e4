#include "map_survey.h"

#include "server/game/chunk_loader.h"

enum {
    AREA = CHUNK_EDGE * CHUNK_EDGE,
    TREE_HEIGHT = 24,
    /* No water is clear enough to show more. */
    WATER_DEPTH_MAX = 48,
    /* How far a shaft is followed below the surface, in chunks. */
    LEVELS_MAX = 64,
};

#define SEEN_ENOUGH 0.02F

/* One line of sight on its way down. */
typedef struct Ray {
    Colour through; /* The share of each colour that still gets back up. */
    int water_depth;
    bool has_top, ended;
} Ray;

typedef struct Look {
    const Survey *survey;
    Spot *spots;
    Ray rays[AREA];
    int open_rays;
} Look;

static float brightest(Colour colour) {
    return MAX(MAX(colour.channel[0], colour.channel[1]), colour.channel[2]);
}

/* Water swallows first the colours that its texture lacks, and gives back its own. The surface does most. */
static void cross_water(Ray *ray, Spot *spot, Colour water) {
    float peak = MAX(brightest(water), 0.001F), thickness = ray->water_depth ? 1 : 3.5F;
    for (int c = 0; c < 3; c++) {
        float lack = 1 - water.channel[c] / peak;
        float lost = 1 - expf(-thickness * (0.11F + 0.26F * lack * lack * lack));
        spot->colour.channel[c] += ray->through.channel[c] * lost * water.channel[c] * 1.2F;
        ray->through.channel[c] *= 1 - lost;
    }
    ray->water_depth++;
}

static void darken_by_depth(const Ray *ray, Spot *spot) {
    float share = 0.3F + 0.7F * expf(-(float)ray->water_depth / 16);
    for (int c = 0; c < 3; c++) spot->colour.channel[c] *= share;
}

static void meet(Ray *ray, Spot *spot, const Paint *paint, int32_t y) {
    /* Flowers and panes tint the ground, but cast no shadow. */
    if (!ray->has_top) spot->top = y;
    ray->has_top |= paint->is_water || paint->cover > 0.7F;
    spot->weight = 1;
    spot->ground = y;
    spot->relief = ray->water_depth ? 0.12F + 0.6F * brightest(ray->through) : 1;
    if (paint->is_water) cross_water(ray, spot, paint->colour);
    if (paint->glows) spot->glow += paint->cover * brightest(ray->through);
    for (int c = 0; c < 3; c++) {
        spot->colour.channel[c] += ray->through.channel[c] * paint->cover * paint->colour.channel[c];
        ray->through.channel[c] *= 1 - paint->cover;
    }
    ray->ended = paint->is_water
                     ? ray->water_depth >= WATER_DEPTH_MAX
                     : paint->cover >= 1 || (!ray->water_depth && brightest(ray->through) < SEEN_ENOUGH);
}

static void look_through(Look *look, const Chunk *chunk, int32_t level) {
    if (!chunk->bits && chunk->palette[0] == CELL_AIR) return;
    const Survey *survey = look->survey;
    int32_t base = level * CHUNK_EDGE;
    int32_t from = MIN(base + CHUNK_EDGE - 1, survey->highest), to = MAX(base, survey->lowest);
    for (int at = 0; at < AREA; at++) {
        Ray *ray = &look->rays[at];
        for (int32_t y = from; y >= to && !ray->ended; y--) {
            const Paint *paint = palette_paint(survey->palette, chunk_cell(chunk, (y - base) * AREA + at));
            if (!paint->is_water && paint->cover <= 0) continue;
            meet(ray, &look->spots[at], paint, y);
            look->open_rays -= ray->ended;
        }
    }
}

static bool visit(Look *look, ChunkCodec *codec, ChunkPos pos, Error *error) {
    const WorldFolder *world = look->survey->world;
    LoadedChunk loaded;
    if (!chunk_load(world->store, &world->generator, codec, pos, &loaded, error)) return false;
    Chunk *chunk = chunk_decode(codec, buffer_span(&loaded.record.encoded), error);
    loaded_chunk_free(&loaded);
    if (!chunk) return false;
    look_through(look, chunk, pos.y);
    chunk_destroy(chunk);
    return true;
}

/* The highest level at which the generator may have put something. */
static int32_t natural_top(const Survey *survey, ChunkPos column) {
    int32_t heights[AREA], top = INT32_MIN;
    generator_surface_patch(&survey->world->generator, column, heights);
    for (int at = 0; at < AREA; at++) top = MAX(top, heights[at]);
    return floor_div(MIN(top + TREE_HEIGHT, survey->highest), CHUNK_EDGE);
}

bool survey_column(const Survey *survey, ChunkCodec *codec, const ChunkPos *stored, size_t count,
                   Spot spots[CHUNK_EDGE * CHUNK_EDGE], Error *error) {
    Look look = {.survey = survey, .spots = spots, .open_rays = AREA};
    for (int at = 0; at < AREA; at++) {
        spots[at] = (Spot){0};
        look.rays[at].through = (Colour){{1, 1, 1}};
    }
    ChunkPos pos = stored[0];
    pos.y = natural_top(survey, pos);
    for (size_t i = 0; i < count && stored[i].y > pos.y && look.open_rays; i++)
        if (!visit(&look, codec, stored[i], error)) return false;
    int32_t bottom = MAX(pos.y - LEVELS_MAX, floor_div(survey->lowest, CHUNK_EDGE));
    for (; pos.y >= bottom && look.open_rays; pos.y--)
        if (!visit(&look, codec, pos, error)) return false;
    for (int at = 0; at < AREA; at++) darken_by_depth(&look.rays[at], &spots[at]);
    return true;
}
