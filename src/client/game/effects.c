#include "client/game/effects.h"

#include "client/game/client.h"
#include "common/base/random.h"

#include <string.h>

/* A creature calls once, at a random moment, in each span of this many seconds. */
#define ANIMAL_CALL_SECONDS 14.0
#define MONSTER_CALL_SECONDS 5.0
/* In blocks. */
#define TREAD_RANGE 12.0
#define TREAD_LENGTH 1.0

void effects_add(Effects *effects, Effect effect) { effects->ring[effects->total++ % EFFECTS_KEPT] = effect; }

void effects_note_change(Effects *effects, const Registry *registry, BlockPos block, Cell before,
                         Cell after) {
    const BlockType *old = registry_block(registry, before), *type = registry_block(registry, after);
    if (before == after || before == CELL_UNLOADED) return;
    /* A door or a bed is heard once. */
    if (block_is_second_half(type)) return;
    Effect effect = {EFFECT_PLACED, block_centre(block), after, .strength = 1};
    if (after == CELL_AIR) effect.kind = old->liquid ? EFFECT_STROKE : EFFECT_BROKE, effect.cell = before;
    else if (type->shape == SHAPE_DOOR && old->first_variant == type->first_variant)
        effect.kind = type->variant & DOOR_OPEN ? EFFECT_OPENED : EFFECT_CLOSED;
    effects_add(effects, effect);
}

void effects_note_natural_change(Effects *effects, const Registry *registry, BlockPos block, Cell before,
                                 Cell after) {
    const BlockType *old = registry_block(registry, before), *type = registry_block(registry, after);
    if (before == CELL_UNLOADED) return;
    bool is_washed_away = old->shape != SHAPE_CUBE && !old->liquid && type->liquid;
    if (old->liquid && block_shines(old) && registry_is_solid(registry, after))
        effects_add(effects,
                    (Effect){EFFECT_QUENCHED, block_floor(block_beside(block, FACE_TOP)), .strength = 1});
    else if (is_washed_away || (old->draw == DRAW_FOLIAGE && after == CELL_AIR))
        effects_add(effects, (Effect){EFFECT_WITHERED, block_centre(block), before, .strength = 1});
}

static const CreatureType *type_of(const Client *client, const Being *being) {
    return &client->world->view.registry->creatures.items[being->creature];
}

static const Being *find_creature(const Client *client, EntityId id) {
    for (size_t i = 0; i < client->herd.beings.count; i++) {
        const Being *being = &client->herd.beings.items[i];
        if (being->id == id && !being->is_item) return being;
    }
    return NULL;
}

static bool is_player(const Client *client, EntityId id) {
    for (size_t i = 0; i < client->others.count; i++)
        if (client->others.items[i].id == id) return true;
    return id == client->welcome.id;
}

/* It comes from the middle of the creature as that is drawn. */
static void add_from_creature(Client *client, const Being *being, EffectKind kind, double strength) {
    const CreatureType *type = type_of(client, being);
    effects_add(&client->effects,
                (Effect){kind, vec3_add(being->position, (Vec3){{0, type->height * 0.55, 0}}),
                         .strength = strength, .subject = being->id, .at = client->now,
                         .voice = type->model.voice, .voice_pitch_percent = type->model.voice_pitch_percent});
}

static bool is_drink(const Catalog *catalog, ItemId item) {
    for (size_t group = 1; group < catalog->groups.count; group++)
        if (!strcmp(catalog->groups.items[group].text, "drinks"))
            return item_is_in_group(catalog_item(catalog, item), (GroupId)group);
    return false;
}

void effects_note_happening(Client *client, const Happening *happening) {
    static const EffectKind KINDS[HAPPENING_KIND_COUNT] = {[HAPPENING_HURT] = EFFECT_HURT,
                                                           [HAPPENING_DIED] = EFFECT_PLAYER_DIED,
                                                           [HAPPENING_PICKED_UP] = EFFECT_PICKED_UP,
                                                           [HAPPENING_DROPPED] = EFFECT_DROPPED,
                                                           [HAPPENING_ATE] = EFFECT_ATE,
                                                           [HAPPENING_CRAFTED] = EFFECT_CRAFTED,
                                                           [HAPPENING_EQUIPPED] = EFFECT_EQUIPPED,
                                                           [HAPPENING_WORE_OUT] = EFFECT_WORE_OUT,
                                                           [HAPPENING_OPENED] = EFFECT_LID_OPENED,
                                                           [HAPPENING_CLOSED] = EFFECT_LID_CLOSED};
    const Being *creature = find_creature(client, happening->subject);
    Effect effect = {KINDS[happening->kind],
                     happening->position,
                     .strength = 1,
                     .subject = happening->subject,
                     .is_own = happening->subject == client->welcome.id,
                     .at = client->now,
                     .item = happening->item};
    if (effect.kind == EFFECT_ATE && is_drink(client_catalog(client), effect.item))
        effect.kind = EFFECT_DRANK;
    if (effect.kind != EFFECT_HURT && effect.kind != EFFECT_PLAYER_DIED) {
        effects_add(&client->effects, effect);
    } else if (is_player(client, effect.subject)) {
        effect.position.y += 1.1;
        effects_add(&client->effects, effect);
    } else if (creature && effect.kind == EFFECT_HURT) {
        add_from_creature(client, creature, EFFECT_HURT, 1);
        add_from_creature(client, creature, EFFECT_CRIED, 1);
    } else if (creature) {
        add_from_creature(client, creature, EFFECT_CREATURE_DIED, 1);
    }
}

static bool has_just_passed(const Client *client, double moment) {
    return moment > client->effects.advanced_at && moment <= client->now;
}

static bool is_due_to_call(const Client *client, const Being *being) {
    double period = type_of(client, being)->hostile ? MONSTER_CALL_SECONDS : ANIMAL_CALL_SECONDS;
    /* A frame may end in the span after the one in which it began. */
    for (int back = 0; back < 2; back++) {
        double span = floor(client->now / period) - back;
        Random random = {random_at(being->id, (int32_t)fmod(span, INT32_MAX), 0, 0)};
        if (has_just_passed(client, (span + random_unit(&random)) * period)) return true;
    }
    return false;
}

static void tread(Client *client, const Being *being, double seconds) {
    if (fmod(being->walked, TREAD_LENGTH) >= being->speed * seconds) return;
    Cell ground = view_cell(&client->world->view, block_at(vec3_sub(being->position, (Vec3){{0, 0.05, 0}})));
    if (ground == CELL_AIR || ground == CELL_UNLOADED) return;
    const CreatureType *type = type_of(client, being);
    effects_add(&client->effects, (Effect){EFFECT_STEP, being->position, ground,
                                           .strength = type->hostile ? 0.7 : 0.4 * fmin(type->width, 1)});
}

static void watch_creature(Client *client, const Being *being, double distance, double seconds) {
    if (being->died_at > 0) {
        if (has_just_passed(client, being->died_at + CREATURE_DYING_SECONDS))
            add_from_creature(client, being, EFFECT_VANISHED,
                              CLAMP(type_of(client, being)->height, 0.6, 1.5));
        return;
    }
    bool winds_up = being->swung_at > 0 && has_just_passed(client, being->swung_at);
    if (winds_up || is_due_to_call(client, being))
        add_from_creature(client, being, EFFECT_CALLED, type_of(client, being)->hostile ? 1.6 : 1);
    if (being->swung_at > 0 && has_just_passed(client, being->swung_at + CREATURE_WIND_UP_SECONDS))
        add_from_creature(client, being, EFFECT_SWUNG, 1);
    if (distance < TREAD_RANGE) tread(client, being, seconds);
}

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

    for (size_t i = 0; seconds > 0 && i < client->herd.beings.count; i++) {
        const Being *being = &client->herd.beings.items[i];
        double distance = vec3_distance(being->position, feet);
        if (!being->is_item && distance <= EFFECTS_RANGE) watch_creature(client, being, distance, seconds);
    }
    if (effects->attacked_at != client->attacked_at)
        effects_add(effects, (Effect){EFFECT_SWUNG, body_eyes(feet), .strength = 1,
                                      .subject = client->welcome.id, .is_own = true, .at = client->now});
    effects->attacked_at = client->attacked_at;
    effects->advanced_at = client->now;
}

const Effect *effects_next(const Effects *effects, size_t *cursor) {
    if (effects->total - *cursor > EFFECTS_KEPT) *cursor = effects->total - MIN(effects->total, EFFECTS_KEPT);
    return *cursor < effects->total ? &effects->ring[(*cursor)++ % EFFECTS_KEPT] : NULL;
}

const Effect *effects_latest(const Effects *effects, EffectKind kind, EntityId subject) {
    for (size_t age = 1; age <= MIN(effects->total, EFFECTS_KEPT); age++) {
        const Effect *effect = &effects->ring[(effects->total - age) % EFFECTS_KEPT];
        if (effect->kind == kind && effect->subject == subject) return effect;
    }
    return NULL;
}
