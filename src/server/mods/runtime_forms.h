/** @file
 *  The content of a dialog: read from a mod's table, and held against a player's answers.
 */
#pragma once

#include "common/protocol/mod_messages.h"
#include "server/mods/fields.h"

typedef struct FormField {
    DialogField shown;
    Range range; /**< Of a number. */
} FormField;

typedef struct Form {
    char title[FIELD_TEXT_SIZE];
    int field_count;
    FormField fields[DIALOG_FIELDS_MAX];
} Form;

/** Reads `title` and `fields`. */
void form_read(const Fields *dialog, Form *form);

/** Returns NULL unless a field that can be answered has that name. */
FormField *form_field(Form *form, const char *name);

/** Sets a field's value, if it is one that the field can have. */
bool form_set(FormField *field, const char *value, Error *why);

/** Pushes a field's value as a string, a number or a boolean. */
void form_push_value(lua_State *lua, const DialogField *field);

/** Pushes a table of the values of all but labels and buttons. */
void form_push_values(lua_State *lua, const Form *form);
