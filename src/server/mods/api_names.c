/* The names that declarations give each other. */
#include "common/base/text.h"
#include "server/mods/api.h"

#include <lauxlib.h>
#include <string.h>

bool api_is_plain_name(const char *name) {
    return *name && !name[strspn(name, "abcdefghijklmnopqrstuvwxyz0123456789_")];
}

const char *api_read_name(const Fields *fields, char full[BLOCK_NAME_SIZE]) {
    const char *mod = api_context(fields->lua)->running->name, *name = fields_text(fields, "name", NULL);
    if (!api_is_plain_name(name))
        fields_reject(fields, "needs a name of lower-case letters, digits and _, without the mod's");
    if (strlen(mod) + 1 + strlen(name) >= BLOCK_NAME_SIZE)
        fields_reject(fields, "has too long a name: with the mod's, it may have %d letters",
                      BLOCK_NAME_SIZE - 1);
    text_format(full, BLOCK_NAME_SIZE, "%s:%s", mod, name);
    return name;
}

FullName api_full_name(const Fields *fields, const char *given) {
    FullName name;
    if (strchr(given, ':') || !strcmp(given, "air")) text_copy(name.text, sizeof name.text, given);
    else text_format(name.text, sizeof name.text, "%s:%s", api_context(fields->lua)->running->name, given);
    return name;
}

Cell api_find_block(const Fields *fields, const char *key, const char *given) {
    const Registry *registry = api_context(fields->lua)->registry;
    FullName name = api_full_name(fields, given);
    Cell cell;
    Error error;
    if (!registry_find(registry, name.text, &cell, &error))
        fields_reject(fields, "has a wrong \"%s\": %s", key, error.text);
    if (registry_block(registry, cell)->missing)
        fields_reject(fields, "has a wrong \"%s\": the block \"%s\" is not defined yet", key, name.text);
    return cell;
}

void api_expect(const Fields *fields, const char *key, ItemId item, GroupId group) {
    Expectation expected = {.item = item, .group = group};
    luaL_checkstack(fields->lua, 1, NULL);
    luaL_where(fields->lua, 1);
    text_format(expected.blame, sizeof expected.blame, "%s%s has a wrong \"%s\"",
                lua_tostring(fields->lua, -1), fields->subject, key);
    lua_pop(fields->lua, 1);
    ARRAY_PUSH(api_context(fields->lua)->expectations, expected);
}

ItemId api_item(const Fields *fields, const char *key, const char *given) {
    Catalog *catalog = &api_context(fields->lua)->registry->catalog;
    FullName name = api_full_name(fields, given);
    if (strlen(name.text) >= BLOCK_NAME_SIZE) fields_reject(fields, "has too long a name in \"%s\"", key);
    ItemId item = catalog_intern(catalog, name.text);
    if (!item) fields_reject(fields, "cannot be added: a world holds %d items", ITEMS_MAX - 1);
    if (catalog_item(catalog, item)->missing) api_expect(fields, key, item, 0);
    return item;
}

GroupId api_group(const Fields *fields, const char *key, const char *given) {
    if (!api_is_plain_name(given) || strlen(given) >= BLOCK_NAME_SIZE)
        fields_reject(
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

bool api_check_expectations(const ModContext *context, Error *error) {
    const Catalog *catalog = &context->registry->catalog;
    for (size_t i = 0; i < context->expectations.count; i++) {
        const Expectation *expected = &context->expectations.items[i];
        const ItemType *item = catalog_item(catalog, expected->item);
        ItemId found;
        if (item->missing && catalog_find(catalog, item->name, &found, error))
            return FAIL(error, "%s: write \"%s\" in lower case", expected->blame, item->name);
        if (item->missing) return FAIL(error, "%s: %s", expected->blame, error->text);
        if (expected->group && !has_members(catalog, expected->group))
            return FAIL(error, "%s: no item is in the group \"%s\"", expected->blame,
                        catalog->groups.items[expected->group].text);
    }
    return true;
}

void api_read_texture(const Fields *fields, const char *key, const char *fallback,
                      char out[BLOCK_NAME_SIZE]) {
    const char *file = fields_text(fields, key, fallback);
    if (!registry_is_texture_name(file) || strlen(file) >= BLOCK_NAME_SIZE)
        fields_reject(fields, "needs a short file name such as \"ruby.png\" for \"%s\", not \"%s\"", key,
                      file);
    text_copy(out, BLOCK_NAME_SIZE, file);
}

void api_read_tint(const Fields *fields, const char *key, uint8_t rgb[3]) {
    const char *text = fields_text(fields, key, "#ffffff");
    if (text[0] != '#' || strlen(text) != 7 || strspn(text + 1, "0123456789abcdefABCDEF") != 6)
        fields_reject(fields, "needs a colour such as \"#ff8800\" for \"%s\", not \"%s\"", key, text);
    unsigned long colour = strtoul(text + 1, NULL, 16);
    for (int i = 0; i < 3; i++) rgb[i] = (uint8_t)(colour >> (16 - 8 * i));
}
