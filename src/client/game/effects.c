#include "client/game/effects.h"

#include "client/game/client.h"

#include <string.h>

void effects_add(Effects *effects, Effect effect) { effects->ring[effects->total++ % EFFECTS_KEPT] = effect; }

void effects_note_change(Effects *effects, const Registry *registry, BlockPos block, Cell before,
                         Cell after) {
    const BlockType *old = registry_block(registry, before), *type = registry_block(registry, after);
    if (before == after || before == CELL_UNLOADED) return;
    /* A door is heard once, from its lower half. */
    if (type->shape == SHAPE_DOOR && type->variant & DOOR_UPPER) return;
    Effect effect = {EFFECT_PLACED, block_centre(block), after, 1};
    if (after == CELL_AIR) effect.kind = EFFECT_BROKE, effect.cell = before;
    else if (type->shape == SHAPE_DOOR && old->first_variant == type->first_variant)
        effect.kind = type->variant & DOOR_OPEN ? EFFECT_OPENED : EFFECT_CLOSED;
    effects_add(effects, effect);
}

void effects_note_happening(Client *client, const Happening *happening) { (void)client, (void)happening; }

static void follow(Client *client, Walker *walker, Vec3 feet, unsigned keys, double seconds) {
    Effect effect;
    if (walker_advance(walker, &client->world->view, feet, keys, seconds, &effect))
        effects_add(&client->effects, effect);
}

static Walker recall(const Effects *effects, PlayerId id) {
    for (int i = 0; i < effects->other_count; i++)
        if (effects->others[i].id == id) return effects->others[i].walker;
    return (Walker){0};
}

void effects_advance(Client *client, double seconds) {
    Effects *effects = &client->effects;
    Vec3 feet = predictor_drawn_position(&client->self);
    const PredictedStep *last = &client->self.history[(client->self.steps_made - 1) % STEPS_AHEAD_MAX];
    follow(client, &effects->self, feet, last->step.input.keys, seconds);

    OtherWalker near[OTHER_WALKERS_MAX];
    int count = 0;
    for (size_t i = 0; i < client->others.count && count < OTHER_WALKERS_MAX; i++) {
        const Other *other = &client->others.items[i];
        if (!other_is_in_sight(other) || vec3_distance(other->position, feet) > EFFECTS_RANGE) continue;
        near[count] = (OtherWalker){other->id, recall(effects, other->id)};
        follow(client, &near[count++].walker, other->position, other->trail[0].state.stance.keys, seconds);
    }
    memcpy(effects->others, near, (size_t)count * sizeof *near);
    effects->other_count = count;
}

const Effect *effects_next(const Effects *effects, size_t *cursor) {
    if (effects->total - *cursor > EFFECTS_KEPT) *cursor = effects->total - MIN(effects->total, EFFECTS_KEPT);
    return *cursor < effects->total ? &effects->ring[(*cursor)++ % EFFECTS_KEPT] : NULL;
}
