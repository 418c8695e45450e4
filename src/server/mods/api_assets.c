/* From the name that a mod gives a texture or a sound to the asset. */
#include "common/base/parse.h"
#include "common/base/text.h"
#include "server/mods/mod_files.h"
#include "server/mods/mod_list.h"

#include <lauxlib.h>
#include <string.h>

typedef struct AssetKind {
    const char *noun, *folder, *example;
    bool is_texture;
} AssetKind;

static const AssetKind TEXTURE = {"texture", "textures", "ruby.png", true},
                       SOUND = {"sound", "sounds", "bell.wav", false};

typedef struct Located {
    FullName name;
    Path path;
} Located;

static bool is_of_kind(const char *name, const AssetKind *kind) {
    return asset_name_is_valid(name) && asset_is_texture(name) == kind->is_texture;
}

static bool locate(const ModContext *context, const Mod *author, const AssetKind *kind, const char *given,
                   Located *found) {
    const char *colon = strchr(given, ':');
    const Mod *mod = colon ? mod_list_named(&context->mods, given) : author;
    const ModFile *file = mod ? mod_files_named(mod, colon ? colon + 1 : given) : NULL;
    if (file && is_of_kind(file->name, kind)) {
        text_format(found->name.text, sizeof found->name.text, "%s:%s", mod->name, file->name);
        found->path = path_join(mod->folder.text, file->path);
        return true;
    }
    if (colon || !is_of_kind(given, kind)) return false;
    text_copy(found->name.text, sizeof found->name.text, given);
    found->path = path_join(context->game_folder.text, path_join(kind->folder, given).text);
    return assets_has(&context->assets, given) || file_exists(found->path.text);
}

/* Compares stems, as the ending that all names share would make any two of them near. */
static void consider(Suggestion *stems, const char *prefix, const char *file, FullName *nearest) {
    FullName stem;
    text_format(stem.text, sizeof stem.text, "%.*s", (int)strcspn(file, "."), file);
    stems->nearest = NULL;
    suggestion_consider(stems, stem.text);
    if (stems->nearest) text_format(nearest->text, sizeof nearest->text, "%s%s", prefix, file);
    stems->nearest = NULL;
}

static FullName nearest_file(const ModContext *context, const Mod *author, const AssetKind *kind,
                             const char *given) {
    const char *colon = strchr(given, ':'), *file = path_name(colon ? colon + 1 : given);
    FullName stem, prefix, nearest = {""};
    text_format(stem.text, sizeof stem.text, "%.*s", (int)strcspn(file, "."), file);
    text_format(prefix.text, sizeof prefix.text, "%.*s", colon ? (int)(colon + 1 - given) : 0, given);
    Suggestion stems = {.typed = stem.text};
    const Mod *mod = colon ? mod_list_named(&context->mods, given) : author;
    for (size_t i = 0; mod && i < mod->files.count; i++)
        if (is_of_kind(mod->files.items[i].name, kind))
            consider(&stems, prefix.text, mod->files.items[i].name, &nearest);
    PathList shipped = {0};
    Error error;
    folder_list_files(path_join(context->game_folder.text, kind->folder).text, &shipped, &error);
    for (size_t i = 0; i < shipped.count; i++)
        if (is_of_kind(path_name(shipped.items[i].text), kind))
            consider(&stems, "", path_name(shipped.items[i].text), &nearest);
    ARRAY_FREE(shipped);
    return nearest;
}

static void explain_absence(const ModContext *context, const Mod *author, const AssetKind *kind,
                            const char *given, Error *error) {
    const Mod *mod = strchr(given, ':') ? mod_list_named(&context->mods, given) : author;
    if (!is_of_kind(given, kind))
        error_set(error, "\"%s\" is not a short file name such as \"%s\"", given, kind->example);
    else if (!mod) error_set(error, "there is no mod for the %s \"%s\"", kind->noun, given);
    else
        error_set(error, "there is no %s \"%s\" in %s", kind->noun, given, mod_label(mod, kind->folder).text);
    FullName nearest = nearest_file(context, author, kind, given);
    if (*nearest.text) error_set(error, "%s; did you mean \"%s\"?", error->text, nearest.text);
}

/* One field may be the fallback of another. Returns the first by name that holds a text, or NULL. */
static const char *field_holding(const Fields *fields, const char *text) {
    lua_State *lua = fields->lua;
    const char *first = NULL;
    luaL_checkstack(lua, 2, NULL);
    for (lua_pushnil(lua); lua_next(lua, fields->table); lua_pop(lua, 1))
        if (lua_type(lua, -2) == LUA_TSTRING && lua_type(lua, -1) == LUA_TSTRING &&
            !strcmp(lua_tostring(lua, -1), text) && (!first || strcmp(lua_tostring(lua, -2), first) < 0))
            first = lua_tostring(lua, -2);
    return first;
}

static void report_absence(const Fields *fields, const AssetKind *kind, const char *key, const char *given) {
    ModContext *context = api_context(fields->lua);
    const Mod *author = api_author(fields, given);
    if (!fields_has(fields, key)) key = field_holding(fields, given);
    if (!key) {
        if (!context->attempt.flawed)
            problems_add(&context->warnings,
                         "%s: %s names no %s, and there is no %s/%s; it gets a placeholder",
                         api_where(fields->lua).text, fields->subject, kind->noun,
                         mod_label(author, kind->folder).text, given);
    } else if (!strchr(given, ':') || mod_list_named(&context->mods, given) ||
               !api_is_excused(context, given)) {
        Error error;
        explain_absence(context, author, kind, given, &error);
        fields_complain(fields, "has a wrong \"%s\": %s", key, error.text);
    }
}

static void read_asset(const Fields *fields, const AssetKind *kind, const char *key, const char *fallback,
                       char out[BLOCK_NAME_SIZE]) {
    ModContext *context = api_context(fields->lua);
    const char *given = fields_text(fields, key, fallback);
    Located found;
    Error error;
    if (given == fallback && !*given) {
        *out = 0;
    } else if (!locate(context, api_author(fields, given), kind, given, &found)) {
        report_absence(fields, kind, key, given);
        text_copy(out, BLOCK_NAME_SIZE, given);
    } else {
        /* A mod's sounds were added, or found wrong, before it ran. */
        bool is_new = kind->is_texture || !strchr(found.name.text, ':');
        if (is_new && !assets_add(&context->assets, found.name.text, found.path.text, &error)) {
            Blame blame = fields_blame(fields, key);
            context->attempt.flawed = true;
            problems_add(&context->problems, "%s: %s",
                         sources_find_field(&context->sources, blame.call, blame.path).text, error.text);
        }
        text_copy(out, BLOCK_NAME_SIZE, found.name.text);
    }
}

void api_read_texture(const Fields *fields, const char *key, const char *fallback,
                      char out[BLOCK_NAME_SIZE]) {
    read_asset(fields, &TEXTURE, key, fallback, out);
}

void api_read_sound(const Fields *fields, const char *key, const char *fallback, char out[BLOCK_NAME_SIZE]) {
    read_asset(fields, &SOUND, key, fallback, out);
}

bool api_find_sound(ModContext *context, const char *given, char out[BLOCK_NAME_SIZE], Error *error) {
    Located found;
    if (!locate(context, context->running, &SOUND, given, &found)) {
        explain_absence(context, context->running, &SOUND, given, error);
        return false;
    }
    text_copy(out, BLOCK_NAME_SIZE, found.name.text);
    return true;
}
