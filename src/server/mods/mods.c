#include "server/mods/mods.h"

#include "common/base/log.h"
#include "server/mods/ledger.h"
#include "server/mods/mod_code.h"
#include "server/mods/mod_files.h"
#include "server/mods/mod_list.h"
#include "server/mods/runtime.h"
#include "server/mods/sandbox.h"

struct Mods {
    ModContext context;
};

typedef struct Tally {
    const char *noun;
    size_t count;
} Tally;

enum { TALLY_COUNT = 7 };

static void count_declarations(const ModContext *context, Tally tallies[TALLY_COUNT]) {
    const Registry *registry = context->registry;
    const Recipe *recipe = context->recipe;
    size_t blocks = 0, items = 0;
    for (size_t id = 1; id < registry->catalog.items.count; id++)
        items += !registry->catalog.items.items[id].missing;
    for (size_t cell = 1; cell < registry->blocks.count; cell++) {
        if (!registry_is_placeable(registry, (Cell)cell)) continue;
        blocks++;
        items -= registry->blocks.items[cell].item != ITEM_NONE;
    }
    tallies[0] = (Tally){"block", blocks};
    tallies[1] = (Tally){"item", items};
    tallies[2] = (Tally){"recipe", registry->catalog.crafts.count};
    tallies[3] = (Tally){"creature", registry->creatures.count};
    tallies[4] = (Tally){"biome", recipe->biomes.count};
    tallies[5] = (Tally){"ore", recipe->ores.count};
    tallies[6] = (Tally){"structure", recipe->structures.count};
}

static void run_and_describe(ModContext *context, Mod *mod, Buffer *summary) {
    Tally before[TALLY_COUNT], after[TALLY_COUNT];
    size_t first_setting = context->settings.count;
    count_declarations(context, before);
    mod_code_run(context, mod);
    count_declarations(context, after);
    buffer_printf(summary, "%s", mod->name);
    const char *separator = ":";
    for (size_t i = 0; i < TALLY_COUNT; i++) {
        if (after[i].count <= before[i].count) continue;
        size_t added = after[i].count - before[i].count;
        buffer_printf(summary, "%s %zu %s%s", separator, added, after[i].noun, added > 1 ? "s" : "");
        separator = ",";
    }
    buffer_printf(summary, "\n");
    for (size_t i = first_setting; i < context->settings.count; i++)
        buffer_printf(summary, "  %s\n", context->settings.items[i].description);
}

static void check_whole(ModContext *context) {
    api_check_expectations(context);
    api_check_settings(context);
    api_finish_items(context);
    api_finish_renames(context);
    if (!context->problems.count && !(context->has_terrain && context->recipe->biomes.count))
        problems_add(&context->problems, "no mod calls hewn.%s, so there is nothing to make land from",
                     context->has_terrain ? "biome" : "terrain");
}

/* `summary` may be NULL. */
static Mods *load(const ModsRequest *request, Registry *registry, Recipe *recipe, Buffer *summary) {
    Mods *mods = mem_alloc(sizeof *mods);
    ModContext *context = &mods->context;
    *context = (ModContext){.registry = registry, .recipe = recipe, .request = request};
    context->game_folder = path_parent(path_of_asset("textures").text);
    mod_list_find(context, request);
    for (size_t i = 0; i < context->mods.count; i++) mod_files_find(context, context->mods.items[i]);
    sandbox_open(context);
    mod_code_prepare(context);
    for (size_t i = 0; i < context->mods.count; i++) {
        if (summary) run_and_describe(context, context->mods.items[i], summary);
        else mod_code_run(context, context->mods.items[i]);
    }
    check_whole(context);

    lua_gc(context->lua, LUA_GCCOLLECT);
    context->request = NULL;
    ARRAY_FREE(context->excused);
    ARRAY_FREE(context->expectations);
    ARRAY_FREE(context->early_uses);
    ARRAY_FREE(context->settings);
    return mods;
}

Mods *mods_open(const ModsRequest *request, Registry *registry, Recipe *recipe, Error *error) {
    enum { LOGGED_MAX = 20 };
    Mods *mods = load(request, registry, recipe, NULL);
    const Problems *warnings = &mods->context.warnings;
    for (size_t i = 0; i < MIN(warnings->count, LOGGED_MAX); i++) log_warning("%s", warnings->items[i].text);
    if (warnings->count > LOGGED_MAX)
        log_warning("and %zu more; hewn-server --check-mods lists them all", warnings->count - LOGGED_MAX);
    if (!mods->context.problems.count) return mods;
    problems_summarise(&mods->context.problems, error);
    mods_close(mods);
    return NULL;
}

void mods_close(Mods *mods) {
    if (!mods) return;
    ModContext *context = &mods->context;
    sandbox_close(context);
    runtime_free(context);
    assets_free(&context->assets);
    for (size_t i = 0; i < context->mods.count; i++) mod_free(context->mods.items[i]);
    ARRAY_FREE(context->mods);
    ARRAY_FREE(context->renames);
    ARRAY_FREE(context->problems);
    ARRAY_FREE(context->warnings);
    sources_free(&context->sources);
    free(mods);
}

ModsReport mods_check(const ModsRequest *request) {
    ModsReport report = {0};
    Registry *registry = registry_create();
    Recipe recipe = {0};
    Mods *mods = load(request, registry, &recipe, &report.summary);
    report.problems = mods->context.problems;
    report.warnings = mods->context.warnings;
    mods->context.problems = mods->context.warnings = (Problems){0};
    mods_close(mods);
    recipe_free(&recipe);
    registry_destroy(registry);
    return report;
}

void mods_attach(Mods *mods, Game *game) {
    mods->context.registry = game->parts.registry;
    runtime_attach(&mods->context, game);
}

void mods_detach(Mods *mods) { runtime_detach(&mods->context); }

const Assets *mods_assets(const Mods *mods) { return &mods->context.assets; }

void mods_write_status(const Mods *mods, Buffer *json) { sandbox_write_status(&mods->context, json); }

bool mods_usage_at(const Mods *mods, size_t index, ModUsage *usage) {
    if (index >= mods->context.mods.count) return false;
    const Mod *mod = mods->context.mods.items[index];
    const Ledger *ledger = sandbox_ledger(&mods->context, mod);
    *usage = (ModUsage){mod->name, ledger->total_seconds, ledger->memory_bytes, ledger->failure_count};
    return true;
}
