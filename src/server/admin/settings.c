#include "server/admin/settings.h"

#include "common/base/args.h"
#include "common/base/files.h"
#include "common/base/parse.h"
#include "common/base/text.h"
#include "server/worldgen/generator.h"

#include <assert.h>
#include <ini.h>
#include <stdio.h>
#include <string.h>

/* A choice if it has `choices`, a number if it has a range, and otherwise text. */
typedef struct Setting {
    const char *key;
    size_t offset;
    const char *initial;
    const char *const *choices;
    int low, high;
    const char *help;
} Setting;

static const char *const MODES[] = {"survival", "creative", NULL};
static const char *const SWITCH[] = {"off", "on", NULL};

#define FIELD(name) #name, offsetof(Settings, name)

static const Setting SETTINGS[] = {
    {FIELD(generator), "default", .choices = GENERATOR_NAMES,
     .help = "default or flat; fixed when the world is made"},
    {FIELD(max_players), "100", .low = 1, .high = 4000, .help = "players on at once"},
    {FIELD(max_per_address), "16", .high = 4000, .help = "players from one IP address; 0 is no limit"},
    {FIELD(view_distance), "256", .low = VIEW_DISTANCE_MIN, .high = VIEW_DISTANCE_MAX,
     .help = "the most blocks that a client may ask to see"},
    {FIELD(spawn_radius), "0", .high = 1000000, .help = "new players are spread over this many blocks"},
    {FIELD(name), "Hewn", .help = "the server's name, which clients are told"},
    {FIELD(mode), "survival", .choices = MODES, .help = "survival or creative; both play as creative"},
    {FIELD(mobs), "on", .choices = SWITCH, .help = "on or off; no effect, as there are no creatures"},
    {FIELD(day_minutes), "20", .high = 100000, .help = "no effect, as it is always day"},
};

static bool set_value(Settings *settings, const Setting *setting, const char *value, Error *error) {
    char *field = (char *)settings + setting->offset;
    if (setting->choices) return parse_choice(value, setting->choices, (int *)field, error);
    if (!setting->high) {
        if (strlen(value) >= sizeof settings->name)
            return FAIL(error, "it is longer than %zu bytes", sizeof settings->name - 1);
        text_clean(field, sizeof settings->name, value, strlen(value));
        return true;
    }
    int64_t number;
    if (!parse_integer(value, setting->low, setting->high, &number, error)) return false;
    *(int *)field = (int)number;
    return true;
}

Settings settings_default(void) {
    Settings settings = {0};
    for (size_t i = 0; i < COUNT_OF(SETTINGS); i++) {
        Error error;
        if (!set_value(&settings, &SETTINGS[i], SETTINGS[i].initial, &error))
            assert(!"a default is out of range");
    }
    return settings;
}

/* Takes off quotes, straight or curly, or else a comment at the end. */
static char *bare_value(char *value) {
    static const char *const QUOTES[][2] = {
        {"\"", "\""}, {"'", "'"}, {"\u201c", "\u201d"}, {"\u2018", "\u2019"}};
    value = parse_trim(value);
    for (size_t i = 0; i < COUNT_OF(QUOTES); i++) {
        if (!text_starts_with(value, QUOTES[i][0])) continue;
        char *inside = value + strlen(QUOTES[i][0]), *end = strstr(inside, QUOTES[i][1]);
        if (!end) continue;
        char *after = end + strlen(QUOTES[i][1]);
        after += strspn(after, " \t");
        if (*after && *after != '#' && *after != ';') continue;
        *end = 0;
        return inside;
    }
    for (char *at = value; *at; at++)
        if ((*at == ' ' || *at == '\t') && (at[1] == '#' || at[1] == ';')) at[1] = 0;
    return parse_trim(value);
}

static bool assign(Settings *settings, const char *key_text, const char *value_text, Error *error) {
    char key_copy[128], value[512];
    text_copy(key_copy, sizeof key_copy, key_text);
    text_copy(value, sizeof value, value_text);
    Suggestion suggestion = {.typed = parse_trim(key_copy)};
    for (const Setting *setting = SETTINGS; setting < SETTINGS + COUNT_OF(SETTINGS); setting++) {
        suggestion_consider(&suggestion, setting->key);
        if (!text_same(setting->key, suggestion.typed)) continue;
        settings->generator_given |= setting->offset == offsetof(Settings, generator);
        return set_value(settings, setting, bare_value(value), error) ||
               FAIL(error, "%s: %s", setting->key, error->text);
    }
    return FAIL(error, "there is no setting \"%s\"%s", suggestion.typed, suggestion.text);
}

bool settings_assign(Settings *settings, const char *assignment, Error *error) {
    const char *equals = strchr(assignment, '=');
    if (!equals) return FAIL(error, "\"%s\" is not KEY=VALUE", assignment);
    char key[128];
    text_format(key, sizeof key, "%.*s", (int)(equals - assignment), assignment);
    return assign(settings, key, equals + 1, error);
}

typedef struct Reading {
    Settings *settings;
    Error *error;
} Reading;

static int on_pair(void *user, const char *section, const char *key, const char *value) {
    (void)section;
    const Reading *reading = user;
    return assign(reading->settings, key, value, reading->error);
}

/* inih gets one trimmed line at a time: it would take an indented one to continue the line before. */
static bool read_line(Settings *settings, char *line, Error *error) {
    line = parse_trim(line);
    if (*line == '#' || *line == ';') return true;
    if (strlen(line) > INI_MAX_LINE - 3)
        return FAIL(error, "the line is longer than %d bytes", INI_MAX_LINE - 3);
    error_set(error, "\"%s\" is not key = value", line);
    return ini_parse_string(line, on_pair, &(Reading){settings, error}) == 0;
}

bool settings_read(Settings *settings, const char *path, Error *error) {
    Buffer file = {0};
    bool ok = file_read_text(path, &file, error);
    char *line = (char *)file.data;
    for (int number = 1; ok && line && *line; number++) {
        char *end = line + strcspn(line, "\r\n"),
             *next = end + (*end != 0) + (end[0] == '\r' && end[1] == '\n');
        *end = 0;
        ok = read_line(settings, line, error) || FAIL(error, "%s:%d: %s", path, number, error->text);
        line = next;
    }
    buffer_free(&file);
    return ok;
}

void settings_print_help(void) {
    printf(
        "\nSettings and their defaults, read from server.ini in the world folder, then --config, then --set:\n");
    for (size_t i = 0; i < COUNT_OF(SETTINGS); i++) {
        char initial[32];
        text_format(initial, sizeof initial, "= %s", SETTINGS[i].initial);
        args_print_row(SETTINGS[i].key, initial, SETTINGS[i].help);
    }
}
