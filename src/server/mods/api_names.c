/* The names that declarations give each other. */
#include "common/base/parse.h"
#include "common/base/text.h"
#include "server/mods/api.h"
#include "server/mods/declarations.h"
#include "server/mods/mod_list.h"

#include <lauxlib.h>
#include <string.h>

bool api_is_plain_name(const char *name) {
    return *name && !name[strspn(name, "abcdefghijklmnopqrstuvwxyz0123456789_")];
}

void api_excuse(ModContext *context, const char *name) {
    if (api_is_excused(context, name)) return;
    FullName excused;
    text_copy(excused.text, sizeof excused.text, name);
    ARRAY_PUSH(context->excused, excused);
}

void api_excuse_mod(ModContext *context, const char *mod) {
    FullName prefix;
    text_format(prefix.text, sizeof prefix.text, "%s:", mod);
    api_excuse(context, prefix.text);
    api_excuse(context, "group:");
}

bool api_is_excused(const ModContext *context, const char *name) {
    FullName stem;
    text_format(stem.text, sizeof stem.text, "%.*s", (int)strcspn(name, "["), name);
    for (size_t i = 0; i < context->excused.count; i++) {
        const char *excused = context->excused.items[i].text;
        if (excused[strlen(excused) - 1] == ':' ? text_starts_with(name, excused)
                                                : text_same(stem.text, excused))
            return true;
    }
    return false;
}

void api_give_up_on(const Fields *fields, const char *name) {
    ModContext *context = api_context(fields->lua);
    if (!api_is_excused(context, name)) return;
    context->attempt.misled = true;
    fields_reject(fields, "needs \"%s\", which could not be declared", name);
}

const Mod *api_author(const Fields *fields, const char *text) {
    const ModContext *context = api_context(fields->lua);
    if (!context->attempt.owner) return context->running;
    const Mod *amender = declarations_amender(fields->lua, text);
    return amender ? amender : context->attempt.owner;
}

const char *api_read_name(const Fields *fields, char full[BLOCK_NAME_SIZE]) {
    const ModContext *context = api_context(fields->lua);
    const char *mod = (context->attempt.owner ? context->attempt.owner : context->running)->name;
    const char *name = fields_needed_text(fields, "name");
    luaL_checkstack(fields->lua, 1, NULL);
    if (!name) name = lua_pushfstring(fields->lua, "nameless_%d", (int)context->declaration_count);
    if (!api_is_plain_name(name))
        fields_complain(fields, "needs a \"name\" of lower-case letters, digits and _, without the mod's");
    if (strchr(name, ':')) name = strchr(name, ':') + 1;
    if (strlen(mod) + 1 + strlen(name) >= BLOCK_NAME_SIZE)
        fields_reject(fields, "has too long a name: with the mod's, it may have %d letters",
                      BLOCK_NAME_SIZE - 1);
    text_format(full, BLOCK_NAME_SIZE, "%s:%s", mod, name);
    return name;
}

FullName api_full_name(const Fields *fields, const char *given) {
    FullName name;
    if (strchr(given, ':') || !strcmp(given, "air")) text_copy(name.text, sizeof name.text, given);
    else text_format(name.text, sizeof name.text, "%s:%s", api_author(fields, given)->name, given);
    return name;
}

const char *api_order_hint(const ModContext *context, const char *name) {
    const Mod *mod = mod_list_named(&context->mods, name);
    if (!context->request || !mod || mod == context->running || mod->has_run) return "";
    return " (its mod loads later: name that after \"depends =\" in mod.ini)";
}

void api_report_unknown(const Fields *fields, const char *key, const char *kind, const char *name,
                        const Error *error) {
    ModContext *context = api_context(fields->lua);
    EarlyUse use = {context->problems.count, kind, .blame = fields_blame(fields, key)};
    text_format(use.name.text, sizeof use.name.text, "%.*s", (int)strcspn(name, "["), name);
    if (!api_is_excused(context, name))
        fields_complain(fields, "has a wrong \"%s\": %s%s", key, error->text, api_order_hint(context, name));
    context->attempt.misled = context->attempt.flawed = true;
    if (context->problems.count > use.problem && !*declarations_place(fields->lua, kind, use.name.text).text)
        ARRAY_PUSH(context->early_uses, use);
}

static SourceLine line_of(const ModContext *context, const Blame *blame) {
    return sources_find_field(&context->sources, blame->call, blame->path);
}

void api_explain_early_uses(lua_State *lua) {
    ModContext *context = api_context(lua);
    for (size_t i = 0; i < context->early_uses.count; i++) {
        const EarlyUse *use = &context->early_uses.items[i];
        SourceLine place = declarations_place(lua, use->kind, use->name.text);
        if (!*place.text) continue;
        Error raw, *problem = &context->problems.items[use->problem];
        error_set(&raw, "%s: %s: the %s \"%s\" is declared only later, at %s; declare it before it is used",
                  line_of(context, &use->blame).text, use->blame.words, use->kind, use->name.text,
                  place.text);
        text_clean(problem->text, sizeof problem->text, raw.text, strlen(raw.text));
    }
    context->early_uses.count = 0;
}

Cell api_find_block(const Fields *fields, const char *key, const char *given) {
    const ModContext *context = api_context(fields->lua);
    FullName full = api_full_name(fields, given);
    const char *name = api_current_name(context, full.text);
    Cell cell;
    Error error;
    bool known = registry_find(context->registry, name, &cell, &error);
    if (known && !registry_block(context->registry, cell)->missing) return cell;
    if (known) error_set(&error, "the block \"%s\" is not defined yet", name);
    FullName in_base;
    text_format(in_base.text, sizeof in_base.text, "base:%s", given);
    if (registry_find(context->registry, in_base.text, &cell, &(Error){""}))
        error_set(&error, "\"%s\" means this mod's own, which it lacks; did you mean \"%s\"?", given,
                  in_base.text);
    api_report_unknown(fields, key, "block", name, &error);
    return CELL_AIR;
}

Cell api_read_block(const Fields *fields, const char *key) {
    const char *given = fields_needed_text(fields, key);
    return given ? api_find_block(fields, key, given) : CELL_AIR;
}

ItemId api_read_item(const Fields *fields, const char *key) {
    const char *given = fields_needed_text(fields, key);
    return given ? api_item(fields, key, given) : ITEM_NONE;
}

void api_expect(const Fields *fields, const char *key, ItemId item, GroupId group) {
    if (fields_is_guessed(fields, key)) return;
    ARRAY_PUSH(api_context(fields->lua)->expectations, (Expectation){item, group, fields_blame(fields, key)});
}

ItemId api_item(const Fields *fields, const char *key, const char *given) {
    Catalog *catalog = &api_context(fields->lua)->registry->catalog;
    FullName name = api_full_name(fields, given);
    if (strlen(name.text) >= BLOCK_NAME_SIZE) fields_reject(fields, "has too long a name in \"%s\"", key);
    ItemId item = catalog_intern(catalog, api_current_name(api_context(fields->lua), name.text));
    if (!item) fields_reject(fields, "cannot be added: a world holds %d items", ITEMS_MAX - 1);
    if (catalog_item(catalog, item)->missing) api_expect(fields, key, item, 0);
    return item;
}

GroupId api_group(const Fields *fields, const char *key, const char *given) {
    if (!api_is_plain_name(given) || strlen(given) >= BLOCK_NAME_SIZE)
        fields_complain(
            fields,
            "needs a short name of lower-case letters, digits and _ for a group in \"%s\", not \"%s\"", key,
            given);
    GroupId group = catalog_intern_group(&api_context(fields->lua)->registry->catalog, given);
    if (!group) fields_reject(fields, "cannot be added: a world holds %d groups", ITEMS_MAX - 1);
    return group;
}

static bool has_members(const Catalog *catalog, GroupId group) {
    for (size_t id = 1; id < catalog->items.count; id++)
        if (item_is_in_group(&catalog->items.items[id], group)) return true;
    return false;
}

static bool is_met(const ModContext *context, const Expectation *expected, Error *error) {
    const Catalog *catalog = &context->registry->catalog;
    if (expected->group) {
        FullName name;
        const char *group = catalog->groups.items[expected->group].text;
        text_format(name.text, sizeof name.text, "group:%s", group);
        if (has_members(catalog, expected->group) || api_is_excused(context, name.text)) return true;
        Suggestion suggestion = {.typed = group};
        for (size_t id = 1; id < catalog->groups.count; id++)
            if (has_members(catalog, (GroupId)id))
                suggestion_consider(&suggestion, catalog->groups.items[id].text);
        return FAIL(error, "no item is in the group \"%s\"%s", group, suggestion.text);
    }
    const ItemType *item = catalog_item(catalog, expected->item);
    if (!item->missing || api_is_excused(context, item->name)) return true;
    ItemId found;
    if (catalog_find(catalog, item->name, &found, error))
        return FAIL(error, "write \"%s\" in lower case", item->name);
    /* The right name is often another mod's: "stick" for "base:stick". */
    const char *colon = strchr(item->name, ':');
    Suggestion whole = {.typed = item->name}, bare = {.typed = colon ? colon + 1 : item->name};
    for (size_t id = 1; id < catalog->items.count; id++) {
        if (catalog->items.items[id].missing) continue;
        suggestion_consider(&whole, catalog->items.items[id].name);
        suggestion_consider(&bare, catalog->items.items[id].name);
    }
    bool is_bare_nearer = bare.nearest && (!whole.nearest || bare.distance < whole.distance);
    error_set(error, "there is no item \"%s\"%s", item->name, is_bare_nearer ? bare.text : whole.text);
    return false;
}

void api_check_expectations(ModContext *context) {
    for (size_t i = 0; i < context->expectations.count && context->problems.count < PROBLEMS_MAX; i++) {
        Error error;
        const Expectation *expected = &context->expectations.items[i];
        if (!is_met(context, expected, &error))
            problems_add(&context->problems, "%s: %s: %s", line_of(context, &expected->blame).text,
                         expected->blame.words, error.text);
    }
}

void api_read_tint(const Fields *fields, const char *key, uint8_t rgb[3]) {
    const char *text = fields_text(fields, key, "#ffffff");
    if (text[0] != '#' || strlen(text) != 7 || strspn(text + 1, "0123456789abcdefABCDEF") != 6) {
        fields_complain(fields, "needs for \"%s\" a colour such as \"#ff8800\", not \"%s\"", key, text);
        return;
    }
    unsigned long colour = strtoul(text + 1, NULL, 16);
    for (int i = 0; i < 3; i++) rgb[i] = (uint8_t)(colour >> (16 - 8 * i));
}
