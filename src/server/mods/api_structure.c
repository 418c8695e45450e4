/* hewn.structure: from layers of text and their legend to a blueprint for each way that it may face. */
#include "common/base/text.h"
#include "common/world/coords.h"
#include "server/mods/api_land.h"
#include "server/mods/declarations.h"

#include <lauxlib.h>
#include <string.h>

enum { STRUCTURES_MAX = 256, SINK_MAX = 64, RARITY_MAX = 1000000, SYMBOLS = 128 };

/* A Lua error may end the reading, so this owns no memory. */
typedef struct Drawing {
    bool has_symbol[SYMBOLS];
    Cell legend[SYMBOLS];
    Blueprint blueprint;
    Cell cells[STRUCTURE_EDGE_MAX * (STRUCTURE_EDGE_MAX + 1) * STRUCTURE_EDGE_MAX];
} Drawing;

static bool is_symbol(char letter) { return letter >= ' ' && letter <= '~'; }

static void read_legend(const Fields *fields, void *out) {
    Drawing *drawing = out;
    lua_State *lua = fields->lua;
    const char *blocks[SYMBOLS] = {0};
    bool ok = fields_has(fields, "legend") && lua_istable(lua, -1);
    for (lua_pushnil(lua); ok && lua_next(lua, -2); lua_pop(lua, 1)) {
        ok = lua_type(lua, -2) == LUA_TSTRING && lua_rawlen(lua, -2) == 1 &&
             is_symbol(*lua_tostring(lua, -2)) && lua_type(lua, -1) == LUA_TSTRING;
        if (ok) blocks[(int)*lua_tostring(lua, -2)] = lua_tostring(lua, -1);
    }
    if (!ok)
        fields_reject(fields, "needs single ASCII characters with their blocks in \"legend\", as in "
                              "{ S = \"base:stone\", [\"#\"] = \"base:planks\" }");
    for (int symbol = 0; symbol < SYMBOLS; symbol++) {
        if (!blocks[symbol]) continue;
        drawing->has_symbol[symbol] = true;
        drawing->legend[symbol] = api_find_block(fields, "legend", blocks[symbol]);
    }
}

/* The first layer and the first row set the size. */
static void hold_size(const Fields *fields, const char *key, const char *what, size_t found, int *size) {
    if (found < 1 || found > STRUCTURE_EDGE_MAX)
        fields_reject(fields, "needs 1 to %d %s in \"%s\", not %zu", STRUCTURE_EDGE_MAX, what, key, found);
    if (*size && (size_t)*size != found)
        fields_reject(fields, "needs as many %s in \"%s\" as in the first, %d, and has %zu", what, key, *size,
                      found);
    *size = (int)found;
}

/* Reads the value on top of the stack. */
static void read_row(const Fields *fields, Drawing *drawing, int y, int z) {
    Blueprint *blueprint = &drawing->blueprint;
    char key[48];
    text_format(key, sizeof key, "layers[%d][%d]", y + 1, z + 1);
    if (lua_type(fields->lua, -1) != LUA_TSTRING)
        fields_reject(fields, "needs a text for the row \"%s\", not a %s", key,
                      luaL_typename(fields->lua, -1));
    size_t length;
    const char *row = lua_tolstring(fields->lua, -1, &length);
    for (size_t x = 0; x < length; x++)
        if (!is_symbol(row[x])) fields_reject(fields, "needs plain ASCII with no tabs in \"%s\"", key);
    hold_size(fields, key, "characters", length, &blueprint->size[0]);
    for (int x = 0; row[x]; x++) {
        int symbol = (uint8_t)row[x];
        if (!drawing->has_symbol[symbol])
            fields_conflict(fields, "has '%c' in \"%s\", which its legend lacks", symbol, key);
        drawing->has_symbol[symbol] = true;
        blueprint->cells[blueprint_index(blueprint, x, y, z)] = drawing->legend[symbol];
    }
}

/* The upper half of a door and the head of a bed need no symbols of their own. */
static void complete_pair(const Fields *fields, Blueprint *blueprint, BlockPos at) {
    const Registry *registry = api_context(fields->lua)->registry;
    Cell cell = blueprint->cells[blueprint_index(blueprint, at.x, at.y, at.z)];
    const BlockType *type = registry_block(registry, cell);
    if (block_other_half(type) == FACE_COUNT) return;
    BlockPos next = block_beside(at, block_other_half(type));
    bool is_inside = true;
    for (int a = 0; a < 3; a++) is_inside &= next.axis[a] >= 0 && next.axis[a] < blueprint->size[a];
    Cell *other = is_inside ? &blueprint->cells[blueprint_index(blueprint, next.x, next.y, next.z)] : NULL;
    Cell half = registry_variant(registry, cell, block_other_half_variant(type));
    if (other && (*other == half || *other == cell || *other == CELL_AIR || *other == BLUEPRINT_GAP))
        *other = half;
    else
        fields_conflict(fields, "has no room for the other half of the %s in \"layers[%d][%d]\"",
                        registry_cell_name(registry, cell).text, at.y + 1, at.z + 1);
}

static void complete_pairs(const Fields *fields, Blueprint *blueprint) {
    const int *size = blueprint->size;
    const Registry *registry = api_context(fields->lua)->registry;
    /* Where both halves have one symbol, the first is the one from which the other can be reached. */
    for (int pass = 0; pass < 2; pass++)
        for (int i = 0, count = size[0] * size[1] * size[2]; i < count; i++) {
            int n = pass ? count - 1 - i : i;
            BlockPos at = {{n % size[0], n / size[0] / size[2], n / size[0] % size[2]}};
            Cell cell = blueprint->cells[blueprint_index(blueprint, at.x, at.y, at.z)];
            bool runs_forward = block_other_half(registry_block(registry, cell)) % 2;
            if (runs_forward != (pass == 1)) complete_pair(fields, blueprint, at);
        }
}

static void read_layers(const Fields *fields, void *out) {
    Drawing *drawing = out;
    Blueprint *blueprint = &drawing->blueprint;
    lua_State *lua = fields->lua;
    if (!fields_has(fields, "layers")) fields_reject(fields, "needs the field \"layers\"");
    hold_size(fields, "layers", "layers", (size_t)fields_list_length(fields, "layers", -1),
              &blueprint->size[1]);
    for (int y = 0; y < blueprint->size[1]; y++, lua_pop(lua, 1)) {
        char key[32];
        text_format(key, sizeof key, "layers[%d]", y + 1);
        if (lua_rawgeti(lua, -1, y + 1) != LUA_TTABLE)
            fields_reject(fields, "needs a list of rows for \"%s\", as in layers = { { \"SS\", \"SS\" } }",
                          key);
        hold_size(fields, key, "rows", (size_t)fields_list_length(fields, key, -1), &blueprint->size[2]);
        for (int z = 0; z < blueprint->size[2]; z++, lua_pop(lua, 1)) {
            lua_rawgeti(lua, -1, z + 1);
            read_row(fields, drawing, y, z);
        }
    }
    complete_pairs(fields, blueprint);
}

static void lay_foundation(const Registry *registry, Blueprint *blueprint) {
    for (int z = 0; z < blueprint->size[2]; z++)
        for (int x = 0; x < blueprint->size[0]; x++) {
            Cell cell = blueprint->cells[blueprint_index(blueprint, x, 0, z)];
            const BlockType *type = registry_block(registry, cell);
            bool bears = block_is_opaque(type) && !type->use;
            blueprint->cells[blueprint_index(blueprint, x, -1, z)] = bears ? cell : BLUEPRINT_GAP;
        }
}

/* By a quarter, clockwise from above. */
static Cell turn_cell(const Registry *registry, Cell cell) {
    const BlockType *type = registry_block(registry, cell);
    int variant = type->variant;
    if (type->shape == SHAPE_CUBE || type->shape == SHAPE_SLAB || block_variant_count(type) == 1) return cell;
    if (type->shape == SHAPE_PILLAR) variant = variant ? PILLAR_ALONG_X + PILLAR_ALONG_Z - variant : 0;
    else if (type->shape == SHAPE_TORCH) variant = variant ? TORCH_ON_WALL + variant % FACING_COUNT : 0;
    else variant = (variant & ~VARIANT_FACING) | ((variant + 1) & VARIANT_FACING);
    return registry_variant(registry, cell, variant);
}

static Blueprint copy_of(const Blueprint *blueprint) {
    Blueprint copy = *blueprint;
    size_t count = blueprint_index(blueprint, 0, blueprint->size[1], 0);
    copy.cells = mem_duplicate(blueprint->cells, count * sizeof(Cell));
    return copy;
}

static Blueprint turned(const Registry *registry, const Blueprint *from) {
    Blueprint to = copy_of(from);
    to.size[0] = from->size[2];
    to.size[2] = from->size[0];
    for (int y = -1; y < from->size[1]; y++)
        for (int z = 0; z < from->size[2]; z++)
            for (int x = 0; x < from->size[0]; x++)
                to.cells[blueprint_index(&to, to.size[0] - 1 - z, y, x)] =
                    turn_cell(registry, from->cells[blueprint_index(from, x, y, z)]);
    return to;
}

int api_declare_structure(lua_State *lua) {
    static const char *const KNOWN[] = {"name",  "legend", "layers", "rarity",        "sink", "slope",
                                        "turns", "biomes", "on",     API_ZONE_FIELDS, NULL};
    ModContext *context = api_context(lua);
    Recipe *recipe = context->recipe;
    Fields fields = fields_open(lua, "structure", KNOWN);
    Structure structure = {0};
    api_read_name(&fields, structure.name);
    Drawing drawing = {.has_symbol = {[' '] = true, ['.'] = true}, .legend[' '] = BLUEPRINT_GAP};
    drawing.blueprint.cells = drawing.cells;
    if (!fields_read_part(&fields, read_legend, &drawing))
        for (int symbol = 0; symbol < SYMBOLS; symbol++) drawing.has_symbol[symbol] = true;
    fields_read_part(&fields, read_layers, &drawing);
    structure.rarity = fields_number(&fields, "rarity", 1, RARITY_MAX, 30);
    structure.sink = fields_integer(&fields, "sink", 0, SINK_MAX, 0);
    structure.slope = fields_integer(&fields, "slope", 0, STRUCTURE_EDGE_MAX, 2);
    structure.turn_count = fields_flag(&fields, "turns") || !fields_has(&fields, "turns") ? FACING_COUNT : 1;
    structure.habitat = api_read_standing_place(&fields);
    for (size_t i = 0; i < recipe->structures.count; i++)
        if (!strcmp(recipe->structures.items[i].name, structure.name))
            declarations_reject_repeat(&fields, "structure", structure.name);
    if (recipe->structures.count == STRUCTURES_MAX)
        fields_reject(&fields, "is one too many: a world may have %d", STRUCTURES_MAX);
    if (context->attempt.flawed) return 0;

    lay_foundation(context->registry, &drawing.blueprint);
    structure.turned[0] = copy_of(&drawing.blueprint);
    for (int turn = 1; turn < structure.turn_count; turn++)
        structure.turned[turn] = turned(context->registry, &structure.turned[turn - 1]);
    ARRAY_PUSH(recipe->structures, structure);
    return 0;
}
