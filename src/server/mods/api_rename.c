/* hewn.renamed, and the former names of a mod. */
#include "common/base/text.h"
#include "server/mods/mod_list.h"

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
        fields_reject(fields,
                      "needs the name of a block, an item or a creature, such as \"gems:ruby\", not \"%s\"",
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

static bool has_creature(const Registry *registry, const char *name) {
    for (size_t i = 0; i < registry->creatures.count; i++)
        if (!strcmp(registry->creatures.items[i].name, name)) return true;
    return false;
}

static bool alias_creature(Registry *registry, const char *old_name, const char *name, Error *error) {
    if (has_creature(registry, old_name))
        return FAIL(error, "the creature \"%s\" is still defined", old_name);
    CreatureAlias alias;
    text_copy(alias.old_name, sizeof alias.old_name, old_name);
    text_copy(alias.name, sizeof alias.name, name);
    ARRAY_PUSH(registry->creature_aliases, alias);
    return true;
}

static bool alias_block(Registry *registry, const char *old_name, const char *name, Error *error) {
    Cell cell;
    return registry_find(registry, name, &cell, error) && registry_alias(registry, old_name, cell, error);
}

static bool enter(ModContext *context, const char *old_name, const char *name, Error *error) {
    Registry *registry = context->registry;
    ItemId item;
    bool is_block = registry_defines(registry, name), is_creature = has_creature(registry, name),
         is_item = catalog_find(&registry->catalog, name, &item, error);
    if (!is_block && !is_item && !is_creature) return api_is_excused(context, name);
    return (!is_block || alias_block(registry, old_name, name, error)) &&
           (!is_creature || alias_creature(registry, old_name, name, error)) &&
           (!is_item || catalog_alias(&registry->catalog, old_name, item, error));
}

/* Makes a name lead to `current` under each former name of its mod too, unless a rename says otherwise. */
static void enter_former(ModContext *context, const char *name, const char *current) {
    const Mod *mod = mod_list_named(&context->mods, name);
    for (size_t i = 0; mod && i < mod->former_names.count; i++) {
        const OldModName *former = &mod->former_names.items[i];
        FullName old;
        Error error;
        text_format(old.text, sizeof old.text, "%s%s", former->name, name + strlen(mod->name));
        if (strlen(old.text) < BLOCK_NAME_SIZE && !rename_of(context, old.text) &&
            !enter(context, old.text, current, &error))
            problems_add(&context->problems, "%s:%zu: cannot rename \"%s\": %s",
                         mod_label(mod, "mod.ini").text, former->line, old.text, error.text);
    }
}

static void enter_former_names(ModContext *context) {
    const Registry *registry = context->registry;
    for (size_t id = 1, count = registry->catalog.items.count; id < count; id++) {
        /* A copy, as the catalog grows meanwhile. */
        ItemType item = registry->catalog.items.items[id];
        if (!item.missing && !item.stands_for) enter_former(context, item.name, item.name);
    }
    for (size_t cell = 1; cell < registry->blocks.count; cell++) {
        const BlockType *block = &registry->blocks.items[cell];
        if (registry_is_placeable(registry, (Cell)cell) && !block->item)
            enter_former(context, block->name, block->name);
    }
    for (size_t i = 0; i < registry->creatures.count; i++)
        enter_former(context, registry->creatures.items[i].name, registry->creatures.items[i].name);
}

void api_finish_renames(ModContext *context) {
    enter_former_names(context);
    for (size_t i = 0; i < context->renames.count; i++) {
        const Rename *rename = &context->renames.items[i];
        const char *name = api_current_name(context, rename->old_name);
        Error error;
        if (enter(context, rename->old_name, name, &error)) enter_former(context, rename->old_name, name);
        else
            problems_add(&context->problems, "%s: cannot rename \"%s\": %s", rename->where, rename->old_name,
                         error.text);
    }
}
