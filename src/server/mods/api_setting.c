/* hewn.setting */
#include "common/base/parse.h"
#include "common/base/setting_table.h"
#include "common/base/text.h"
#include "server/mods/declarations.h"
#include "server/mods/mod_list.h"

#include <lauxlib.h>
#include <string.h>

enum { CHOICES_MAX = 64 };

typedef struct SettingRule {
    int type;
    Range range;
    const char *choices[CHOICES_MAX + 1];
} SettingRule;

static bool is_integer_or_absent(const Fields *fields, const char *key) {
    return !fields_has(fields, key) || lua_isinteger(fields->lua, -1);
}

/* Leaves the default on top of the stack. */
static SettingRule read_rule(const Fields *fields) {
    lua_State *lua = fields->lua;
    SettingRule rule = {.type = lua_getfield(lua, fields->table, "default")};
    int initial = lua_gettop(lua), index;
    if (rule.type != LUA_TNUMBER && rule.type != LUA_TSTRING && rule.type != LUA_TBOOLEAN)
        fields_reject(fields, "needs a number, a string or a boolean for \"default\"");
    if (rule.type == LUA_TNUMBER) {
        rule.range =
            fields_range(fields, lua_isinteger(lua, initial) && is_integer_or_absent(fields, "min") &&
                                     is_integer_or_absent(fields, "max"));
        fields_number(fields, "default", rule.range.low, rule.range.high, 0);
    } else if (fields_has(fields, "min") || fields_has(fields, "max")) {
        fields_complain(fields, "has \"min\" or \"max\", so it needs a number for \"default\"");
    }
    Error error;
    if (fields_texts(fields, "choices", rule.choices, CHOICES_MAX)) {
        if (rule.type != LUA_TSTRING)
            fields_complain(fields, "has \"choices\", so it needs a string for \"default\"");
        else if (!parse_choice(lua_tostring(lua, initial), rule.choices, &index, &error))
            fields_complain(fields, "has a wrong \"default\": %s", error.text);
    }
    lua_settop(lua, initial);
    return rule;
}

static bool push_value(lua_State *lua, const SettingRule *rule, const char *text, Error *error) {
    int index;
    double number;
    if (rule->type == LUA_TBOOLEAN) {
        if (!setting_parse_choice(text, SETTING_SWITCH, &index, error)) return false;
        lua_pushboolean(lua, index);
    } else if (rule->type == LUA_TNUMBER) {
        if (!range_parse(rule->range, text, &number, error)) return false;
        if (rule->range.is_whole) lua_pushinteger(lua, (lua_Integer)number);
        else lua_pushnumber(lua, number);
    } else if (rule->choices[0]) {
        if (!parse_choice(text, rule->choices, &index, error)) return false;
        lua_pushstring(lua, rule->choices[index]);
    } else {
        lua_pushstring(lua, text);
    }
    return true;
}

static bool is_known(const ModContext *context, const char *key) {
    for (size_t i = 0; i < context->settings.count; i++)
        if (config_same_key(context->settings.items[i].key, key)) return true;
    return false;
}

int api_declare_setting(lua_State *lua) {
    static const char *const KNOWN[] = {"name", "default", "min", "max", "choices", "help", NULL};
    ModContext *context = api_context(lua);
    Fields fields = fields_open(lua, "setting", KNOWN);
    KnownSetting known;
    char name[BLOCK_NAME_SIZE];
    api_read_name(&fields, name);
    text_copy(known.key, sizeof known.key, name);
    known.key[strcspn(known.key, ":")] = '.';
    if (is_known(context, known.key))
        fields_complain(&fields, "is defined twice; the first is the setting at %s",
                        declarations_place(lua, "setting", name).text);
    const char *help = fields_text(&fields, "help", "");
    SettingRule rule = read_rule(&fields);
    text_format(known.description, sizeof known.description, "%s = %s%s%s", known.key,
                luaL_tolstring(lua, -1, NULL), *help ? "  # " : "", help);
    lua_pop(lua, 1);
    ARRAY_PUSH(context->settings, known);

    for (size_t i = 0; i < context->request->setting_count; i++) {
        const ModSetting *given = &context->request->settings[i];
        Error error;
        luaL_checkstack(lua, 1, NULL);
        if (config_same_key(given->key, known.key) && !push_value(lua, &rule, given->value, &error))
            problems_add(&context->problems, "%s: %s: %s", given->origin, known.key, error.text);
    }
    return 1;
}

void api_check_settings(ModContext *context) {
    for (size_t i = 0; i < context->request->setting_count; i++) {
        const ModSetting *given = &context->request->settings[i];
        if (is_known(context, given->key)) continue;
        FullName key;
        text_fold(key.text, sizeof key.text, given->key);
        Suggestion suggestion = {.typed = key.text};
        for (size_t j = 0; j < context->settings.count; j++)
            suggestion_consider(&suggestion, context->settings.items[j].key);
        const Mod *mod = mod_list_named(&context->mods, key.text);
        FullName name = key;
        name.text[strcspn(name.text, ".")] = ':';
        if (!mod)
            problems_add(&context->warnings, "%s: %s has no effect, because no such mod is loaded%s",
                         given->origin, given->key, suggestion.text);
        else if (!api_is_excused(context, name.text))
            problems_add(&context->problems, "%s: the mod \"%s\" has no setting \"%s\"%s", given->origin,
                         mod->name, given->key, suggestion.text);
    }
}
