#include "client/ui/controller.h"

#include "common/base/parse.h"
#include "common/base/text.h"
#include "common/sim/edit_rules.h"

#include <string.h>

#define DEGREES_PER_PIXEL 0.12
#define DOUBLE_TAP_SECONDS 0.3
#define EDIT_REPEAT_SECONDS 0.22

void controller_notify(Controller *controller, const Client *client, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    text_format_list(controller->notice, sizeof controller->notice, format, arguments);
    va_end(arguments);
    controller->notice_at = client->now;
}

void controller_capture(Controller *controller, bool captured) {
    controller->captured = captured;
    memset(controller->held, 0, sizeof controller->held);
    input_capture_mouse(captured);
}

static void set_typing(Controller *controller, bool typing, const char *start) {
    controller->typing = typing;
    text_copy(controller->typed, sizeof controller->typed, start);
    memset(controller->held, 0, sizeof controller->held);
}

static void type(Controller *controller, Client *client, const InputEvent *event) {
    size_t length = strlen(controller->typed);
    Error why;
    if (event->kind == INPUT_TEXT)
        text_copy(controller->typed + length, sizeof controller->typed - length, event->text);
    if (event->kind != INPUT_PRESS && event->kind != INPUT_REPEAT) return;
    if (event->action == ACTION_ERASE) text_backspace(controller->typed);
    if (event->action == ACTION_ACCEPT && parse_count_words(controller->typed) &&
        !client_say(client, parse_trim(controller->typed), &why))
        controller_notify(controller, client, "%s", why.text);
    if (event->action == ACTION_ACCEPT || event->action == ACTION_ESCAPE) set_typing(controller, false, "");
}

static void aim(Controller *controller, const Client *client) {
    Vec3 eyes = body_eyes(predictor_drawn_position(&client->self));
    Vec3 direction = view_direction(client->controls.yaw, client->controls.pitch);
    const WorldView *view = &client->world->view;
    /* With a liquid in hand one aims at liquids too, which is how they are removed. */
    bool at_liquids = registry_block(view->registry, client->hotbar[client->selected])->liquid &&
                      !view_is_liquid(view, block_at(eyes));
    controller->aiming = raycast(view, eyes, direction, PLAYER_REACH + 1, at_liquids, &controller->aim) &&
                         edit_in_reach(client->self.body.position, controller->aim.block);
}

static void edit(Controller *controller, Client *client, Action action) {
    controller->next_edit_at = client->now + EDIT_REPEAT_SECONDS;
    aim(controller, client);
    Cell cell = action == ACTION_DIG ? CELL_AIR : client->hotbar[client->selected];
    if (!controller->aiming || (action == ACTION_PLACE && cell == CELL_AIR) || !client_take_edit_turn(client))
        return;
    BlockPos block = action == ACTION_DIG ? controller->aim.block
                                          : block_beside(controller->aim.block, (int)controller->aim.face);
    /* What the client refuses, such as a block where one stands, is plain to see without words. */
    Error why;
    client_edit(client, (Edit){.block = block, .cell = cell}, &why);
}

static void name_selection(Controller *controller, const Client *client) {
    Cell cell = client->hotbar[client->selected];
    if (cell != CELL_AIR)
        controller_notify(controller, client, "%s", registry_block(client->world->registry, cell)->title);
}

static void select_slot(Controller *controller, Client *client, int slot) {
    client_select(client, (slot % HOTBAR_SLOTS + HOTBAR_SLOTS) % HOTBAR_SLOTS);
    name_selection(controller, client);
}

static void next_block(Controller *controller, Client *client) {
    const Registry *registry = client->world->registry;
    size_t count = registry->blocks.count, cell = client->hotbar[client->selected];
    for (size_t tries = 0; tries < count; tries++) {
        cell = (cell + (controller->held[ACTION_SNEAK] ? count - 1 : 1)) % count;
        if (!registry_is_placeable(registry, (Cell)cell)) continue;
        client->hotbar[client->selected] = (Cell)cell;
        break;
    }
    select_slot(controller, client, client->selected);
}

static void pick(Controller *controller, Client *client) {
    aim(controller, client);
    if (!controller->aiming) return;
    client_pick(client, view_cell(&client->world->view, controller->aim.block));
    name_selection(controller, client);
}

static void jump(Controller *controller, Client *client, double seconds) {
    bool twice = controller->jumped_at > 0 && seconds - controller->jumped_at < DOUBLE_TAP_SECONDS;
    if (twice) client->controls.flying = !client->controls.flying;
    controller->jumped_at = twice ? 0 : seconds;
}

static void press(Controller *controller, Client *client, const InputEvent *event) {
    Action action = event->action;
    controller->held[action] = true;
    if (action <= ACTION_SPRINT) {
        /* A tap that starts and ends within one frame still counts for a step. */
        Controls *controls = &client->controls;
        controls->timed_keys = (controls->timed_steps ? controls->timed_keys : 0) | 1U << action;
        controls->timed_steps = MAX(controls->timed_steps, 1);
    }
    switch (action) {
    case ACTION_JUMP: jump(controller, client, event->seconds); break;
    case ACTION_DIG:
    case ACTION_PLACE: edit(controller, client, action); break;
    case ACTION_PICK: pick(controller, client); break;
    case ACTION_NEXT_BLOCK: next_block(controller, client); break;
    case ACTION_CHAT:
    case ACTION_COMMAND: set_typing(controller, true, action == ACTION_COMMAND ? "/" : ""); break;
    case ACTION_ESCAPE: controller_capture(controller, false); break;
    default:
        if (action >= ACTION_SLOT_FIRST) select_slot(controller, client, (int)action - ACTION_SLOT_FIRST);
    }
}

static void play(Controller *controller, Client *client, const InputEvent *event) {
    switch (event->kind) {
    case INPUT_PRESS: press(controller, client, event); break;
    case INPUT_RELEASE: controller->held[event->action] = false; break;
    case INPUT_MOTION:
        client_turn(client, event->x * DEGREES_PER_PIXEL, -event->y * DEGREES_PER_PIXEL);
        break;
    case INPUT_WHEEL: select_slot(controller, client, client->selected - event->y); break;
    default: break;
    }
}

void controller_handle(Controller *controller, Client *client, const InputEvent *event) {
    Action pressed = event->kind == INPUT_PRESS ? event->action : ACTION_COUNT;
    controller->wants_quit |= event->kind == INPUT_QUIT;
    controller->wants_screenshot |= pressed == ACTION_SCREENSHOT;
    controller->wants_fullscreen_toggled |= pressed == ACTION_FULLSCREEN;
    controller->shows_debug ^= pressed == ACTION_DEBUG;
    controller->hides_hud ^= pressed == ACTION_HIDE_HUD;
    bool resumes = pressed == ACTION_DIG || (pressed == ACTION_ESCAPE && !controller->typing);
    if (event->kind == INPUT_FOCUS_LOST) controller_capture(controller, false);
    if (client->state != CLIENT_PLAYING) controller->wants_quit |= pressed == ACTION_ESCAPE;
    else if (!controller->captured && resumes) controller_capture(controller, true);
    else if (controller->typing) type(controller, client, event);
    else if (controller->captured) play(controller, client, event);

    client->controls.held_keys = 0;
    for (int action = ACTION_FORWARD; action <= ACTION_SPRINT; action++)
        client->controls.held_keys |= (unsigned)controller->held[action] << action;
}

void controller_update(Controller *controller, Client *client) {
    input_accept_text(controller->typing);
    controller->aiming = false;
    if (client->state != CLIENT_PLAYING) return;
    if (controller->held[ACTION_SNEAK] && client->self.body.on_ground) client->controls.flying = false;
    if ((controller->held[ACTION_DIG] || controller->held[ACTION_PLACE]) &&
        client->now >= controller->next_edit_at)
        edit(controller, client, controller->held[ACTION_DIG] ? ACTION_DIG : ACTION_PLACE);
    aim(controller, client);

    const ResultMessage *answer = &client->edit_answer;
    if (answer->sequence != controller->edit_answer_seen && !answer->ok)
        controller_notify(controller, client, "%s", answer->why);
    controller->edit_answer_seen = answer->sequence;
}
