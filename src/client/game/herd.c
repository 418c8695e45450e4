#include "client/game/herd.h"

#include "client/game/client.h"

#include <string.h>

/* As for other players: one message may be lost and the next late. */
enum { DELAY_TICKS = 3, DELAY_TICKS_MAX = BEING_TRAIL_LENGTH - 1 };

#define SPEED_SMOOTHING_SECONDS 0.1

static Being *find(const Herd *herd, EntityId id) {
    for (size_t i = 0; i < herd->beings.count; i++)
        if (herd->beings.items[i].id == id) return &herd->beings.items[i];
    return NULL;
}

/* Returns where a tick lies on the timeline. */
static double hear_tick(Herd *herd, uint32_t tick) {
    int32_t ahead = (int32_t)(tick - herd->server_tick);
    double place = herd->newest + ahead;
    if (ahead > 0) herd->newest = place, herd->server_tick = tick;
    return place;
}

static void extend_trail(Being *being, BeingPose pose, double playhead) {
    BeingPose *newest = being->trail;
    if (!being->trail_count || pose.tick > newest->tick) {
        /* It has been drawn standing there until now, so that is when it sets off. */
        newest->tick = MAX(newest->tick, MIN(playhead, pose.tick - 1));
        memmove(newest + 1, newest, sizeof being->trail - sizeof *newest);
        being->trail_count = MIN(being->trail_count + 1, BEING_TRAIL_LENGTH);
    }
    *newest = pose;
}

static void take_in(Herd *herd, const Sighting *seen, double tick, double now) {
    Being *being = find(herd, seen->id);
    if (!being) {
        if (herd->beings.count == BEINGS_MAX) return;
        ARRAY_PUSH(herd->beings, (Being){.id = seen->id,
                                         .position = seen->position,
                                         .yaw = angle_to_degrees(seen->yaw),
                                         .appeared_at = now,
                                         .swings = seen->swings});
        being = &herd->beings.items[herd->beings.count - 1];
    }
    being->is_listed = true;
    being->is_item = seen->is_item;
    being->stack =
        seen->is_item ? (Stack){.item = (ItemId)seen->kind, .count = (uint16_t)seen->amount} : (Stack){0};
    being->creature = seen->is_item ? 0 : seen->kind;
    being->health = seen->is_item ? 0 : seen->amount;
    if (!seen->amount && being->died_at == 0) being->died_at = now;
    if (seen->swings != being->swings) being->swung_at = now;
    being->swings = seen->swings;
    extend_trail(being, (BeingPose){tick, seen->position, seen->yaw, seen->pitch}, herd->playhead);
}

static void end_list(Herd *herd, bool whole) {
    size_t kept = 0;
    for (size_t i = 0; i < herd->beings.count; i++) {
        Being *being = &herd->beings.items[i];
        if (whole && !being->is_listed) continue;
        being->is_listed = false;
        herd->beings.items[kept++] = *being;
    }
    herd->beings.count = kept;
}

bool herd_receive(Client *client, Span payload, Error *error) {
    Herd *herd = &client->herd;
    Wire wire = {.in = {.rest = payload}};
    EntityListHeading heading = {0};
    wire_entity_heading(&wire, &heading);
    if (wire.in.failed) return FAIL(error, "a malformed list of entities");
    if (!herd->has_begun)
        *herd = (Herd){.has_begun = true, .server_tick = heading.tick, .playhead = -DELAY_TICKS};
    else if ((int32_t)(heading.tick - herd->listed_tick) < 0) return true;
    herd->listed_tick = heading.tick;
    double tick = hear_tick(herd, heading.tick);
    while (wire.in.rest.size) {
        Sighting seen = {0};
        wire_sighting(&wire, &seen, heading.origin);
        if (wire.in.failed) return FAIL(error, "a malformed list of entities");
        if (!seen.is_item && seen.kind >= client->world->registry->creatures.count)
            return FAIL(error, "a creature of no known kind");
        take_in(herd, &seen, tick, client->now);
    }
    end_list(herd, heading.whole);
    return true;
}

void herd_change_kinds(Herd *herd, const Registry *before, const Registry *after) {
    for (size_t i = herd->beings.count; i-- > 0;) {
        Being *being = &herd->beings.items[i];
        if (being->is_item) continue;
        const char *name = before->creatures.items[being->creature].name;
        being->creature = 0;
        while (being->creature < after->creatures.count &&
               strcmp(after->creatures.items[being->creature].name, name) != 0)
            being->creature++;
        if (being->creature == after->creatures.count) ARRAY_REMOVE(herd->beings, i, 1);
    }
}

void herd_note(Client *client, const Happening *happening) {
    Being *being = find(&client->herd, happening->subject);
    if (!being || being->is_item) return;
    if (happening->kind == HAPPENING_HURT) being->hurt_at = client->now;
    if (happening->kind == HAPPENING_DIED && being->died_at == 0) being->died_at = client->now;
}

static void advance(Being *being, double playhead, double seconds) {
    int at = 0;
    while (at + 1 < being->trail_count && being->trail[at].tick > playhead) at++;
    const BeingPose *from = &being->trail[at], *to = &being->trail[MAX(at - 1, 0)];
    double t = to->tick > from->tick ? CLAMP((playhead - from->tick) / (to->tick - from->tick), 0, 1) : 0;
    Vec3 position = vec3_lerp(from->position, to->position, t);
    double walked = hypot(position.x - being->position.x, position.z - being->position.z);
    being->position = position;
    being->yaw = others_blend_angle(from->yaw, to->yaw, t);
    being->pitch = others_blend_angle(from->pitch, to->pitch, t);
    being->walked += walked;
    if (seconds > 0)
        being->speed += (walked / seconds - being->speed) * (1 - exp(-seconds / SPEED_SMOOTHING_SECONDS));
}

void herd_advance(Client *client, double seconds) {
    Herd *herd = &client->herd;
    if (!herd->has_begun) return;
    /* While nothing moves, only the snapshots tell the time. */
    if (client->ticks_heard) hear_tick(herd, client->last_tick);
    /* Playing a little faster or slower holds the delay steady. */
    double pace = CLAMP(1 + (herd->newest - herd->playhead - DELAY_TICKS) * 0.06, 0.7, 1.5);
    herd->playhead = CLAMP(herd->playhead + seconds * TICKS_PER_SECOND * pace, herd->newest - DELAY_TICKS_MAX,
                           herd->newest);
    for (size_t i = 0; i < herd->beings.count; i++) advance(&herd->beings.items[i], herd->playhead, seconds);
}

void herd_free(Herd *herd) { ARRAY_FREE(herd->beings); }

typedef struct Aim {
    Vec3 eyes, direction;
    double distance;
    EntityId target;
} Aim;

static void consider(Aim *aim, EntityId id, Hull hull, Vec3 feet) {
    double distance = hull_meet_ray(hull, feet, aim->eyes, aim->direction);
    if (distance < aim->distance) aim->distance = distance, aim->target = id;
}

EntityId herd_aimed(const Client *client, double wall) {
    Aim aim = {body_eyes(client->self.body.position),
               view_direction(client->controls.yaw, client->controls.pitch), MIN(wall, ATTACK_REACH), 0};
    for (size_t i = 0; i < client->herd.beings.count; i++) {
        const Being *being = &client->herd.beings.items[i];
        if (being->is_item || being->died_at != 0) continue;
        const CreatureType *type = &client->world->registry->creatures.items[being->creature];
        consider(&aim, being->id, hull_of_size(type->width, type->height), being->position);
    }
    for (size_t i = 0; i < client->others.count; i++) {
        const Other *other = &client->others.items[i];
        if (other_is_in_sight(other) && !other->trail[0].state.dead)
            consider(&aim, other->id, PLAYER_HULL, other->position);
    }
    return aim.target;
}

bool herd_plan_attack(const Client *client, EntityId target, Attack *attack, Error *why) {
    const Herd *herd = &client->herd;
    const Other *other = others_find(&client->others, target);
    if (other && other_is_in_sight(other)) {
        *attack = (Attack){target, other_drawn_clock(other)};
        return true;
    }
    const Being *being = find(herd, target);
    if (!being) return FAIL(why, "no creature or player with the id %u is in sight", target);
    if (being->is_item) return FAIL(why, "that is a dropped item; walk up to it to pick it up");
    *attack = (Attack){target, herd->server_tick - (uint32_t)lround(herd->newest - herd->playhead)};
    return true;
}
