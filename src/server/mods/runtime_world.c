/* Blocks, regions, the time of day and creatures. */
#include "common/base/parse.h"
#include "common/base/text.h"
#include "server/game/entities/creatures.h"
#include "server/game/entities/parcels.h"
#include "server/mods/runtime_state.h"
#include "server/mods/sandbox.h"

#include <string.h>

/* The largest list alone would take most of a callback's time. The limit on changes bounds what is granted.
 */
#define SECONDS_PER_LISTED_CHANGE 2e-6

enum { READ_BLOCKS_MAX = 32768, WRITTEN_BLOCKS_MAX = 8192, CREATURE_RADIUS_MAX = 64 };

static Cell cell_at(const Arguments *arguments, BlockPos block) {
    return view_cell(world_view(arguments->game->world), block);
}

static void change(const Arguments *arguments, Change what) {
    runtime_run_errand(arguments, (Errand){ERRAND_CHANGE, .change = what});
}

static int get_block(Arguments *arguments) {
    Cell cell = cell_at(arguments, arguments_position(arguments));
    if (cell == CELL_UNLOADED) {
        lua_pushnil(arguments->lua);
        return 1;
    }
    const BlockType *type = registry_block(arguments->game->parts.registry, cell);
    char variant[VARIANT_NAME_SIZE];
    memcpy(variant, type->variant_name, sizeof variant);
    if (!type->missing && block_variant_count(type) > 1) block_variant_name(type, type->variant, variant);
    lua_pushstring(arguments->lua, type->name);
    lua_pushstring(arguments->lua, variant);
    return 2;
}

/* A name and a variant, as get_block() gives them. */
static Cell read_cell(Arguments *arguments) {
    const char *name = arguments_name(arguments, CELL_NAME_SIZE);
    Cell cell = arguments_find_block(arguments, name);
    if (registry_block(arguments->game->parts.registry, cell)->missing)
        arguments_reject(arguments, "the world knows that name, but no mod defines it now");
    if (arguments_skip_nil(arguments)) return cell;
    const char *variant = lua_tostring(arguments->lua, arguments_take(arguments, LUA_TSTRING, "a string"));
    if (!*variant) return cell;
    FullName both;
    text_format(both.text, sizeof both.text, "%s[%s]", name, variant);
    return arguments_find_block(arguments, both.text);
}

static int set_block(Arguments *arguments) {
    BlockPos block = arguments_position(arguments);
    change(arguments, change_of_block(block, read_cell(arguments)));
    return 0;
}

static void set_variant_bit(const Arguments *arguments, BlockPos block, int bit, bool on) {
    const Registry *registry = arguments->game->parts.registry;
    Cell cell = cell_at(arguments, block);
    int variant = registry_block(registry, cell)->variant;
    change(arguments,
           change_of_block(block, registry_variant(registry, cell, on ? variant | bit : variant & ~bit)));
}

static int switch_block(Arguments *arguments) {
    const WorldView *view = world_view(arguments->game->world);
    BlockPos block = arguments_position(arguments), other;
    bool on = lua_toboolean(arguments->lua, arguments_take(arguments, LUA_TBOOLEAN, "true or false"));
    BlockShape shape = view_block(view, block)->shape;
    int bit = shape == SHAPE_FRONTED ? FRONTED_ON : shape == SHAPE_DOOR ? DOOR_OPEN : 0;
    if (bit && edit_find_other_half(view, block, &other)) set_variant_bit(arguments, other, bit, on);
    if (bit) set_variant_bit(arguments, block, bit, on);
    lua_pushboolean(arguments->lua, bit != 0);
    return 1;
}

BlockBox runtime_read_region(Arguments *arguments) {
    BlockBox box = arguments_box(arguments);
    double count = chunk_box_count(box_chunks(box));
    if (count > REGION_CHUNKS_MAX)
        arguments_fail(arguments, "has a box that touches %.0f chunks, and the limit is %d; do it in parts",
                       count, REGION_CHUNKS_MAX);
    return box;
}

static int fill(Arguments *arguments) {
    BlockBox box = runtime_read_region(arguments);
    Cell cell = read_cell(arguments);
    ChunkBox chunks = box_chunks(box);
    FOR_BOX (ChunkPos, chunk, chunks) change(arguments, (Change){chunk, box_within(box, chunk), cell});
    return 0;
}

static BlockBox read_listed_box(Arguments *arguments, int most, int *count) {
    BlockBox box = arguments_box(arguments);
    double volume = 1;
    for (int a = 0; a < 3; a++) volume *= (double)box.max.axis[a] - box.min.axis[a] + 1;
    if (volume > most)
        arguments_fail(arguments, "has a box of %.0f blocks, and the limit is %d; do it in parts", volume,
                       most);
    *count = (int)volume;
    return box;
}

static int get_blocks(Arguments *arguments) {
    lua_State *lua = arguments->lua;
    int count, index = 0;
    BlockBox box = read_listed_box(arguments, READ_BLOCKS_MAX, &count);
    lua_createtable(lua, count, 0);
    int list = lua_gettop(lua), previous = -1;
    FOR_BOX (BlockPos, block, box) {
        Cell cell = cell_at(arguments, block);
        if (cell == CELL_UNLOADED) {
            lua_pushnil(lua);
            return 1;
        }
        if (cell == previous) lua_rawgeti(lua, list, index);
        else lua_pushstring(lua, registry_cell_name(arguments->game->parts.registry, cell).text);
        lua_rawseti(lua, list, ++index);
        previous = cell;
    }
    return 1;
}

/* Gives CELL_UNLOADED for `false`. The whole list is read first, so that a wrong name changes nothing. */
static const Cell *read_cells(Arguments *arguments, int count) {
    lua_State *lua = arguments->lua;
    int list = arguments_take(arguments, LUA_TTABLE, "a list of blocks");
    if (lua_rawlen(lua, list) != (lua_Unsigned)count)
        arguments_fail(arguments, "has a box of %d blocks, but a list of %llu", count,
                       (unsigned long long)lua_rawlen(lua, list));
    Cell *cells = lua_newuserdatauv(lua, (size_t)count * sizeof *cells, 0);
    const char *previous = NULL;
    for (int i = 0; i < count; i++, lua_pop(lua, 1)) {
        int type = lua_rawgeti(lua, list, i + 1);
        if (type != LUA_TSTRING && (type != LUA_TBOOLEAN || lua_toboolean(lua, -1)))
            arguments_fail(arguments, "needs a name or false in blocks[%d], not a %s", i + 1,
                           lua_typename(lua, type));
        const char *name = lua_tostring(lua, -1);
        cells[i] = !name              ? CELL_UNLOADED
                   : name == previous ? cells[i - 1]
                                      : arguments_find_block(arguments, name);
        previous = name;
    }
    return cells;
}

static int set_blocks(Arguments *arguments) {
    int count;
    BlockBox box = read_listed_box(arguments, WRITTEN_BLOCKS_MAX, &count);
    const Cell *next = read_cells(arguments, count);
    FOR_BOX (BlockPos, block, box) {
        Cell cell = *next++;
        if (cell == CELL_UNLOADED || cell == cell_at(arguments, block)) continue;
        change(arguments, change_of_block(block, cell));
        sandbox_grant(arguments->runtime->context, SECONDS_PER_LISTED_CHANGE);
    }
    return 0;
}

static int get_time(Arguments *arguments) {
    double days = arguments->game->clock.reading.days;
    lua_pushnumber(arguments->lua, (days - floor(days)) * 24);
    lua_pushinteger(arguments->lua, (lua_Integer)days);
    return 2;
}

static int set_time(Arguments *arguments) {
    Game *game = arguments->game;
    world_clock_set(&game->clock, game->parts.writer, fmod(arguments_number(arguments, 0, 24) / 24, 1));
    return 0;
}

static int real_time(Arguments *arguments) {
    lua_pushnumber(arguments->lua, (double)game_time_ms(arguments->game) / 1000);
    return 1;
}

static const CreatureType *read_creature(Arguments *arguments) {
    const Registry *registry = arguments->game->parts.registry;
    FullName name = arguments_full_name(arguments, arguments_name(arguments, BLOCK_NAME_SIZE));
    const CreatureType *type = creatures_find_type(registry, name.text);
    if (type) return type;
    Suggestion suggestion = {.typed = name.text};
    for (size_t i = 0; i < registry->creatures.count; i++)
        suggestion_consider(&suggestion, registry->creatures.items[i].name);
    Error error;
    error_set(&error, "there is no creature \"%s\"%s", name.text, suggestion.text);
    arguments_reject(arguments, error.text);
}

static int spawn(Arguments *arguments) {
    const Game *game = arguments->game;
    Errand errand = {ERRAND_CREATURE, .point = arguments_point(arguments)};
    errand.creature = read_creature(arguments);
    bool has_room = game->rules.mobs && game->entities->counts[ENTITY_CREATURE] < CREATURES_MAX;
    if (has_room) runtime_run_errand(arguments, errand);
    lua_pushboolean(arguments->lua, has_room);
    return 1;
}

static int compare_distances(const void *a, const void *b) {
    double first = ((const Neighbour *)a)->distance, second = ((const Neighbour *)b)->distance;
    return (first > second) - (first < second);
}

static int creatures(Arguments *arguments) {
    lua_State *lua = arguments->lua;
    Vec3 point = arguments_point(arguments);
    const Neighbours *near = parcels_near(arguments->game, ENTITY_CREATURE, point,
                                          arguments_number(arguments, 0, CREATURE_RADIUS_MAX));
    if (near->count) qsort(near->items, near->count, sizeof *near->items, compare_distances);
    lua_newtable(lua);
    for (size_t i = 0, listed = 0; i < near->count; i++) {
        const Creature *creature = (const Creature *)near->items[i].entity;
        if (!creature->health) continue;
        lua_newtable(lua);
        runtime_put_integer(lua, "id", creature->entity.id);
        runtime_put_text(lua, "name", creature->type->name);
        runtime_put_point(lua, creature->entity.body.position);
        runtime_put_integer(lua, "health", creature->health);
        lua_rawseti(lua, -2, (lua_Integer)++listed);
    }
    return 1;
}

const RuntimeFunction WORLD_FUNCTIONS[] = {
    {"get_block", "x, y, z", FUNCTION_PLAYS, get_block},
    {"set_block", "x, y, z, block, variant", FUNCTION_CHANGES, set_block},
    {"switch", "x, y, z, on", FUNCTION_CHANGES, switch_block},
    {"fill", "x1, y1, z1, x2, y2, z2, block, variant", FUNCTION_CHANGES, fill},
    {"get_blocks", "x1, y1, z1, x2, y2, z2", FUNCTION_PLAYS, get_blocks},
    {"set_blocks", "x1, y1, z1, x2, y2, z2, blocks", FUNCTION_CHANGES, set_blocks},
    {"get_time", "", FUNCTION_PLAYS, get_time},
    {"set_time", "hours", FUNCTION_CHANGES, set_time},
    {"clock", "", FUNCTION_PLAYS, real_time},
    {"spawn", "x, y, z, creature", FUNCTION_CHANGES, spawn},
    {"creatures", "x, y, z, radius", FUNCTION_PLAYS, creatures},
    {0}};
