#include "server/mods/runtime_arguments.h"

#include "common/base/parse.h"
#include "common/base/text.h"
#include "server/mods/guesses.h"

#include <lauxlib.h>
#include <string.h>

typedef struct ParameterName {
    char text[32];
} ParameterName;

void arguments_fail(const Arguments *arguments, const char *format, ...) {
    Error cause;
    va_list values;
    va_start(values, format);
    text_format_list(cause.text, sizeof cause.text, format, values);
    va_end(values);
    luaL_error(arguments->lua, "hewn.%s(%s) %s", arguments->function->name, arguments->function->parameters,
               cause.text);
    abort();
}

static ParameterName last_taken(const Arguments *arguments) {
    const char *at = arguments->function->parameters;
    for (int i = 1; i < arguments->taken; i++) {
        at += strcspn(at, ",");
        at += strspn(at, ", ");
    }
    ParameterName name;
    text_format(name.text, sizeof name.text, "%.*s", (int)strcspn(at, ","), at);
    return name;
}

void arguments_reject(const Arguments *arguments, const char *cause) {
    arguments_fail(arguments, "has a wrong \"%s\": %s", last_taken(arguments).text, cause);
}

bool arguments_skip_nil(Arguments *arguments) {
    bool is_nil = lua_isnoneornil(arguments->lua, arguments->taken + 1);
    arguments->taken += is_nil;
    return is_nil;
}

int arguments_take(Arguments *arguments, int type, const char *wanted) {
    int index = ++arguments->taken, found = lua_type(arguments->lua, index);
    if (found == type) return index;
    bool is_nil = found <= LUA_TNIL;
    arguments_fail(arguments, "needs %s for \"%s\", not %s%s", wanted, last_taken(arguments).text,
                   is_nil ? "" : "a ", is_nil ? "nil" : lua_typename(arguments->lua, found));
}

double arguments_number(Arguments *arguments, double low, double high) {
    double value = lua_tonumber(arguments->lua, arguments_take(arguments, LUA_TNUMBER, "a number"));
    if (!(value >= low && value <= high))
        arguments_fail(arguments, "needs \"%s\" between %.10g and %.10g, not %.10g",
                       last_taken(arguments).text, low, high, value);
    return value;
}

int arguments_integer(Arguments *arguments, int low, int high) {
    double value = arguments_number(arguments, low, high);
    if (value != floor(value))
        arguments_fail(arguments, "needs a whole number for \"%s\", not %.10g", last_taken(arguments).text,
                       value);
    return (int)value;
}

const char *arguments_name(Arguments *arguments, size_t size) {
    size_t length;
    const char *name =
        lua_tolstring(arguments->lua, arguments_take(arguments, LUA_TSTRING, "a string"), &length);
    if (!length || length >= size)
        arguments_fail(arguments, "needs 1 to %zu bytes for \"%s\", not %zu", size - 1,
                       last_taken(arguments).text, length);
    char clean[LINE_TEXT_SIZE];
    text_clean(clean, sizeof clean, name, length);
    if (strlen(name) != length || strcmp(clean, name) != 0)
        arguments_reject(arguments, "it must be UTF-8, with no control characters");
    return name;
}

void arguments_text(Arguments *arguments, char *out, size_t size) {
    bool is_number = lua_type(arguments->lua, arguments->taken + 1) == LUA_TNUMBER;
    size_t length;
    const char *text =
        lua_tolstring(arguments->lua,
                      arguments_take(arguments, is_number ? LUA_TNUMBER : LUA_TSTRING, "a string"), &length);
    text_clean(out, size, text, MIN(length, size + 3));
}

int arguments_choice(Arguments *arguments, const char *const *choices) {
    const char *given = arguments_name(arguments, BLOCK_NAME_SIZE);
    int choice;
    Error error;
    if (parse_choice(given, choices, &choice, &error)) return choice;
    error_set(&error, "%s%s", error.text, guess_among(given, choices).text);
    arguments_reject(arguments, error.text);
}

Vec3 arguments_point(Arguments *arguments) {
    Vec3 point;
    for (int a = 0; a < 3; a++) point.axis[a] = arguments_number(arguments, -WORLD_LIMIT, WORLD_LIMIT);
    return point;
}

BlockPos arguments_position(Arguments *arguments) { return block_at(arguments_point(arguments)); }

BlockBox arguments_box(Arguments *arguments) {
    BlockPos corner = arguments_position(arguments);
    return box_between(corner, arguments_position(arguments));
}

FullName arguments_full_name(const Arguments *arguments, const char *name) {
    FullName full;
    if (strchr(name, ':') || !strcmp(name, "air")) text_copy(full.text, sizeof full.text, name);
    else text_format(full.text, sizeof full.text, "%s:%s", arguments->mod->name, name);
    return full;
}

/* The commonest slip is to leave the prefix off one of the game's own names. */
static _Noreturn void reject_name(const Arguments *arguments, const char *name, bool base_has_it,
                                  Error *error) {
    if (base_has_it)
        error_set(error, "\"%s\" means this mod's own, which it lacks; did you mean \"base:%s\"?", name,
                  name);
    arguments_reject(arguments, error->text);
}

static FullName in_base(const char *name) {
    FullName full;
    text_format(full.text, sizeof full.text, "base:%s", name);
    return full;
}

Cell arguments_find_block(const Arguments *arguments, const char *name) {
    const Registry *registry = arguments->game->parts.registry;
    FullName full = arguments_full_name(arguments, name);
    Cell cell;
    Error error;
    if (!registry_find(registry, full.text, &cell, &error))
        reject_name(arguments, name, registry_defines(registry, in_base(name).text), &error);
    return cell;
}

ItemId arguments_item(Arguments *arguments) {
    const Catalog *catalog = arguments->game->catalog;
    const char *name = arguments_name(arguments, BLOCK_NAME_SIZE);
    ItemId item;
    Error error, ignored;
    if (!catalog_find(catalog, arguments_full_name(arguments, name).text, &item, &error))
        reject_name(arguments, name, catalog_find(catalog, in_base(name).text, &item, &ignored), &error);
    return catalog_current(catalog, item);
}

KnownPlayer *arguments_account(Arguments *arguments) {
    const Game *game = arguments->game;
    const char *name = lua_tostring(
        arguments->lua,
        arguments_take(arguments, LUA_TSTRING, "a player's name (event.player, which the console lacks)"));
    for (size_t i = 0; i < game->players.count; i++)
        if (!strcmp(player_name(game->players.items[i]), name)) return game->players.items[i]->known;
    KnownPlayer *known = accounts_find(&game->accounts, name);
    Error error;
    if (known) return known;
    error_set(&error, "nobody called \"%s\" has played here", name);
    arguments_reject(arguments, error.text);
}

Player *arguments_player(Arguments *arguments) {
    const KnownPlayer *known = arguments_account(arguments);
    Player *player = game_player_of(arguments->game, known);
    Error error;
    if (player) return player;
    error_set(&error, "%s is not on the server; hewn.get_player tells who is", known->record.account.name);
    arguments_reject(arguments, error.text);
}
