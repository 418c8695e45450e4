#include "server/admin/reload.h"

#include "common/base/log.h"
#include "common/base/text.h"
#include "server/admin/command.h"
#include "server/game/content_swap.h"
#include "server/game/sky.h"
#include "server/mods/notices.h"
#include "server/worldgen/survey_cache.h"

#include <string.h>

#define OLD_MODS_STAY "the mods were not reloaded, and the old ones run on"

/* Chunks and bags in memory hold ids, so each keeps its own. */
static Registry *registry_with_ids_of(const Registry *old) {
    Registry *registry = registry_create();
    Error cannot_happen;
    for (size_t cell = 1; cell < old->blocks.count; cell++)
        registry_reserve(registry, registry_stored_name(old, (Cell)cell).text, &cannot_happen);
    for (size_t item = 1; item < old->catalog.items.count; item++)
        catalog_intern(&registry->catalog, catalog_stored_name(&old->catalog, (ItemId)item));
    return registry;
}

/* They land no later than the first change that uses them. */
static void store_names_from(const Registry *registry, size_t first, Writer *writer) {
    for (size_t cell = first; cell < registry->blocks.count; cell++) {
        BlockName entry = {.cell = (Cell)cell};
        text_copy(entry.name, sizeof entry.name, registry_stored_name(registry, entry.cell).text);
        ARRAY_PUSH(writer_batch(writer)->block_names, entry);
    }
}

static bool list_explored(const WorldFolder *folder, const Recipe *recipe, ChunkList *explored,
                          Error *error) {
    return !world_folder_is_reshaped_by(folder, recipe) ||
           folder->store->list_columns(folder->store, explored, error) ||
           FAIL(error, "they change the shape of the land, and what is explored cannot be listed: %s",
                error->text);
}

/* A column stays in memory until all that it has to store has landed, so none is missed. The record lands no
 * later than the first chunk of the new shape. */
static void keep_explored_shapes(WorldFolder *folder, Game *game, ChunkList *explored) {
    if (!world_folder_is_reshaped_by(folder, &folder->recipe)) return;
    sky_list_columns(world_sky(game->world), explored);
    land_shapes_move_on(&folder->shapes, &folder->recipe, explored->items, explored->count);
    Buffer *bytes = &writer_batch(game->parts.writer)->land_shapes;
    buffer_free(bytes);
    land_shapes_encode(&folder->shapes, bytes);
}

/* Everything points at the folder's registry and recipe, so their contents change places with the new ones.
 */
static void swap_in(WorldFolder *folder, Game *game, Registry *registry, Recipe *recipe, Mods **mods,
                    ChunkList *explored) {
    JobPool *jobs = game->parts.jobs;
    while (job_pool_pending(jobs)) {
        job_pool_wait(jobs);
        job_pool_collect(jobs);
    }
    game_release_content(game);
    Registry old_registry = *folder->registry;
    Recipe old_recipe = folder->recipe;
    Mods *old_mods = folder->mods;
    *folder->registry = *registry;
    folder->recipe = *recipe;
    folder->mods = *mods;
    *registry = old_registry;
    *recipe = old_recipe;
    *mods = old_mods;
    keep_explored_shapes(folder, game, explored);
    survey_cache_destroy(folder->generator.surveys);
    folder->generator.surveys = survey_cache_create();
    store_names_from(folder->registry, registry->blocks.count, game->parts.writer);
    game_adopt_content(game);
}

static void tell_operators(Game *game, const char *prefix, const char *lines) {
    while (*lines) {
        int length = (int)strcspn(lines, "\n");
        notice_operators(game, "%s%.*s", prefix, length, lines);
        lines += length + (lines[length] != 0);
    }
}

static void report(Game *game, const Reload *reload) {
    if (reload->ok) log_info("reloaded the mods");
    else log_error(OLD_MODS_STAY ": %s", reload->failure.text);
    if (reload->was_asked) return;
    if (!reload->ok) tell_operators(game, "error: ", reload->failure.text);
    tell_operators(game, "* ", reload->ok ? "The mods were reloaded" : "The mods run on as they were");
}

void reload_run(WorldFolder *folder, Game *game, Gateway *gateway) {
    Reload *reload = &folder->reload;
    Registry *registry = registry_with_ids_of(folder->registry);
    Recipe recipe = {0};
    Mods *mods = NULL;
    ChunkList explored = {0};
    reload->ok = world_folder_load_mods(folder, registry, &recipe, &mods, &reload->failure) &&
                 list_explored(folder, &recipe, &explored, &reload->failure);
    if (reload->ok) {
        mods_detach(folder->mods);
        swap_in(folder, game, registry, &recipe, &mods, &explored);
        gateway_set_content(gateway, mods_assets(folder->mods));
        mods_attach(folder->mods, game);
        /* So that `start` comes before any other callback. */
        hooks_settle(game->hooks);
    }
    ARRAY_FREE(explored);
    mods_close(mods);
    registry_destroy(registry);
    recipe_free(&recipe);
    report(game, reload);
    reload->wanted = reload->was_asked = false;
}

Outcome command_reload(Call *call) {
    Reload *reload = &call->folder->reload;
    if (!call->started) reload->wanted = reload->was_asked = call->started = true;
    if (reload->wanted) return OUTCOME_WAITING;
    if (reload->ok) return OUTCOME_CHANGED;
    /* The dash keeps a mod called "ok" from ending the reply. */
    for (const char *line = reload->failure.text; *line;) {
        int length = (int)strcspn(line, "\n");
        buffer_printf(&call->lines, "- %.*s\n", length, line);
        line += length + (line[length] != 0);
    }
    return CALL_FAIL(call, OLD_MODS_STAY ": %.*s", (int)strcspn(reload->failure.text, "\n"),
                     reload->failure.text);
}
