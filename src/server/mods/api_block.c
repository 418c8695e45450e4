/* hewn.block */
#include "common/base/text.h"
#include "server/mods/api.h"
#include "server/mods/fields.h"
#include "server/mods/runtime.h"

#include <math.h>
#include <string.h>

enum { HARDNESS_MAX = 600, FLOW_SECONDS_MAX = 10, GROW_SECONDS_MAX = 86400 };

static void read_textures(const Fields *fields, const char *name, BlockType *type) {
    char own_name[2 * BLOCK_NAME_SIZE];
    text_format(own_name, sizeof own_name, "%s.png", name);
    const char *all = fields_text(fields, "texture", own_name);
    for (int face = 0; face < FACE_COUNT; face++) {
        const char *key = face == FACE_TOP      ? "texture_top"
                          : face == FACE_BOTTOM ? "texture_bottom"
                                                : "texture";
        api_read_texture(fields, key, all, type->textures[face]);
    }
}

/* Reads `{ red, green, blue }`, or one level for all three. */
static void read_colour(const Fields *fields, const char *key, uint8_t fallback, uint8_t levels[3]) {
    lua_State *lua = fields->lua;
    int type = lua_getfield(lua, fields->table, key);
    bool ok = type != LUA_TTABLE || lua_rawlen(lua, -1) == 3;
    for (int i = 0; ok && i < 3; i++) {
        if (type == LUA_TTABLE) lua_rawgeti(lua, -1, i + 1);
        else lua_pushvalue(lua, -1);
        int is_whole = type == LUA_TNIL;
        lua_Integer level = lua_type(lua, -1) == LUA_TNUMBER ? lua_tointegerx(lua, -1, &is_whole) : fallback;
        ok = is_whole && level >= 0 && level <= LIGHT_MAX;
        levels[i] = (uint8_t)level;
        lua_pop(lua, 1);
    }
    if (!ok)
        fields_reject(fields, "needs red, green and blue from 0 to %d for \"%s\", as in { 15, 9, 4 }",
                      LIGHT_MAX, key);
    lua_pop(lua, 1);
}

static BlockDraw usual_draw(const BlockType *type) {
    if (type->liquid) return DRAW_TRANSLUCENT;
    bool is_solid = type->shape <= SHAPE_FENCE || type->shape == SHAPE_SIGN || type->shape >= SHAPE_BED;
    return is_solid ? DRAW_OPAQUE : DRAW_CUTOUT;
}

static void read_looks(const Fields *fields, BlockType *type) {
    static const char *const DRAWS[] = {[DRAW_OPAQUE] = "opaque",
                                        [DRAW_CUTOUT] = "cutout",
                                        [DRAW_FOLIAGE] = "foliage",
                                        [DRAW_TRANSLUCENT] = "translucent",
                                        NULL};
    type->shape = (BlockShape)fields_choice(fields, "shape", SHAPE_NAMES, SHAPE_CUBE);
    if (type->liquid && type->shape != SHAPE_CUBE)
        fields_reject(fields, "is a liquid, so its \"shape\" must be a cube");
    type->draw = (BlockDraw)fields_choice(fields, "draw", DRAWS, (int)usual_draw(type));
    read_colour(fields, "light", 0, type->light);
    read_colour(fields, "tint", LIGHT_MAX, type->absorbs);
    for (int i = 0; i < 3; i++) type->absorbs[i] = (uint8_t)(LIGHT_MAX - type->absorbs[i]);
}

/* Refuses a field that would have no effect. */
static void allow_only(const Fields *fields, const char *key, bool applies, const char *needed) {
    if (!applies && fields_has(fields, key)) fields_reject(fields, "has \"%s\", so it needs %s", key, needed);
}

static void read_front(const Fields *fields, BlockType *type) {
    bool switches = type->shape == SHAPE_FRONTED;
    allow_only(fields, "texture_front",
               switches || type->shape == SHAPE_BED || type->shape == SHAPE_HEADSTONE,
               "the shape \"fronted\", \"bed\" or \"headstone\"");
    allow_only(fields, "texture_front_on", switches, "the shape \"fronted\"");
    allow_only(fields, "light_on", switches, "the shape \"fronted\"");
    api_read_texture(fields, "texture_front",
                     type->textures[type->shape == SHAPE_BED ? FACE_TOP : FACE_NORTH],
                     type->textures[FACE_SOUTH]);
    api_read_texture(fields, "texture_front_on", type->textures[FACE_SOUTH], type->front_on);
    read_colour(fields, fields_has(fields, "light_on") ? "light_on" : "light", 0, type->light_on);
}

static Cell read_block_or_air(const Fields *fields, const char *key) {
    return fields_has(fields, key) ? api_find_block(fields, key, fields_text(fields, key, NULL)) : CELL_AIR;
}

static void read_flow(const Fields *fields, BlockType *type) {
    static const char *const KEYS[] = {"flow_reach", "flow_seconds", "renews", "hardens_to"};
    for (size_t i = 0; i < COUNT_OF(KEYS); i++)
        allow_only(fields, KEYS[i], type->liquid, "to be a \"liquid\"");
    if (!type->liquid) return;
    type->flow.reach = (uint8_t)fields_integer(fields, "flow_reach", 1, LIQUID_REACH_MAX, LIQUID_REACH_MAX);
    type->flow.step_ms =
        (uint16_t)lround(fields_number(fields, "flow_seconds", 0.05, FLOW_SECONDS_MAX, 0.25) * 1000);
    type->flow.renews = fields_flag(fields, "renews");
    type->flow.hardens_to = read_block_or_air(fields, "hardens_to");
    if (registry_block(api_context(fields->lua)->registry, type->flow.hardens_to)->liquid)
        fields_reject(fields, "needs a block that is not a liquid for \"hardens_to\"");
}

static void read_nature(const Fields *fields, BlockType *type) {
    type->falls = fields_flag(fields, "falls");
    type->decays = fields_flag(fields, "decays");
    type->holds_leaves = fields_flag(fields, "holds_leaves");
    type->soil = fields_flag(fields, "soil");
    type->needs_soil = fields_flag(fields, "needs_soil");
    type->grow_ms = (uint32_t)lround(fields_number(fields, "grow_seconds", 1, GROW_SECONDS_MAX, 0) * 1000);
    type->grows_to = read_block_or_air(fields, "grows_to");
    bool is_plain = type->shape == SHAPE_CUBE && !type->liquid;
    allow_only(fields, "falls", is_plain || !type->falls, "to be a solid of the shape \"cube\"");
    allow_only(fields, "decays", is_plain || !type->decays, "to be a solid of the shape \"cube\"");
    allow_only(fields, "needs_soil", type->shape == SHAPE_PLANT || !type->needs_soil, "the shape \"plant\"");
    allow_only(fields, "grow_seconds", type->shape == SHAPE_PLANT, "the shape \"plant\"");
    allow_only(fields, "grows_to", type->grow_ms, "\"grow_seconds\"");
}

int api_declare_block(lua_State *lua) {
    static const char *const KNOWN[] = {"name",
                                        "title",
                                        "texture",
                                        "texture_top",
                                        "texture_bottom",
                                        "draw",
                                        "liquid",
                                        "shape",
                                        "light",
                                        "tint",
                                        "hardness",
                                        "sound",
                                        "texture_front",
                                        "texture_front_on",
                                        "light_on",
                                        "flow_reach",
                                        "flow_seconds",
                                        "renews",
                                        "hardens_to",
                                        "falls",
                                        "decays",
                                        "holds_leaves",
                                        "soil",
                                        "needs_soil",
                                        "grow_seconds",
                                        "grows_to",
                                        API_BLOCK_PLAY_FIELDS,
                                        RUNTIME_BLOCK_FIELDS,
                                        NULL};
    ModContext *context = api_context(lua);
    Fields fields = fields_open(lua, "block", KNOWN);
    BlockType type = {0};
    const char *name = api_read_name(&fields, type.name), *title = fields_text(&fields, "title", name);
    type.liquid = fields_flag(&fields, "liquid");
    text_clean(type.title, sizeof type.title, title, strlen(title));
    read_textures(&fields, name, &type);
    read_looks(&fields, &type);
    read_front(&fields, &type);
    read_flow(&fields, &type);
    read_nature(&fields, &type);
    type.sound = (BlockSound)fields_choice(&fields, "sound", BLOCK_SOUND_NAMES,
                                           type.liquid ? SOUND_WATER : SOUND_STONE);
    type.hardness_percent =
        (uint16_t)lround(fields_number(&fields, "hardness", 0, HARDNESS_MAX, type.liquid ? 0 : 1) * 100);

    if (registry_defines(context->registry, type.name)) fields_reject(&fields, "is defined twice");
    api_read_block_play(&fields, &type);
    Error error;
    Cell cell;
    if (!registry_define(context->registry, &type, &error) ||
        !registry_find(context->registry, type.name, &cell, &error))
        fields_reject(&fields, "cannot be added: %s", error.text);
    runtime_read_block(&fields, cell);
    return 0;
}
