/** @file
 *  Settings as the fields of a struct, described by one table that gives their names, ranges, defaults
 *  and help. The server and the client each have a table of their own.
 */
#pragma once

#include "common/base/bytes.h"
#include "common/base/config_file.h"

/** How to read and write a field that is no choice, number or plain text. */
typedef struct SettingCodec {
    /** Leaves the field as it is on failure. */
    bool (*parse)(const char *text, void *field, Error *error);
    void (*format)(const void *field, Buffer *text);
} SettingCodec;

/** An int that indexes `choices` if there are any, an int if it has a range, and otherwise text. */
typedef struct Setting {
    const char *key;
    size_t offset, size;
    const char *initial;
    const char *const *choices;
    int low, high;
    const SettingCodec *codec;
    const char *help;
    bool is_free_text; /**< It may hold `#` and `;`: see ConfigPair. */
} Setting;

/** Fills the first three members of a Setting. */
#define SETTING_FIELD(Type, name) #name, offsetof(Type, name), sizeof((Type *)0)->name

/** The choices "off" and "on". Choices that start with these also take no and yes, false and true, 0 and 1.
 */
extern const char *const SETTING_SWITCH[];

typedef struct SettingTable {
    const Setting *rows;
    size_t count;
} SettingTable;

/** Gives every field its default. */
void setting_table_reset(SettingTable table, void *values);

/** Returns NULL for an unknown key, with the nearest spelling in the error. */
const Setting *setting_table_find(SettingTable table, const char *key, Error *error);

/** Writes the settings that differ from `before` into a file, and leaves its other lines alone. A line of
 *  theirs that could not be read becomes a comment. */
bool setting_table_save(SettingTable table, const void *values, const void *before, const char *path,
                        Error *error);

/** Prints a row for each setting on standard output. */
void setting_table_print(SettingTable table);

/** Appends lines that explain a setting and show its default, all as comments. */
void setting_write_example(const Setting *setting, Buffer *text);

/** Leaves the field as it is on failure. */
bool setting_parse(const Setting *setting, void *values, const char *text, Error *error);

/** Appends the value as setting_parse() reads it. */
void setting_format(const Setting *setting, const void *values, Buffer *text);

/** Like parse_choice(), with the other words for SETTING_SWITCH. */
bool setting_parse_choice(const char *text, const char *const *choices, int *index, Error *error);
