#include "common/base/simd.h"
#include "server/worldgen/draft.h"

enum { SOIL_DEPTH = 3, STRATUM_BLOCKS = 2, STRATA_DEPTH = 3 };

#define PATCHES_ABOVE 0.42F

SIMD_FUNCTION(lay_bulk, (Draft * draft), (draft)) {
    enum { LAYER = CHUNK_EDGE * CHUNK_EDGE };
    int16_t heights[LAYER];
    for (int z = 0; z < CHUNK_EDGE; z++)
        for (int x = 0; x < CHUNK_EDGE; x++)
            heights[cell_index(x, 0, z)] =
                (int16_t)CLAMP(patch_height(&draft->patch, x, z) - draft->origin.y, 0, CHUNK_EDGE);
    Cell stone = draft->recipe->materials.stone;
    Cell open = draft->origin.y < 0 ? draft->recipe->materials.water : CELL_AIR;
    for (int y = 0; y < CHUNK_EDGE; y++)
        for (int i = 0; i < LAYER; i++) draft->cells[y * LAYER + i] = y < heights[i] ? stone : open;
}

/* Sets the cells of a column from the height `bottom` up to, but not including, `top`. */
static void fill(Draft *draft, int x, int z, int bottom, int top, Cell cell) {
    int end = MIN(top - draft->origin.y, CHUNK_EDGE);
    for (int y = MAX(bottom - draft->origin.y, 0); y < end; y++) draft->cells[cell_index(x, y, z)] = cell;
}

Cell ground_stratum(const Recipe *recipe, const Column *column, int y) {
    const Biome *biome = &recipe->biomes.items[column->biome];
    int layer = floor_div(y - (int)floorf(column->land.dip), STRATUM_BLOCKS);
    return biome->strata[layer - floor_div(layer, biome->strata_count) * biome->strata_count];
}

Cell ground_cover(const Recipe *recipe, const Column *column) {
    const Biome *biome = &recipe->biomes.items[column->biome];
    if (column->bare) return ground_stratum(recipe, column, column->height - 1);
    bool patchy = column->land.variety > PATCHES_ABOVE;
    if (column->height < 0) return patchy ? biome->bed_patches : biome->bed;
    return patchy ? biome->top_patches : biome->top;
}

static void lay_strata(Draft *draft, const Column *column, int x, int z) {
    int end = MIN(column->height, draft->origin.y + CHUNK_EDGE);
    for (int y = MAX(column->foot - STRATA_DEPTH, draft->origin.y); y < end; y++)
        draft->cells[cell_index(x, y - draft->origin.y, z)] = ground_stratum(draft->recipe, column, y);
}

static void lay_crust(Draft *draft, const Column *column, int x, int z) {
    const Biome *biome = &draft->recipe->biomes.items[column->biome];
    int height = column->height;
    bool wet = height < 0;
    bool steep = column->bare || height - column->foot > 2;
    if (wet) fill(draft, x, z, -1, 0, biome->water_top);
    if (steep) lay_strata(draft, column, x, z);
    else fill(draft, x, z, height - 1 - SOIL_DEPTH, height - 1, wet ? biome->bed : biome->soil);
    if (!column->bare) fill(draft, x, z, height - 1, height, ground_cover(draft->recipe, column));
}

static bool is_in_crust(const Draft *draft, int x, int z) {
    int bottom = draft->origin.y, height = patch_height(&draft->patch, x, z);
    if (height < bottom) return height < 0 && (bottom == 0 || bottom == -CHUNK_EDGE);
    return patch_foot(&draft->patch, x, z) - CRUST_DEPTH < bottom + CHUNK_EDGE;
}

void ground_lay(Draft *draft) {
    lay_bulk(draft);
    draft->biomes = 0;
    for (int z = 0; z < CHUNK_EDGE; z++)
        for (int x = 0; x < CHUNK_EDGE; x++) {
            draft->in_crust[z][x] = is_in_crust(draft, x, z);
            if (!draft->in_crust[z][x]) continue;
            Column *column = &draft->columns[z][x];
            *column = patch_column(&draft->patch, x, z);
            draft->biomes |= biome_set_of(column->biome);
            lay_crust(draft, column, x, z);
        }
}

static void heal_column(Draft *draft, const Column *column, int x, int z) {
    const Biome *biome = &draft->recipe->biomes.items[column->biome];
    int top = column->height - 1 - draft->origin.y;
    for (int y = MAX(top - SOIL_DEPTH, 0); y < MIN(top, CHUNK_EDGE - 1); y++) {
        Cell *cell = &draft->cells[cell_index(x, y, z)];
        if (*cell == biome->soil && draft->cells[cell_index(x, y + 1, z)] == CELL_AIR) *cell = biome->top;
    }
}

void ground_heal(Draft *draft) {
    if (!draft->has_caves) return;
    for (int z = 0; z < CHUNK_EDGE; z++)
        for (int x = 0; x < CHUNK_EDGE; x++)
            if (draft->in_crust[z][x] && draft->columns[z][x].land.opening > 0)
                heal_column(draft, &draft->columns[z][x], x, z);
}
