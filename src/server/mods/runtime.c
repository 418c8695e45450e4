#include "server/mods/runtime.h"

#include "common/base/log.h"
#include "common/base/text.h"
#include "server/game/entities/entities.h"
#include "server/game/items/owner.h"
#include "server/mods/notices.h"
#include "server/mods/runtime_state.h"
#include "server/mods/sandbox.h"

#include <lauxlib.h>

/* Time alone would not do as a limit: each of these takes memory until the tick ends, and room on every link.
 */
enum { CHANGES_PER_CALLBACK = 65536, LINES_PER_CALLBACK = 1000 };

#define LINE_RATE_LIMIT ((RateLimit){1000, 3000})

typedef struct EventRequest {
    DescribeEvent *describe;
    const Game *game;
    const void *subject;
} EventRequest;

void runtime_put_text(lua_State *lua, const char *key, const char *text) {
    lua_pushstring(lua, text);
    lua_setfield(lua, -2, key);
}

void runtime_put_integer(lua_State *lua, const char *key, int64_t value) {
    lua_pushinteger(lua, value);
    lua_setfield(lua, -2, key);
}

void runtime_put_number(lua_State *lua, const char *key, double value) {
    lua_pushnumber(lua, value);
    lua_setfield(lua, -2, key);
}

void runtime_put_flag(lua_State *lua, const char *key, bool value) {
    lua_pushboolean(lua, value);
    lua_setfield(lua, -2, key);
}

static const char *const AXES[] = {"x", "y", "z"};

void runtime_put_position(lua_State *lua, BlockPos block) {
    for (int a = 0; a < 3; a++) runtime_put_integer(lua, AXES[a], block.axis[a]);
}

void runtime_put_point(lua_State *lua, Vec3 point) {
    for (int a = 0; a < 3; a++) runtime_put_number(lua, AXES[a], point.axis[a]);
}

Callback runtime_keep(lua_State *lua, int index) {
    luaL_checkstack(lua, 2, NULL);
    lua_pushvalue(lua, index);
    return (Callback){api_context(lua)->running, luaL_ref(lua, LUA_REGISTRYINDEX)};
}

Callback runtime_keep_field(const Fields *fields, const char *key) {
    lua_State *lua = fields->lua;
    luaL_checkstack(lua, 1, NULL);
    int type = lua_getfield(lua, fields->table, key);
    if (type != LUA_TNIL && type != LUA_TFUNCTION)
        fields_complain(fields, "needs a function for \"%s\", not a %s", key, lua_typename(lua, type));
    Callback callback = type == LUA_TFUNCTION ? runtime_keep(lua, -1) : (Callback){0};
    lua_pop(lua, 1);
    return callback;
}

void runtime_let_go(Runtime *runtime, Callback *callback) {
    lua_State *lua = runtime->context->lua;
    if (callback->mod && lua_checkstack(lua, 1)) luaL_unref(lua, LUA_REGISTRYINDEX, callback->reference);
    *callback = (Callback){0};
}

static int make_event(lua_State *lua) {
    const EventRequest *request = lua_touserdata(lua, 1);
    lua_createtable(lua, 0, 8);
    request->describe(lua, request->game, request->subject);
    return 1;
}

/* Even a table may be more than the memory that is left, so it is made under protection. */
static bool push_event(lua_State *lua, EventRequest request) {
    lua_pushcfunction(lua, make_event);
    lua_pushlightuserdata(lua, &request);
    return lua_pcall(lua, 1, 1, 0) == LUA_OK;
}

static Verdict read_verdict(lua_State *lua, Error *words) {
    bool refuses = lua_isnil(lua, -2) ? lua_type(lua, -1) == LUA_TSTRING : !lua_toboolean(lua, -2);
    int index = refuses || lua_isboolean(lua, -2) ? -1 : -2;
    if (lua_type(lua, index) == LUA_TSTRING) {
        size_t length;
        const char *text = lua_tolstring(lua, index, &length);
        text_clean(words->text, CHAT_TEXT_SIZE, text, MIN(length, sizeof words->text));
    } else if (lua_isinteger(lua, index)) {
        error_set(words, LUA_INTEGER_FMT, lua_tointeger(lua, index));
    } else if (lua_type(lua, index) == LUA_TNUMBER) {
        error_set(words, LUA_NUMBER_FMT, lua_tonumber(lua, index));
    }
    return refuses ? VERDICT_REFUSED : lua_type(lua, -2) == LUA_TSTRING ? VERDICT_REPLIED : VERDICT_ACCEPTED;
}

Verdict runtime_call(Runtime *runtime, Callback callback, DescribeEvent *describe, const void *subject,
                     Error *words) {
    ModContext *context = runtime->context;
    lua_State *lua = context->lua;
    *words->text = 0;
    if (!callback.mod) return VERDICT_ACCEPTED;
    if (!lua_checkstack(lua, 4)) return VERDICT_FAILED;
    if (!runtime->calls++) {
        runtime->changes_left = CHANGES_PER_CALLBACK;
        runtime->lines_left = LINES_PER_CALLBACK;
    }
    int top = lua_gettop(lua);
    Verdict verdict = VERDICT_FAILED;
    lua_rawgeti(lua, LUA_REGISTRYINDEX, callback.reference);
    if (describe && !push_event(lua, (EventRequest){describe, context->game, subject})) {
        context->mishap = (Mishap){.cause = {"there is no memory left"}};
        log_error("there is no memory left to call the mod %s", callback.mod->name);
    } else if (sandbox_call(context, callback.mod, describe != NULL, 2)) {
        verdict = read_verdict(lua, words);
    }
    lua_settop(lua, top);
    runtime->calls--;
    return verdict;
}

bool runtime_explain_failure(const Runtime *runtime, const Mod *mod, const Player *player, Error *words) {
    if (player && !player_is_operator(player))
        return FAIL(words, "the mod %s has failed; the server's log has the cause", mod->name);
    return FAIL(words, "the mod %s has failed: %s", mod->name, runtime->context->mishap.cause.text);
}

void runtime_warn(Runtime *runtime, Callback callback, const char *words) {
    enum { WARNINGS_MAX = 256 };
    lua_State *lua = runtime->context->lua;
    if (runtime->warned.count == WARNINGS_MAX || !lua_checkstack(lua, 1)) return;
    lua_rawgeti(lua, LUA_REGISTRYINDEX, callback.reference);
    lua_Debug function;
    lua_getinfo(lua, ">S", &function);
    Error line;
    error_set(&line, "%s:%d: this callback %s",
              *function.source == '@' ? function.source + 1 : callback.mod->name, function.linedefined,
              words);
    uint64_t hash = text_hash(line.text);
    for (size_t i = 0; i < runtime->warned.count; i++)
        if (runtime->warned.items[i] == hash) return;
    ARRAY_PUSH(runtime->warned, hash);
    notice_warning(runtime->context->game, "%s", line.text);
}

void runtime_spend_changes(const Arguments *arguments, int count) {
    if (count > arguments->runtime->changes_left)
        arguments_fail(arguments,
                       "would pass the %d changes that one callback may make; do the rest in hewn.after",
                       CHANGES_PER_CALLBACK);
    arguments->runtime->changes_left -= count;
}

void runtime_spend_line(const Arguments *arguments) {
    if (!arguments->runtime->lines_left)
        arguments_fail(arguments, "would pass the %d lines and sounds that one callback may send",
                       LINES_PER_CALLBACK);
    if (!rate_take(&arguments->mod->line_rate, LINE_RATE_LIMIT, arguments->game->now))
        arguments_fail(arguments, "would pass the %.0f lines and sounds a second that one mod may send",
                       LINE_RATE_LIMIT.per_second);
    arguments->runtime->lines_left--;
}

void runtime_run_errand(const Arguments *arguments, Errand errand) {
    if (!errand.mod) errand.mod = arguments->mod->name;
    runtime_spend_changes(arguments, errand_cost(&errand));
    Error error;
    if (!errands_run(arguments->game, &errand, &error))
        arguments_fail(arguments, "was refused: %s", error.text);
}

static int enter(lua_State *lua) {
    ModContext *context = api_context(lua);
    const RuntimeFunction *function = lua_touserdata(lua, lua_upvalueindex(2));
    api_check_colon(lua, function->name);
    Arguments arguments = {lua, context->runtime, context->game, context->running, function, 0};
    if (function->kind == FUNCTION_DECLARES && context->game)
        arguments_fail(&arguments, "works only while the mod loads; move it out of the callback");
    if (function->kind >= FUNCTION_PLAYS && !context->game)
        arguments_fail(&arguments,
                       "needs a running world; move it into hewn.on(\"start\", function() ... end)");
    Error why;
    if (function->kind == FUNCTION_CHANGES && !game_accepts_changes(context->game, &why))
        arguments_fail(&arguments, "was refused: %s", why.text);
    context->runtime->has_changed |= function->kind == FUNCTION_CHANGES;
    return function->run(&arguments);
}

void runtime_install(lua_State *lua, ModContext *context) {
    static const RuntimeFunction *const LISTS[] = {EVENT_FUNCTIONS,  TIMER_FUNCTIONS,   WORLD_FUNCTIONS,
                                                   PLAYER_FUNCTIONS, TRAVEL_FUNCTIONS,  BAG_FUNCTIONS,
                                                   DATA_FUNCTIONS,   COMMAND_FUNCTIONS, SCREEN_FUNCTIONS};
    context->runtime = mem_alloc(sizeof(Runtime));
    *context->runtime = (Runtime){.context = context, .events = events_create(), .timers = timers_create()};
    for (size_t i = 0; i < COUNT_OF(LISTS); i++)
        for (const RuntimeFunction *function = LISTS[i]; function->name; function++) {
            lua_pushlightuserdata(lua, context);
            lua_pushlightuserdata(lua, (void *)function);
            lua_pushcclosure(lua, enter, 2);
            lua_setfield(lua, -2, function->name);
        }
}

void runtime_free(ModContext *context) {
    Runtime *runtime = context->runtime;
    if (!runtime) return;
    events_destroy(runtime->events);
    timers_destroy(runtime->timers);
    ARRAY_FREE(runtime->screens);
    ARRAY_FREE(runtime->commands);
    ARRAY_FREE(runtime->warned);
    buffer_free(&runtime->scratch);
    free(runtime);
    context->runtime = NULL;
}

static void settle(void *mods) {
    Runtime *runtime = mods;
    Game *game = runtime->context->game;
    if (runtime->calls) return;
    events_dispatch(runtime);
    if (runtime->has_changed) {
        /* Whoever waits for the action's batch then waits for these too. */
        for (size_t i = 0; i < game->players.count; i++) owner_settle(game, game->players.items[i]);
        entities_save_changes(game);
    }
    runtime->has_changed = false;
    if (runtime->has_shown) screens_send(runtime);
}

/* The deeds that are queued point to players, so none may be left when one goes. */
static void part(void *mods, Player *player) {
    settle(mods);
    if (player->is_greeted) events_note(mods, &(Deed){DEED_LEAVE, .player = player});
    player->is_greeted = player->is_listening = false;
    settle(mods);
    screens_clear(mods, player);
}

static bool run_command(void *mods, size_t index, const Player *player, const char *line, Error *reply) {
    bool worked = commands_run(mods, index, player, line, reply);
    settle(mods);
    return worked;
}

static void note(void *mods, const Deed *deed) {
    const ModContext *context = ((Runtime *)mods)->context;
    if (deed->kind == DEED_JOIN) notice_load_warnings(context->game, deed->player, &context->warnings);
    events_note(mods, deed);
}

static void set_hooks(Game *game, Hooks hooks) {
    game->hooks = hooks;
    for (size_t i = 0; i < game->players.count; i++) game->players.items[i]->knows_commands = false;
}

void runtime_attach(ModContext *context, Game *game) {
    static const HookTable HOOKS = {.allows = events_allow,
                                    .note = note,
                                    .settle = settle,
                                    .tick = timers_tick,
                                    .wake = timers_wake,
                                    .part = part,
                                    .answer = screens_answer,
                                    .command = commands_at,
                                    .run_command = run_command};
    context->game = game;
    set_hooks(game, (Hooks){&HOOKS, context->runtime});
    for (size_t i = 0; i < game->players.count; i++)
        if (game->players.items[i]->is_greeted)
            notice_load_warnings(game, game->players.items[i], &context->warnings);
    const ChunkMapSlot *slot;
    for (size_t cursor = 0; (slot = chunk_map_next(&game->active, &cursor));)
        timers_wake(context->runtime, slot->pos);
    events_note(context->runtime, &(Deed){.kind = DEED_START});
}

void runtime_detach(ModContext *context) {
    Game *game = context->game;
    if (!game) return;
    settle(context->runtime);
    errands_finish(game);
    screens_clear(context->runtime, NULL);
    set_hooks(game, (Hooks){0});
    context->game = NULL;
}
