#include "server/mods/runtime_forms.h"

#include "common/base/text.h"

#include <lauxlib.h>
#include <math.h>
#include <string.h>

/* To a client, a whole number is just a number. */
enum { CHOICES_MAX = 64, KIND_INTEGER = FIELD_BUTTON + 1 };

static const char *const KIND_NAMES[] = {
    "label", "text", "number", "toggle", "choice", "button", [KIND_INTEGER] = "integer", NULL};

FormField *form_field(Form *form, const char *name) {
    for (FormField *field = form->fields; field < form->fields + form->field_count; field++)
        if (field->shown.kind != FIELD_LABEL && !strcmp(field->shown.name, name)) return field;
    return NULL;
}

static bool is_among(const char *choices, const char *value) {
    for (size_t length;; choices += length + 1) {
        length = strcspn(choices, "|");
        if (length == strlen(value) && !strncmp(choices, value, length)) return true;
        if (!choices[length]) return false;
    }
}

bool form_set(FormField *field, const char *value, Error *why) {
    DialogField *shown = &field->shown;
    double number;
    if (shown->kind == FIELD_NUMBER && !range_parse(field->range, value, &number, why)) return false;
    if (shown->kind == FIELD_TOGGLE && !is_among("true|false", value))
        return FAIL(why, "\"%s\" is neither true nor false", value);
    if (shown->kind == FIELD_CHOICE && !is_among(shown->choices, value))
        return FAIL(why, "\"%s\" is not one of %s", value, shown->choices);
    if (shown->kind != FIELD_BUTTON) text_copy(shown->value, sizeof shown->value, value);
    return true;
}

void form_push_value(lua_State *lua, const DialogField *field) {
    if (field->kind == FIELD_NUMBER) {
        double number = strtod(field->value, NULL);
        if (number == (double)(lua_Integer)number) lua_pushinteger(lua, (lua_Integer)number);
        else lua_pushnumber(lua, number);
    } else if (field->kind == FIELD_TOGGLE || field->kind == FIELD_BUTTON) {
        lua_pushboolean(lua, strcmp(field->value, "false") != 0);
    } else {
        lua_pushstring(lua, field->value);
    }
}

void form_push_values(lua_State *lua, const Form *form) {
    lua_newtable(lua);
    for (const FormField *field = form->fields; field < form->fields + form->field_count; field++) {
        if (field->shown.kind == FIELD_LABEL || field->shown.kind == FIELD_BUTTON) continue;
        form_push_value(lua, &field->shown);
        lua_setfield(lua, -2, field->shown.name);
    }
}

static void copy_clean(char out[FIELD_TEXT_SIZE], const char *text) {
    text_clean(out, FIELD_TEXT_SIZE, text, strnlen(text, 2 * (size_t)FIELD_TEXT_SIZE));
}

/* Returns the first. */
static const char *read_choices(const Fields *fields, DialogField *field) {
    const char *choices[CHOICES_MAX];
    int count = fields_texts(fields, "choices", choices, CHOICES_MAX);
    if (!count) fields_reject(fields, "needs \"choices\" for a choice, as in { \"red\", \"blue\" }");
    size_t used = 0;
    for (int i = 0; i < count; i++) {
        char clean[FIELD_TEXT_SIZE];
        copy_clean(clean, choices[i]);
        if (!*clean || strchr(clean, '|'))
            fields_reject(fields, "has a choice that is empty, or has a | in it");
        if (used + 1 + strlen(clean) >= sizeof field->choices)
            fields_reject(fields, "has more than %zu bytes in \"choices\"", sizeof field->choices - 1);
        text_format(field->choices + used, sizeof field->choices - used, "%s%s", i ? "|" : "", clean);
        used = strlen(field->choices);
    }
    return choices[0];
}

static void read_value(const Fields *fields, FormField *field) {
    DialogField *shown = &field->shown;
    char value[FIELD_TEXT_SIZE] = "";
    if (shown->kind == FIELD_NUMBER) {
        Range range = field->range = fields_range(fields, field->range.is_whole);
        double usual =
            range.is_whole ? CLAMP(0, ceil(range.low), floor(range.high)) : CLAMP(0, range.low, range.high);
        text_format(value, sizeof value, "%.15g",
                    fields_number(fields, "value", range.low, range.high, usual));
    } else if (shown->kind == FIELD_TOGGLE) {
        text_copy(value, sizeof value, fields_flag(fields, "value") ? "true" : "false");
    } else if (shown->kind == FIELD_CHOICE) {
        copy_clean(value, fields_text(fields, "value", read_choices(fields, shown)));
    } else if (shown->kind == FIELD_TEXT) {
        copy_clean(value, fields_text(fields, "value", ""));
    }
    Error why;
    if (!form_set(field, value, &why)) fields_reject(fields, "has a wrong \"value\": %s", why.text);
}

/* Reads the entry on top of the stack, as the next field. */
static FormField read_field(const Fields *dialog, Form *form) {
    static const char *const KNOWN[] = {"type", "name", "label", "value", "choices", "min", "max", NULL};
    FormField field = {0};
    DialogField *shown = &field.shown;
    if (lua_type(dialog->lua, -1) == LUA_TSTRING) {
        copy_clean(shown->label, lua_tostring(dialog->lua, -1));
        return field;
    }
    char key[32];
    text_format(key, sizeof key, "fields[%d]", form->field_count + 1);
    Fields fields = fields_enter(dialog, key, KNOWN);
    if (!fields_has(&fields, "type"))
        fields_reject(&fields, "needs a \"type\": label, text, number, integer, toggle, choice or button");
    int kind = fields_choice(&fields, "type", KIND_NAMES, FIELD_LABEL);
    field.range.is_whole = kind == KIND_INTEGER;
    shown->kind = field.range.is_whole ? FIELD_NUMBER : (FieldKind)kind;
    const char *name = fields_text(&fields, "name", shown->kind == FIELD_LABEL ? "" : NULL);
    text_clean(shown->name, sizeof shown->name, name, strnlen(name, sizeof shown->name));
    if (strcmp(shown->name, name) != 0 || strchr(name, ' ') || (!*name && shown->kind != FIELD_LABEL))
        fields_reject(&fields, "needs one word of up to %zu bytes for \"name\"", sizeof shown->name - 1);
    if (form_field(form, name)) fields_reject(&fields, "has the name of an earlier field, \"%s\"", name);
    copy_clean(shown->label, fields_text(&fields, "label", name));
    read_value(&fields, &field);
    return field;
}

void form_read(const Fields *dialog, Form *form) {
    lua_State *lua = dialog->lua;
    copy_clean(form->title, fields_text(dialog, "title", NULL));
    luaL_checkstack(lua, 2, NULL);
    lua_getfield(lua, dialog->table, "fields");
    int list = lua_gettop(lua), count = fields_list_length(dialog, "fields", list);
    if (count < 1 || count > DIALOG_FIELDS_MAX)
        fields_reject(dialog, "needs 1 to %d entries in \"fields\", not %d", DIALOG_FIELDS_MAX, count);
    for (form->field_count = 0; form->field_count < count; form->field_count++) {
        lua_rawgeti(lua, list, form->field_count + 1);
        form->fields[form->field_count] = read_field(dialog, form);
        lua_settop(lua, list);
    }
}
