#include "server/game/deeds.h"

#include "common/base/log.h"
#include "server/game/access.h"
#include "server/game/address_range.h"
#include "server/game/building.h"
#include "server/game/chat.h"
#include "server/game/items/requests.h"
#include "server/game/mod_data.h"
#include "server/game/sign_store.h"

static bool is_allowed(Game *game, const Deed *deed, Error *why) {
    if (!hooks_allow(game->hooks, *deed, why)) return !*why->text ? FAIL(why, "you may not do that") : false;
    return deed->player->character.health || FAIL(why, "You are dead");
}

static Deed deed_of_edit(const WorldView *view, const Player *player, Edit edit) {
    const Bag *bag = &player->character.bag;
    Deed deed = {DEED_PLACE, player, .block = edit.block, .cell = edit.cell,
                 .item = bag->slots[bag_main_hand(bag)].item};
    if (edit.cell != CELL_AIR && !edit.uses) return deed;
    deed.kind = edit.uses ? DEED_USE : DEED_DIG;
    deed.cell = view_cell(view, edit.block);
    /* A door or a bed is known by the half that was placed, which has its data. */
    BlockPos first;
    if (block_is_second_half(view_block(view, edit.block)) && edit_find_other_half(view, edit.block, &first))
        deed.block = first;
    return deed;
}

bool deeds_edit(Game *game, Player *player, Edit edit, Error *why) {
    const WorldView *view = world_view(game->world);
    /* Mods hear only of what the rules would let a player try. */
    if (!building_is_possible(game, player, edit, why)) return false;
    Deed deed = deed_of_edit(view, player, edit);
    Cell present = view_block(view, edit.block)->first_variant;
    if (!is_allowed(game, &deed, why)) return false;
    if (deed.kind != DEED_PLACE && view_block(view, edit.block)->first_variant != present)
        return FAIL(why, "that block is gone");

    Buffer record = {0};
    Span held = deed.kind == DEED_DIG ? block_record_of(game, deed.block) : (Span){0};
    if (held.size) buffer_append(&record, held.data, held.size);
    deed.block_record = buffer_span(&record);
    bool done = building_run(game, player, edit, why);
    if (done) hooks_note(game->hooks, deed);
    buffer_free(&record);
    return done;
}

bool deeds_write(Game *game, Player *player, BlockPos sign, const char *text, Error *why) {
    const WorldView *view = world_view(game->world);
    if (!sign_is_at_hand(view, player->body.position, sign, why) ||
        !access_may_change(game, player, sign, why) || !access_may_speak(game, player, why))
        return false;
    Deed deed = deed_of_edit(view, player, (Edit){sign, .uses = true});
    if (!is_allowed(game, &deed, why) || !sign_is_at_hand(view, player->body.position, sign, why))
        return false;
    sign_store_write(game, sign, text);
    hooks_note(game->hooks, deed);
    return true;
}

static bool start_cooldown(Game *game, Character *character, ItemId item, Error *why) {
    uint32_t wait_ms = character_cooldown(character, game->catalog, item, game_time_ms(game));
    if (wait_ms)
        return FAIL(why, "%s has a cooldown; wait %u s more", catalog_item(game->catalog, item)->title,
                    (wait_ms + 999) / 1000);
    return character_start_cooldown(character, game->catalog, item, game_time_ms(game)) ||
           FAIL(why, "You can't use any more just now");
}

bool deeds_request(Game *game, Player *player, const BagRequest *request, Error *why) {
    const Bag *bag = &player->character.bag;
    bool takes_off = request->from >= PLACE_OFF_HAND && request->from < CARRIED_SLOTS;
    if (request->verb == BAG_DROP && !access_may_act(game, player, why)) return false;
    if (request->verb != BAG_USE || takes_off) return requests_run(game, player, request, why);
    Bag trial = *bag;
    Stack eaten, spilled;
    if (!bag_apply(game->catalog, &trial, request, &eaten, &spilled, why)) return false;
    Deed deed = {DEED_USE, player, .item = bag->slots[request->from].item, .slot = request->from};
    const ItemType *type = catalog_item(game->catalog, deed.item);
    bool only_moves = !type->usable && !type->slot && !eaten.count;
    if (only_moves) return requests_run(game, player, request, why);
    if (!access_may_act(game, player, why)) return false;
    /* Food sees to its own cooldown. */
    bool cools = type->usable && !eaten.count;
    Character preview = player->character;
    if ((cools && !start_cooldown(game, &preview, deed.item, why)) || !is_allowed(game, &deed, why) ||
        !requests_run(game, player, request, why))
        return false;
    if (cools) character_start_cooldown(&player->character, game->catalog, deed.item, game_time_ms(game));
    hooks_note(game->hooks, deed);
    return true;
}

static BlockPos block_under(Vec3 feet) {
    feet.y -= 1 / COLLISION_GRID;
    return block_at(feet);
}

static void note_trodden(Game *game, const Player *player, BlockPos block) {
    Cell cell = view_cell(world_view(game->world), block);
    if (cell != CELL_UNLOADED && registry_is_solid(game->parts.registry, cell))
        hooks_note(game->hooks, (Deed){DEED_STEP, player, .block = block, .cell = cell});
}

void deeds_note_step(Game *game, const Player *player, const Body *before) {
    if (!player->body.on_ground || !player->character.health || player->arrival.pending ||
        player_is_guest(player))
        return;
    BlockPos ground = block_under(player->body.position), feet = block_at(player->body.position);
    if (before->on_ground && block_equal(ground, block_under(before->position))) return;
    note_trodden(game, player, ground);
    /* A mat or a plant lies in the cell of the feet, and bears no weight. */
    bool is_passed =
        !block_equal(feet, ground) && !view_boxes(world_view(game->world), feet, BOXES_COLLIDED).count;
    if (is_passed) note_trodden(game, player, feet);
}

void deeds_greet(Game *game, Player *player) {
    if (player->is_greeted || !player_is_embodied(player) || !player->is_listening) return;
    player->is_greeted = true;
    if (player->host)
        log_info("%s is at the address %s", player_name(player),
                 address_range_format((AddressRange){player->host, ADDRESS_BITS}).text);
    chat_welcome(game, player);
    hooks_note(game->hooks, (Deed){DEED_JOIN, .player = player});
    hooks_settle(game->hooks);
}
