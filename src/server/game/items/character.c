#include "server/game/items/character.h"

#include "server/game/items/stack_codec.h"

static void fields(Wire *wire, Catalog *catalog, Character *character) {
    wire_bool(wire, &character->has_kit);
    wire_varint(wire, &character->health);
    wire_count(wire, &character->breath, BREATH_TICKS);
    character->bag.selected = (int)wire_choice(wire, (uint32_t)character->bag.selected, HOTBAR_SLOTS);
    stack_codec_slots(wire, catalog, character->bag.slots, CARRIED_SLOTS);
    wire_count(wire, &character->timer_count, COOLDOWNS_MAX);
    for (ItemTimer *timer = character->timers; timer < character->timers + character->timer_count; timer++) {
        stack_codec_item(wire, catalog, &timer->item);
        wire_u64(wire, (uint64_t *)&timer->until_ms);
    }
    wire_text(wire, character->death, sizeof character->death);
    wire_grave_marks(wire, &character->graves);
}

bool character_decode(Span bytes, Catalog *catalog, bool creative, Character *character) {
    *character = (Character){.creative = creative, .health = BASE_HEALTH, .breath = BREATH_TICKS};
    Wire wire = {.in = {.rest = bytes}};
    if (bytes.size) fields(&wire, catalog, character);
    return !wire.in.failed;
}

void character_encode(const Character *character, Catalog *catalog, Buffer *out) {
    Character copy = *character;
    fields(&(Wire){.out = out}, catalog, &copy);
}

void character_grant_kit(Character *character, const Catalog *catalog) {
    if (character->has_kit) return;
    character->has_kit = true;
    for (const KitItem *entry = catalog->kit.items; entry < catalog->kit.items + catalog->kit.count;
         entry++) {
        if (entry->creative != character->creative) continue;
        Stack stack = {.item = entry->item, .count = entry->count};
        Error why;
        if (entry->place >= 0 && bag_accepts(catalog, (Place)entry->place, entry->item, &why))
            stack_pour(catalog, &stack, &character->bag.slots[entry->place], stack.count);
        bag_add(catalog, &character->bag, &stack);
    }
}

uint32_t character_cooldown(const Character *character, const Catalog *catalog, ItemId item, int64_t now_ms) {
    for (const ItemTimer *timer = character->timers; timer < character->timers + character->timer_count;
         timer++) {
        /* An end that is further off than a whole cooldown comes from a clock that has been set back. */
        bool runs = timer->until_ms > now_ms &&
                    timer->until_ms <= now_ms + catalog_item(catalog, item)->cooldown_ms + 1000;
        if (timer->item == item && runs) return (uint32_t)(timer->until_ms - now_ms);
    }
    return 0;
}

bool character_start_cooldown(Character *character, const Catalog *catalog, ItemId item, int64_t now_ms) {
    uint32_t kept = 0, length_ms = catalog_item(catalog, item)->cooldown_ms;
    if (!length_ms) return true;
    ItemTimer running[COOLDOWNS_MAX];
    for (uint32_t i = 0; i < character->timer_count; i++)
        if (character_cooldown(character, catalog, character->timers[i].item, now_ms))
            running[kept++] = character->timers[i];
    if (kept == COOLDOWNS_MAX) return false;
    running[kept++] = (ItemTimer){item, now_ms + length_ms};
    character->timer_count = kept;
    for (uint32_t i = 0; i < kept; i++) character->timers[i] = running[i];
    return true;
}
