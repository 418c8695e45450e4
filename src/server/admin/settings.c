#include "server/admin/settings.h"

#include "common/base/parse.h"
#include "common/base/setting_table.h"
#include "common/base/text.h"
#include "server/worldgen/generator.h"

#include <inttypes.h>
#include <stdio.h>

static const char *const MODES[] = {"survival", "creative", NULL};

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
};

static const SettingTable TABLE = {SETTINGS, COUNT_OF(SETTINGS)};

Settings settings_default(void) {
    Settings settings = {0};
    setting_table_reset(TABLE, &settings);
    return settings;
}

static bool assign(void *user, const ConfigPair *pair, Error *error) {
    Settings *settings = user;
    const Setting *setting = setting_table_find(TABLE, pair->key, error);
    if (!setting) return false;
    settings->generator_given |= setting->offset == offsetof(Settings, generator);
    return setting_parse(setting, settings, pair->value, error);
}

bool settings_assign(Settings *settings, const char *assignment, Error *error) {
    ConfigPair pair;
    return config_parse_assignment(assignment, &pair, error) && assign(settings, &pair, error);
}

bool settings_read(Settings *settings, const char *path, Error *error) {
    ConfigProblems problems = {0};
    config_visit(path, assign, settings, &problems);
    bool ok = !problems.count;
    if (!ok) *error = problems.items[0];
    ARRAY_FREE(problems);
    return ok;
}

void settings_print_help(void) {
    printf(
        "\nSettings and their defaults, read from server.ini in the world folder, then --config, then --set:\n");
    setting_table_print(TABLE);
}
