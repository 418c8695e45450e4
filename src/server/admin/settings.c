#include "server/admin/settings.h"

#include "common/base/args.h"
#include "common/base/files.h"
#include "common/base/log.h"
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
    for (char *comma = words; (comma = strstr(comma, ", "));) *comma = ' ';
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

static bool parse_bind(const char *text, void *field, Error *error) {
    if (!*text || strchr(text, ':') || strlen(text) >= BIND_SIZE)
        return FAIL(error,
                    "it takes an IPv4 address alone, such as 0.0.0.0; the port has a setting of its own");
    text_clean(field, BIND_SIZE, text, strlen(text));
    return true;
}

static void format_bind(const void *field, Buffer *text) { buffer_printf(text, "%s", (const char *)field); }

static const SettingCodec BIND_CODEC = {parse_bind, format_bind};

static bool parse_metrics_port(const char *text, void *field, Error *error) {
    int64_t port = text_same(text, "auto") ? METRICS_PORT_AUTO : METRICS_PORT_NONE;
    bool is_word = port == METRICS_PORT_AUTO || !*text || text_same(text, "none") || text_same(text, "off");
    if (!is_word && !parse_integer(text, 0, UINT16_MAX, &port, error))
        return FAIL(error, "%s; give a port, none or auto", error->text);
    *(int *)field = (int)port;
    return true;
}

static void format_metrics_port(const void *field, Buffer *text) {
    int port = *(const int *)field;
    if (port > 0) buffer_printf(text, "%d", port);
    else buffer_printf(text, "%s", port == METRICS_PORT_AUTO ? "auto" : "none");
}

static const SettingCodec METRICS_PORT_CODEC = {parse_metrics_port, format_metrics_port};

static bool parse_public_address(const char *text, void *field, Error *error) {
    static const char LETTERS[] = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789.-_";
    enum { HOST_NAME_LENGTH_MAX = 253 };
    NamedAddress named = {"", 0};
    size_t length = strcspn(text, ":");
    if (*text && (!length || length > HOST_NAME_LENGTH_MAX || strspn(text, LETTERS) != length ||
                  strchr(text, '/') || strchr(text, '@')))
        return FAIL(error, "it takes HOST or HOST:PORT, such as play.example.org:29500");
    if (*text && !address_split(text, 0, &named, error)) return false;
    *(NamedAddress *)field = named;
    return true;
}

static void format_public_address(const void *field, Buffer *text) {
    const NamedAddress *named = field;
    buffer_printf(text, "%s", named->host);
    if (named->port) buffer_printf(text, ":%d", named->port);
}

static const SettingCodec PUBLIC_ADDRESS_CODEC = {parse_public_address, format_public_address};

#define FIELD(name) SETTING_FIELD(Settings, name)

static const Setting SETTINGS[] = {
    {FIELD(name), "Hewn",
     .help = "the server's name, which clients are told; in a database, also its world's"},
    {FIELD(welcome), "", .is_free_text = true,
     .help = "what each player reads on joining, with | between its lines"},
    {FIELD(bind), "0.0.0.0", .codec = &BIND_CODEC, .help = "the IPv4 address to listen on; 0.0.0.0 is all"},
    {FIELD(port), "29500", .high = UINT16_MAX, .help = "the UDP port; 0 picks a free one"},
    {FIELD(lan), "off", .choices = SETTING_SWITCH,
     .help = "on or off: answer searches for games on the local network"},
    {FIELD(generator), "default", .choices = GENERATOR_NAMES,
     .help = "default or flat; fixed when the world is made"},
    {FIELD(seed), "random", .codec = &SEED_CODEC, .help = "a whole number; fixed when the world is made"},
    {FIELD(spawn), "auto", .codec = &SPAWN_CODEC, .help = "X Y Z, where new players start; or auto"},
    {FIELD(spawn_radius), "0", .high = 1000000, .help = "new players are spread over this many blocks"},
    {FIELD(mode), "survival", .choices = MODES,
     .help = "survival, or creative: every block, flight and no damage"},
    {FIELD(mobs), "on", .choices = SETTING_SWITCH, .help = "on or off: animals and monsters"},
    {FIELD(pvp), "on", .choices = SETTING_SWITCH, .help = "on or off: players can hurt each other"},
    {FIELD(day_minutes), "20", .high = 100000, .help = "the length of a day; 0 stops the clock"},
    {FIELD(password), "", .is_free_text = true, .help = "what players must give to join; empty for none"},
    {FIELD(allow_list), "off", .choices = SETTING_SWITCH,
     .help = "on or off: only those on the allow-list may join"},
    {FIELD(default_role), "player", .choices = NEWCOMER_ROLES,
     .help = "of newcomers: player, or guest, who can only look and talk"},
    {FIELD(claim_blocks), "16384", .high = 1000000000,
     .help = "the ground that one player may claim, in blocks; 0 is none"},
    {FIELD(max_players), "100", .low = 1, .high = 4000, .help = "players on at once"},
    {FIELD(max_per_address), "16", .high = 4000, .help = "players from one IP address; 0 is no limit"},
    {FIELD(view_distance), "256", .low = VIEW_DISTANCE_MIN, .high = VIEW_DISTANCE_MAX,
     .help = "the most blocks that a client may ask to see"},
    {FIELD(far_distance), "16384", .high = FAR_DISTANCE_MAX,
     .help = "the most blocks of far view that a client may ask for; 0 is none"},
    {FIELD(generate_rate), "500", .high = 1000000,
     .help = "new chunks a second that one player can have made; 0 is no limit"},
    {FIELD(history_days), "90", .high = 100000,
     .help = "how long to remember who changed a block; 0 is for ever"},
    {FIELD(backup_minutes), "1440", .high = 1000000, .help = "between scheduled backups; 0 makes none"},
    {FIELD(backup_keep), "7", .low = 1, .high = 10000, .help = "scheduled backups to keep"},
    {FIELD(backup_folder), "backups", .help = "where they go; a relative path starts in the world folder"},
    {FIELD(public_address), "", .codec = &PUBLIC_ADDRESS_CODEC,
     .help = "HOST or HOST:PORT, where other servers send players; empty for where it listens"},
    {FIELD(lease_seconds), "10", .low = 1, .high = 3600,
     .help = "how long a server that has died keeps its world and its players"},
    {FIELD(metrics_port), "none", .codec = &METRICS_PORT_CODEC,
     .help = "the TCP port for /metrics and /health on 127.0.0.1; none, or auto to pick one"},
    {FIELD(log_level), "info", .choices = LOG_LEVEL_NAMES,
     .help = "the least that is logged: info, warning or error"},
    {FIELD(log_format), "text", .choices = LOG_FORMAT_NAMES, .help = "text, or json: one object a line"},
    {"disabled_mods", offsetof(Settings, mods.disabled), sizeof((Settings *)0)->mods.disabled, "",
     .help = "mods to leave out, with commas between them"},
};

/* The key that each part of the commented file starts with, and its title. */
static const char *const SECTIONS[][2] = {
    {"name", "The server"},
    {"generator", "The world and its rules"},
    {"password", "Who may do what"},
    {"max_players", "Limits"},
    {"history_days", "History and backups"},
    {"public_address", "Among servers that share a database"},
    {"metrics_port", "Metrics and the log"},
    {"disabled_mods", "Mods"},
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

/* For the words of other games, which no spelling leads from. Returns false. */
static bool suggest_our_word(const char *key, Error *error) {
    static const char *const WORDS[][2] = {{"motd", "welcome"},          {"whitelist", "allow_list"},
                                           {"white_list", "allow_list"}, {"server_name", "name"},
                                           {"gamemode", "mode"},         {"level_seed", "seed"},
                                           {"server_port", "port"}};
    for (size_t i = 0; i < COUNT_OF(WORDS); i++)
        if (config_same_key(WORDS[i][0], key))
            error_set(error, "there is no setting \"%s\"; did you mean \"%s\"?", key, WORDS[i][1]);
    return false;
}

static bool assign_to_server(const Source *source, const ConfigPair *pair, Error *error) {
    Settings *settings = source->settings;
    const Setting *setting = setting_table_find(TABLE, pair->key, error);
    if (!setting && text_starts_with(pair->key, "database"))
        return FAIL(error,
                    "the database is no setting; give its URL in HEWN_DATABASE_URL, or with --database");
    if (!setting) return suggest_our_word(pair->key, error);
    settings->generator_given |= setting->offset == offsetof(Settings, generator);
    if (!setting->is_free_text) return setting_parse(setting, settings, pair->value, error);
    /* Either reading may be what was meant, and a password that is cut short would be the worse mistake. */
    if (setting->offset == offsetof(Settings, password))
        settings->password_may_end_in_comment = source->path && strcmp(pair->whole, pair->value) != 0;
    return setting_parse(setting, settings, pair->whole, error);
}

/* In `password a.b=c` the password has become part of the key. */
static bool may_hold_password(const char *key) {
    char first[16];
    text_format(first, sizeof first, "%.*s", (int)strlen("password"), key);
    Suggestion suggestion = {.typed = first};
    suggestion_consider(&suggestion, "password");
    return suggestion.nearest && strpbrk(key, " \t\"'");
}

/* Errors quote keys and values, so those that a password may have slipped into are worded without. */
static bool assign(void *user, const ConfigPair *pair, Error *error) {
    if (may_hold_password(pair->key)) return FAIL(error, "write this as password = VALUE");
    if (strchr(pair->key, '.')) return assign_to_mod(user, pair, error);
    if (assign_to_server(user, pair, error)) return true;
    Error ignored;
    const Setting *setting = setting_table_find(TABLE, pair->key, &ignored);
    if (setting && !setting->is_free_text && text_contains_folded(pair->value, "password"))
        error_set(error, "%s: the value is wrong; each setting needs a line of its own", setting->key);
    return false;
}

bool settings_assign(Settings *settings, const char *assignment, Error *error) {
    ConfigPair pair;
    return config_parse_assignment(assignment, &pair, error) &&
           assign(&(Source){settings, NULL}, &pair, error);
}

void settings_read_all(Settings *settings, const char *path, ConfigProblems *problems) {
    config_visit(path, assign, &(Source){settings, path}, problems);
}

bool settings_judge(ConfigProblems *problems, Error *error) {
    Buffer all = {0};
    size_t count = problems->count;
    for (size_t i = 0; i < count; i++) buffer_printf(&all, "%s%s", i ? "\n" : "", problems->items[i].text);
    /* The margin is for what callers put in front. */
    if (all.size > sizeof error->text * 3 / 4) {
        for (size_t i = 0; i < count; i++) log_error("%s", problems->items[i].text);
        error_set(error, "%zu settings are wrong, and the log lists them all. The first: %s", count,
                  problems->items[0].text);
    } else if (count) {
        error_set(error, "%s", buffer_text(&all));
    }
    buffer_free(&all);
    ARRAY_FREE(*problems);
    return !count;
}

bool settings_read(Settings *settings, const char *path, Error *error) {
    ConfigProblems problems = {0};
    settings_read_all(settings, path, &problems);
    return settings_judge(&problems, error);
}

void settings_write_example(Buffer *text) {
    buffer_printf(
        text,
        "# The settings of a Hewn server, each with its default. To change one, take away the # before\n"
        "# its name and restart the server. --config and --set override this file.\n"
        "# It may come to hold the password, so let only its owner read it.\n");
    for (size_t i = 0; i < TABLE.count; i++) {
        for (size_t j = 0; j < COUNT_OF(SECTIONS); j++)
            if (!strcmp(SECTIONS[j][0], SETTINGS[i].key)) buffer_printf(text, "\n\n### %s\n", SECTIONS[j][1]);
        buffer_printf(text, "\n");
        setting_write_example(&SETTINGS[i], text);
    }
    buffer_printf(
        text,
        "\n# A mod's own settings look like \"gems.rarity = 3\"; hewn-server --check-mods lists them.\n");
}

void settings_print_help(void) {
    printf(
        "\nSettings and their defaults, read from server.ini in the world folder, then --config, then --set:\n");
    setting_table_print(TABLE);
    args_print_row("MOD.NAME", "", "a mod's own setting; --check-mods lists them");
}
