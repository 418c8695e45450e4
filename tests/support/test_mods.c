#include "support/test_mods.h"

static const char *const FOLDERS[] = {"mods"};

void test_mods_picture(const char *path) {
    Buffer png = {0};
    REQUIRE_OK(file_read(path_of_asset("textures/stone.png").text, &png, &error) &&
               folder_create(path_parent(path).text, &error) && file_write(path, buffer_span(&png), &error));
    buffer_free(&png);
}

bool test_mods_load(Declared *declared, ModsRequest request, Error *error) {
    mods_close(declared->mods);
    registry_destroy(declared->registry);
    recipe_free(&declared->recipe);
    request.folders = FOLDERS;
    request.folder_count = COUNT_OF(FOLDERS);
    declared->registry = registry_create();
    declared->mods = mods_open(&request, declared->registry, &declared->recipe, error);
    return declared->mods != NULL;
}

const BlockType *test_mods_block(const Declared *declared, const char *name) {
    Cell cell;
    REQUIRE_OK(registry_find(declared->registry, name, &cell, &error));
    return registry_block(declared->registry, cell);
}

const ItemType *test_mods_item(const Declared *declared, const char *name) {
    ItemId item;
    REQUIRE_OK(catalog_find(&declared->registry->catalog, name, &item, &error));
    return catalog_item(&declared->registry->catalog, item);
}

void test_mods_expect_problems(const char *const *parts) {
    ModsReport report = mods_check(&(ModsRequest){.folders = FOLDERS, .folder_count = COUNT_OF(FOLDERS)});
    size_t count = 0;
    for (; parts[count]; count++)
        REQUIRE_CONTAINS(count < report.problems.count ? report.problems.items[count].text : "",
                         parts[count]);
    if (report.problems.count > count) ck_abort_msg("one too many: %s", report.problems.items[count].text);
    ARRAY_FREE(report.problems);
    ARRAY_FREE(report.warnings);
    buffer_free(&report.summary);
}
