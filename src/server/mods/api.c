#include "server/mods/api.h"

#include "common/base/text.h"
#include "common/world/coords.h"
#include "server/mods/fields.h"

#include <lauxlib.h>
#include <string.h>

bool api_is_plain_name(const char *name) {
    return *name && !name[strspn(name, "abcdefghijklmnopqrstuvwxyz0123456789_")];
}

static ModContext *context_of(lua_State *lua) { return lua_touserdata(lua, lua_upvalueindex(1)); }

/* A name without a mod means one of the running mod's own. */
static Cell block_field(const Fields *fields, const char *key) {
    const ModContext *context = context_of(fields->lua);
    const char *given = fields_text(fields, key, NULL);
    char name[2 * BLOCK_NAME_SIZE];
    if (strchr(given, ':') || !strcmp(given, "air")) text_copy(name, sizeof name, given);
    else text_format(name, sizeof name, "%s:%s", context->mod, given);
    Cell cell;
    Error error;
    if (!registry_find(context->registry, name, &cell, &error))
        fields_reject(fields, "has a wrong \"%s\": %s", key, error.text);
    if (registry_block(context->registry, cell)->missing)
        fields_reject(fields, "has a wrong \"%s\": the block \"%s\" is not defined yet", key, name);
    return cell;
}

static int declare_terrain(lua_State *lua) {
    static const char *const KNOWN[] = {"stone", "soil", "turf", "sand", "gravel", "snow", "water", NULL};
    ModContext *context = context_of(lua);
    Fields fields = fields_open(lua, "terrain", KNOWN);
    Materials materials;
    Cell *const targets[] = {&materials.stone,  &materials.soil, &materials.turf, &materials.sand,
                             &materials.gravel, &materials.snow, &materials.water};
    for (size_t i = 0; i < COUNT_OF(targets); i++) *targets[i] = block_field(&fields, KNOWN[i]);
    context->recipe->materials = materials;
    context->has_terrain = true;
    return 0;
}

static void read_levels(const Fields *fields, int *y_min, int *y_max) {
    *y_min = fields_integer(fields, "y_min", -WORLD_LIMIT, WORLD_LIMIT, -WORLD_LIMIT);
    *y_max = fields_integer(fields, "y_max", *y_min, WORLD_LIMIT, WORLD_LIMIT);
}

static int declare_ore(lua_State *lua) {
    static const char *const KNOWN[] = {"block", "veins_per_chunk", "size", "y_min", "y_max", NULL};
    Fields fields = fields_open(lua, "ore", KNOWN);
    Ore ore = {.block = block_field(&fields, "block")};
    ore.veins_per_chunk = fields_number(&fields, "veins_per_chunk", 0, 256, 4);
    ore.size = fields_integer(&fields, "size", 1, ORE_SIZE_MAX, 8);
    read_levels(&fields, &ore.y_min, &ore.y_max);
    Recipe *recipe = context_of(lua)->recipe;
    ARRAY_PUSH(recipe->ores, ore);
    return 0;
}

static int declare_tree(lua_State *lua) {
    static const char *const KNOWN[] = {"trunk",  "leaves", "shape", "height_min", "height_max",
                                        "radius", "y_min",  "y_max", "weight",     NULL};
    static const char *const SHAPES[] = {[TREE_ROUND] = "round", [TREE_CONE] = "cone", NULL};
    Fields fields = fields_open(lua, "tree", KNOWN);
    Tree tree = {.trunk = block_field(&fields, "trunk")};
    tree.leaves = block_field(&fields, "leaves");
    tree.shape = (TreeShape)fields_choice(&fields, "shape", SHAPES, TREE_ROUND);
    tree.height_min = fields_integer(&fields, "height_min", 1, TREE_HEIGHT_MAX, 5);
    tree.height_max =
        fields_integer(&fields, "height_max", tree.height_min, TREE_HEIGHT_MAX, tree.height_min);
    tree.radius = fields_integer(&fields, "radius", 1, TREE_RADIUS_MAX, 2);
    tree.weight = fields_number(&fields, "weight", 0, 1000, 1);
    read_levels(&fields, &tree.y_min, &tree.y_max);
    Recipe *recipe = context_of(lua)->recipe;
    ARRAY_PUSH(recipe->trees, tree);
    return 0;
}

void api_install(lua_State *lua, ModContext *context) {
    static const luaL_Reg FUNCTIONS[] = {{"block", api_declare_block},
                                         {"terrain", declare_terrain},
                                         {"ore", declare_ore},
                                         {"tree", declare_tree},
                                         {0}};
    lua_newtable(lua);
    lua_pushlightuserdata(lua, context);
    luaL_setfuncs(lua, FUNCTIONS, 1);
    lua_setglobal(lua, "hewn");
}
