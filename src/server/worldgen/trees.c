/* The land is cut into plots, and a hash of each decides its one tree. Every chunk that a tree touches
 * works it out again and draws its own part, so chunks can be made in any order. */
#include "common/base/random.h"
#include "server/worldgen/draft.h"

enum { PLOT = 6, PLOTS_MAX = (CHUNK_EDGE + 2 * TREE_RADIUS_MAX) / PLOT + 2, TREE_SALT = 200 };

#define CHANCE_IN_THE_OPEN 0.022
#define CHANCE_IN_WOODS 0.72

typedef struct Plant {
    const Tree *kind;
    BlockPos root; /* From the chunk's corner. */
    int height;
} Plant;

static bool grows_at(const Tree *kind, int y) { return y >= kind->y_min && y <= kind->y_max; }

static const Tree *choose_kind(const Recipe *recipe, int y, double share) {
    double total = 0;
    for (size_t i = 0; i < recipe->trees.count; i++)
        if (grows_at(&recipe->trees.items[i], y)) total += recipe->trees.items[i].weight;
    double left = share * total;
    for (size_t i = 0; i < recipe->trees.count; i++) {
        const Tree *kind = &recipe->trees.items[i];
        if (!grows_at(kind, y)) continue;
        left -= kind->weight;
        if (left < 0) return kind;
    }
    return NULL;
}

static bool is_near_chunk(int local) {
    return local >= -TREE_RADIUS_MAX && local < CHUNK_EDGE + TREE_RADIUS_MAX;
}

static bool plant_of_plot(const Draft *draft, int32_t plot_x, int32_t plot_z, Plant *plant) {
    Random random = {random_at(draft->seed + TREE_SALT, plot_x, 0, plot_z)};
    int x = plot_x * PLOT + random_between(&random, 0, PLOT - 2) - draft->origin.x;
    int z = plot_z * PLOT + random_between(&random, 0, PLOT - 2) - draft->origin.z;
    if (!is_near_chunk(x) || !is_near_chunk(z)) return false;
    Column column = landscape_column(&draft->land, x, z);
    bool firm = column.cover == COVER_TURF && column.cave_ceiling < column.height;
    if (!firm || random_unit(&random) > CHANCE_IN_THE_OPEN + CHANCE_IN_WOODS * column.woods) return false;

    /* Neighbours draw similar shares, so that each kind stands in groves. */
    double share = random_unit(&random) * 0.5 + column.variety * 0.9;
    const Tree *kind = choose_kind(draft->recipe, column.height, share - floor(share));
    if (!kind) return false;
    *plant = (Plant){kind,
                     {{x, column.height - draft->origin.y, z}},
                     random_between(&random, kind->height_min, kind->height_max)};
    return true;
}

static Cell *cell_of(Draft *draft, int x, int y, int z) {
    bool inside = (unsigned)x < CHUNK_EDGE && (unsigned)y < CHUNK_EDGE && (unsigned)z < CHUNK_EDGE;
    return inside ? &draft->cells[cell_index(x, y, z)] : NULL;
}

/* The square of the crown's radius at `level` above the root; negative where there is no crown. */
static double crown_reach(const Plant *plant, int level) {
    double radius = plant->kind->radius + 0.45;
    if (plant->kind->shape == TREE_ROUND) {
        double above_middle = (level - plant->height + 1) / (level >= plant->height ? 0.95 : 0.75);
        return radius * radius - above_middle * above_middle;
    }
    int from_tip = plant->height + 1 - level;
    if (from_tip < 0 || level < 2) return -1;
    double tier = radius * from_tip / plant->height + (from_tip % 2 ? -0.35 : 0.65);
    return from_tip < 2 ? 0.5 : MAX(tier * tier, 1.7);
}

static void draw_crown(Draft *draft, const Plant *plant) {
    int radius = plant->kind->radius;
    for (int level = 0; level <= plant->height + radius; level++) {
        double reach = crown_reach(plant, level);
        int y = plant->root.y + level;
        if (reach < 0 || y < 0 || y >= CHUNK_EDGE) continue;
        for (int dz = -radius; dz <= radius; dz++)
            for (int dx = -radius; dx <= radius; dx++) {
                int x = plant->root.x + dx, z = plant->root.z + dz;
                Cell *cell = cell_of(draft, x, y, z);
                if (!cell || *cell != CELL_AIR) continue;
                Random random = {
                    random_at(draft->seed, draft->origin.x + x, draft->origin.y + y, draft->origin.z + z)};
                if (dx * dx + dz * dz <= reach * (1 - 0.3 * random_unit(&random)))
                    *cell = plant->kind->leaves;
            }
    }
}

static void draw_trunk(Draft *draft, const Plant *plant) {
    for (int level = -1; level < plant->height; level++) {
        Cell *cell = cell_of(draft, plant->root.x, plant->root.y + level, plant->root.z);
        if (cell) *cell = level < 0 ? draft->recipe->materials.soil : plant->kind->trunk;
    }
}

void trees_grow(Draft *draft) {
    Plant plants[PLOTS_MAX * PLOTS_MAX];
    int count = 0;
    int32_t first_x = floor_div(draft->origin.x - TREE_RADIUS_MAX, PLOT);
    int32_t first_z = floor_div(draft->origin.z - TREE_RADIUS_MAX, PLOT);
    for (int i = 0; i < PLOTS_MAX * PLOTS_MAX; i++)
        count += plant_of_plot(draft, first_x + i % PLOTS_MAX, first_z + i / PLOTS_MAX, &plants[count]);
    for (int i = 0; i < count; i++) draw_crown(draft, &plants[i]);
    for (int i = 0; i < count; i++) draw_trunk(draft, &plants[i]);
}
