/* Who listens to which deeds, and the queue of those that they have yet to hear of. */
#include "common/base/text.h"
#include "common/sim/place_name.h"
#include "server/mods/notices.h"
#include "server/mods/runtime.h"
#include "server/mods/runtime_state.h"

#include <string.h>

/* How long a chain of deeds that callbacks cause may get, and how many of them one settling takes. */
enum { CHAIN_MAX = 8, CAUSED_MAX = 4096 };

typedef enum Moment { BEFORE, AFTER, MOMENT_COUNT } Moment;

/* The callbacks of a block, an item or a creature. */
typedef struct Definition {
    Callback callbacks[MOMENT_COUNT][DEED_KIND_COUNT];
    char creature[BLOCK_NAME_SIZE];
} Definition;

typedef ARRAY(Definition *) Definitions;

typedef struct Binding {
    const char *field;
    Moment moment;
    DeedKind kind;
} Binding;

typedef struct QueuedDeed {
    Deed deed;
    char text[CHAT_TEXT_SIZE];
    Buffer block_record;
    int chain;
} QueuedDeed;

struct Events {
    ARRAY(Callback) listeners[MOMENT_COUNT][DEED_KIND_COUNT];
    Definitions blocks, items; /* By id, with NULL for those that have no callback. */
    Definitions creatures;
    ARRAY(QueuedDeed) queue;
    int chain, caused;
    bool is_guarding, has_cut_chain;
};

/* By DeedKind. Only a block's definition hears of its timer, which therefore ends the list. */
static const char *const EVENT_NAMES[DEED_KIND_COUNT] = {"start", "join",  "leave",   "chat",
                                                         "place", "dig",   "use",     "step",
                                                         "hurt",  "death", "respawn", "creature_death"};

static const DeedKind GUARDED[] = {DEED_PLACE, DEED_DIG, DEED_USE, DEED_CHAT, DEED_HURT};
static const char *const GUARDED_NAMES[] = {"place", "dig", "use", "chat", "hurt", NULL};

Events *events_create(void) { return mem_alloc(sizeof(Events)); }

static void definitions_free(Definitions *list) {
    for (size_t i = 0; i < list->count; i++) free(list->items[i]);
    ARRAY_FREE(*list);
}

void events_destroy(Events *events) {
    for (int moment = 0; moment < MOMENT_COUNT; moment++)
        for (int kind = 0; kind < DEED_KIND_COUNT; kind++) ARRAY_FREE(events->listeners[moment][kind]);
    definitions_free(&events->blocks);
    definitions_free(&events->items);
    definitions_free(&events->creatures);
    ARRAY_FREE(events->queue);
    free(events);
}

static Definition *definition_at(const Definitions *list, size_t id) {
    return id < list->count ? list->items[id] : NULL;
}

static size_t creature_index(const Events *events, const char *name) {
    size_t index = 0;
    while (index < events->creatures.count && strcmp(events->creatures.items[index]->creature, name) != 0)
        index++;
    return index;
}

/* Returns NULL if it has no callback at all. One that is not given stays as it was, for a mod that amends. */
static Definition *read_definition(const Fields *fields, Definitions *list, size_t id,
                                   const Binding *bindings, size_t count) {
    Callback found[2 * DEED_KIND_COUNT];
    for (size_t i = 0; i < count; i++) found[i] = runtime_keep_field(fields, bindings[i].field);
    for (size_t i = 0; i < count; i++) {
        if (!found[i].mod) continue;
        while (list->count <= id) ARRAY_PUSH(*list, NULL);
        if (!list->items[id]) list->items[id] = mem_alloc(sizeof(Definition));
        list->items[id]->callbacks[bindings[i].moment][bindings[i].kind] = found[i];
    }
    return definition_at(list, id);
}

static bool has_on_use(const Definition *definition) {
    return definition && definition->callbacks[AFTER][DEED_USE].mod;
}

void runtime_read_block(const Fields *fields, Cell first_variant) {
    static const Binding BINDINGS[] = {{"before_place", BEFORE, DEED_PLACE}, {"before_dig", BEFORE, DEED_DIG},
                                       {"before_use", BEFORE, DEED_USE},     {"on_place", AFTER, DEED_PLACE},
                                       {"on_dig", AFTER, DEED_DIG},          {"on_use", AFTER, DEED_USE},
                                       {"on_step", AFTER, DEED_STEP},        {"on_timer", AFTER, DEED_TIMER}};
    ModContext *context = api_context(fields->lua);
    if (!has_on_use(read_definition(fields, &context->runtime->events->blocks, first_variant, BINDINGS,
                                    COUNT_OF(BINDINGS))))
        return;
    for (size_t cell = 0; cell < context->registry->blocks.count; cell++) {
        BlockType *type = &context->registry->blocks.items[cell];
        if (type->first_variant == first_variant && !type->use && !edit_can_use(type)) type->use = USE_MOD;
    }
}

void runtime_read_item(const Fields *fields, ItemId item) {
    static const Binding BINDINGS[] = {{"before_use", BEFORE, DEED_USE}, {"on_use", AFTER, DEED_USE}};
    ModContext *context = api_context(fields->lua);
    context->registry->catalog.items.items[item].usable = has_on_use(
        read_definition(fields, &context->runtime->events->items, item, BINDINGS, COUNT_OF(BINDINGS)));
}

void runtime_read_creature(const Fields *fields, const char *name) {
    static const Binding BINDINGS[] = {{"on_death", AFTER, DEED_CREATURE_DEATH}};
    Events *events = api_context(fields->lua)->runtime->events;
    Definition *definition = read_definition(fields, &events->creatures, creature_index(events, name),
                                             BINDINGS, COUNT_OF(BINDINGS));
    if (definition) text_copy(definition->creature, sizeof definition->creature, name);
}

static Callback own_callback(const Runtime *runtime, const Deed *deed, Moment moment) {
    const Events *events = runtime->events;
    const Registry *registry = runtime->context->game->parts.registry;
    const Definition *definition =
        deed->creature ? definition_at(&events->creatures, creature_index(events, deed->creature->name))
        : deed->cell   ? definition_at(&events->blocks, registry_block(registry, deed->cell)->first_variant)
                       : definition_at(&events->items, catalog_current(&registry->catalog, deed->item));
    return definition ? definition->callbacks[moment][deed->kind] : (Callback){0};
}

Callback events_timer_of(const Runtime *runtime, Cell cell) {
    return own_callback(runtime, &(Deed){DEED_TIMER, .cell = cell}, AFTER);
}

static void describe(lua_State *lua, const Game *game, const void *subject) {
    const Deed *deed = subject;
    if (deed->kind == DEED_START) runtime_put_flag(lua, "reload", game->reloads > 0);
    if (deed->player) runtime_put_text(lua, "player", player_name(deed->player));
    if (deed->attacker) runtime_put_text(lua, "attacker", player_name(deed->attacker));
    if (deed->item) runtime_put_text(lua, "item", catalog_item(game->catalog, deed->item)->name);
    if (deed->amount) runtime_put_integer(lua, "amount", deed->amount);
    if (deed->text) runtime_put_text(lua, deed->kind == DEED_CHAT ? "text" : "cause", deed->text);
    if (deed->cell) {
        runtime_put_position(lua, deed->block);
        runtime_put_text(lua, "block", registry_block(game->parts.registry, deed->cell)->name);
    } else if (deed->kind == DEED_USE) {
        runtime_put_text(lua, "slot", place_name(deed->slot).text);
    } else if (deed->creature) {
        runtime_put_point(lua, deed->point);
        runtime_put_text(lua, "creature", deed->creature->name);
    }
}

static bool has_guards(DeedKind kind) {
    for (size_t i = 0; i < COUNT_OF(GUARDED); i++)
        if (GUARDED[i] == kind) return true;
    return false;
}

/* Repeats of a failure are folded, but an operator who tries something again wants to see each. */
static void show_failure(const Runtime *runtime, const Deed *deed, const Mod *mod) {
    if (!has_guards(deed->kind) || deed->kind == DEED_HURT || !player_is_operator(deed->player) ||
        runtime->context->mishap.was_told)
        return;
    Error words;
    runtime_explain_failure(runtime, mod, deed->player, &words);
    game_tell(runtime->context->game, deed->player, "%s", words.text);
}

static void warn_of_late_refusal(Runtime *runtime, DeedKind kind, Callback callback) {
    if (kind == DEED_TIMER) return;
    Error words;
    error_set(&words, "returned false, but it runs after the \"%s\" and refuses nothing", EVENT_NAMES[kind]);
    if (has_guards(kind))
        error_set(&words, "%s; hewn.before(\"%s\", ...) can", words.text, EVENT_NAMES[kind]);
    if (kind == DEED_PLACE || kind == DEED_DIG || kind == DEED_USE)
        error_set(&words, "%s, and so can before_%s", words.text, EVENT_NAMES[kind]);
    runtime_warn(runtime, callback, words.text);
}

/* Stops at the first refusal, which only a guard can make. */
static bool tell_all(Runtime *runtime, const Deed *deed, Moment moment, Error *why) {
    const Events *events = runtime->events;
    for (size_t i = 0; i <= events->listeners[moment][deed->kind].count; i++) {
        Callback callback =
            i ? events->listeners[moment][deed->kind].items[i - 1] : own_callback(runtime, deed, moment);
        Verdict verdict = runtime_call(runtime, callback, describe, deed, why);
        if (verdict == VERDICT_REFUSED && moment == BEFORE) return false;
        if (verdict == VERDICT_REFUSED) warn_of_late_refusal(runtime, deed->kind, callback);
        if (verdict == VERDICT_REPLIED && moment == BEFORE)
            runtime_warn(runtime, callback, RUNTIME_TEXT_ALONE);
        if (verdict == VERDICT_FAILED) show_failure(runtime, deed, callback.mod);
    }
    return true;
}

bool events_allow(void *mods, const Deed *deed, Error *why) {
    Runtime *runtime = mods;
    Events *events = runtime->events;
    /* The harm that a guard against harm does is not put to the guards again. */
    if (events->is_guarding && deed->kind == DEED_HURT) return true;
    bool was_guarding = events->is_guarding;
    events->is_guarding = deed->kind == DEED_HURT;
    bool allowed = tell_all(runtime, deed, BEFORE, why);
    events->is_guarding = was_guarding;
    if (!allowed && deed->kind == DEED_HURT && *why->text)
        game_tell(runtime->context->game, deed->attacker ? deed->attacker : deed->player, "%s", why->text);
    return allowed;
}

void events_note(void *mods, const Deed *deed) {
    Runtime *runtime = mods;
    Events *events = runtime->events;
    if (!events->listeners[AFTER][deed->kind].count && !own_callback(runtime, deed, AFTER).mod) return;
    if (runtime->calls && (events->chain >= CHAIN_MAX || ++events->caused > CAUSED_MAX)) {
        if (!events->has_cut_chain)
            notice_warning(runtime->context->game,
                           "the mod %s causes \"%s\" events without end; such a chain is cut after %d",
                           runtime->context->running->name, EVENT_NAMES[deed->kind], CHAIN_MAX);
        events->has_cut_chain = true;
        return;
    }
    QueuedDeed queued = {*deed, .chain = events->chain + 1};
    if (deed->text) text_copy(queued.text, sizeof queued.text, deed->text);
    if (deed->block_record.size)
        buffer_append(&queued.block_record, deed->block_record.data, deed->block_record.size);
    ARRAY_PUSH(events->queue, queued);
}

void events_dispatch(Runtime *runtime) {
    Events *events = runtime->events;
    for (size_t i = 0; i < events->queue.count; i++) {
        QueuedDeed queued = events->queue.items[i];
        if (queued.deed.text) queued.deed.text = queued.text;
        queued.deed.block_record = buffer_span(&queued.block_record);
        events->chain = queued.chain;
        runtime->dug = queued.deed.kind == DEED_DIG ? &queued.deed : NULL;
        Error ignored;
        tell_all(runtime, &queued.deed, AFTER, &ignored);
        runtime->dug = NULL;
        buffer_free(&queued.block_record);
    }
    events->queue.count = 0;
    events->chain = events->caused = 0;
}

static int listen(Arguments *arguments, Moment moment, DeedKind kind) {
    Callback callback = runtime_keep(arguments->lua, arguments_take(arguments, LUA_TFUNCTION, "a function"));
    ARRAY_PUSH(arguments->runtime->events->listeners[moment][kind], callback);
    return 0;
}

static int on(Arguments *arguments) {
    return listen(arguments, AFTER, (DeedKind)arguments_choice(arguments, EVENT_NAMES));
}

static int before(Arguments *arguments) {
    return listen(arguments, BEFORE, GUARDED[arguments_choice(arguments, GUARDED_NAMES)]);
}

const RuntimeFunction EVENT_FUNCTIONS[] = {{"on", "event, callback", FUNCTION_DECLARES, on},
                                           {"before", "action, guard", FUNCTION_DECLARES, before},
                                           {0}};
