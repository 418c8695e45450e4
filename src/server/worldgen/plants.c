/* A plant takes one cell. Each kind tries a number of columns that the column of chunks picks, so that the
 * chunks above each other agree on them. */
#include "common/base/random.h"
#include "server/worldgen/draft.h"
#include "server/worldgen/noise.h"

enum { PLANT_SALT = 300, DRIFT_BLOCKS = 19, CAVE_PLANT_DEPTH = 18 };

/* Smooth noise from 0 to 1, of which each kind has its own. A drift lies where it is low. */
static float drift_at(uint64_t seed, int32_t x, int32_t z) {
    int32_t i = floor_div(x, DRIFT_BLOCKS), j = floor_div(z, DRIFT_BLOCKS);
    float corners[4];
    for (int n = 0; n < 4; n++) corners[n] = (float)(random_at(seed, i + n % 2, 0, j + n / 2) >> 48) / 65536;
    float tx = noise_ramp(0, DRIFT_BLOCKS, (float)(x - i * DRIFT_BLOCKS));
    float tz = noise_ramp(0, DRIFT_BLOCKS, (float)(z - j * DRIFT_BLOCKS));
    float value =
        noise_lerp(noise_lerp(corners[0], corners[1], tx), noise_lerp(corners[2], corners[3], tx), tz);
    /* Blending crowds values toward the middle, and this spreads them out again. */
    return noise_ramp(0, 1, value);
}

static bool fits(const Column *column, const Habitat *habitat) {
    return habitat->biomes & biome_set_of(column->biome) && column_suits(column, habitat);
}

/* A cave may have taken the ground, and a tree may have filled the hole. */
static bool has_footing(Draft *draft, const Column *column, int x, int y, int z) {
    const Cell *below = draft_cell(draft, x, y - 1, z);
    if (!below) return !caves_break_surface(draft, column, x, z);
    const Biome *biome = &draft->recipe->biomes.items[column->biome];
    return *below == biome->top || *below == biome->top_patches;
}

static Cell *surface_cell(Draft *draft, const Habitat *habitat, int x, int z) {
    if (!draft->in_crust[z][x] || structures_stand_near(draft, x, z, 0)) return NULL;
    const Column *column = &draft->columns[z][x];
    int y = (habitat->footing == ON_WATER ? 0 : column->height) - draft->origin.y;
    Cell *cell = draft_cell(draft, x, y, z);
    if (!cell || !fits(column, habitat)) return NULL;
    if (habitat->footing == ON_BED) return *cell == draft->recipe->materials.water ? cell : NULL;
    return *cell == CELL_AIR && has_footing(draft, column, x, y, z) ? cell : NULL;
}

static Cell *cave_cell(Draft *draft, const Habitat *habitat, int x, int z) {
    int end = MIN(patch_height(&draft->patch, x, z) - CAVE_PLANT_DEPTH - draft->origin.y, CHUNK_EDGE);
    for (int y = 1; y < end; y++) {
        Cell *cell = &draft->cells[cell_index(x, y, z)];
        if (*cell != CELL_AIR || draft->cells[cell_index(x, y - 1, z)] != draft->recipe->materials.stone)
            continue;
        Column column = patch_column(&draft->patch, x, z);
        return limits_hold(habitat->zone.y, draft->origin.y + y) && fits(&column, habitat) ? cell : NULL;
    }
    return NULL;
}

static void scatter_kind(Draft *draft, const Plant *plant, uint64_t seed) {
    const Habitat *habitat = &plant->habitat;
    bool in_caves = habitat->footing == ON_CAVE_FLOOR;
    if (in_caves ? !draft->has_caves : !(habitat->biomes & draft->biomes)) return;
    Random random = {random_at(seed, draft->pos.x, in_caves ? draft->pos.y : 0, draft->pos.z)};
    int tries = (int)(habitat->density * CHUNK_EDGE * CHUNK_EDGE + random_unit(&random));
    for (int i = 0; i < tries; i++) {
        int at = random_between(&random, 0, CHUNK_EDGE * CHUNK_EDGE - 1), x = at % CHUNK_EDGE,
            z = at / CHUNK_EDGE;
        /* Drifts thin out toward their edges. */
        double reach = habitat->coverage * (0.5 + random_unit(&random));
        Cell *cell = in_caves ? cave_cell(draft, habitat, x, z) : surface_cell(draft, habitat, x, z);
        if (cell &&
            (habitat->coverage >= 1 || drift_at(seed, draft->origin.x + x, draft->origin.z + z) < reach))
            *cell = plant->block;
    }
}

void plants_scatter(Draft *draft) {
    for (size_t i = 0; i < draft->recipe->plants.count; i++)
        scatter_kind(draft, &draft->recipe->plants.items[i],
                     random_at(draft->seed, PLANT_SALT, (int32_t)i, 0));
}
