#include "server/game/items/owner.h"

#include "common/base/expect.h"
#include "common/base/log.h"
#include "server/game/entities/entities.h"
#include "server/game/items/containers.h"
#include "server/game/items/graves.h"

#include <string.h>

#define FULL_BAG_NOTICES ((RateLimit){0.1, 1})

void owner_save(Game *game, Player *player) {
    Buffer *stored = &player->known->bags[player->character.creative];
    buffer_truncate(stored, 0);
    character_encode(&player->character, game->catalog, stored);
    accounts_save_bag(player->known, player->character.creative, game->parts.writer);
}

void owner_load(Game *game, Player *player) {
    PlayMode own = player->known->record.residence.mode;
    bool creative = own ? own == MODE_CREATIVE : game->rules.creative, switches = player->character.has_kit;
    if (switches && creative == player->character.creative) return;
    int selected = player->character.bag.selected;
    if (switches) owner_save(game, player);
    if (!character_decode(buffer_span(&player->known->bags[creative]), game->catalog, creative,
                          &player->character))
        log_error("a part of the bag of %s cannot be read, and is left out", player_name(player));
    character_grant_kit(&player->character, game->catalog);
    /* The client keeps its own selection while it plays. */
    if (switches) player->character.bag.selected = selected;
    owner_save(game, player);
}

static bool slots_differ(const Bag *a, const Bag *b, int first, int end) {
    return memcmp(a->slots + first, b->slots + first, (size_t)(end - first) * sizeof(Stack)) != 0;
}

static bool vitals_differ(const Character *a, const Character *b) {
    bool differ = a->creative != b->creative || a->health != b->health || a->timer_count != b->timer_count ||
                  memcmp(&a->graves, &b->graves, sizeof a->graves) != 0;
    for (uint32_t i = 0; !differ && i < a->timer_count; i++)
        differ = a->timers[i].until_ms != b->timers[i].until_ms;
    return differ;
}

static void send_vitals(Game *game, const Player *player) {
    const Character *character = &player->character;
    Message message = {.type = MSG_VITALS,
                       .vitals = {character->creative, character->health, character->breath}};
    Vitals *vitals = &message.vitals;
    for (uint32_t i = 0; i < character->timer_count; i++) {
        ItemId item = character->timers[i].item;
        uint32_t left_ms = character_cooldown(character, game->catalog, item, game_time_ms(game));
        if (left_ms) vitals->cooldowns[vitals->cooldown_count++] = (Cooldown){item, left_ms};
    }
    memcpy(vitals->death, character->death, sizeof vitals->death);
    vitals->graves = character->graves;
    game_send(game, player->id, message);
}

static void send_bag(Game *game, Player *player) {
    game_send(game, player->id,
              (Message){.type = MSG_BAG,
                        .bag = {player->bag_revision, player->edits_done, player->character.bag,
                                player->open.block, player->open.furnace}});
}

void owner_settle(Game *game, Player *player) {
    Character *now = &player->character, *before = &player->settled;
    if (now->bag.open) containers_check_open(game, player);
    graves_unmark_emptied(game, &now->graves);
    now->health = MIN(now->health, (uint32_t)bag_stats(game->catalog, &now->bag).values[STAT_HEALTH]);
    bool carried = slots_differ(&now->bag, &before->bag, 0, CARRIED_SLOTS),
         vitals = vitals_differ(now, before);
    bool slots = carried || now->bag.open != before->bag.open ||
                 slots_differ(&now->bag, &before->bag, CARRIED_SLOTS, PLACE_COUNT);
    if (carried || vitals) owner_save(game, player);
    player->bag_revision += slots;
    player->owes_bag |= slots;
    player->owes_vitals |= vitals || now->breath != before->breath;
    if (slots || player->owes_vitals) *before = *now;
    if (!player->is_listening) return;

    while (player->items_told < game->catalog->items.count)
        game_send(
            game, player->id,
            message_with_text(MSG_LOST_ITEM, "%s", game->catalog->items.items[player->items_told++].name));
    if (player->owes_vitals) send_vitals(game, player);
    if (player->owes_bag) send_bag(game, player);
    player->owes_bag = player->owes_vitals = false;
}

void owner_expect(const Player *player) {
    mem_expect(&player->character.bag, sizeof(Bag));
    mem_expect(&player->settled.bag, sizeof(Bag));
    mem_expect_line(&player->character.graves);
    mem_expect_line(&player->settled.graves);
}

bool owner_may_be_waiting(const Player *player) {
    return player->owes_bag || player->owes_vitals || player->character.health != player->settled.health ||
           player->character.bag.open || player->settled.bag.open;
}

void owner_give(Game *game, Player *player, Stack stack) {
    bag_add(game->catalog, &player->character.bag, &stack);
    if (!stack.count) return;
    drops_put(game, vec3_add(player->body.position, (Vec3){{0, 0.5, 0}}), stack);
    if (rate_take(&player->full_bag_notices, FULL_BAG_NOTICES, game->now))
        game_tell(game, player, "Your bag is full, so that fell to the ground");
}

void owner_wear(Game *game, Player *player, Place place) {
    Stack *stack = &player->character.bag.slots[place];
    const ItemType *type = catalog_item(game->catalog, stack->item);
    if (!type->durability || player->character.creative || ++stack->wear < type->durability) return;
    game_tell(game, player, "%s has worn out", type->title);
    game_happen(
        game, (Happening){HAPPENING_WORE_OUT, body_eyes(player->body.position), player->id, stack->item, 1});
    stack_take(stack, 1);
    stack->wear = 0;
}
