/* hewn.terrain, biome, ore, pool, plant, tree and boulder: what the generator makes land from. */
#include "server/mods/api_land.h"

#include "common/base/parse.h"
#include "common/base/text.h"
#include "common/world/coords.h"
#include "server/mods/declarations.h"

#include <string.h>

#define HABITAT_FIELDS "biomes", "on", "density", "coverage", API_ZONE_FIELDS

enum { CLIMATE_MAX = 100 };

static Cell read_block_or(const Fields *fields, const char *key, Cell fallback) {
    return fields_has(fields, key) ? api_read_block(fields, key) : fallback;
}

/* Returns -1 if there is none. */
static int find_biome(const Recipe *recipe, const char *name) {
    for (size_t i = 0; i < recipe->biomes.count; i++)
        if (!strcmp(recipe->biomes.items[i].name, name)) return (int)i;
    return -1;
}

static BiomeSet read_biomes(const Fields *fields) {
    const Recipe *recipe = api_context(fields->lua)->recipe;
    const char *given[BIOMES_MAX];
    int count = fields_texts(fields, "biomes", given, BIOMES_MAX);
    BiomeSet biomes = count ? 0 : EVERY_BIOME;
    for (int i = 0; i < count; i++) {
        FullName name = api_full_name(fields, given[i]);
        int biome = find_biome(recipe, name.text);
        if (biome >= 0) {
            biomes |= biome_set_of(biome);
            continue;
        }
        Suggestion suggestion = {.typed = given[i]};
        for (size_t j = 0; j < recipe->biomes.count; j++)
            suggestion_consider(&suggestion, recipe->biomes.items[j].name);
        Error error;
        error_set(&error, "there is no biome \"%s\"%s", name.text, suggestion.text);
        api_report_unknown(fields, "biomes", "biome", name.text, &error);
    }
    return biomes;
}

static Limits read_heights(const Fields *fields) {
    int min = fields_integer(fields, "y_min", -WORLD_LIMIT, WORLD_LIMIT, -WORLD_LIMIT);
    return (Limits){min, fields_integer(fields, "y_max", min, WORLD_LIMIT, WORLD_LIMIT)};
}

/* The noise overshoots the scale here and there, so a limit at either end is no limit. */
static Limits read_climate(const Fields *fields, const char *min_key, const char *max_key) {
    double min = fields_number(fields, min_key, 0, CLIMATE_MAX, 0);
    double max = fields_number(fields, max_key, min, CLIMATE_MAX, CLIMATE_MAX);
    return (Limits){min > 0 ? min : -INFINITY, max < CLIMATE_MAX ? max : INFINITY};
}

static Zone read_zone(const Fields *fields) {
    Zone zone;
    zone.heat = read_climate(fields, "heat_min", "heat_max");
    zone.humidity = read_climate(fields, "humidity_min", "humidity_max");
    zone.y = read_heights(fields);
    return zone;
}

static Habitat read_place(const Fields *fields, const char *const *footings) {
    Habitat habitat = {.biomes = read_biomes(fields)};
    habitat.zone = read_zone(fields);
    habitat.footing = (Footing)fields_choice(fields, "on", footings, ON_LAND);
    return habitat;
}

Habitat api_read_standing_place(const Fields *fields) {
    static const char *const FOOTINGS[] = {[ON_LAND] = "land", [ON_SHORE] = "shore", [ON_BED] = "bed", NULL};
    return read_place(fields, FOOTINGS);
}

static Habitat read_spread(const Fields *fields, Habitat habitat, double density_max) {
    habitat.coverage = fields_number(fields, "coverage", 0, 1, 1);
    habitat.density = fields_number(fields, "density", 0, density_max, density_max / 100);
    return habitat;
}

static Habitat read_tree_habitat(const Fields *fields) {
    return read_spread(fields, api_read_standing_place(fields), 1.0 / (TREE_PLOT * TREE_PLOT));
}

int api_declare_terrain(lua_State *lua) {
    static const char *const KNOWN[] = {"stone", "soil", "turf", "water", NULL};
    Fields fields = fields_open(lua, "terrain", KNOWN);
    Materials materials;
    Cell *const targets[] = {&materials.stone, &materials.soil, &materials.turf, &materials.water};
    for (size_t i = 0; i < COUNT_OF(targets); i++) *targets[i] = api_read_block(&fields, KNOWN[i]);
    api_context(lua)->recipe->materials = materials;
    api_context(lua)->has_terrain = true;
    return 0;
}

static void read_biome_name(const Fields *fields, Biome *biome) {
    const ModContext *context = api_context(fields->lua);
    api_read_name(fields, biome->name);
    if (find_biome(context->recipe, biome->name) >= 0)
        declarations_reject_repeat(fields, "biome", biome->name);
}

static void read_ground(const Fields *fields, const Materials *usual, Biome *biome) {
    biome->top = read_block_or(fields, "top", usual->turf);
    biome->top_patches = read_block_or(fields, "top_patches", biome->top);
    biome->soil = read_block_or(fields, "soil", usual->soil);
    biome->bed = read_block_or(fields, "bed", biome->soil);
    biome->bed_patches = read_block_or(fields, "bed_patches", biome->bed);
    biome->water_top = read_block_or(fields, "water_top", usual->water);
    const char *strata[STRATA_MAX];
    int count = fields_texts(fields, "strata", strata, STRATA_MAX);
    biome->strata[0] = usual->stone;
    for (int i = 0; i < count; i++) biome->strata[i] = api_find_block(fields, "strata", strata[i]);
    biome->strata_count = MAX(count, 1);
}

int api_declare_biome(lua_State *lua) {
    static const char *const KNOWN[] = {"name",   "relief", "top",           "top_patches",
                                        "soil",   "bed",    "bed_patches",   "water_top",
                                        "strata", "spawn",  API_ZONE_FIELDS, NULL};
    static const char *const RELIEFS[] = {[RELIEF_HILLS] = "hills",
                                          [RELIEF_MARSH] = "marsh",
                                          [RELIEF_DUNES] = "dunes",
                                          [RELIEF_MESAS] = "mesas",
                                          NULL};
    Recipe *recipe = api_context(lua)->recipe;
    Fields fields = fields_open(lua, "biome", KNOWN);
    Biome biome = {0};
    read_biome_name(&fields, &biome);
    if (!api_context(lua)->has_terrain) fields_reject(&fields, "needs hewn.terrain to be called first");
    if (recipe->biomes.count == BIOMES_MAX)
        fields_reject(&fields, "is one too many: a world may have %d", BIOMES_MAX);
    biome.zone = read_zone(&fields);
    biome.relief = (Relief)fields_choice(&fields, "relief", RELIEFS, RELIEF_HILLS);
    biome.spawn = fields_flag(&fields, "spawn");
    read_ground(&fields, &recipe->materials, &biome);
    ARRAY_PUSH(recipe->biomes, biome);
    return 0;
}

int api_declare_ore(lua_State *lua) {
    static const char *const KNOWN[] = {"block", "veins_per_chunk", "size", "y_min", "y_max", "biomes", NULL};
    Fields fields = fields_open(lua, "ore", KNOWN);
    Ore ore = {.block = api_read_block(&fields, "block")};
    ore.veins_per_chunk = fields_number(&fields, "veins_per_chunk", 0, 256, 4);
    ore.size = fields_integer(&fields, "size", 1, ORE_SIZE_MAX, 8);
    ore.y = read_heights(&fields);
    ore.biomes = read_biomes(&fields);
    Recipe *recipe = api_context(lua)->recipe;
    ARRAY_PUSH(recipe->ores, ore);
    return 0;
}

int api_declare_pool(lua_State *lua) {
    static const char *const KNOWN[] = {"liquid", "lining", "tries_per_chunk", "y_min", "y_max", NULL};
    ModContext *context = api_context(lua);
    Fields fields = fields_open(lua, "pool", KNOWN);
    if (!context->has_terrain) fields_reject(&fields, "needs hewn.terrain to be called first");
    Pool pool = {.liquid = api_read_block(&fields, "liquid")};
    if (!registry_block(context->registry, pool.liquid)->liquid)
        fields_conflict(&fields, "needs a block that is a liquid for \"liquid\"");
    pool.lining = read_block_or(&fields, "lining", context->recipe->materials.stone);
    pool.tries_per_chunk = fields_number(&fields, "tries_per_chunk", 0, 16, 1);
    pool.y = read_heights(&fields);
    ARRAY_PUSH(context->recipe->pools, pool);
    return 0;
}

int api_declare_plant(lua_State *lua) {
    static const char *const KNOWN[] = {"block", HABITAT_FIELDS, NULL};
    static const char *const FOOTINGS[] = {
        [ON_LAND] = "land",   [ON_SHORE] = "shore",           [ON_BED] = "bed",
        [ON_WATER] = "water", [ON_CAVE_FLOOR] = "cave_floor", NULL};
    Fields fields = fields_open(lua, "plant", KNOWN);
    Plant plant = {.block = api_read_block(&fields, "block")};
    plant.habitat = read_spread(&fields, read_place(&fields, FOOTINGS), 1);
    Recipe *recipe = api_context(lua)->recipe;
    ARRAY_PUSH(recipe->plants, plant);
    return 0;
}

static void read_wood(const Fields *fields, const char *key, Cell along[3]) {
    const Registry *registry = api_context(fields->lua)->registry;
    Cell upright = api_read_block(fields, key);
    bool turns = registry_block(registry, upright)->shape == SHAPE_PILLAR;
    along[0] = turns ? registry_variant(registry, upright, PILLAR_ALONG_X) : upright;
    along[1] = upright;
    along[2] = turns ? registry_variant(registry, upright, PILLAR_ALONG_Z) : upright;
}

static Cell read_sapling(const Fields *fields, TreeShape shape) {
    Cell cell = read_block_or(fields, "sapling", CELL_AIR);
    const BlockType *type = registry_block(api_context(fields->lua)->registry, cell);
    if (cell && (!type->grow_ms || type->grows_to))
        fields_conflict(fields, "needs a block with \"grow_seconds\" and no \"grows_to\" for \"sapling\"");
    if (cell && shape == TREE_FALLEN) fields_conflict(fields, "is fallen, so it cannot have a \"sapling\"");
    return cell;
}

int api_declare_tree(lua_State *lua) {
    static const char *const KNOWN[] = {"trunk",      "limbs",  "leaves",  "shape",        "height_min",
                                        "height_max", "radius", "sapling", HABITAT_FIELDS, NULL};
    static const char *const SHAPES[] = {[TREE_ROUND] = "round",
                                         [TREE_BRANCHING] = "branching",
                                         [TREE_SLENDER] = "slender",
                                         [TREE_CONE] = "cone",
                                         [TREE_WEEPING] = "weeping",
                                         [TREE_UMBRELLA] = "umbrella",
                                         [TREE_PALM] = "palm",
                                         [TREE_CACTUS] = "cactus",
                                         [TREE_BUSH] = "bush",
                                         [TREE_FALLEN] = "fallen",
                                         NULL};
    Fields fields = fields_open(lua, "tree", KNOWN);
    Tree tree;
    read_wood(&fields, "trunk", tree.trunk);
    read_wood(&fields, fields_has(&fields, "limbs") ? "limbs" : "trunk", tree.limb);
    tree.leaves = read_block_or(&fields, "leaves", CELL_AIR);
    tree.shape = (TreeShape)fields_choice(&fields, "shape", SHAPES, TREE_ROUND);
    tree.height_min = fields_integer(&fields, "height_min", 1, TREE_HEIGHT_MAX, 5);
    tree.height_max =
        fields_integer(&fields, "height_max", tree.height_min, TREE_HEIGHT_MAX, tree.height_min);
    tree.radius = fields_integer(&fields, "radius", 1, TREE_RADIUS_MAX, 2);
    tree.sapling = read_sapling(&fields, tree.shape);
    tree.habitat = read_tree_habitat(&fields);
    Recipe *recipe = api_context(lua)->recipe;
    ARRAY_PUSH(recipe->trees, tree);
    return 0;
}

int api_declare_boulder(lua_State *lua) {
    static const char *const KNOWN[] = {"block", "radius", HABITAT_FIELDS, NULL};
    Fields fields = fields_open(lua, "boulder", KNOWN);
    Tree boulder = {.shape = TREE_BOULDER};
    read_wood(&fields, "block", boulder.limb);
    boulder.radius = fields_integer(&fields, "radius", 1, TREE_RADIUS_MAX, 2);
    boulder.height_min = boulder.height_max = boulder.radius;
    boulder.habitat = read_tree_habitat(&fields);
    Recipe *recipe = api_context(lua)->recipe;
    ARRAY_PUSH(recipe->trees, boulder);
    return 0;
}
