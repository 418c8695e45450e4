#include "support/test_mods.h"

static const char *const FOLDERS[] = {"mods"};

Declared declared;

void test_mods_picture(const char *path) {
    Buffer png = {0};
    REQUIRE_OK(file_read(path_of_asset("textures/stone.png").text, &png, &error) &&
               folder_create(path_parent(path).text, &error) && file_write(path, buffer_span(&png), &error));
    buffer_free(&png);
}

bool test_mods_load_with(ModsRequest request, Error *error) {
    mods_close(declared.mods);
    registry_destroy(declared.registry);
    recipe_free(&declared.recipe);
    request.folders = FOLDERS;
    request.folder_count = file_exists(*FOLDERS);
    declared.registry = registry_create();
    declared.mods = mods_open(&request, declared.registry, &declared.recipe, error);
    return declared.mods != NULL;
}

bool test_mods_load(const char *source, Error *error) {
    if (source) test_write("mods/gems/init.lua", source);
    return test_mods_load_with((ModsRequest){0}, error);
}

const BlockType *test_mods_block(const char *name) {
    Cell cell;
    REQUIRE_OK(registry_find(declared.registry, name, &cell, &error));
    return registry_block(declared.registry, cell);
}

const ItemType *test_mods_item(const char *name) {
    ItemId item;
    REQUIRE_OK(catalog_find(&declared.registry->catalog, name, &item, &error));
    return catalog_item(&declared.registry->catalog, item);
}

void test_mods_expect(bool of_warnings, const char *const *parts) {
    ModsReport report = mods_check(&(ModsRequest){.folders = FOLDERS, .folder_count = COUNT_OF(FOLDERS)});
    const Problems *found = of_warnings ? &report.warnings : &report.problems;
    size_t count = 0;
    for (; parts[count]; count++)
        REQUIRE_CONTAINS(count < found->count ? found->items[count].text : "", parts[count]);
    if (found->count > count) ck_abort_msg("one too many: %s", found->items[count].text);
    ARRAY_FREE(report.problems);
    ARRAY_FREE(report.warnings);
    buffer_free(&report.summary);
}
