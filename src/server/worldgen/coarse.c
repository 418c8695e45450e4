#include "server/worldgen/coarse.h"

#include "server/worldgen/draft.h"

enum {
    /* Up to this level a column is no wider than a crown, and each tree stands where the chunks have it. */
    SINGLE_TREES_LEVEL_MAX = 3,
    /* At these levels a river would fall between the samples, and break into ponds. */
    WIDE_RIVERS_LEVEL_MIN = 4,
    WIDE_RIVERS_LEVEL_MAX = 5,
    RIVER_DEPTH = 3,
};

/* Seen from the side, trees hide the ground long before they cover it. */
#define WOODED_SHARE 0.3

typedef struct Survey {
    const Generator *generator;
    FarPos pos;
    BlockPos origin;
    int width; /* Of a column. */
    Column land[FAR_COLUMNS];
    FarSpan crowns[FAR_COLUMNS]; /* With air for none. */
} Survey;

static int32_t centre_of(int32_t origin, int index, int width) { return origin + index * width + width / 2; }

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
    landscape_sample(generator->seed, generator->recipe, COUNT, xs, zs, samples);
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

/* The part of a tree that shows from afar. */
typedef struct Crown {
    int32_t x, z;
    double radius;
    bool is_pointed;
    FarSpan span;
} Crown;

static bool find_crown(const Survey *survey, const Column *column, TreePlot plot, Crown *crown) {
    const Tree *kind = trees_choose_kind(survey->generator->recipe, column, &plot.random);
    if (!kind || column->height < 0 || kind->shape == TREE_CACTUS || kind->shape >= TREE_FALLEN) return false;
    int height = random_between(&plot.random, kind->height_min, kind->height_max);
    int top = column->height + (kind->shape == TREE_BUSH ? 1 : height) + 2;
    /* No trunk is drawn, so only a crown that is thin and high is left to float. */
    bool floats = kind->shape == TREE_PALM || kind->shape == TREE_UMBRELLA;
    *crown = (Crown){plot.x,
                     plot.z,
                     kind->radius + 0.5,
                     kind->shape == TREE_CONE,
                     {floats ? top - 3 : FAR_BOTTOMLESS, top, kind->leaves, kind->leaves, {0}}};
    return kind->leaves != CELL_AIR;
}

static int column_index(int32_t origin, int32_t block, int width) {
    return CLAMP(floor_div(block - origin, width), 0, FAR_EDGE - 1);
}

static void stamp_crown(Survey *survey, const Crown *crown, int root_y) {
    BlockPos origin = survey->origin;
    int width = survey->width;
    int last_x = column_index(origin.x, crown->x + TREE_RADIUS_MAX, width);
    int last_z = column_index(origin.z, crown->z + TREE_RADIUS_MAX, width);
    for (int z = column_index(origin.z, crown->z - TREE_RADIUS_MAX, width); z <= last_z; z++)
        for (int x = column_index(origin.x, crown->x - TREE_RADIUS_MAX, width); x <= last_x; x++) {
            double east = centre_of(origin.x, x, width) - 0.5 - crown->x;
            double south = centre_of(origin.z, z, width) - 0.5 - crown->z;
            double out = sqrt(east * east + south * south) / crown->radius;
            if (out > 1) continue;
            /* A wide column stands for the tree's outline against the sky, and so for its whole height. */
            double inner = MAX(out - width / (2 * crown->radius), 0);
            FarSpan span = crown->span;
            span.top -=
                (int)(crown->is_pointed ? inner * (span.top - root_y - 3) : inner * inner * crown->radius);
            span.bottom = MIN(span.bottom, span.top - 1);
            FarSpan *highest = &survey->crowns[z * FAR_EDGE + x];
            if (span.top > highest->top) *highest = span;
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
            if (find_crown(survey, column, plot, &crown)) stamp_crown(survey, &crown, column->height);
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
        if (crown.span.top > highest.top) highest = crown.span;
    }
    highest.bottom = FAR_BOTTOMLESS;
    if (covered >= WOODED_SHARE * PLOTS * TREE_PLOT * TREE_PLOT) survey->crowns[index] = highest;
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
    FarSpan crown = survey->crowns[index];
    crown.bottom = MAX(crown.bottom, land->height < 0 ? 1 : land->height);
    if (crown.top_cell != CELL_AIR && crown.top > crown.bottom) column.spans[column.count++] = crown;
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
