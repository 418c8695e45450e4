#include "server/admin/settings.h"

#include "common/base/args.h"
#include "common/base/files.h"
#include "common/base/parse.h"
#include "common/base/setting_table.h"
#include "common/base/text.h"
#include "server/worldgen/generator.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

static const char *const MODES[] = {"survival", "creative", NULL};

static const char *const NEWCOMER_ROLES[] = {"guest", "player", NULL};

static bool parse_seed(const char *text, void *field, Error *error) {
    Seed seed = {.given = !text_same(text, "random")};
    if (seed.given && !parse_integer(text, INT64_MIN, INT64_MAX, &seed.value, error)) return false;
    *(Seed *)field = seed;
    return true;
}

static void format_seed(const void *field, Buffer *text) {
    const Seed *seed = field;
    if (seed->given) buffer_printf(text, "%" PRId64, seed->value);
    else buffer_printf(text, "random");
}

static const SettingCodec SEED_CODEC = {parse_seed, format_seed};

static bool parse_spawn(const char *text, void *field, Error *error) {
    SpawnChoice spawn = {.given = !text_same(text, "auto")};
    char words[128], *rest = words;
    text_copy(words, sizeof words, text);
    if (spawn.given && parse_count_words(words) != 3)
        return FAIL(error, "\"%s\" should be X Y Z, or auto", text);
    if (spawn.given && !block_parse_next(&rest, &spawn.block, error)) return false;
    *(SpawnChoice *)field = spawn;
    return true;
}

static void format_spawn(const void *field, Buffer *text) {
    const SpawnChoice *spawn = field;
    if (spawn->given) buffer_printf(text, "%d %d %d", spawn->block.x, spawn->block.y, spawn->block.z);
    else buffer_printf(text, "auto");
}

static const SettingCodec SPAWN_CODEC = {parse_spawn, format_spawn};

#define FIELD(name) SETTING_FIELD(Settings, name)

static const Setting SETTINGS[] = {
    {FIELD(generator), "default", .choices = GENERATOR_NAMES,
     .help = "default or flat; fixed when the world is made"},
    {FIELD(seed), "random", .codec = &SEED_CODEC, .help = "a whole number; fixed when the world is made"},
    {FIELD(max_players), "100", .low = 1, .high = 4000, .help = "players on at once"},
    {FIELD(max_per_address), "16", .high = 4000, .help = "players from one IP address; 0 is no limit"},
    {FIELD(view_distance), "256", .low = VIEW_DISTANCE_MIN, .high = VIEW_DISTANCE_MAX,
     .help = "the most blocks that a client may ask to see"},
    {FIELD(spawn_radius), "0", .high = 1000000, .help = "new players are spread over this many blocks"},
    {FIELD(name), "Hewn", .help = "the server's name, which clients are told"},
    {FIELD(mode), "survival", .choices = MODES,
     .help = "survival, or creative: every block, flight and no damage"},
    {FIELD(mobs), "on", .choices = SETTING_SWITCH, .help = "on or off: animals and monsters"},
    {FIELD(pvp), "on", .choices = SETTING_SWITCH, .help = "on or off: players can hurt each other"},
    {FIELD(lan), "off", .choices = SETTING_SWITCH,
     .help = "on or off: answer searches for games on the local network"},
    {FIELD(day_minutes), "20", .high = 100000, .help = "the length of a day; 0 stops the clock"},
    {FIELD(welcome), "", .help = "what each player reads on joining, with | between its lines"},
    {FIELD(spawn), "auto", .codec = &SPAWN_CODEC, .help = "X Y Z, where new players start; or auto"},
    {FIELD(password), "", .help = "what players must give to join; empty for none"},
    {FIELD(allow_list), "off", .choices = SETTING_SWITCH,
     .help = "on or off: only those on the allow-list may join"},
    {FIELD(default_role), "player", .choices = NEWCOMER_ROLES,
     .help = "of newcomers: player, or guest, who can only look and talk"},
    {FIELD(claim_blocks), "16384", .high = 1000000000,
     .help = "the ground that one player may claim, in blocks; 0 is none"},
    {FIELD(generate_rate), "500", .high = 1000000,
     .help = "new chunks a second that one player can have made; 0 is no limit"},
    {FIELD(history_days), "90", .high = 100000,
     .help = "how long to remember who changed a block; 0 is for ever"},
    {FIELD(backup_minutes), "1440", .high = 1000000, .help = "between scheduled backups; 0 makes none"},
    {FIELD(backup_keep), "7", .low = 1, .high = 10000, .help = "scheduled backups to keep"},
    {FIELD(backup_folder), "backups", .help = "where they go; a relative path starts in the world folder"},
    {"disabled_mods", offsetof(Settings, mods.disabled), sizeof((Settings *)0)->mods.disabled, "",
     .help = "mods to leave out, with commas between them"},
};

static const SettingTable TABLE = {SETTINGS, COUNT_OF(SETTINGS)};

Settings settings_default(void) {
    Settings settings = {0};
    setting_table_reset(TABLE, &settings);
    return settings;
}

typedef struct Source {
    Settings *settings;
    const char *path; /**< NULL for the command line. */
} Source;

static bool assign_to_mod(const Source *source, const ConfigPair *pair, Error *error) {
    ModChoices *mods = &source->settings->mods;
    size_t index = 0;
    while (index < mods->value_count && !config_same_key(mods->values[index].key, pair->key)) index++;
    if (index == MOD_SETTINGS_MAX) return FAIL(error, "mods may have %d settings set", MOD_SETTINGS_MAX);
    ModSetting *setting = &mods->values[index];
    if (strlen(pair->value) >= sizeof setting->value)
        return FAIL(error, "%s: it is longer than %zu bytes", pair->key, sizeof setting->value - 1);
    mods->value_count = MAX(mods->value_count, index + 1);
    text_copy(setting->key, sizeof setting->key, pair->key);
    text_clean(setting->value, sizeof setting->value, pair->value, strlen(pair->value));
    if (!source->path) text_copy(setting->origin, sizeof setting->origin, "--set");
    else
        text_format(setting->origin, sizeof setting->origin, "%s:%zu",
                    strlen(source->path) < sizeof setting->origin / 2 ? source->path
                                                                      : path_name(source->path),
                    pair->line);
    return true;
}

static bool assign(void *user, const ConfigPair *pair, Error *error) {
    const Source *source = user;
    if (strchr(pair->key, '.')) return assign_to_mod(source, pair, error);
    Settings *settings = source->settings;
    const Setting *setting = setting_table_find(TABLE, pair->key, error);
    if (!setting) return false;
    settings->generator_given |= setting->offset == offsetof(Settings, generator);
    return setting_parse(setting, settings, pair->value, error);
}

bool settings_assign(Settings *settings, const char *assignment, Error *error) {
    ConfigPair pair;
    return config_parse_assignment(assignment, &pair, error) &&
           assign(&(Source){settings, NULL}, &pair, error);
}

bool settings_read(Settings *settings, const char *path, Error *error) {
    ConfigProblems problems = {0};
    config_visit(path, assign, &(Source){settings, path}, &problems);
    bool ok = !problems.count;
    if (!ok) *error = problems.items[0];
    ARRAY_FREE(problems);
    return ok;
}

void settings_print_help(void) {
    printf(
        "\nSettings and their defaults, read from server.ini in the world folder, then --config, then --set:\n");
    setting_table_print(TABLE);
    args_print_row("MOD.NAME", "", "a mod's own setting; --check-mods lists them");
}
