/* hewn.block */
#include "common/base/text.h"
#include "server/mods/api.h"
#include "server/mods/declarations.h"
#include "server/mods/png_alpha.h"
#include "server/mods/runtime.h"

#include <lauxlib.h>
#include <math.h>
#include <string.h>

enum { HARDNESS_MAX = 600, FLOW_SECONDS_MAX = 10, GROW_SECONDS_MAX = 86400, FRAME_SECONDS_MAX = 60 };

/* Refuses a field that would have no effect. */
static void allow_only(const Fields *fields, const char *key, bool applies, const char *needed) {
    if (!applies && fields_has(fields, key))
        fields_conflict(fields, "has \"%s\", so it needs %s", key, needed);
}

/* Reads the value on top of the stack. Either corner may come first. */
static ShapeBox read_box(const Fields *fields, int number) {
    lua_State *lua = fields->lua;
    char key[32];
    text_format(key, sizeof key, "boxes[%d]", number);
    if (!lua_istable(lua, -1) || fields_list_length(fields, key, -1) != 6)
        fields_reject(fields, "needs six numbers for \"%s\", as in boxes = { { 0, 0, 0, 16, 8, 16 } }", key);
    uint8_t corners[6];
    for (int i = 0; i < 6; i++, lua_pop(lua, 1)) {
        double value = lua_rawgeti(lua, -1, i + 1) == LUA_TNUMBER ? lua_tonumber(lua, -1) : -1;
        if (!(value >= 0 && value <= SHAPE_UNITS) || value != floor(value))
            fields_reject(fields, "needs whole sixteenths from 0 to %d in \"%s\", not %s", SHAPE_UNITS, key,
                          lua_type(lua, -1) == LUA_TNUMBER ? lua_tostring(lua, -1) : luaL_typename(lua, -1));
        corners[i] = (uint8_t)value;
    }
    ShapeBox box;
    for (int a = 0; a < 3; a++) {
        box.min[a] = MIN(corners[a], corners[a + 3]);
        box.max[a] = MAX(corners[a], corners[a + 3]);
        if (box.min[a] == box.max[a])
            fields_reject(fields, "has no thickness along %c in \"%s\"", "xyz"[a], key);
    }
    return box;
}

static void read_boxes(const Fields *fields, void *out) {
    ShapeBoxes *boxes = out;
    luaL_checkstack(fields->lua, 3, NULL);
    lua_getfield(fields->lua, fields->table, "boxes");
    int count = fields_list_length(fields, "boxes", -1);
    if (count < 1 || count > SHAPE_BOXES_MAX)
        fields_reject(fields, "needs 1 to %d \"boxes\", not %d", SHAPE_BOXES_MAX, count);
    for (; boxes->count < count; boxes->count++, lua_pop(fields->lua, 1)) {
        lua_rawgeti(fields->lua, -1, boxes->count + 1);
        boxes->boxes[boxes->count] = read_box(fields, boxes->count + 1);
    }
}

static void read_shape(const Fields *fields, BlockType *type) {
    type->shape = (BlockShape)fields_choice(fields, "shape", SHAPE_NAMES, SHAPE_CUBE);
    if (type->liquid && type->shape != SHAPE_CUBE)
        fields_conflict(fields, "is a liquid, so its \"shape\" must be a cube");
    bool is_plain = type->shape == SHAPE_CUBE && !type->liquid;
    allow_only(fields, "boxes", is_plain, "to be a solid with no other \"shape\"");
    if (fields_has(fields, "boxes")) {
        type->shape = SHAPE_BOXES;
        if (!fields_read_part(fields, read_boxes, &type->boxes))
            type->boxes = shape_boxes(SHAPE_CUBE, 0, 0, BOXES_DRAWN);
    }
    if (fields_flag(fields, "faces_placer")) {
        allow_only(fields, "faces_placer", is_plain || type->shape == SHAPE_FRONTED,
                   "to be a solid cube, or to have \"boxes\"");
        if (type->shape == SHAPE_BOXES) type->faces_placer = true;
        else type->shape = SHAPE_FRONTED;
    }
    bool stops = !type->liquid && block_boxes(type, 0, BOXES_COLLIDED).count,
         solid = fields_flag(fields, "solid");
    if (solid && !stops)
        fields_conflict(fields, "cannot be \"solid\": a liquid, a sign, a torch and a plant stop nobody");
    type->passable = !solid && fields_has(fields, "solid");
}

static bool has_own_sides(BlockShape shape) {
    return shape != SHAPE_PILLAR && shape != SHAPE_DOOR && shape != SHAPE_LADDER && shape != SHAPE_TORCH &&
           shape != SHAPE_PLANT && shape != SHAPE_BED;
}

static void read_textures(const Fields *fields, const char *name, BlockType *type) {
    static const char *const KEYS[FACE_COUNT] = {"texture_west", "texture_east",  "texture_bottom",
                                                 "texture_top",  "texture_north", "texture_south"};
    char own_name[2 * BLOCK_NAME_SIZE], usual[BLOCK_NAME_SIZE] = "";
    text_format(own_name, sizeof own_name, "%s.png", name);
    for (int face = 0; face < FACE_COUNT; face++) {
        if (!fields_has(fields, KEYS[face])) {
            if (!*usual) api_read_texture(fields, "texture", own_name, usual);
            memcpy(type->textures[face], usual, sizeof usual);
            continue;
        }
        allow_only(fields, KEYS[face], face / 2 == 1 || has_own_sides(type->shape),
                   "a \"shape\" whose sides can differ, such as a cube");
        api_read_texture(fields, KEYS[face], "", type->textures[face]);
    }
    double seconds = fields_number(fields, "frame_seconds", 0, FRAME_SECONDS_MAX, 0.25);
    if (seconds > 0 && seconds < 0.02)
        fields_complain(fields, "needs \"frame_seconds\" of 0.02 or more, or 0 for no animation, not %g",
                        seconds);
    type->frame_ms = (uint16_t)lround(seconds * 1000);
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
        fields_complain(fields, "needs red, green and blue from 0 to %d for \"%s\", as in { 15, 9, 4 }",
                        LIGHT_MAX, key);
    lua_pop(lua, 1);
}

/* Many blocks share a texture, so the answers are kept in the Lua state. */
static PngAlpha alpha_of(lua_State *lua, const char *texture) {
    luaL_checkstack(lua, 3, NULL);
    luaL_getsubtable(lua, LUA_REGISTRYINDEX, "hewn.alpha");
    PngAlpha alpha = lua_getfield(lua, -1, texture) == LUA_TNIL
                         ? png_alpha(assets_bytes(&api_context(lua)->assets, texture))
                         : (PngAlpha)lua_tointeger(lua, -1);
    lua_pushinteger(lua, alpha);
    lua_setfield(lua, -3, texture);
    lua_pop(lua, 2);
    return alpha;
}

static BlockDraw usual_draw(lua_State *lua, const BlockType *type) {
    if (type->liquid) return DRAW_TRANSLUCENT;
    /* Their planes have to show from both sides, which nothing translucent does. */
    if (type->shape == SHAPE_PLANT || type->shape == SHAPE_LADDER || type->shape == SHAPE_TORCH)
        return DRAW_CUTOUT;
    bool is_thin = type->shape == SHAPE_PANE || type->shape == SHAPE_DOOR || type->shape == SHAPE_MAT;
    PngAlpha most = is_thin ? ALPHA_HOLES : ALPHA_SOLID;
    for (int face = 0; face < FACE_COUNT; face++) {
        PngAlpha alpha = alpha_of(lua, type->textures[face]);
        most = MAX(most, alpha);
    }
    return most == ALPHA_HAZY ? DRAW_TRANSLUCENT : most == ALPHA_HOLES ? DRAW_CUTOUT : DRAW_OPAQUE;
}

static void read_looks(const Fields *fields, BlockType *type) {
    static const char *const DRAWS[] = {[DRAW_OPAQUE] = "opaque",
                                        [DRAW_CUTOUT] = "cutout",
                                        [DRAW_FOLIAGE] = "foliage",
                                        [DRAW_TRANSLUCENT] = "translucent",
                                        NULL};
    type->draw = (BlockDraw)fields_choice(fields, "draw", DRAWS, (int)usual_draw(fields->lua, type));
    read_colour(fields, "light", 0, type->light);
    read_colour(fields, "tint", LIGHT_MAX, type->absorbs);
    for (int i = 0; i < 3; i++) type->absorbs[i] = (uint8_t)(LIGHT_MAX - type->absorbs[i]);
}

static void read_front(const Fields *fields, BlockType *type) {
    bool switches = type->shape == SHAPE_FRONTED;
    allow_only(fields, "texture_front",
               switches || type->faces_placer || type->shape == SHAPE_BED || type->shape == SHAPE_HEADSTONE,
               "\"faces_placer\", or the shape \"fronted\", \"bed\" or \"headstone\"");
    allow_only(fields, "texture_front_on", switches, "the shape \"fronted\"");
    allow_only(fields, "light_on", switches, "the shape \"fronted\"");
    char *front = type->textures[FACE_SOUTH];
    if (fields_has(fields, "texture_front")) api_read_texture(fields, "texture_front", "", front);
    else if (type->shape == SHAPE_BED) memcpy(front, type->textures[FACE_TOP], BLOCK_NAME_SIZE);
    if (fields_has(fields, "texture_front_on"))
        api_read_texture(fields, "texture_front_on", "", type->front_on);
    else memcpy(type->front_on, front, BLOCK_NAME_SIZE);
    read_colour(fields, fields_has(fields, "light_on") ? "light_on" : "light", 0, type->light_on);
}

static Cell read_block_or_air(const Fields *fields, const char *key) {
    return fields_has(fields, key) ? api_read_block(fields, key) : CELL_AIR;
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
        fields_conflict(fields, "needs a block that is not a liquid for \"hardens_to\"");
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

static void read_sounds(const Fields *fields, BlockType *type) {
    type->sound = (BlockSound)fields_choice(fields, "sound", BLOCK_SOUND_NAMES,
                                            type->liquid ? SOUND_WATER : SOUND_STONE);
    if (fields_has(fields, "sound_dig")) api_read_sound(fields, "sound_dig", "", type->sound_dig);
    if (fields_has(fields, "sound_place")) api_read_sound(fields, "sound_place", "", type->sound_place);
    if (fields_has(fields, "sound_step")) api_read_sound(fields, "sound_step", "", type->sound_step);
}

int api_declare_block(lua_State *lua) {
    static const char *const KNOWN[] = {"name",
                                        "title",
                                        "texture",
                                        "texture_top",
                                        "texture_bottom",
                                        "texture_north",
                                        "texture_east",
                                        "texture_south",
                                        "texture_west",
                                        "frame_seconds",
                                        "boxes",
                                        "faces_placer",
                                        "solid",
                                        "sound_dig",
                                        "sound_place",
                                        "sound_step",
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
    read_shape(&fields, &type);
    read_textures(&fields, name, &type);
    read_front(&fields, &type);
    read_looks(&fields, &type);
    read_flow(&fields, &type);
    read_nature(&fields, &type);
    read_sounds(&fields, &type);
    type.hardness_percent =
        (uint16_t)lround(fields_number(&fields, "hardness", 0, HARDNESS_MAX, type.liquid ? 0 : 1) * 100);

    if (registry_defines(context->registry, type.name))
        declarations_reject_repeat(&fields, "block", type.name);
    api_read_block_play(&fields, &type);
    Error error;
    Cell cell;
    if (!registry_define(context->registry, &type, &error) ||
        !registry_find(context->registry, type.name, &cell, &error))
        fields_reject(&fields, "cannot be added: %s", error.text);
    runtime_read_block(&fields, cell);
    return 0;
}
