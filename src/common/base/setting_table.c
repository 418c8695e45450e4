#include "common/base/setting_table.h"

#include "common/base/args.h"
#include "common/base/parse.h"
#include "common/base/text.h"

#include <assert.h>
#include <string.h>

const char *const SETTING_SWITCH[] = {"off", "on", NULL};

bool setting_parse_choice(const char *text, const char *const *choices, int *index, Error *error) {
    static const char *const SYNONYMS[] = {"no", "yes", "false", "true", "0", "1"};
    bool is_switch = !strcmp(choices[0], SETTING_SWITCH[0]) && !strcmp(choices[1], SETTING_SWITCH[1]);
    for (size_t i = 0; is_switch && i < COUNT_OF(SYNONYMS); i++)
        if (text_same(text, SYNONYMS[i])) text = SETTING_SWITCH[i % 2];
    if (parse_choice(text, choices, index, error)) return true;
    Suggestion suggestion = {.typed = text};
    for (size_t i = 0; *text && choices[i]; i++) suggestion_consider(&suggestion, choices[i]);
    return FAIL(error, "%s%s", error->text, suggestion.text);
}

/* A number may be followed by the sign that a menu shows after it. */
static const char *without_unit(const char *text, char number[32]) {
    static const char *const UNITS[] = {"%", "\u00b0", "x", "\u00d7", "fps", "blocks"};
    size_t digits = strspn(text, "0123456789");
    for (size_t i = 0; digits && digits < 32 && i < COUNT_OF(UNITS); i++)
        if (text_same(text + digits + strspn(text + digits, " "), UNITS[i])) {
            text_format(number, 32, "%.*s", (int)digits, text);
            return number;
        }
    return text;
}

static bool parse_field(const Setting *setting, void *field, const char *text, Error *error) {
    char digits[32];
    if (setting->choices || setting->high) text = without_unit(text, digits);
    if (setting->codec) return setting->codec->parse(text, field, error);
    if (setting->choices) return setting_parse_choice(text, setting->choices, field, error);
    if (!setting->high) {
        if (strlen(text) >= setting->size)
            return FAIL(error, "it is longer than %zu bytes", setting->size - 1);
        text_clean(field, setting->size, text, strlen(text));
        return true;
    }
    int64_t number;
    if (!setting->low && text_same(text, SETTING_SWITCH[0])) text = "0";
    if (!parse_integer(text, setting->low, setting->high, &number, error)) return false;
    *(int *)field = (int)number;
    return true;
}

bool setting_parse(const Setting *setting, void *values, const char *text, Error *error) {
    return parse_field(setting, (char *)values + setting->offset, text, error) ||
           FAIL(error, "%s: %s", setting->key, error->text);
}

void setting_format(const Setting *setting, const void *values, Buffer *text) {
    const void *field = (const char *)values + setting->offset;
    if (setting->codec) setting->codec->format(field, text);
    else if (setting->choices) buffer_printf(text, "%s", setting->choices[*(const int *)field]);
    else if (setting->high) buffer_printf(text, "%d", *(const int *)field);
    else buffer_printf(text, "%s", (const char *)field);
}

void setting_table_reset(SettingTable table, void *values) {
    for (const Setting *setting = table.rows; setting < table.rows + table.count; setting++) {
        Error error;
        if (!setting_parse(setting, values, setting->initial, &error)) assert(!"a default is out of range");
    }
}

const Setting *setting_table_find(SettingTable table, const char *key, Error *error) {
    for (size_t i = 0; i < table.count; i++)
        if (config_same_key(table.rows[i].key, key)) return &table.rows[i];
    Suggestion suggestion = {.typed = key};
    for (size_t i = 0; i < table.count; i++) suggestion_consider(&suggestion, table.rows[i].key);
    error_set(error, "there is no setting \"%s\"%s", key, suggestion.text);
    return NULL;
}

/* Of several lines with one key the last counts, so that is the one to change. */
static void store(ConfigFile *file, const Setting *setting, const char *value) {
    size_t place = file->count;
    void *scratch = mem_alloc(setting->size);
    for (size_t i = 0; i < file->count; i++) {
        ConfigPair pair;
        Error error;
        if (!config_parse_line(file->items[i], &pair, &error) || !config_same_key(pair.key, setting->key))
            continue;
        if (parse_field(setting, scratch, pair.value, &error)) place = i;
        else config_put_line(file, i, "# %s", file->items[i]);
    }
    free(scratch);
    config_put_pair(file, place, setting->key, value);
}

bool setting_table_save(SettingTable table, const void *values, const void *before, const char *path,
                        Error *error) {
    ConfigFile file = {0};
    bool ok = true, changed = false;
    for (const Setting *setting = table.rows; ok && setting < table.rows + table.count; setting++) {
        Buffer now = {0}, then = {0};
        setting_format(setting, values, &now);
        setting_format(setting, before, &then);
        if (strcmp(buffer_text(&now), buffer_text(&then)) != 0) {
            ok = changed || config_read(&file, path, error);
            store(&file, setting, buffer_text(&now));
            changed = true;
        }
        buffer_free(&now);
        buffer_free(&then);
    }
    ok = ok && (!changed || config_write(&file, path, error));
    config_free(&file);
    return ok;
}

void setting_write_example(const Setting *setting, Buffer *text) {
    buffer_printf(text, "# %s", setting->help);
    if (setting->high) buffer_printf(text, " (%d to %d)", setting->low, setting->high);
    buffer_printf(text, "\n#%s =%s%s\n", setting->key, *setting->initial ? " " : "", setting->initial);
}

void setting_table_print(SettingTable table) {
    for (const Setting *setting = table.rows; setting < table.rows + table.count; setting++) {
        char initial[48];
        text_format(initial, sizeof initial, "= %s", setting->initial);
        args_print_row(setting->key, initial, setting->help);
    }
}
