/* hewn.creature */
#include "common/base/text.h"
#include "server/mods/api_model.h"
#include "server/mods/declarations.h"
#include "server/mods/runtime.h"

#include <string.h>

enum { STRENGTH_MAX = 10000, SPEED_MAX = 10, NOTICE_RANGE_MAX = 32, SPAWN_GROUP_MAX = 8, SPAWN_CAP_MAX = 32 };

static void reject_any(const Fields *fields, const char *const *keys, const char *remedy) {
    for (; *keys; keys++)
        if (fields_has(fields, *keys)) fields_conflict(fields, "has \"%s\", so it needs %s", *keys, remedy);
}

static void read_temper(const Fields *fields, CreatureType *type) {
    type->hostile = fields_flag(fields, "hostile");
    type->notice_range = fields_number(fields, "notice_range", 0, NOTICE_RANGE_MAX, type->hostile ? 24 : 10);
    if (type->hostile) {
        if (fields_has(fields, "food")) fields_conflict(fields, "is hostile, so no \"food\" can lure it");
        type->damage = (uint16_t)fields_integer(fields, "damage", 1, STRENGTH_MAX, 10);
        type->attack_seconds = fields_number(fields, "attack_seconds", 0.5, 60, 1.5);
        return;
    }
    reject_any(fields, (const char *[]){"damage", "attack_seconds", NULL}, "hostile = true");
    if (fields_has(fields, "food")) type->food = api_read_item(fields, "food");
}

static void read_spawn_rule(const Fields *fields, SpawnRule *rule) {
    static const char *const HAUNTS[] = {"never", "day", "night", "underground", NULL};
    rule->haunt = (Haunt)fields_choice(fields, "spawn", HAUNTS, HAUNT_NONE);
    if (rule->haunt == HAUNT_NONE)
        reject_any(fields, (const char *[]){"spawn_on", "spawn_seconds", "spawn_group", "spawn_cap", NULL},
                   "a \"spawn\" of \"day\", \"night\" or \"underground\"");
    rule->seconds = fields_integer(fields, "spawn_seconds", 1, 3600, 30);
    rule->group = fields_integer(fields, "spawn_group", 1, SPAWN_GROUP_MAX, 1);
    rule->cap = fields_integer(fields, "spawn_cap", 1, SPAWN_CAP_MAX, 4);
    const char *names[SPAWN_BLOCKS_MAX];
    rule->ground_count = fields_texts(fields, "spawn_on", names, SPAWN_BLOCKS_MAX);
    for (int i = 0; i < rule->ground_count; i++) {
        const BlockType *block =
            registry_block(api_context(fields->lua)->registry, api_find_block(fields, "spawn_on", names[i]));
        if (!block_is_cube(block) || block_gives_way(block))
            fields_conflict(fields, "needs whole, solid blocks in \"spawn_on\", not \"%s\"", names[i]);
        rule->ground[i] = block->first_variant;
    }
}

int api_declare_creature(lua_State *lua) {
    static const char *const KNOWN[] = {"name",
                                        "title",
                                        "width",
                                        "height",
                                        "health",
                                        "speed",
                                        "hostile",
                                        "damage",
                                        "attack_seconds",
                                        "notice_range",
                                        "food",
                                        "drops",
                                        "spawn",
                                        "spawn_on",
                                        "spawn_seconds",
                                        "spawn_group",
                                        "spawn_cap",
                                        API_MODEL_FIELDS,
                                        RUNTIME_CREATURE_FIELDS,
                                        NULL};
    Fields fields = fields_open(lua, "creature", KNOWN);
    CreatureType type = {0};
    const char *name = api_read_name(&fields, type.name), *title = fields_text(&fields, "title", name);
    text_clean(type.title, sizeof type.title, title, strlen(title));
    type.width = fields_number(&fields, "width", CREATURE_SIZE_MIN, CREATURE_SIZE_MAX, 0.9);
    type.height = fields_number(&fields, "height", CREATURE_SIZE_MIN, CREATURE_SIZE_MAX, 0.9);
    type.health = (uint16_t)fields_integer(&fields, "health", 1, STRENGTH_MAX, 40);
    type.speed = fields_number(&fields, "speed", 0, SPEED_MAX, 3.5);
    read_temper(&fields, &type);
    read_spawn_rule(&fields, &type.spawn);
    type.loot = api_read_loot(&fields, "drops", ITEM_NONE);
    api_read_model(&fields, &type.model);

    Registry *registry = api_context(lua)->registry;
    for (size_t i = 0; i < registry->creatures.count; i++)
        if (!strcmp(registry->creatures.items[i].name, type.name))
            declarations_reject_repeat(&fields, "creature", type.name);
    if (registry->creatures.count == CREATURE_TYPES_MAX)
        fields_reject(&fields, "cannot be added: a world holds %d kinds of creature", CREATURE_TYPES_MAX);
    ARRAY_PUSH(registry->creatures, type);
    runtime_read_creature(&fields, type.name);
    return 0;
}
