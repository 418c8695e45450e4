#include "server/admin/world_folder.h"

#include "common/base/files.h"
#include "common/base/log.h"
#include "common/base/parse.h"
#include "common/base/text.h"
#include "common/base/world_files.h"
#include "server/admin/backup_shelf.h"
#include "server/storage/backup_file.h"
#include "server/storage/postgres_store.h"
#include "server/storage/postgres_worlds.h"
#include "server/worldgen/survey_cache.h"

#include <inttypes.h>
#include <sodium.h>
#include <string.h>

#define OWN_MODS "mods"

/* With no folder, it is a path that leads nowhere. */
static Path own_file(const WorldRequest *request, const char *name) {
    return request->folder ? path_join(request->folder, name) : (Path){""};
}

static const char *title_of(const WorldRequest *request) {
    return request->database ? request->settings.name : request->folder;
}

static bool read_settings_files(const WorldRequest *request, Settings *settings, Error *error) {
    ConfigProblems problems = {0};
    Path own = own_file(request, WORLD_SETTINGS_FILE);
    if (file_exists(own.text)) settings_read_all(settings, own.text, &problems);
    for (size_t i = 0; i < request->config_file_count; i++)
        settings_read_all(settings, request->config_files[i], &problems);
    /* A wrong line is no reason not to look at a world. */
    if (request->mode == STORE_READ) problems.count = 0;
    return settings_judge(&problems, error);
}

static bool apply_assignments(const WorldRequest *request, Settings *settings, Error *error) {
    for (size_t i = 0; i < request->assignment_count; i++)
        if (!settings_assign(settings, request->assignments[i], error)) return false;
    return true;
}

bool world_request_read(WorldRequest *request, const char *folder, StoreMode mode, const Args *args,
                        Error *error) {
    if (folder && !*folder) args_reject(args, "the world's folder has no name");
    *request = (WorldRequest){.folder = folder, .mode = mode, .settings = settings_default()};
    int64_t seed = args_integer(args, "--seed", INT64_MIN, INT64_MAX, 0);
    request->mod_folder_count = args_all(args, "--mods", request->mod_folders);
    request->config_file_count = args_all(args, "--config", request->config_files);
    request->assignment_count = args_all(args, "--set", request->assignments);

    Settings settings = request->settings;
    if (!read_settings_files(request, &settings, error)) return false;
    if (!apply_assignments(request, &settings, error)) args_reject(args, "--set: %s", error->text);
    if (args_has(args, "--seed")) settings.seed = (Seed){true, seed};
    if (mode == STORE_READ) request->settings.mods = settings.mods;
    else request->settings = settings;
    return true;
}

typedef struct ModFolders {
    Path own;
    const char *all[ARGS_MAX + 1];
} ModFolders;

/* The result points into `room`. */
static ModsRequest mods_wanted(const WorldRequest *request, const ModChoices *choices, ModFolders *room) {
    room->own = own_file(request, OWN_MODS);
    const char **folders = room->all;
    size_t count = 0;
    if (file_exists(room->own.text)) folders[count++] = room->own.text;
    for (size_t i = 0; i < request->mod_folder_count; i++) folders[count++] = request->mod_folders[i];
    return (ModsRequest){.folders = folders,
                         .folder_count = count,
                         .disabled = choices->disabled,
                         .settings = choices->values,
                         .setting_count = choices->value_count};
}

static Mods *open_mods(const WorldRequest *request, const ModChoices *choices, Registry *registry,
                       Recipe *recipe, Error *error) {
    ModFolders room;
    ModsRequest wanted = mods_wanted(request, choices, &room);
    return mods_open(&wanted, registry, recipe, error);
}

bool world_request_check_mods(const WorldRequest *request, Error *error) {
    ModFolders room;
    ModsRequest wanted = mods_wanted(request, &request->settings.mods, &room);
    ModsReport report = mods_check(&wanted);
    bool ok = !report.problems.count;
    if (!ok) problems_summarise(&report.problems, error);
    ARRAY_FREE(report.problems);
    ARRAY_FREE(report.warnings);
    buffer_free(&report.summary);
    return ok;
}

bool world_folder_load_mods(const WorldFolder *world, Registry *registry, Recipe *recipe, Mods **mods,
                            Error *error) {
    Settings settings = settings_default();
    *mods = NULL;
    if (read_settings_files(&world->request, &settings, error) &&
        apply_assignments(&world->request, &settings, error))
        *mods = open_mods(&world->request, &settings.mods, registry, recipe, error);
    return *mods != NULL;
}

void world_folder_list_mod_folders(const WorldFolder *world, PathList *folders) {
    const WorldRequest *request = &world->request;
    ARRAY_PUSH(*folders, path_join(request->folder, OWN_MODS));
    for (size_t i = 0; i < request->mod_folder_count; i++) {
        Path folder;
        text_copy(folder.text, sizeof folder.text, request->mod_folders[i]);
        ARRAY_PUSH(*folders, folder);
    }
    ARRAY_PUSH(*folders, path_of_asset("mods/base"));
}

/* The world's own names come first, so that each keeps its id whether or not a mod still defines it. */
static bool load_content(WorldFolder *world, const WorldRequest *request, Error *error) {
    for (size_t i = 0; i < world->summary.block_names.count; i++)
        if (!registry_reserve(world->registry, world->summary.block_names.items[i].name, error)) return false;
    world->mods = open_mods(request, &request->settings.mods, world->registry, &world->recipe, error);
    return world->mods != NULL;
}

static void make_header(WorldFolder *world, const WorldRequest *request) {
    WorldHeader *header = &world->summary.header;
    /* A random seed stays short enough to read out, and exact in any JSON parser. */
    header->seed =
        request->settings.seed.given ? request->settings.seed.value : (int64_t)randombytes_random();
    header->generator_version = GENERATOR_VERSION;
    text_copy(header->generator, sizeof header->generator, GENERATOR_NAMES[request->settings.generator]);
    log_info("making a new world in %s, with the seed %" PRId64,
             request->database ? "the database" : request->folder, header->seed);
    header->spawn = generator_find_spawn(&(Generator){.kind = (GeneratorKind)request->settings.generator,
                                                      .seed = (uint64_t)header->seed,
                                                      .recipe = &world->recipe});
}

static bool start_generator(WorldFolder *world, const WorldRequest *request, Error *error) {
    const WorldHeader *header = &world->summary.header;
    int kind;
    if (!parse_choice(header->generator, GENERATOR_NAMES, &kind, error) ||
        header->generator_version > GENERATOR_VERSION)
        return FAIL(error, "its generator (%s, version %d) is from a newer Hewn; upgrade Hewn",
                    header->generator, header->generator_version);
    world->generator = (Generator){(GeneratorKind)kind, (uint64_t)header->seed, &world->recipe,
                                   survey_cache_create(), &world->shapes};
    if (request->settings.seed.given && request->settings.seed.value != header->seed)
        log_warning("this world keeps the seed that it was made with, %" PRId64, header->seed);
    if (request->settings.generator_given && request->settings.generator != kind)
        log_warning("this world keeps the generator that it was made with, %s", header->generator);
    return true;
}

bool world_folder_is_reshaped_by(const WorldFolder *world, const Recipe *recipe) {
    return world->generator.kind != GENERATOR_FLAT && !land_shapes_match(&world->shapes, recipe);
}

/* Land from before its shape was stored is taken to have today's. Leaves bytes if they have to be stored. */
static bool find_shapes(WorldFolder *world, Buffer *bytes, Error *error) {
    Buffer *stored = &world->summary.land_shapes;
    bool is_known = land_shapes_decode(buffer_span(stored), &world->shapes);
    if (!is_known && (stored->size || world->summary.damaged_land_shapes))
        log_error("the record of the shapes of explored land is damaged; where mods have changed a relief, "
                  "unseen parts of that land may not fit the rest");
    buffer_free(stored);
    if (is_known && !world_folder_is_reshaped_by(world, &world->recipe)) return true;
    ChunkList explored = {0};
    bool ok = !is_known || world->store->list_columns(world->store, &explored, error);
    if (ok) {
        land_shapes_move_on(&world->shapes, &world->recipe, explored.items, explored.count);
        land_shapes_encode(&world->shapes, bytes);
    }
    ARRAY_FREE(explored);
    return ok;
}

static void warn_of_missing_blocks(const Registry *registry) {
    enum { NAMED_MAX = 20 };
    size_t count = 0;
    for (size_t cell = 1; cell < registry->blocks.count; cell++) {
        const BlockType *type = &registry->blocks.items[cell];
        if (type->missing && !*type->variant_name && ++count <= NAMED_MAX)
            log_warning("no mod defines %s; such blocks are kept, and show a placeholder", type->name);
    }
    if (count > NAMED_MAX) log_warning("the same goes for %zu more kinds of block", count - NAMED_MAX);
}

static bool store_what_is_new(WorldFolder *world, Span shapes, Error *error) {
    warn_of_missing_blocks(world->registry);
    StoreSummary *summary = &world->summary;
    Batch batch = {
        .id = summary->last_batch_id + 1, .has_header = !summary->has_header, .header = summary->header};
    if (shapes.size) buffer_append(&batch.land_shapes, shapes.data, shapes.size);
    for (size_t cell = summary->block_names.count + 1; cell < world->registry->blocks.count; cell++) {
        BlockName entry = {.cell = (Cell)cell};
        text_copy(entry.name, sizeof entry.name, registry_stored_name(world->registry, entry.cell).text);
        ARRAY_PUSH(batch.block_names, entry);
    }
    if (batch_is_empty(&batch)) return true;
    bool ok = world->store->commit(world->store, &batch, error);
    summary->last_batch_id = batch.id;
    batch_free(&batch);
    return ok;
}

static bool has_backups(const WorldRequest *request) {
    Shelf shelf =
        shelf_read(request->folder, shelf_folder(request->folder, request->settings.backup_folder).text);
    bool has_any = shelf.good.count;
    shelf_free(&shelf);
    return has_any;
}

/* A new world in its place would take in the players, and in time push out the lost one's backups. */
#define LOST_WORLD                                                                                \
    "its database is %s, though a server has run here; hewn-world restore brings a backup back. " \
    "For a new world, use another folder, or move " WORLD_DATABASE_FILE " and the backups away"

/* Without it, a start that lacks the URL would give the players a new world under a new key. */
#define DATABASE_MARK_FILE "in-database.txt"

static bool check_not_in_database(const WorldRequest *request, bool has_file, Error *error) {
    Path mark = own_file(request, DATABASE_MARK_FILE);
    if (!file_exists(mark.text)) return true;
    if (!has_file)
        return FAIL(
            error,
            "its world is kept in PostgreSQL; give the URL and the world's name, or for a new world here delete %s",
            mark.text);
    log_warning("this folder has served a world from PostgreSQL, but " WORLD_DATABASE_FILE
                " is used now; if that is meant, delete %s",
                mark.text);
    return true;
}

static void mark_as_in_database(const WorldRequest *request) {
    static const char WORDS[] = "This server's world is kept in PostgreSQL.\n";
    Path mark = own_file(request, DATABASE_MARK_FILE);
    Error error;
    if (!file_exists(mark.text) &&
        !file_create_private(mark.text, (Span){(const uint8_t *)WORDS, sizeof WORDS - 1}, &error))
        log_warning("%s", error.text);
}

static bool open_in_folder(WorldFolder *world, const WorldRequest *request, Error *error) {
    bool had_database = file_exists(world_database_path(request->folder).text);
    if (!check_not_in_database(request, had_database, error)) return false;
    if (!had_database && has_backups(request)) return FAIL(error, LOST_WORLD, "gone");
    world->store = sqlite_store_open(request->folder, request->mode, error);
    if (!world->store || !world->store->read_summary(world->store, &world->summary, error)) return false;
    /* The key is made after the world, so a first start that was killed leaves none. */
    if (!world->summary.has_header && had_database &&
        (file_exists(path_join(request->folder, WORLD_KEY_FILE).text) || has_backups(request)))
        return FAIL(error, LOST_WORLD, "empty");
    return true;
}

static bool open_in_database(WorldFolder *world, const WorldRequest *request, Error *error) {
    world->store =
        world->fleet
            ? postgres_store_open_leased(request->database, &fleet_status(world->fleet)->lease, error)
            : postgres_store_open(request->database, request->settings.name, request->mode, error);
    if (!world->store || !world->store->read_summary(world->store, &world->summary, error)) return false;
    if (world->fleet && !postgres_worlds_note_mode(request->database, &fleet_status(world->fleet)->lease,
                                                   request->settings.mode, error))
        return false;
    Path left_behind = own_file(request, WORLD_DATABASE_FILE);
    bool has_left_one = file_exists(left_behind.text);
    if (has_left_one && !world->summary.has_header)
        return FAIL(
            error,
            "the database has no such world yet, and %s holds one; move it there with hewn-world copy, "
            "or use another folder for a new world",
            request->folder);
    if (has_left_one) log_warning("%s is not used, because the world is in the database", left_behind.text);
    if (world->fleet) mark_as_in_database(request);
    return true;
}

static bool open_parts(WorldFolder *world, const WorldRequest *request, Error *error) {
    if (sodium_init() < 0) return FAIL(error, "libsodium did not start");
    if (!(request->database ? open_in_database : open_in_folder)(world, request, error)) return false;
    if (!world->summary.has_header && request->mode == STORE_READ)
        return FAIL(error, "there is no world there yet");
    if (!load_content(world, request, error)) return false;
    if (!world->summary.has_header) make_header(world, request);
    Buffer shapes = {0};
    bool ok = start_generator(world, request, error) && find_shapes(world, &shapes, error) &&
              (request->mode == STORE_READ || store_what_is_new(world, buffer_span(&shapes), error));
    buffer_free(&shapes);
    return ok;
}

WorldFolder *world_folder_open(const WorldRequest *request, Error *error) {
    return world_folder_open_leased(request, NULL, error);
}

WorldFolder *world_folder_open_leased(const WorldRequest *request, Fleet *fleet, Error *error) {
    WorldFolder *world = mem_alloc(sizeof *world);
    world->request = *request;
    world->fleet = fleet;
    world->registry = registry_create();
    if (open_parts(world, request, error)) return world;
    error_set(error, "cannot open the world %s: %s", title_of(request), error->text);
    world_folder_close(world);
    return NULL;
}

void world_folder_close(WorldFolder *world) {
    if (world->store) world->store->close(world->store);
    store_summary_free(&world->summary);
    mods_close(world->mods);
    registry_destroy(world->registry);
    survey_cache_destroy(world->generator.surveys);
    land_shapes_free(&world->shapes);
    recipe_free(&world->recipe);
    free(world);
}
