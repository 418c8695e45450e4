#include "client/ui/controller.h"

#include "common/base/text.h"

#include <string.h>

#define DEGREES_PER_PIXEL 0.12
#define STICK_YAW_DEGREES_PER_SECOND 220.0
#define STICK_PITCH_DEGREES_PER_SECOND 150.0
#define DOUBLE_TAP_SECONDS 0.3
#define EDIT_REPEAT_SECONDS 0.22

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

static void steer(Controller *controller) {
    unsigned keys = 0;
    for (int action = ACTION_FORWARD; action <= ACTION_SPRINT; action++)
        keys |= (unsigned)controller_holds(controller, (Action)action) << action;
    controller->keeps_sprinting &= (keys & KEY_FORWARD) != 0;
    controller->client->controls.held_keys = keys | (controller->keeps_sprinting ? KEY_SPRINT : 0);
}

void controller_let_go(Controller *controller) {
    memset(controller->down, 0, sizeof controller->down);
    steer(controller);
}

static void aim(Controller *controller) {
    const Client *client = controller->client;
    Vec3 eyes = body_eyes(predictor_drawn_position(&client->self));
    Vec3 direction = view_direction(client->controls.yaw, client->controls.pitch);
    const WorldView *view = &client->world->view;
    /* With a liquid in hand one aims at liquids too, which is how they are removed. */
    bool at_liquids =
        registry_block(view->registry, catalog_item(client_catalog(client), client_held(client))->places)
            ->liquid &&
        !view_is_liquid(view, block_at(eyes));
    controller->aiming = raycast(view, eyes, direction, PLAYER_REACH + 1, at_liquids, &controller->aim) &&
                         edit_in_reach(client->self.body.position, controller->aim.block);
}

static void stop_digging(Controller *controller) {
    if (controller->digging) client_stop_digging(controller->client);
    controller->digging = false;
}

/* What the client refuses, such as a block where one stands, is plain to see without words. */
static void dig(Controller *controller) {
    Error why;
    DigResult result =
        controller->aiming ? client_dig(controller->client, controller->aim.block, &why) : DIG_REFUSED;
    if (result == DIG_UNDER_WAY) controller->digging = true;
    else stop_digging(controller);
    if (result == DIG_DONE) controller->next_edit_at = controller->client->now + EDIT_REPEAT_SECONDS;
}

static void ask_for_sign(Controller *controller, BlockPos block) {
    controller->wants_sign = view_block(&controller->client->world->view, block)->shape == SHAPE_SIGN;
    controller->sign = block;
}

static void place(Controller *controller, bool repeated) {
    Client *client = controller->client;
    controller->next_edit_at = client->now + EDIT_REPEAT_SECONDS;
    if (!controller->aiming) return;
    const BlockType *aimed = view_block(&client->world->view, controller->aim.block);
    bool uses =
        !controller_holds(controller, ACTION_SNEAK) && (edit_can_use(aimed) || aimed->shape == SHAPE_SIGN);
    /* Otherwise a held button would flap a door. */
    if (uses && repeated) return;
    Error why;
    Edit placed;
    if (uses && aimed->shape == SHAPE_SIGN) ask_for_sign(controller, controller->aim.block);
    else if (!client_take_edit_turn(client)) return;
    else if (uses) client_use(client, controller->aim.block, &why);
    else if (client_place(client, &controller->aim, &placed, &why)) ask_for_sign(controller, placed.block);
}

void controller_select(Controller *controller, int slot) {
    Client *client = controller->client;
    client_select(client, (slot % HOTBAR_SLOTS + HOTBAR_SLOTS) % HOTBAR_SLOTS);
    Cell cell = catalog_item(client_catalog(client), client_held(client))->places;
    controller_notify(controller,
                      cell == CELL_AIR ? "" : registry_block(client->world->registry, cell)->title);
}

static void pick(Controller *controller) {
    Client *client = controller->client;
    if (!controller->aiming) return;
    client_pick(client, view_cell(&client->world->view, controller->aim.block));
    controller_select(controller, client->own.bag.selected);
}

static void jump(Controller *controller, double seconds) {
    bool twice = controller->jumped_at > 0 && seconds - controller->jumped_at < DOUBLE_TAP_SECONDS;
    controller->client->controls.flying ^= twice;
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
    case ACTION_DIG: dig(controller); break;
    case ACTION_PLACE: place(controller, false); break;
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
    if (controller_holds(controller, ACTION_SNEAK) && client->self.body.on_ground)
        client->controls.flying = false;

    aim(controller);
    bool due = client->now >= controller->next_edit_at, digs = controller_holds(controller, ACTION_DIG);
    if (!digs) stop_digging(controller);
    if (digs && (due || controller->digging)) dig(controller);
    else if (due && controller_holds(controller, ACTION_PLACE)) place(controller, true);
    aim(controller);

    const ResultMessage *answer = &client->edit_answer;
    if (answer->sequence != controller->edit_answer_seen && !answer->ok)
        controller_notify(controller, answer->why);
    controller->edit_answer_seen = answer->sequence;
}
