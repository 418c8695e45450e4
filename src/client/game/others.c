#include "client/game/others.h"

#include "common/base/text.h"

#include <string.h>

enum {
    OTHERS_MAX = 4096,
    STEPS_PER_TICK = STEPS_PER_SECOND / TICKS_PER_SECOND,
    /* One who misses this many of their turns, and as many ticks more, has gone out of sight. */
    MISSED_TURNS_MAX = 3,
    /* Three snapshots behind: one may be lost and the next late, and there is still something to go toward.
     */
    DELAY_STEPS = 9,
    DELAY_STEPS_MAX = 40,
};

static size_t place_of(const Others *others, PlayerId id) {
    size_t low = 0;
    for (size_t high = others->count; low < high;) {
        size_t middle = (low + high) / 2;
        if (others->items[middle].id < id) low = middle + 1;
        else high = middle;
    }
    return low;
}

Other *others_find(const Others *others, PlayerId id) {
    size_t place = place_of(others, id);
    return place < others->count && others->items[place].id == id ? &others->items[place] : NULL;
}

void others_receive_roster(Others *others, const RosterMessage *roster) {
    size_t place = place_of(others, roster->id);
    bool is_known = others_find(others, roster->id);
    if (!roster->name[0]) {
        ARRAY_REMOVE(*others, place, is_known);
        return;
    }
    if (!is_known) {
        if (others->count == OTHERS_MAX) return;
        ARRAY_RESERVE(*others, others->count + 1);
        memmove(others->items + place + 1, others->items + place, (others->count++ - place) * sizeof(Other));
        others->items[place] = (Other){.id = roster->id};
    }
    text_copy(others->items[place].name, sizeof others->items[place].name, roster->name);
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

/* From one of their states to the next. */
static double gap_steps(const EntityState *state) { return STEPS_PER_TICK << state->rarity; }

/* A longer gap has to be waited out once and a half. */
static double extra_delay_steps(const EntityState *state) {
    return 1.5 * (gap_steps(state) - STEPS_PER_TICK);
}

static void extend_trail(Other *other, const EntityState *state) {
    const TrailPoint newest = other->trail[0];
    int steps = (uint16_t)(state->clock - newest.state.clock);
    if (other->trail_count && steps == 0) {
        other->trail[0].state = *state;
    } else if (!other->trail_count || steps >= ENTITY_CLOCK_LEAP) {
        other->trail_count = 1;
        other->trail[0] = (TrailPoint){0, *state};
        other->playhead = -DELAY_STEPS - extra_delay_steps(state);
        other->position = state->position;
    } else {
        other->trail_count = MIN(other->trail_count + 1, TRAIL_LENGTH);
        memmove(other->trail + 1, other->trail, sizeof other->trail - sizeof *other->trail);
        other->trail[0] = (TrailPoint){newest.step + steps, *state};
    }
}

void others_receive_news(Others *others, const PoseNews *news, double now) {
    for (size_t i = 0; i < others->count; i++) {
        Other *other = &others->items[i];
        if (!other_is_in_sight(other)) continue;
        other->times_missed += other->heard_tick != news->tick || !news->is_partial;
        other->heard_tick = news->tick;
    }
    for (size_t i = 0; i < news->count; i++) {
        Other *other = others_find(others, news->players[i].id);
        if (!other) continue;
        other->heard_tick = news->tick;
        other->times_missed = 0;
        other->steps_waited = 0;
        follow_hands(other, &news->players[i], now);
        extend_trail(other, &news->players[i]);
    }
    for (size_t i = 0; i < others->count; i++) {
        Other *other = &others->items[i];
        if (!other_is_in_sight(other)) continue;
        int patience =
            news->is_partial ? (MISSED_TURNS_MAX << other->trail[0].state.rarity) + MISSED_TURNS_MAX : 0;
        if (other->times_missed <= patience) continue;
        other->trail_count = 0;
        other->digging = false;
    }
}

double others_blend_angle(Angle from, Angle to, double t) {
    return angle_to_degrees(from) + angle_to_degrees((Angle)(to - from)) * t;
}

static void advance(Other *other, double seconds) {
    const EntityState *state = &other->trail[0].state;
    double newest = other->trail[0].step, steps = seconds * STEPS_PER_SECOND, gap = gap_steps(state);
    /* Measured from where their clock should be by now, the delay does not swing between two states. */
    double behind = newest + MIN(other->steps_waited, gap) - gap / 2 - other->playhead;
    double extra = extra_delay_steps(state);
    other->steps_waited += steps;
    /* Playing a little faster or slower holds the delay steady. */
    double speed = CLAMP(1 + (behind - DELAY_STEPS - extra) * 0.02 * sqrt(STEPS_PER_TICK / gap), 0.7, 1.5);
    other->playhead = CLAMP(other->playhead + steps * speed, newest - DELAY_STEPS_MAX - 2 * extra, newest);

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
