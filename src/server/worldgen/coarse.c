#include "server/worldgen/coarse.h"

#include "server/worldgen/draft.h"

#include <string.h>

enum {
    /* Up to this level a column is no wider than a crown, and each tree stands where the chunks have it. */
    SINGLE_TREES_LEVEL_MAX = 3,
    /* Beyond this a trunk is thinner than a pixel, and crowns reach the ground so as not to float. */
    TRUNKS_LEVEL_MAX = 2,
    /* At these levels a river would fall between the samples, and break into ponds. */
    WIDE_RIVERS_LEVEL_MIN = 4,
    WIDE_RIVERS_LEVEL_MAX = 5,
    RIVER_DEPTH = 3,
};

/* Seen from the side, trees hide the ground long before they cover it. */
#define WOODED_SHARE 0.3

/* What one column shows of a tree. Each has air for none. */
typedef struct Stand {
    FarSpan trunk, crown, tip;
} Stand;

typedef struct Survey {
    const Generator *generator;
    FarPos pos;
    BlockPos origin;
    int width; /* Of a column. */
    Column land[FAR_COLUMNS];
    Stand stands[FAR_COLUMNS];
} Survey;

static int32_t centre_of(int32_t origin, int index, int width) { return origin + index * width + width / 2; }

static const Recipe *shape_at(const Generator *generator, int32_t x, int32_t z) {
    return generator_shape(generator, block_chunk((BlockPos){{x, 0, z}}));
}

/* Each column also has samples to its east and south: the slope between neighbours would smooth rock away. */
static void survey_row(Survey *survey, int z) {
    enum { COUNT = 3 * FAR_EDGE };
    int32_t xs[COUNT], zs[COUNT];
    for (int i = 0; i < COUNT; i++) {
        xs[i] = centre_of(survey->origin.x, i / 3, survey->width) + (i % 3 == 1) * PATCH_STEP;
        zs[i] = centre_of(survey->origin.z, z, survey->width) + (i % 3 == 2) * PATCH_STEP;
    }
    LandSample samples[COUNT];
    const Generator *generator = survey->generator;
    for (int first = 0, end = 3; first < COUNT; first = end) {
        const Recipe *shape = shape_at(generator, xs[first], zs[first]);
        while (end < COUNT && shape_at(generator, xs[end], zs[end]) == shape) end += 3;
        landscape_sample(generator->seed, shape, end - first, xs + first, zs + first, samples + first);
    }
    bool widens_rivers =
        survey->pos.level >= WIDE_RIVERS_LEVEL_MIN && survey->pos.level <= WIDE_RIVERS_LEVEL_MAX;
    for (int i = 0; i < COUNT; i += 3) {
        const LandSample *at = &samples[i];
        Column *column = &survey->land[z * FAR_EDGE + i / 3];
        *column = (Column){.land = *at, .height = (int)floorf(landscape_height(at))};
        if (widens_rivers && at->river * 2 < (float)survey->width)
            column->height = MIN(column->height, -RIVER_DEPTH);
        column->foot = column->height;
        column_settle(column, generator->recipe, at[1].base - at->base, at[2].base - at->base,
                      random_at(generator->seed, xs[i], 0, zs[i]));
    }
}

/* A tree as it shows from afar: a trunk, and an egg or a cone of leaves. */
typedef struct Crown {
    int32_t x, z;
    double radius, widest; /* The second is a height. */
    bool is_pointed;
    FarSpan span;
    Cell wood;
} Crown;

/* The measures are those of tree_shapes.c, roughly. */
static bool find_crown(const Survey *survey, const Column *column, TreePlot plot, Crown *crown) {
    const Tree *kind = trees_choose_kind(survey->generator->recipe, column, &plot.random);
    if (!kind || column->height < 0 || kind->shape == TREE_CACTUS || kind->shape >= TREE_FALLEN) return false;
    int height = random_between(&plot.random, kind->height_min, kind->height_max), radius = kind->radius;
    const struct {
        int bottom, widest, top;
    } OUTLINES[TREE_SHAPE_COUNT] =
        {
            [TREE_ROUND] = {height - 3 - radius / 4, height - 1, height + 1 + radius / 2},
            [TREE_BRANCHING] = {height / 2 + 1, height * 3 / 4, height + 4},
            [TREE_SLENDER] = {height * 4 / 9, height * 2 / 3, height + 2},
            [TREE_CONE] = {3, 3, height + 2},
            [TREE_WEEPING] = {height - 5, height - 4, height + 3},
            [TREE_UMBRELLA] = {height - 1, height - 1, height + 2},
            [TREE_PALM] = {height - 1, height, height + 2},
            [TREE_BUSH] = {0, 0, 2 + radius / 2},
        },
      outline = OUTLINES[kind->shape];
    *crown = (Crown){
        plot.x,
        plot.z,
        radius + 0.5,
        column->height + outline.widest,
        kind->shape == TREE_CONE,
        {column->height + outline.bottom, column->height + outline.top, kind->leaves, kind->leaves, {0}},
        kind->trunk[1]};
    return kind->leaves != CELL_AIR;
}

static int column_index(int32_t origin, int32_t block, int width) {
    return CLAMP(floor_div(block - origin, width), 0, FAR_EDGE - 1);
}

/* The leaves at a share of the radius from the trunk. */
static FarSpan slice_of(const Crown *crown, double out) {
    double share = crown->is_pointed ? 1 - out : sqrt(1 - out * out);
    FarSpan span = crown->span;
    span.bottom = (int32_t)floor(crown->widest + (span.bottom - crown->widest) * share + 0.5);
    span.top = (int32_t)floor(crown->widest + (span.top - crown->widest) * share + 0.5);
    span.top = MAX(span.top, span.bottom + 2);
    return span;
}

/* Narrows a span to so many blocks, as near to a place in its column as they fit. */
static FarSpan narrowed(FarSpan span, int width, int x, int z, int blocks) {
    int west = CLAMP(x - blocks / 2, 0, width - blocks), north = CLAMP(z - blocks / 2, 0, width - blocks);
    memcpy(span.inset,
           (uint8_t[]){(uint8_t)west, (uint8_t)(width - blocks - west), (uint8_t)north,
                       (uint8_t)(width - blocks - north)},
           sizeof span.inset);
    return span;
}

static void stamp_crown(Survey *survey, const Crown *crown) {
    BlockPos origin = survey->origin;
    int width = survey->width;
    int last_x = column_index(origin.x, crown->x + TREE_RADIUS_MAX, width);
    int last_z = column_index(origin.z, crown->z + TREE_RADIUS_MAX, width);
    for (int z = column_index(origin.z, crown->z - TREE_RADIUS_MAX, width); z <= last_z; z++)
        for (int x = column_index(origin.x, crown->x - TREE_RADIUS_MAX, width); x <= last_x; x++) {
            int east = crown->x - origin.x - x * width, south = crown->z - origin.z - z * width;
            double dx = east + 0.5 - width / 2.0, dz = south + 0.5 - width / 2.0;
            double out = sqrt(dx * dx + dz * dz) / crown->radius;
            bool has_trunk = east >= 0 && east < width && south >= 0 && south < width;
            if (out > 1 && !has_trunk) continue;
            /* A column stands for the tree's outline across its whole width. */
            double middle = MIN(width / (3 * crown->radius), 0.55);
            Stand stand = {.crown = slice_of(crown, has_trunk ? middle : MAX(out - middle / 2, middle))};
            if (has_trunk && out > 1)
                stand.crown =
                    narrowed(stand.crown, width, east, south, MIN((int)(crown->radius * 1.7), width));
            if (survey->pos.level > TRUNKS_LEVEL_MAX) stand.crown.bottom = FAR_BOTTOMLESS;
            else if (has_trunk)
                stand.trunk = narrowed((FarSpan){0, stand.crown.bottom, crown->wood, crown->wood, {0}}, width,
                                       east, south, 1);
            if (has_trunk && crown->is_pointed)
                stand.tip = narrowed((FarSpan){stand.crown.top,
                                               crown->span.top - 1,
                                               crown->span.top_cell,
                                               crown->span.side_cell,
                                               {0}},
                                     width, east, south, MIN(width / 2, 3));
            Stand *old = &survey->stands[z * FAR_EDGE + x];
            if (stand.crown.top > old->crown.top) *old = stand;
        }
}

static void plant_each_tree(Survey *survey) {
    BlockPos origin = survey->origin;
    int32_t reach = far_tile_blocks(survey->pos.level) + TREE_RADIUS_MAX;
    for (int32_t z = floor_div(origin.z - TREE_RADIUS_MAX, TREE_PLOT); z * TREE_PLOT < origin.z + reach; z++)
        for (int32_t x = floor_div(origin.x - TREE_RADIUS_MAX, TREE_PLOT); x * TREE_PLOT < origin.x + reach;
             x++) {
            TreePlot plot = trees_plot(survey->generator->seed, x, z);
            const Column *column = &survey->land[column_index(origin.z, plot.z, survey->width) * FAR_EDGE +
                                                 column_index(origin.x, plot.x, survey->width)];
            Crown crown;
            if (find_crown(survey, column, plot, &crown)) stamp_crown(survey, &crown);
        }
}

/* The four plots in the middle of a column speak for all of it. */
static void plant_wood(Survey *survey, int index) {
    enum { PLOTS = 4 };
    int32_t x = floor_div(centre_of(survey->origin.x, index % FAR_EDGE, survey->width), TREE_PLOT);
    int32_t z = floor_div(centre_of(survey->origin.z, index / FAR_EDGE, survey->width), TREE_PLOT);
    double covered = 0;
    FarSpan highest = {0};
    for (int i = 0; i < PLOTS; i++) {
        Crown crown;
        if (!find_crown(survey, &survey->land[index],
                        trees_plot(survey->generator->seed, x - i % 2, z - i / 2), &crown))
            continue;
        covered += MIN(M_PI * crown.radius * crown.radius, 2 * TREE_PLOT * TREE_PLOT);
        FarSpan typical = slice_of(&crown, crown.is_pointed ? 0.4 : 0.6);
        if (typical.top > highest.top) highest = typical;
    }
    highest.bottom = FAR_BOTTOMLESS;
    if (covered >= WOODED_SHARE * PLOTS * TREE_PLOT * TREE_PLOT) survey->stands[index].crown = highest;
}

/* A column's side stands for the slope down to its neighbour, which is turf unless a cliff runs there. */
static FarSpan ground_of(const Survey *survey, const Column *column) {
    enum { CLIFF_HEIGHT_MIN = 8, CLIFF_BLOCKS = 7 };
    const Recipe *recipe = survey->generator->recipe;
    const LandSample *land = &column->land;
    bool at_cliff = land->cliff_height > CLIFF_HEIGHT_MIN && land->cliff > 0 &&
                    land->cliff < (float)(CLIFF_BLOCKS + survey->width);
    Cell cover = ground_cover(recipe, column);
    Cell side = at_cliff ? ground_stratum(recipe, column, column->height - CLIFF_HEIGHT_MIN) : cover;
    return (FarSpan){FAR_BOTTOMLESS, column->height, cover, side, {0}};
}

static FarColumn assemble(const Survey *survey, int index) {
    const Recipe *recipe = survey->generator->recipe;
    const Column *land = &survey->land[index];
    FarColumn column = {1, {ground_of(survey, land)}};
    if (land->height < 0)
        column.spans[column.count++] = (FarSpan){
            land->height, 0, recipe->biomes.items[land->biome].water_top, recipe->materials.water, {0}};
    const Stand *stand = &survey->stands[index];
    const FarSpan parts[] = {stand->trunk, stand->crown, stand->tip};
    for (size_t i = 0; i < COUNT_OF(parts); i++) {
        FarSpan part = parts[i];
        part.bottom = MAX(part.bottom, MAX(column.spans[column.count - 1].top, land->height < 0));
        if (part.top_cell != CELL_AIR && part.top > part.bottom) column.spans[column.count++] = part;
    }
    return column;
}

void coarse_sample(const Generator *generator, FarPos pos, FarColumn *columns) {
    if (generator->kind == GENERATOR_FLAT) {
        const Materials *materials = &generator->recipe->materials;
        for (int i = 0; i < FAR_COLUMNS; i++)
            columns[i] = (FarColumn){1, {{FAR_BOTTOMLESS, 0, materials->turf, materials->soil, {0}}}};
        return;
    }
    Survey *survey = mem_alloc(sizeof *survey);
    survey->generator = generator;
    survey->pos = pos;
    survey->origin = far_origin(pos);
    survey->width = 1 << pos.level;
    for (int z = 0; z < FAR_EDGE; z++) survey_row(survey, z);
    if (pos.level <= SINGLE_TREES_LEVEL_MAX) plant_each_tree(survey);
    for (int i = 0; i < FAR_COLUMNS; i++) {
        if (pos.level > SINGLE_TREES_LEVEL_MAX) plant_wood(survey, i);
        columns[i] = assemble(survey, i);
    }
    free(survey);
}
