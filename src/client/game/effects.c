#include "client/game/effects.h"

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

void effects_advance(struct Client *client, double seconds) { (void)client, (void)seconds; }

const Effect *effects_next(const Effects *effects, size_t *cursor) {
    if (effects->total - *cursor > EFFECTS_KEPT) *cursor = effects->total - MIN(effects->total, EFFECTS_KEPT);
    return *cursor < effects->total ? &effects->ring[(*cursor)++ % EFFECTS_KEPT] : NULL;
}
