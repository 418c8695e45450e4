/* The land is cut into plots, and a hash of each decides its one tree or boulder. Every chunk that a tree
 * touches works it out again and draws its own part, so chunks can be made in any order. */
#include "server/worldgen/tree_shapes.h"

enum { TREE_SALT = 200, ROOT_DEPTH_MAX = TREE_RADIUS_MAX };

/* Trees stray over a border about ten times as far as turf does. */
#define STRAY_JITTER 2.4F

/* A tree strays only onto soil like its own, which keeps oaks out of the sand. */
static int biome_of_seed(const Recipe *recipe, const Column *column, uint64_t hash) {
    int stray = climate_biome(recipe, climate_jittered(column->climate, hash, STRAY_JITTER));
    return recipe->biomes.items[stray].soil == recipe->biomes.items[column->biome].soil ? stray
                                                                                        : column->biome;
}

/* Each kind that fits gets its share by density, also where together they ask for more than a plot holds. */
const Tree *trees_choose_kind(const Recipe *recipe, const Column *column, Random *random) {
    BiomeSet biome = biome_set_of(biome_of_seed(recipe, column, random_next(random)));
    const Tree *chosen = NULL;
    double density = 0;
    double clearing = column->land.clearing * (0.8 + 0.2 * random_unit(random));
    for (size_t i = 0; i < recipe->trees.count; i++) {
        const Habitat *habitat = &recipe->trees.items[i].habitat;
        if (!(habitat->biomes & biome) || clearing >= habitat->coverage || !column_suits(column, habitat))
            continue;
        density += habitat->density;
        if (random_unit(random) * density < habitat->density) chosen = &recipe->trees.items[i];
    }
    return random_unit(random) < density * TREE_PLOT * TREE_PLOT ? chosen : NULL;
}

static bool is_near_chunk(int local) {
    return local >= -TREE_RADIUS_MAX && local < CHUNK_EDGE + TREE_RADIUS_MAX;
}

TreePlot trees_plot(uint64_t seed, int32_t plot_x, int32_t plot_z) {
    TreePlot plot = {.random = {random_at(seed + TREE_SALT, plot_x, 0, plot_z)}};
    plot.x = plot_x * TREE_PLOT + random_between(&plot.random, 0, TREE_PLOT - 2);
    plot.z = plot_z * TREE_PLOT + random_between(&plot.random, 0, TREE_PLOT - 2);
    return plot;
}

static void grow_plot(Draft *draft, int32_t plot_x, int32_t plot_z) {
    TreePlot plot = trees_plot(draft->seed, plot_x, plot_z);
    Random random = plot.random;
    int x = plot.x - draft->origin.x, z = plot.z - draft->origin.z;
    if (!is_near_chunk(x) || !is_near_chunk(z)) return;
    int y = patch_height(&draft->patch, x, z) - draft->origin.y;
    if (y - ROOT_DEPTH_MAX >= CHUNK_EDGE || y + TREE_HEIGHT_MAX + CROWN_HEIGHT_MAX < 0) return;

    Column column = patch_column(&draft->patch, x, z);
    const Tree *kind =
        column.height - column.foot <= 1 ? trees_choose_kind(draft->recipe, &column, &random) : NULL;
    if (!kind || structures_stand_near(draft, x, z, kind->radius + 1)) return;
    int height = random_between(&random, kind->height_min, kind->height_max);
    if (y + height + CROWN_HEIGHT_MAX < 0 || caves_break_surface(draft, &column, x, z)) return;
    tree_draw(draft, (Sapling){kind, {{x, y, z}}, height, random});
}

void trees_grow(Draft *draft) {
    BlockPos origin = draft->origin;
    int32_t last_x = floor_div(origin.x + CHUNK_EDGE + TREE_RADIUS_MAX, TREE_PLOT);
    int32_t last_z = floor_div(origin.z + CHUNK_EDGE + TREE_RADIUS_MAX, TREE_PLOT);
    for (int32_t z = floor_div(origin.z - TREE_RADIUS_MAX, TREE_PLOT); z <= last_z; z++)
        for (int32_t x = floor_div(origin.x - TREE_RADIUS_MAX, TREE_PLOT); x <= last_x; x++)
            grow_plot(draft, x, z);
}
