#include "client/ui/controller.h"

#include "client/ui/item_tip.h"
#include "common/base/text.h"
#include "common/sim/digging.h"

#include <string.h>

#define DEGREES_PER_PIXEL 0.12
#define STICK_YAW_DEGREES_PER_SECOND 220.0
#define STICK_PITCH_DEGREES_PER_SECOND 150.0
#define DOUBLE_TAP_SECONDS 0.3
/* A button that is still held does not dig for this long after a blow. */
#define FIGHT_SECONDS 1.5
#define EDIT_REPEAT_SECONDS 0.22
#define CLICK_PATIENCE_SECONDS 0.25
#define SCOOP_STEP_BLOCKS 0.05

void controller_notify(Controller *controller, const char *text) {
    text_copy(controller->notice, sizeof controller->notice, text);
    controller->notice_at = controller->client->now;
}

bool controller_holds(const Controller *controller, Action action) {
    const Button *buttons = controller->preferences->bindings.buttons[action];
    for (int place = 0; place < BINDING_PLACES; place++)
        if (controller->down[buttons[place]]) return true;
    return false;
}

static void send_waiting(Controller *controller) {
    Client *client = controller->client;
    while (controller->waiting_count) {
        Error why;
        if (!bag_check_seen(&client->own.bag, &controller->waiting[0], &why))
            controller_notify(controller, why.text);
        else if (client_take_bag_turn(client)) client_request(client, controller->waiting[0]);
        else return;
        mem_remove(controller->waiting, &controller->waiting_count, 0, 1, sizeof *controller->waiting);
    }
}

void controller_request(Controller *controller, BagRequest request) {
    /* The last place is kept free, so that a window can always be closed. */
    if (controller->waiting_count >= WAITING_REQUESTS_MAX - (size_t)(request.verb != BAG_CLOSE)) {
        controller_notify(controller, "The server has yet to answer; try again in a moment");
        return;
    }
    bag_note_seen(&controller->client->own.bag, &request);
    controller->waiting[controller->waiting_count++] = request;
    send_waiting(controller);
}

BlockUse controller_open_block(const Controller *controller) {
    for (size_t i = 0; i < controller->waiting_count; i++)
        if (controller->waiting[i].verb == BAG_CLOSE) return USE_NONE;
    return controller->client->own.bag.open;
}

static void steer(Controller *controller) {
    unsigned keys = 0;
    for (int action = ACTION_FORWARD; action <= ACTION_SPRINT; action++)
        keys |= (unsigned)controller_holds(controller, (Action)action) << action;
    controller->keeps_sprinting &= (keys & KEY_FORWARD) != 0;
    controller->client->controls.held_keys = keys | (controller->keeps_sprinting ? KEY_SPRINT : 0);
}

void controller_let_go(Controller *controller) {
    memset(controller->down, 0, sizeof controller->down);
    controller->strikes_until = controller->places_until = 0;
    steer(controller);
}

static const ItemType *held_type(const Client *client) {
    return catalog_item(client_catalog(client), client_held(client));
}

/* Flowing liquid is passed through, since only its source can be taken up. */
static bool find_still_liquid(const WorldView *view, Vec3 eyes, Vec3 direction, double range, RayHit *hit) {
    for (int step = 0; step * SCOOP_STEP_BLOCKS < range; step++) {
        double distance = step * SCOOP_STEP_BLOCKS;
        BlockPos block = block_at(vec3_add(eyes, vec3_scale(direction, distance)));
        const BlockType *type = view_block(view, block);
        if (!type->liquid || type->variant) continue;
        *hit = (RayHit){block, FACE_TOP, distance, 1};
        return true;
    }
    return false;
}

static bool is_monster(const Client *client, EntityId id) {
    for (size_t i = 0; i < client->herd.beings.count; i++) {
        const Being *being = &client->herd.beings.items[i];
        if (being->id == id && !being->is_item)
            return client->world->registry->creatures.items[being->creature].hostile;
    }
    return false;
}

static void aim(Controller *controller) {
    const Client *client = controller->client;
    Vec3 eyes = body_eyes(predictor_drawn_position(&client->self));
    Vec3 direction = view_direction(client->controls.yaw, client->controls.pitch);
    const WorldView *view = &client->world->view;
    const ItemType *held = held_type(client);
    const double range = PLAYER_REACH + 1;
    /* In creative mode, with a liquid in hand one aims at liquids too, which is how they are removed. */
    bool at_liquids = client->own.vitals.creative && registry_block(view->registry, held->places)->liquid &&
                      !view_is_liquid(view, block_at(eyes));
    RayHit *hit = &controller->aim, wall;
    bool hits = raycast(view, eyes, direction, range, at_liquids ? RAY_AT_LIQUIDS : RAY_AT_BLOCKS, hit);
    if (held->scoops) hits |= find_still_liquid(view, eyes, direction, hits ? hit->distance : range, hit);

    /* Grass shields nobody. Only a monster interrupts digging, and not a friend or a sheep that walks by. */
    if (!raycast(view, eyes, direction, range, RAY_AT_OBSTACLES, &wall)) wall.distance = range;
    controller->target = herd_aimed(client, wall.distance);
    if (controller->digging && !is_monster(client, controller->target)) controller->target = 0;
    controller->aiming = hits && !controller->target && edit_in_reach(client->self.body.position, hit->block);
}

static void stop_digging(Controller *controller) {
    if (controller->digging) client_stop_digging(controller->client);
    controller->digging = false;
}

/* Anything else that the client refuses, such as a block where one stands, is plain to see without words. */
static void explain_tool(Controller *controller) {
    const Client *client = controller->client;
    Cell cell = view_cell(&client->world->view, controller->aim.block);
    Error why;
    if (client->own.vitals.creative || cell == controller->explained ||
        digging_is_possible(client->world->registry, cell, client_held(client), &why))
        return;
    controller->explained = cell;
    controller_notify(controller, why.text);
}

static void dig(Controller *controller) {
    Error why;
    DigResult result =
        controller->aiming ? client_dig(controller->client, controller->aim.block, &why) : DIG_REFUSED;
    if (result == DIG_UNDER_WAY) controller->digging = true;
    else stop_digging(controller);
    if (result == DIG_DONE) controller->next_edit_at = controller->client->now + EDIT_REPEAT_SECONDS;
    if (result == DIG_REFUSED && controller->aiming) explain_tool(controller);
}

static void strike_or_dig(Controller *controller) {
    Client *client = controller->client;
    Error why;
    if (controller->target) {
        stop_digging(controller);
        if (!client_take_attack_turn(client)) return;
        client_attack(client, controller->target, &why);
        /* A blow knocks its target out of the line of sight, and what is behind is not meant. */
        controller->next_edit_at = client->now + ATTACK_SECONDS;
        controller->fights_until = client->now + FIGHT_SECONDS;
    } else if (controller->aiming && client->now >= controller->fights_until) {
        dig(controller);
    } else {
        stop_digging(controller);
        if (client->now - client->swung_at >= ATTACK_SECONDS) client->swung_at = client->now;
    }
    controller->strikes_until = 0;
}

static void ask_for_sign(Controller *controller, BlockPos block) {
    controller->wants_sign = view_block(&controller->client->world->view, block)->shape == SHAPE_SIGN;
    controller->sign = block;
}

/* These two return false for want of a turn. */

static bool use_block(Controller *controller, const BlockType *type) {
    Error why;
    if (type->shape == SHAPE_SIGN) ask_for_sign(controller, controller->aim.block);
    else if (!client_take_edit_turn(controller->client)) return false;
    else client_use(controller->client, controller->aim.block, &why);
    return true;
}

static bool place(Controller *controller, bool repeated) {
    Client *client = controller->client;
    Error why;
    Edit placed;
    if (!client_take_edit_turn(client)) return false;
    if (client_place(client, &controller->aim, &placed, &why)) ask_for_sign(controller, placed.block);
    else if (!repeated) controller_notify(controller, why.text);
    return true;
}

static bool aims_to_scoop(const Controller *controller) {
    return controller->aiming && held_type(controller->client)->scoops &&
           view_is_liquid(&controller->client->world->view, controller->aim.block);
}

/* Only plain building repeats: a held button would flap a door, or pour out the bucket that it has filled. */
static void use_or_place(Controller *controller, bool repeated) {
    Client *client = controller->client;
    const ItemType *held = held_type(client);
    const BlockType *aimed = view_block(&client->world->view, controller->aim.block);
    bool builds = controller->aiming && held->places != CELL_AIR;
    controller->next_edit_at = client->now + EDIT_REPEAT_SECONDS;
    if (controller->aiming && !controller_holds(controller, ACTION_SNEAK) &&
        (client_can_use(aimed) || aimed->shape == SHAPE_SIGN)) {
        if (!repeated && !use_block(controller, aimed)) return;
    } else if (held->usable || held->heals || (held->slot > GEAR_MAIN_HAND && !builds)) {
        if (!repeated)
            controller_request(controller, (BagRequest){BAG_USE, .from = bag_main_hand(&client->own.bag)});
    } else if (aims_to_scoop(controller)) {
        if (!repeated) dig(controller);
    } else if (builds && !(repeated && held->empties_to)) {
        if (!place(controller, repeated)) return;
    } else if (held->scoops && !repeated) {
        controller_notify(controller, "That takes a still pool or a spring, not a stream");
    }
    controller->places_until = 0;
}

static void drop(Controller *controller, bool all) {
    const Bag *bag = &controller->client->own.bag;
    Place hand = bag_main_hand(bag);
    if (bag->slots[hand].count)
        controller_request(controller,
                           (BagRequest){BAG_DROP, hand, .count = all ? bag->slots[hand].count : 1});
}

void controller_select(Controller *controller, int slot) {
    Client *client = controller->client;
    client_select(client, (slot % HOTBAR_SLOTS + HOTBAR_SLOTS) % HOTBAR_SLOTS);
    controller_notify(controller,
                      client_held(client) ? item_title(client_catalog(client), client_held(client)) : "");
}

static void pick(Controller *controller) {
    Client *client = controller->client;
    if (!controller->aiming) return;
    client_pick(client, view_cell(&client->world->view, controller->aim.block));
    controller_select(controller, client->own.bag.selected);
}

static void jump(Controller *controller, double seconds) {
    bool twice = controller->jumped_at > 0 && seconds - controller->jumped_at < DOUBLE_TAP_SECONDS;
    controller->client->controls.flying ^= twice && controller->client->own.vitals.creative;
    controller->jumped_at = twice ? 0 : seconds;
}

static void press(Controller *controller, const InputEvent *event) {
    Client *client = controller->client;
    Action action = bindings_action(&controller->preferences->bindings, event->button);
    controller->down[event->button] = true;
    if (action <= ACTION_SPRINT) {
        /* A tap that starts and ends within one frame still counts for a step. */
        Controls *controls = &client->controls;
        controls->timed_keys = (controls->timed_steps ? controls->timed_keys : 0) | 1U << action;
        controls->timed_steps = MAX(controls->timed_steps, 1);
    }
    aim(controller);
    switch (action) {
    case ACTION_JUMP: jump(controller, event->seconds); break;
    case ACTION_SPRINT: controller->keeps_sprinting = button_is_on_pad(event->button); break;
    case ACTION_DIG:
        controller->explained = CELL_AIR;
        controller->fights_until = MIN(controller->fights_until, client->attacked_at + ATTACK_SECONDS);
        controller->strikes_until = client->now + CLICK_PATIENCE_SECONDS;
        strike_or_dig(controller);
        break;
    case ACTION_PLACE:
        controller->places_until = client->now + CLICK_PATIENCE_SECONDS;
        use_or_place(controller, false);
        break;
    case ACTION_DROP: drop(controller, event->control); break;
    case ACTION_PICK: pick(controller); break;
    case ACTION_NEXT_SLOT: controller_select(controller, client->own.bag.selected + 1); break;
    case ACTION_PREVIOUS_SLOT: controller_select(controller, client->own.bag.selected - 1); break;
    default:
        if (action >= ACTION_SLOT_1 && action <= ACTION_SLOT_9)
            controller_select(controller, (int)action - ACTION_SLOT_1);
    }
}

static void turn(Controller *controller, double right, double down, int sensitivity) {
    double gain = sensitivity / 100.0;
    client_turn(controller->client, right * gain,
                down * (controller->preferences->invert_look ? gain : -gain));
}

void controller_handle(Controller *controller, const InputEvent *event) {
    switch (event->kind) {
    case INPUT_PRESS: press(controller, event); break;
    /* A key that was held while a menu closed is known only by its repeats. */
    case INPUT_REPEAT: controller->down[event->button] = true; break;
    case INPUT_RELEASE: controller->down[event->button] = false; break;
    case INPUT_MOTION:
        turn(controller, event->across * DEGREES_PER_PIXEL, event->down * DEGREES_PER_PIXEL,
             controller->preferences->mouse_sensitivity);
        break;
    case INPUT_WHEEL:
        controller_select(controller, controller->client->own.bag.selected + event->down);
        break;
    default: break;
    }
    steer(controller);
}

void controller_update(Controller *controller, Stick look) {
    Client *client = controller->client;
    double seconds = MIN(client->now - controller->updated_at, 0.25);
    controller->updated_at = client->now;
    if (look.right != 0 || look.down != 0)
        turn(controller, look.right * STICK_YAW_DEGREES_PER_SECOND * seconds,
             look.down * STICK_PITCH_DEGREES_PER_SECOND * seconds,
             controller->preferences->stick_sensitivity);
    if ((controller_holds(controller, ACTION_SNEAK) && client->self.body.on_ground) ||
        (client->own.told.revision && !client->own.vitals.creative))
        client->controls.flying = false;
    send_waiting(controller);
    reminders_update(&controller->reminders, client);

    aim(controller);
    bool due = client->now >= controller->next_edit_at, digs = controller_holds(controller, ACTION_DIG);
    /* A scoop goes on by itself, as it is started by a click. */
    digs |= controller->digging && aims_to_scoop(controller);
    if (!digs) stop_digging(controller);
    if ((digs && (due || controller->digging)) ||
        (controller->target && client->now < controller->strikes_until))
        strike_or_dig(controller);
    else if (client->now < controller->places_until) use_or_place(controller, false);
    else if (due && controller_holds(controller, ACTION_PLACE)) use_or_place(controller, true);
    aim(controller);

    const ResultMessage *answer = &client->edit_answer;
    bool is_in_chat =
        client->chat.count && !strcmp(client->chat.items[client->chat.count - 1].text, answer->why);
    if (answer->sequence != controller->edit_answer_seen && !answer->ok && !is_in_chat)
        controller_notify(controller, answer->why);
    controller->edit_answer_seen = answer->sequence;
}
