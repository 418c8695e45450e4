/* hewn.renamed */
#include "common/base/text.h"
#include "server/mods/api.h"

#include <string.h>

static void read_name(const Fields *fields, int index, char out[BLOCK_NAME_SIZE]) {
    if (lua_type(fields->lua, index) != LUA_TSTRING)
        fields_reject(fields, "needs two names, as in hewn.renamed(\"old_ruby\", \"ruby\")");
    FullName name = api_full_name(fields, lua_tostring(fields->lua, index));
    text_copy(out, BLOCK_NAME_SIZE, name.text);
    char *colon = strchr(name.text, ':');
    if (colon) *colon = 0;
    if (!colon || !api_is_plain_name(name.text) || !api_is_plain_name(colon + 1) ||
        strlen(name.text) + 1 + strlen(colon + 1) >= BLOCK_NAME_SIZE)
        fields_reject(fields, "needs the name of a block or an item, such as \"gems:ruby\", not \"%s\"",
                      lua_tostring(fields->lua, index));
}

static const Rename *rename_of(const ModContext *context, const char *old_name) {
    for (size_t i = 0; i < context->renames.count; i++)
        if (!strcmp(context->renames.items[i].old_name, old_name)) return &context->renames.items[i];
    return NULL;
}

const char *api_current_name(const ModContext *context, const char *name) {
    for (const Rename *rename; (rename = rename_of(context, name));) name = rename->new_name;
    return name;
}

int api_declare_rename(lua_State *lua) {
    ModContext *context = api_context(lua);
    Fields fields = {.lua = lua, .subject = "renamed"};
    Rename rename;
    read_name(&fields, 1, rename.old_name);
    read_name(&fields, 2, rename.new_name);
    text_format(fields.subject, sizeof fields.subject, "renamed \"%s\"", rename.old_name);
    const Rename *earlier = rename_of(context, rename.old_name);
    if (earlier) fields_reject(&fields, "is declared twice; %s has it too", earlier->where);
    if (!strcmp(api_current_name(context, rename.new_name), rename.old_name))
        fields_reject(&fields, "leads back to its own name");
    text_copy(rename.where, sizeof rename.where, api_where(lua).text);
    ARRAY_PUSH(context->renames, rename);
    return 0;
}

static bool enter(ModContext *context, const Rename *rename, Error *error) {
    Registry *registry = context->registry;
    const char *name = api_current_name(context, rename->old_name);
    ItemId item;
    Cell cell;
    bool is_block = registry_defines(registry, name),
         is_item = catalog_find(&registry->catalog, name, &item, error);
    if (!is_block && !is_item) return api_is_excused(context, name);
    if (is_block && !(registry_find(registry, name, &cell, error) &&
                      registry_alias(registry, rename->old_name, cell, error)))
        return false;
    return !is_item || catalog_alias(&registry->catalog, rename->old_name, item, error);
}

void api_finish_renames(ModContext *context) {
    for (size_t i = 0; i < context->renames.count; i++) {
        const Rename *rename = &context->renames.items[i];
        Error error;
        if (!enter(context, rename, &error))
            problems_add(&context->problems, "%s: cannot rename \"%s\": %s", rename->where, rename->old_name,
                         error.text);
    }
}
