#include "server/mods/sandbox.h"

#include "common/base/clock.h"
#include "common/base/json.h"
#include "common/base/text.h"
#include "server/mods/guesses.h"
#include "server/mods/ledger.h"

#include <ctype.h>
#include <lauxlib.h>
#include <stddef.h>
#include <string.h>

#define CALLBACK_SECONDS 0.1
#define LOAD_SECONDS 2.0

#define MEMORY_CAP ((size_t)SANDBOX_MEMORY_MIB << 20)
/* Between the cap and this, an allocation succeeds and the hook stops the mod. That leaves time to collect
 * garbage first, and an error cannot then unwind the game's own code between two nested calls. */
#define MEMORY_CEILING (MEMORY_CAP + MEMORY_CAP / 2)

enum { INSTRUCTIONS_A_CHECK = 200, LARGE_ALLOCATION = 1 << 16 };

typedef enum Verdict { VERDICT_NONE, VERDICT_TIME, VERDICT_MEMORY, VERDICT_RESTING } Verdict;

typedef struct Call {
    Ledger *ledger;
    double started_at, budget; /**< In processor seconds. */
    double inner_seconds;      /**< Taken by nested calls, and charged to their mods. */
    double check_at;           /**< By the wall clock, which is far cheaper to read, and never slower. */
    bool is_over_cap;
    bool awaits_function; /**< The first Lua function to be entered is the callback. */
    FunctionId function;
    Verdict verdict;
    SourceLine where; /**< Of the verdict, or of an allocation that was refused. */
} Call;

typedef struct Sandbox {
    double callback_seconds, load_seconds;
    Ledger *ledgers; /**< By the index of each mod. */
    Call *call;      /**< The innermost, or NULL. */
} Sandbox;

/* Lies before each of Lua's blocks. */
typedef union Owner {
    Ledger *ledger;
    max_align_t alignment;
} Owner;

static bool is_overdue(Call *call) {
    double now = clock_seconds();
    if (now < call->check_at) return false;
    double left = call->budget - (clock_thread_cpu_seconds() - call->started_at);
    call->check_at = now + left;
    return left <= 0;
}

static bool may_grow(Call *call, size_t bytes) {
    size_t held = call->ledger->memory_bytes;
    if (held > MEMORY_CEILING || bytes > MEMORY_CEILING - held) return false;
    /* One instruction can copy a hundred megabytes, so the count of the hook is too coarse for these. */
    if (bytes >= LARGE_ALLOCATION && is_overdue(call)) return false;
    call->is_over_cap |= held + bytes > MEMORY_CAP;
    return true;
}

static void *allocate(void *user, void *block, size_t old_size, size_t size) {
    Call *call = ((Sandbox *)user)->call;
    Owner *owner = block ? (Owner *)block - 1 : NULL;
    Ledger *before = owner ? owner->ledger : NULL;
    size_t had = block ? old_size + sizeof(Owner) : 0, needs = size + sizeof(Owner);
    if (!size) {
        if (before) before->memory_bytes -= had;
        free(owner);
        return NULL;
    }
    bool grows = needs > had;
    if (needs < sizeof(Owner) || (grows && call && !may_grow(call, needs - had))) return NULL;
    owner = realloc(owner, needs);
    if (!owner) return NULL;
    if (before) before->memory_bytes -= had;
    owner->ledger = grows && call ? call->ledger : before;
    if (owner->ledger) owner->ledger->memory_bytes += needs;
    return owner + 1;
}

static void on_hook(lua_State *lua, lua_Debug *frame);

/* A return is a check too, so time in C counts, and so does a `pcall` that has swallowed the stop. */
static void set_hook(lua_State *lua, int more_events, int instructions) {
    lua_sethook(lua, on_hook, LUA_MASKCOUNT | LUA_MASKRET | more_events, instructions);
}

static Verdict judge(lua_State *lua, Call *call) {
    if (call->is_over_cap) {
        lua_gc(lua, LUA_GCCOLLECT);
        call->is_over_cap = false;
        if (call->ledger->memory_bytes > MEMORY_CAP) return VERDICT_MEMORY;
    }
    return is_overdue(call) ? VERDICT_TIME : VERDICT_NONE;
}

void sandbox_check(lua_State *lua) {
    Call *call = api_context(lua)->sandbox->call;
    if (!call) return;
    if (!call->verdict) {
        call->verdict = judge(lua, call);
        if (!call->verdict) return;
        call->where = api_where(lua);
    }
    /* From now on not one instruction runs, not even of a `__close`. */
    set_hook(lua, 0, 1);
    lua_pushnil(lua);
    lua_error(lua);
}

static void note_callback(lua_State *lua, lua_Debug *frame, Call *call) {
    lua_getinfo(lua, "S", frame);
    if (*frame->what == 'C') return;
    call->awaits_function = false;
    call->function = (FunctionId){frame->source, frame->linedefined};
    if (ledger_is_resting(call->ledger, call->function)) call->verdict = VERDICT_RESTING;
    set_hook(lua, 0, INSTRUCTIONS_A_CHECK);
}

static void on_hook(lua_State *lua, lua_Debug *frame) {
    Call *call = api_context(lua)->sandbox->call;
    if (!call) return;
    if (call->awaits_function && frame->event == LUA_HOOKCALL) note_callback(lua, frame, call);
    sandbox_check(lua);
    if (lua_gethookcount(lua) == 1) set_hook(lua, 0, INSTRUCTIONS_A_CHECK);
}

bool sandbox_is_stopping(lua_State *lua) {
    const Call *call = api_context(lua)->sandbox->call;
    return call && call->verdict;
}

void sandbox_grant(ModContext *context, double seconds) { context->sandbox->call->budget += seconds; }

static bool starts_with_line(const char *text) {
    const char *end = strstr(text, ": "), *digits = end;
    while (digits && digits > text && digits[-1] >= '0' && digits[-1] <= '9') digits--;
    return end && digits < end && digits > text && digits[-1] == ':';
}

Error sandbox_describe_error(lua_State *lua, int index) {
    Error error;
    const char *text = lua_type(lua, index) == LUA_TSTRING ? lua_tostring(lua, index) : NULL;
    SourceLine where = api_where(lua);
    if (!text)
        error_set(&error, "%s: it raised an error that is not text, but a %s value", where.text,
                  luaL_typename(lua, index));
    else if (starts_with_line(text) || text_starts_with(text, where.text)) error_set(&error, "%s", text);
    else error_set(&error, "%s: %s", where.text, text);
    return error;
}

/* Runs where the error was raised, while the stack still shows the line. */
static int locate_error(lua_State *lua) {
    if (sandbox_is_stopping(lua)) return 1;
    Error error = sandbox_describe_error(lua, 1);
    lua_pushfstring(lua, "%s%s", error.text, guess_global(error.text));
    return 1;
}

/* Lua calls no handler for a refused allocation, so the start of the callback has to do for the line. */
static void blame_function(lua_State *lua, Call *call) {
    if (call->function.source && *call->function.source == '@' && call->function.line > 0)
        text_format(call->where.text, sizeof call->where.text, "%s:%d", call->function.source + 1,
                    call->function.line);
    else call->where = api_where(lua);
}

static void explain(lua_State *lua, Call *call, int status, Error *error) {
    if (status == LUA_ERRMEM && !call->verdict)
        call->verdict = is_overdue(call) ? VERDICT_TIME : VERDICT_MEMORY;
    /* The verdict has no line if the stack had unwound by then. */
    if (call->verdict && !isdigit((unsigned char)call->where.text[MAX(strlen(call->where.text), 1) - 1]))
        blame_function(lua, call);
    if (call->verdict == VERDICT_TIME)
        error_set(error, "%s: it ran for too long, and was stopped after %.0f ms; is there an endless loop?",
                  call->where.text, 1000 * call->budget);
    else if (call->verdict == VERDICT_MEMORY)
        error_set(error, "%s: it needed more than the %d MiB of memory that a mod may have, and was stopped",
                  call->where.text, SANDBOX_MEMORY_MIB);
    else *error = sandbox_describe_error(lua, -1);
}

static bool ran_away(const Call *call) {
    return call->verdict == VERDICT_TIME || call->verdict == VERDICT_MEMORY;
}

/* `seconds` gets the processor time that belongs to this call alone. */
static bool run(ModContext *context, Mod *mod, Call *call, int arguments, int results, double *seconds,
                Error *error) {
    lua_State *lua = context->lua;
    Sandbox *sandbox = context->sandbox;
    Call *outer = sandbox->call;
    Mod *outer_mod = context->running;
    int handler = lua_gettop(lua) - arguments;
    /* The copy keeps the function, and so the name of its file, alive until the failure has been explained.
     */
    lua_pushcfunction(lua, locate_error);
    lua_pushvalue(lua, handler);
    lua_rotate(lua, handler, 2);
    call->check_at = clock_seconds() + call->budget;
    call->started_at = clock_thread_cpu_seconds();
    context->running = mod;
    sandbox->call = call;
    set_hook(lua, call->awaits_function ? LUA_MASKCALL : 0, INSTRUCTIONS_A_CHECK);

    int status = lua_pcall(lua, arguments, results, handler);

    sandbox->call = outer;
    set_hook(lua, 0, INSTRUCTIONS_A_CHECK);
    if (status != LUA_OK) explain(lua, call, status, error);
    context->running = outer_mod;
    lua_rotate(lua, handler, -2);
    lua_settop(lua, handler - 1 + (status == LUA_OK ? results : 0));
    if (call->verdict == VERDICT_MEMORY) lua_gc(lua, LUA_GCCOLLECT);

    double taken = clock_thread_cpu_seconds() - call->started_at;
    *seconds = taken - call->inner_seconds;
    /* A mod is not stopped for having set off another's runaway. */
    if (outer && ran_away(call) && call->ledger != outer->ledger) outer->started_at += taken;
    else if (outer) outer->inner_seconds += taken;
    return status == LUA_OK;
}

static Ledger *current_ledger(const ModContext *context, const Mod *mod) {
    Ledger *ledger = &context->sandbox->ledgers[mod->index];
    if (context->game) ledger_advance(ledger, context->game->tick);
    return ledger;
}

bool sandbox_is_resting(ModContext *context, Mod *mod) {
    Ledger *ledger = current_ledger(context, mod);
    if (!ledger_is_behind(ledger)) return false;
    ledger_report(ledger, mod, context->game,
                  "it takes more than its share of each tick, so its timers and steps have to wait");
    return true;
}

bool sandbox_would_skip(ModContext *context, Mod *mod, int reference) {
    if (sandbox_is_resting(context, mod) || !lua_checkstack(context->lua, 1)) return true;
    lua_Debug function;
    lua_rawgeti(context->lua, LUA_REGISTRYINDEX, reference);
    lua_getinfo(context->lua, ">S", &function);
    return ledger_is_resting(current_ledger(context, mod),
                             (FunctionId){function.source, function.linedefined});
}

static void note_mishap(ModContext *context, const Mod *mod, const char *cause) {
    text_clean(context->mishap.cause.text, sizeof context->mishap.cause.text, cause, strlen(cause));
    context->mishap.was_told = ledger_report(current_ledger(context, mod), mod, context->game, cause);
}

bool sandbox_call(ModContext *context, Mod *mod, int arguments, int results) {
    Sandbox *sandbox = context->sandbox;
    Ledger *ledger = current_ledger(context, mod);
    if (ledger_is_overdrawn(ledger) || !lua_checkstack(context->lua, 2)) {
        lua_pop(context->lua, arguments + 1);
        note_mishap(context, mod,
                    "it takes more than its share of each tick, so some of its callbacks are skipped");
        return false;
    }
    Call call = {.ledger = ledger, .budget = sandbox->callback_seconds, .awaits_function = true};
    double seconds;
    Error error;
    bool ok = run(context, mod, &call, arguments, results, &seconds, &error);
    ledger_charge(ledger, seconds, ran_away(&call));
    if (call.verdict == VERDICT_RESTING)
        context->mishap = (Mishap){.cause = {"that callback has run away too often, and is skipped for now"}};
    else if (!ok) note_mishap(context, mod, error.text);
    if (ran_away(&call) && ledger_strike(ledger, call.function)) {
        error_set(&error, "the callback at %s keeps running away, so it is skipped for longer each time",
                  call.where.text);
        ledger_report(ledger, mod, context->game, error.text);
    }
    return ok;
}

bool sandbox_load(ModContext *context, Mod *mod, Error *error) {
    Call call = {.ledger = &context->sandbox->ledgers[mod->index], .budget = context->sandbox->load_seconds};
    return run(context, mod, &call, 0, 0, &call.ledger->load_seconds, error);
}

void sandbox_open(ModContext *context) {
    const ModsRequest *request = context->request;
    Sandbox *sandbox = context->sandbox = mem_alloc(sizeof *sandbox);
    sandbox->callback_seconds = request->callback_seconds > 0 ? request->callback_seconds : CALLBACK_SECONDS;
    sandbox->load_seconds = request->load_seconds > 0 ? request->load_seconds : LOAD_SECONDS;
    sandbox->ledgers = mem_alloc((context->mods.count + 1) * sizeof(Ledger));
    context->lua = lua_newstate(allocate, sandbox);
    if (!context->lua) abort();
    *(ModContext **)lua_getextraspace(context->lua) = context;
}

void sandbox_close(ModContext *context) {
    lua_close(context->lua);
    for (size_t i = 0; i < context->mods.count; i++) ledger_free(&context->sandbox->ledgers[i]);
    free(context->sandbox->ledgers);
    free(context->sandbox);
}

void sandbox_write_status(const ModContext *context, Buffer *json) {
    json_open(json, "mods", '{');
    for (size_t i = 0; i < context->mods.count; i++)
        ledger_write_status(current_ledger(context, context->mods.items[i]), context->mods.items[i], json);
    json_close(json, '}');
}

const Ledger *sandbox_ledger(const ModContext *context, const Mod *mod) {
    return &context->sandbox->ledgers[mod->index];
}
