#include "client/game/others.h"

#include "common/base/text.h"

#include <string.h>

enum {
    OTHERS_MAX = 4096,
    UNSEEN_TICKS = 10,
    /* Three snapshots behind: one may be lost and the next late, and there is still something to go toward.
     */
    DELAY_STEPS = 9,
    DELAY_STEPS_MAX = 40,
};

Other *others_find(const Others *others, PlayerId id) {
    for (size_t i = 0; i < others->count; i++)
        if (others->items[i].id == id) return &others->items[i];
    return NULL;
}

void others_receive_roster(Others *others, const RosterMessage *roster) {
    const Other *known = others_find(others, roster->id);
    if (known) ARRAY_REMOVE(*others, (size_t)(known - others->items), 1);
    if (!roster->name[0] || others->count == OTHERS_MAX) return;
    Other other = {.id = roster->id};
    text_copy(other.name, sizeof other.name, roster->name);
    ARRAY_PUSH(*others, other);
}

void others_receive_ping(Others *others, PlayerId id, unsigned ping_ms) {
    Other *other = others_find(others, id);
    if (other) other->ping_ms = ping_ms;
}

/* Unlike the pose this is not delayed, because the blocks that it goes with are not. */
static void follow_hands(Other *other, const EntityState *state, double now) {
    if (other_is_in_sight(other) && state->swings != other->trail[0].state.swings) other->swung_at = now;
    if (state->dig.active && !(other->digging && block_equal(other->dig_block, state->dig.block))) {
        other->dig_block = state->dig.block;
        other->dig_started_at = now;
    }
    other->digging = state->dig.active;
}

static void extend_trail(Other *other, const EntityState *state) {
    const TrailPoint newest = other->trail[0];
    int steps = (uint16_t)(state->clock - newest.state.clock);
    if (other->trail_count && steps == 0) {
        other->trail[0].state = *state;
    } else if (!other->trail_count || steps >= ENTITY_CLOCK_LEAP) {
        other->trail_count = 1;
        other->trail[0] = (TrailPoint){0, *state};
        other->playhead = -DELAY_STEPS;
        other->position = state->position;
    } else {
        other->trail_count = MIN(other->trail_count + 1, TRAIL_LENGTH);
        memmove(other->trail + 1, other->trail, sizeof other->trail - sizeof *other->trail);
        other->trail[0] = (TrailPoint){newest.step + steps, *state};
    }
}

void others_receive_snapshot(Others *others, const SnapshotMessage *snapshot, double now) {
    for (size_t i = 0; !snapshot->partial && i < others->count; i++)
        others->items[i].seen_at_tick = snapshot->tick - UNSEEN_TICKS;
    for (uint32_t i = 0; i < snapshot->entity_count; i++) {
        Other *other = others_find(others, snapshot->entities[i].id);
        if (!other) continue;
        other->seen_at_tick = snapshot->tick;
        follow_hands(other, &snapshot->entities[i], now);
        extend_trail(other, &snapshot->entities[i]);
    }
    for (size_t i = 0; i < others->count; i++) {
        Other *other = &others->items[i];
        if (snapshot->tick - other->seen_at_tick < UNSEEN_TICKS) continue;
        other->trail_count = 0;
        other->digging = false;
    }
}

double others_blend_angle(Angle from, Angle to, double t) {
    return angle_to_degrees(from) + angle_to_degrees((Angle)(to - from)) * t;
}

static void advance(Other *other, double seconds) {
    double newest = other->trail[0].step, behind = newest - other->playhead;
    /* Playing a little faster or slower holds the delay steady. */
    double speed = CLAMP(1 + (behind - DELAY_STEPS) * 0.02, 0.7, 1.5);
    other->playhead =
        CLAMP(other->playhead + seconds * STEPS_PER_SECOND * speed, newest - DELAY_STEPS_MAX, newest);

    int at = 0;
    while (at + 1 < other->trail_count && other->trail[at].step > other->playhead) at++;
    const TrailPoint *from = &other->trail[at], *to = &other->trail[MAX(at - 1, 0)];
    double t =
        to->step > from->step ? CLAMP((other->playhead - from->step) / (to->step - from->step), 0, 1) : 0;
    other->position = vec3_lerp(from->state.position, to->state.position, t);
    other->yaw = others_blend_angle(from->state.stance.yaw, to->state.stance.yaw, t);
    other->pitch = others_blend_angle(from->state.stance.pitch, to->state.stance.pitch, t);
}

void others_advance(Others *others, double seconds) {
    for (size_t i = 0; i < others->count; i++)
        if (other_is_in_sight(&others->items[i])) advance(&others->items[i], seconds);
}

uint16_t other_drawn_clock(const Other *other) {
    double step = MAX(other->playhead, other->trail[other->trail_count - 1].step);
    return (uint16_t)(other->trail[0].state.clock - lround(other->trail[0].step - step));
}
