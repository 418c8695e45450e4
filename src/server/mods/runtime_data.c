/* What a mod stores for itself, for players and for blocks. A value that lies under a former name of the mod
 * is read from there, and moves when it is next set. */
#include "common/base/text.h"
#include "server/mods/runtime_state.h"
#include "server/mods/runtime_values.h"

#include <string.h>

static size_t name_count(const Mod *mod) { return 1 + mod->former_names.count; }

/* The present one is the first. */
static const char *name_at(const Mod *mod, size_t index) {
    return index ? mod->former_names.items[index - 1].name : mod->name;
}

static ModKey key_of(const KnownPlayer *owner) {
    ModKey key = {.has_owner = owner != NULL};
    if (owner) key.owner = owner->record.account.key;
    return key;
}

/* It lasts until the next call. nil has no bytes. */
static Span read_value(Arguments *arguments) {
    Buffer *bytes = &arguments->runtime->scratch;
    buffer_truncate(bytes, 0);
    Error error;
    if (!arguments_skip_nil(arguments) &&
        !value_encode(arguments->lua, ++arguments->taken, MOD_VALUE_MAX, bytes, &error))
        arguments_reject(arguments, error.text);
    return buffer_span(bytes);
}

static int get(Arguments *arguments, ModKey key) {
    lua_State *lua = arguments->lua;
    const ModData *data = arguments->game->mod_data;
    const ModRecord *record;
    bool wants_all = arguments_skip_nil(arguments);
    if (wants_all) lua_newtable(lua);
    else text_copy(key.name, sizeof key.name, arguments_name(arguments, sizeof key.name));
    Span found = {0};
    for (size_t name = name_count(arguments->mod); name--;) {
        text_copy(key.mod, sizeof key.mod, name_at(arguments->mod, name));
        for (size_t i = 0; wants_all && (record = mod_data_seek(data, &key, i)); i++) {
            value_push(lua, buffer_span(&record->bytes));
            lua_setfield(lua, -2, record->key.name);
        }
        record = mod_data_seek(data, &key, 0);
        if (record && !strcmp(record->key.name, key.name)) found = buffer_span(&record->bytes);
    }
    if (!wants_all) value_push(lua, found);
    return 1;
}

static int set(Arguments *arguments, ModKey key) {
    text_copy(key.name, sizeof key.name, arguments_name(arguments, sizeof key.name));
    Span value = read_value(arguments);
    runtime_spend_changes(arguments, errand_cost(&(Errand){ERRAND_VALUE, .value = value}));
    Error error;
    for (size_t name = 0; name < name_count(arguments->mod); name++) {
        text_copy(key.mod, sizeof key.mod, name_at(arguments->mod, name));
        if (!mod_data_set(arguments->game, &key, name ? (Span){0} : value, &error))
            arguments_fail(arguments, "was refused: %s", error.text);
    }
    return 0;
}

static int get_data(Arguments *arguments) { return get(arguments, key_of(NULL)); }

static int set_data(Arguments *arguments) { return set(arguments, key_of(NULL)); }

static int get_player_data(Arguments *arguments) {
    return get(arguments, key_of(arguments_account(arguments)));
}

static int set_player_data(Arguments *arguments) {
    return set(arguments, key_of(arguments_account(arguments)));
}

static int get_block_data(Arguments *arguments) {
    lua_State *lua = arguments->lua;
    BlockPos block = arguments_position(arguments);
    const char *key = arguments_skip_nil(arguments) ? NULL : arguments_name(arguments, MOD_KEY_SIZE);
    Span record = block_record_of(arguments->game, block);
    const Deed *dug = arguments->runtime->dug;
    if (!record.size && dug && block_equal(dug->block, block)) record = dug->block_record;

    if (key || view_cell(world_view(arguments->game->world), block) == CELL_UNLOADED) lua_pushnil(lua);
    else lua_newtable(lua);
    for (size_t name = name_count(arguments->mod); name--;) {
        Reader values = block_record_values(record);
        for (BlockValue value; block_record_next(&values, &value);) {
            if (strcmp(value.mod, name_at(arguments->mod, name)) != 0 || (key && strcmp(value.key, key) != 0))
                continue;
            value_push(lua, value.bytes);
            if (key) lua_remove(lua, -2);
            else lua_setfield(lua, -2, value.key);
        }
    }
    return 1;
}

static int set_block_data(Arguments *arguments) {
    Errand errand = {ERRAND_VALUE, .block = arguments_position(arguments)};
    text_copy(errand.key, sizeof errand.key, arguments_name(arguments, sizeof errand.key));
    errand.value = read_value(arguments);
    /* The block's other values are written again with it. */
    runtime_spend_changes(
        arguments,
        errand_cost(&(Errand){ERRAND_VALUE, .value = block_record_of(arguments->game, errand.block)}) - 1);
    for (size_t name = 0; name < name_count(arguments->mod); name++, errand.value = (Span){0}) {
        errand.mod = name_at(arguments->mod, name);
        runtime_run_errand(arguments, errand);
    }
    return 0;
}

const RuntimeFunction DATA_FUNCTIONS[] = {
    {"get_data", "key", FUNCTION_PLAYS, get_data},
    {"set_data", "key, value", FUNCTION_CHANGES, set_data},
    {"get_player_data", "player, key", FUNCTION_PLAYS, get_player_data},
    {"set_player_data", "player, key, value", FUNCTION_CHANGES, set_player_data},
    {"get_block_data", "x, y, z, key", FUNCTION_PLAYS, get_block_data},
    {"set_block_data", "x, y, z, key, value", FUNCTION_CHANGES, set_block_data},
    {0}};
