#include "server/mods/mods.h"

#include "common/base/files.h"
#include "common/base/log.h"
#include "common/base/text.h"
#include "server/mods/runtime.h"

#include <lauxlib.h>
#include <lualib.h>
#include <string.h>

/* The key, in Lua's registry, of what each required file of the running mod returned. */
#define REQUIRED "hewn.required"

/* Standard output is the console's, so a mod prints to the log. */
static int print_to_log(lua_State *lua) {
    int count = lua_gettop(lua);
    luaL_Buffer line;
    luaL_buffinit(lua, &line);
    for (int i = 1; i <= count; i++) {
        if (i > 1) luaL_addchar(&line, ' ');
        luaL_tolstring(lua, i, NULL);
        luaL_addvalue(&line);
    }
    luaL_pushresult(&line);
    log_info("%s", lua_tostring(lua, -1));
    return 0;
}

/* Lua shortens a long name from the front, so the label starts at the folder of mods. */
static Path label_of(const ModContext *context, const char *file) {
    Path label;
    text_format(label.text, sizeof label.text, "@%s/%s/%s",
                path_name(path_parent(context->running->folder.text).text), context->running->name, file);
    return label;
}

/* Pushes a file of the running mod as a function. */
static bool load_file(lua_State *lua, const ModContext *context, const char *file, Error *error) {
    Buffer source = {0};
    bool ok = file_read_text(path_join(context->running->folder.text, file).text, &source, error);
    if (ok && luaL_loadbufferx(lua, buffer_text(&source), source.size, label_of(context, file).text, "t"))
        ok = FAIL(error, "%s", lua_tostring(lua, -1));
    buffer_free(&source);
    return ok;
}

/* Turns "a.b" into "a/b.lua". No name that passes can lead out of the mod's folder. */
static bool file_of_module(const char *name, char *file, size_t size) {
    size_t length = strlen(name);
    if (!length || length + sizeof ".lua" > size || name[0] == '.' || name[length - 1] == '.' ||
        strstr(name, "..") ||
        name[strspn(name, "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-.")])
        return false;
    text_format(file, size, "%s.lua", name);
    for (size_t i = 0; i < length; i++)
        if (file[i] == '.') file[i] = '/';
    return true;
}

static int require_file(lua_State *lua) {
    const char *name = luaL_checkstring(lua, 1);
    char file[256];
    if (!file_of_module(name, file, sizeof file))
        return luaL_error(lua, "require needs a name such as \"trees\" for this mod's trees.lua, not \"%s\"",
                          name);
    lua_settop(lua, 1);
    lua_getfield(lua, LUA_REGISTRYINDEX, REQUIRED);
    int known = lua_getfield(lua, 2, name);
    if (known == LUA_TLIGHTUSERDATA)
        return luaL_error(lua, "%s is required again before it has finished", file);
    if (known != LUA_TNIL) return 1;

    Error error;
    if (!load_file(lua, api_context(lua), file, &error))
        return luaL_error(lua, "cannot require \"%s\": %s", name, error.text);
    lua_pushlightuserdata(lua, NULL); /* Marks a file that is running: Lua code cannot make this value. */
    lua_setfield(lua, 2, name);
    lua_call(lua, 0, 1);
    if (lua_isnil(lua, -1)) lua_pushboolean(lua, true);
    lua_pushvalue(lua, -1);
    lua_setfield(lua, 2, name);
    return 1;
}

static lua_State *start_lua(ModContext *context) {
    static const luaL_Reg LIBRARIES[] = {{LUA_GNAME, luaopen_base},
                                         {LUA_TABLIBNAME, luaopen_table},
                                         {LUA_STRLIBNAME, luaopen_string},
                                         {LUA_MATHLIBNAME, luaopen_math},
                                         {LUA_UTF8LIBNAME, luaopen_utf8}};
    static const char *const WITHHELD[] = {"dofile", "loadfile", "load"};
    lua_State *lua = luaL_newstate();
    if (!lua) abort();
    for (size_t i = 0; i < COUNT_OF(LIBRARIES); i++)
        luaL_requiref(lua, LIBRARIES[i].name, LIBRARIES[i].func, true);
    for (size_t i = 0; i < COUNT_OF(WITHHELD); i++) {
        lua_pushnil(lua);
        lua_setglobal(lua, WITHHELD[i]);
    }
    lua_settop(lua, 0);
    lua_register(lua, "print", print_to_log);
    lua_pushlightuserdata(lua, context);
    lua_pushcclosure(lua, require_file, 1);
    lua_setglobal(lua, "require");
    api_install(lua, context);
    return lua;
}

static bool run_mod(lua_State *lua, ModContext *context, const char *folder, Error *error) {
    Mod *mod = context->running = mem_alloc(sizeof *mod);
    ARRAY_PUSH(context->mods, mod);
    text_copy(mod->folder.text, sizeof mod->folder.text, folder);
    text_copy(mod->name, sizeof mod->name, path_name(folder));
    if (!api_is_plain_name(context->running->name))
        return FAIL(error, "%s: a mod's folder needs a name of lower-case letters, digits and _", folder);
    lua_newtable(lua);
    lua_setfield(lua, LUA_REGISTRYINDEX, REQUIRED);
    if (!load_file(lua, context, "init.lua", error)) return false;
    if (lua_pcall(lua, 0, 0, 0) == LUA_OK) return true;
    if (lua_isstring(lua, -1)) return FAIL(error, "%s", lua_tostring(lua, -1));
    return FAIL(error, "%s: it raised an error that is not text", label_of(context, "init.lua").text + 1);
}

static bool list_mods(const char *const *folders, size_t folder_count, PathList *mods, Error *error) {
    ARRAY_PUSH(*mods, path_of_asset("mods/base"));
    for (size_t i = 0; i < folder_count; i++) {
        if (file_exists(path_join(folders[i], "init.lua").text))
            return FAIL(error, "%s is one mod; name the folder that holds it", folders[i]);
        if (!folder_list_folders(folders[i], mods, error)) return false;
    }
    for (size_t i = 0; i < mods->count; i++)
        for (size_t j = 0; j < i; j++)
            if (!strcmp(path_name(mods->items[i].text), path_name(mods->items[j].text)))
                return FAIL(error, "two mods have the same name: %s and %s", mods->items[j].text,
                            mods->items[i].text);
    return true;
}

struct Mods {
    ModContext context;
};

Mods *mods_open(const ModsRequest *request, Registry *registry, Recipe *recipe, Error *error) {
    Mods *mods = mem_alloc(sizeof *mods);
    ModContext *context = &mods->context;
    *context = (ModContext){.registry = registry, .recipe = recipe};
    context->lua = start_lua(context);
    PathList folders = {0};
    bool ok = list_mods(request->folders, request->folder_count, &folders, error);
    for (size_t i = 0; ok && i < folders.count; i++)
        ok = run_mod(context->lua, context, folders.items[i].text, error);
    context->running = NULL;
    ARRAY_FREE(folders);
    ok = ok && api_check_expectations(context, error);
    if (ok) api_finish_items(context);
    ARRAY_FREE(context->expectations);
    if (ok && !(context->has_terrain && recipe->biomes.count))
        ok = FAIL(error, "no mod calls hewn.%s, so there is nothing to make land from",
                  context->has_terrain ? "biome" : "terrain");
    if (ok) return mods;
    mods_close(mods);
    return NULL;
}

void mods_close(Mods *mods) {
    if (!mods) return;
    ModContext *context = &mods->context;
    lua_close(context->lua);
    runtime_free(context);
    assets_free(&context->assets);
    for (size_t i = 0; i < context->mods.count; i++) free(context->mods.items[i]);
    ARRAY_FREE(context->mods);
    free(mods);
}

bool mods_load(const char *const *folders, size_t folder_count, Registry *registry, Recipe *recipe,
               Error *error) {
    Mods *mods =
        mods_open(&(ModsRequest){.folders = folders, .folder_count = folder_count}, registry, recipe, error);
    bool ok = mods != NULL;
    mods_close(mods);
    return ok;
}

void mods_attach(Mods *mods, Game *game) {
    mods->context.registry = game->parts.registry;
    runtime_attach(&mods->context, game);
}

void mods_detach(Mods *mods) { runtime_detach(&mods->context); }

const Assets *mods_assets(const Mods *mods) { return &mods->context.assets; }

void mods_write_status(const Mods *mods, Buffer *json) { (void)mods, (void)json; }
