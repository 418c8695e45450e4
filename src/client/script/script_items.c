/* The script commands for the bag and for crafting. */
#include "client/script/script_commands.h"
#include "common/base/json.h"
#include "common/base/parse.h"
#include "common/sim/crafting.h"
#include "common/sim/place_name.h"

static void write_stack(Buffer *reply, const Catalog *catalog, Place place, const Stack *stack) {
    const ItemType *type = catalog_item(catalog, stack->item);
    json_open(reply, place_name(place).text, '{');
    json_string(reply, "item", type->name);
    json_integer(reply, "count", stack->count);
    if (type->missing) json_bool(reply, "missing", true);
    if (stack->wear) json_integer(reply, "wear", stack->wear);
    if (!stack_same_kind(*stack, (Stack){.item = stack->item, .wear = stack->wear})) {
        json_open(reply, "bonuses", '{');
        for (int stat = 0; stat < STAT_COUNT; stat++)
            json_integer(reply, STAT_NAMES[stat], stack->bonuses[stat]);
        json_close(reply, '}');
    }
    json_close(reply, '}');
}

static void write_timers(Buffer *reply, const Client *client) {
    const Belongings *own = &client->own;
    json_open(reply, "cooldowns", '{');
    for (uint32_t i = 0; i < own->vitals.cooldown_count; i++) {
        ItemId item = own->vitals.cooldowns[i].item;
        double seconds = belongings_cooldown(own, item, client->now);
        if (seconds > 0) json_number(reply, catalog_item(client_catalog(client), item)->name, seconds);
    }
    json_close(reply, '}');
    if (own->bag.open != USE_FURNACE) return;
    FurnaceProgress furnace = belongings_furnace(own, client->now);
    json_number(reply, "progress", furnace.smelt_ms ? (double)furnace.smelted_ms / furnace.smelt_ms : 0);
    json_number(reply, "fuel_seconds", furnace.fuel_left_ms / 1000.0);
}

Progress script_run_bag(Script *script, Client *client) {
    if (script_await_sync(script, client, 0, false) == PROGRESS_WAITING) return PROGRESS_WAITING;
    const Belongings *own = &client->own;
    Buffer *reply = &script->reply;
    Stats stats = bag_stats(client_catalog(client), &own->bag);
    json_integer(reply, "revision", own->told.revision);
    json_string(reply, "mode", own->vitals.creative ? "creative" : "survival");
    json_integer(reply, "health", own->vitals.health);
    json_integer(reply, "max_health", stats.values[STAT_HEALTH]);
    json_integer(reply, "damage", stats.values[STAT_DAMAGE]);
    json_integer(reply, "armour", stats.values[STAT_ARMOUR]);
    json_number(reply, "breath", (double)own->vitals.breath / TICKS_PER_SECOND);
    json_integer(reply, "selected", own->bag.selected);
    json_string(reply, "open", own->bag.open ? BLOCK_USE_NAMES[own->bag.open] : NULL);
    write_timers(reply, client);
    json_open(reply, "slots", '{');
    for (int place = 0; place < PLACE_COUNT; place++)
        if (own->bag.slots[place].count)
            write_stack(reply, client_catalog(client), (Place)place, &own->bag.slots[place]);
    json_close(reply, '}');
    return PROGRESS_DONE;
}

static bool next_place(Script *script, const Client *client, Place *place) {
    return place_parse(parse_word(&script->arguments), client->own.bag.selected, place, &script->why);
}

static bool next_count(Script *script, int64_t most, uint32_t fallback, uint32_t *count) {
    int64_t value = fallback;
    if (*script->arguments && !parse_integer(parse_word(&script->arguments), 1, most, &value, &script->why))
        return false;
    *count = (uint32_t)value;
    return true;
}

static Progress request(Script *script, Client *client, BagRequest wanted) {
    if (!client_take_bag_turn(client)) return PROGRESS_WAITING;
    client_request(client, wanted);
    return script_await_edit(script, client);
}

/* A script has not seen the slots, so it means what is in them by now. */
static Progress act_on_slot(Script *script, Client *client, BagVerb verb) {
    if (script->stage) return script_await_edit(script, client);
    if (!script->has_synced) return script_rerun_after_sync(script, client);
    BagRequest wanted = {.verb = verb};
    if (!next_place(script, client, &wanted.from) ||
        (verb == BAG_MOVE && !next_place(script, client, &wanted.to)) ||
        !next_count(script, UINT16_MAX, client->own.bag.slots[wanted.from].count, &wanted.count))
        return PROGRESS_FAILED;
    return request(script, client, wanted);
}

Progress script_run_move(Script *script, Client *client) { return act_on_slot(script, client, BAG_MOVE); }

Progress script_run_send(Script *script, Client *client) { return act_on_slot(script, client, BAG_SEND); }

Progress script_run_use(Script *script, Client *client) { return act_on_slot(script, client, BAG_USE); }

Progress script_run_drop(Script *script, Client *client) { return act_on_slot(script, client, BAG_DROP); }

Progress script_run_destroy(Script *script, Client *client) {
    return act_on_slot(script, client, BAG_DESTROY);
}

Progress script_run_close(Script *script, Client *client) {
    if (script->stage) return script_await_edit(script, client);
    if (mod_view_dialog(client)) {
        if (!client_take_edit_turn(client)) return PROGRESS_WAITING;
        mod_view_close(client);
        if (!client->own.bag.open) return script_await_edit(script, client);
    }
    return request(script, client, (BagRequest){.verb = BAG_CLOSE});
}

/* Among several recipes, the one that comes nearest to working is the one whose refusal helps. */
static int promise_of(const Client *client, const Craft *craft, uint32_t times) {
    if (craft->station == STATION_FURNACE) return 1;
    if (crafting_times_possible(client_catalog(client), &client->own.bag, craft) < (int)times) return 2;
    return craft->station == STATION_WORKBENCH ? 3 : 4;
}

Progress script_run_craft(Script *script, Client *client) {
    if (script->stage) return script_await_edit(script, client);
    const Catalog *catalog = client_catalog(client);
    BagRequest wanted = {.verb = BAG_CRAFT};
    ItemId item;
    if (!catalog_find(catalog, parse_word(&script->arguments), &item, &script->why))
        return script_fail_after_sync(script, client);
    if (!next_count(script, CRAFT_TIMES_MAX, 1, &wanted.count)) return PROGRESS_FAILED;
    int best = 0;
    for (uint32_t i = 0; i < catalog->crafts.count; i++) {
        const Craft *craft = &catalog->crafts.items[i];
        int promise = craft->result == item ? promise_of(client, craft, wanted.count) : 0;
        if (promise > best) best = promise, wanted.index = i;
    }
    if (best) return request(script, client, wanted);
    error_set(&script->why, "no recipe makes %s", catalog_item(catalog, item)->name);
    return script_fail_after_sync(script, client);
}

static void write_recipe(Buffer *reply, const Catalog *catalog, const Craft *craft) {
    json_open(reply, NULL, '{');
    json_integer(reply, "count", craft->count);
    json_string(reply, "station", STATION_NAMES[craft->station]);
    json_open(reply, "ingredients", '[');
    for (const Ingredient *at = craft->ingredients; at < craft->ingredients + craft->ingredient_count; at++) {
        json_open(reply, NULL, '{');
        if (at->item || at->group >= catalog->groups.count)
            json_string(reply, "item", catalog_item(catalog, at->item)->name);
        else json_string(reply, "group", catalog->groups.items[at->group].text);
        json_integer(reply, "count", at->count);
        json_close(reply, '}');
    }
    json_close(reply, ']');
    json_close(reply, '}');
}

Progress script_run_item(Script *script, Client *client) {
    if (script_await_sync(script, client, 0, false) == PROGRESS_WAITING) return PROGRESS_WAITING;
    const Catalog *catalog = client_catalog(client);
    Buffer *reply = &script->reply;
    ItemId item;
    if (!catalog_find(catalog, script->arguments, &item, &script->why)) return PROGRESS_FAILED;
    const ItemType *type = catalog_item(catalog, item);
    json_string(reply, "title", type->title);
    json_integer(reply, "stack_size", type->stack_size);
    json_string(reply, "slot", type->slot ? GEAR_SLOT_NAMES[type->slot] : NULL);
    for (int stat = 0; stat < STAT_COUNT; stat++)
        json_integer(reply, STAT_NAMES[stat], type->modifiers[stat]);
    json_integer(reply, "durability", type->durability);
    json_integer(reply, "heals", type->heals);
    json_open(reply, "recipes", '[');
    for (size_t i = 0; i < catalog->crafts.count; i++)
        if (catalog->crafts.items[i].result == item) write_recipe(reply, catalog, &catalog->crafts.items[i]);
    json_close(reply, ']');
    return PROGRESS_DONE;
}
