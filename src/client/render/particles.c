#include "client/render/particles.h"

#define GRAVITY 18.0
#define AIR_DRAG 3.0
#define SEEN_DISTANCE 48.0
#define SHRINK_SECONDS 0.25
/* Each cell within FLAME_RADIUS is looked at about once a second. */
#define FLAME_SAMPLES_PER_SECOND 12000.0

enum { PARTICLES_MAX = 2048, FLAME_RADIUS = 10 };

typedef enum Stuff { STUFF_BLOCK, STUFF_ITEM, STUFF_SPRAY, STUFF_SMOKE, STUFF_SPARKS } Stuff;

/* What one kind of Effect throws up. Ranges are to either side. */
typedef struct Burst {
    int count;
    double spread, height_spread, speed, lift, seconds;
    float size;
    Stuff stuff;
    double weight; /* Scales gravity. What is light also slows down in the air. */
} Burst;

static const Burst BURSTS[EFFECT_KIND_COUNT] = {
    [EFFECT_STRUCK] = {5, 0.62, 0.62, 1.2, 1.5, 0.45, 0.05F, STUFF_BLOCK, 1},
    [EFFECT_BROKE] = {26, 0.38, 0.38, 2.0, 2.4, 0.75, 0.07F, STUFF_BLOCK, 1},
    [EFFECT_LANDED] = {9, 0.3, 0, 1.8, 1.8, 0.4, 0.045F, STUFF_BLOCK, 1},
    [EFFECT_SPLASH] = {30, 0.45, 0.05, 1.6, 4.2, 0.6, 0.045F, STUFF_SPRAY, 1},
    [EFFECT_STROKE] = {7, 0.45, 0.05, 0.9, 2.4, 0.4, 0.035F, STUFF_SPRAY, 1},
    [EFFECT_WITHERED] = {7, 0.4, 0.4, 0.8, 0, 1.8, 0.06F, STUFF_BLOCK, 0.2},
    [EFFECT_QUENCHED] = {10, 0.4, 0.05, 0.5, 1.5, 1.2, 0.1F, STUFF_SMOKE, -0.15},
    [EFFECT_ATE] = {9, 0.06, 0.04, 0.8, 1.2, 0.6, 0.018F, STUFF_ITEM, 0.5},
    [EFFECT_DRANK] = {10, 0.2, 0.1, 0.1, 0.3, 0.7, 0.004F, STUFF_SPARKS, -0.08},
    [EFFECT_WORE_OUT] = {16, 0.1, 0.1, 1.6, 2.2, 0.7, 0.028F, STUFF_ITEM, 1},
    [EFFECT_HURT] = {9, 0.25, 0.25, 5, 2.5, 0.3, 0.028F, STUFF_SPARKS, 0.3},
    [EFFECT_VANISHED] = {20, 0.4, 0.3, 1.8, 0.6, 0.7, 0.11F, STUFF_SMOKE, -0.12},
};

static double either_way(Particles *particles, double range) {
    return (random_unit(&particles->random) * 2 - 1) * range;
}

static void start(Particles *particles, Particle particle) {
    if (particles->live.count < PARTICLES_MAX) ARRAY_PUSH(particles->live, particle);
}

static void dress(const Stage *stage, Particles *particles, const Effect *effect, Particle *particle) {
    Stuff stuff = BURSTS[effect->kind].stuff;
    Cell cell = stuff == STUFF_ITEM ? tiles_item_block(stage->tiles, effect->item) : effect->cell;
    const BlockType *type = registry_block(stage->tiles->registry, cell);
    particle->glows = stuff == STUFF_SPARKS || (type->liquid && block_shines(type));
    if (stuff == STUFF_SPRAY && particle->glows) stuff = STUFF_BLOCK;

    /* An icon's edges are empty. */
    int margin = stuff == STUFF_ITEM ? 4 : 0;
    float left = (float)random_between(&particles->random, margin, 13 - margin) / 16;
    float top = (float)random_between(&particles->random, margin, 13 - margin) / 16;
    particle->part = (TilePart){TILE_SKIN, left, top, left + 3 / 16.0F, top + 3 / 16.0F};
    uint8_t grey = (uint8_t)random_between(&particles->random, 190, 250);
    if (stuff == STUFF_SPRAY) particle->dye = (Rgba){205, 232, 255, 255};
    else if (stuff == STUFF_SMOKE) particle->dye = (Rgba){grey, grey, grey, 255};
    else if (stuff == STUFF_SPARKS) particle->dye = (Rgba){255, grey, 140, 255};
    else if (stuff == STUFF_ITEM && cell == CELL_AIR)
        particle->part.layer = tiles_icon(stage->tiles, effect->item);
    else
        particle->part.layer =
            tiles_layer(stage->tiles, cell, random_next(&particles->random) % 3 ? FACE_SOUTH : FACE_TOP);
}

/* What a player eats or breaks is before their face, and not in it. */
static Vec3 origin_of(const Stage *stage, const Effect *effect) {
    const Client *client = stage->client;
    if (!effect->item && effect->kind != EFFECT_DRANK) return effect->position;
    Vec3 eyes = body_eyes(predictor_drawn_position(&client->self));
    Vec3 ahead = view_direction(client->controls.yaw, client->controls.pitch - 20);
    return effect->is_own ? vec3_add(eyes, vec3_scale(ahead, 0.6))
                          : vec3_sub(effect->position, (Vec3){{0, 0.3, 0}});
}

static void burst(const Stage *stage, Particles *particles, const Effect *effect) {
    Burst kind = BURSTS[effect->kind];
    if (vec3_distance(effect->position, stage->frame->camera.eyes) > SEEN_DISTANCE) return;
    if (effect->is_own && effect->kind == EFFECT_HURT) return;
    for (int i = 0; i < kind.count * fmin(effect->strength, 1.5); i++) {
        Particle particle = {.position = origin_of(stage, effect),
                             .gravity = GRAVITY * kind.weight,
                             .drag = kind.weight < 0.5 ? AIR_DRAG : 0,
                             .dye = UNDYED};
        for (int a = 0; a < 3; a++) {
            double side = either_way(particles, 1);
            particle.position.axis[a] += side * (a == 1 ? kind.height_spread : kind.spread);
            particle.velocity.axis[a] =
                (side + either_way(particles, 0.4)) * (a == 1 ? kind.lift * 0.4 : kind.speed);
        }
        particle.position.y += 0.05;
        particle.velocity.y += kind.lift;
        particle.seconds_left = kind.seconds * (1 + either_way(particles, 0.4));
        particle.size = kind.size * (float)(1 + either_way(particles, 0.35));
        dress(stage, particles, effect, &particle);
        start(particles, particle);
    }
}

static Particle spark_of(Particles *particles, const BlockType *type, Vec3 position) {
    Particle spark = {.position = position,
                      .velocity.y = 0.25,
                      .gravity = -0.3,
                      .size = 0.018F,
                      .part = WHOLE_TILE(TILE_SKIN),
                      .glows = true};
    spark.velocity.x = either_way(particles, 0.08);
    spark.velocity.z = either_way(particles, 0.08);
    spark.seconds_left = 0.8 + either_way(particles, 0.3);
    spark.dye = (Rgba){(uint8_t)(type->light[0] * 17), (uint8_t)(type->light[1] * 16),
                       (uint8_t)(type->light[2] * 11), 255};
    return spark;
}

static void spark_from_torch(Particles *particles, const BlockType *type, BlockPos block) {
    Vec3 flame = vec3_add(block_centre(block), (Vec3){{0, type->variant ? 0.36 : 0.16, 0}});
    Face wall = block_support(type);
    if (type->variant) flame.axis[wall / 2] += wall % 2 ? 0.22 : -0.22;
    start(particles, spark_of(particles, type, flame));
}

static void spit_from_lava(Particles *particles, const BlockType *type, BlockPos block) {
    if (random_next(&particles->random) % 5) return;
    Particle ember = spark_of(particles, type, vec3_add(block_centre(block), (Vec3){{0, 0.3, 0}}));
    for (int a = 0; a < 3; a += 2) ember.position.axis[a] += either_way(particles, 0.45);
    ember.velocity = vec3_scale(ember.velocity, 13);
    ember.seconds_left *= 1.8;
    ember.gravity = 3.5;
    ember.size = 0.03F;
    start(particles, ember);
}

static void smoke_from_furnace(Particles *particles, const BlockType *type, BlockPos block) {
    for (int i = 0; i < 3; i++) {
        Particle smoke = spark_of(particles, type, vec3_add(block_centre(block), (Vec3){{0, 0.58, 0}}));
        uint8_t grey = (uint8_t)random_between(&particles->random, 90, 150);
        smoke.velocity.y = 0.15 + 0.2 * i;
        smoke.seconds_left *= 2.2;
        smoke.size = 0.05F + (float)either_way(particles, 0.02);
        smoke.dye = (Rgba){grey, grey, grey, 255};
        smoke.glows = false;
        start(particles, smoke);
    }
}

static void spark_from_flames(const Stage *stage, Particles *particles) {
    const WorldView *view = &stage->client->world->view;
    for (long left = lround(fmin(stage->elapsed, 0.1) * FLAME_SAMPLES_PER_SECOND); left > 0; left--) {
        BlockPos block = block_at(stage->frame->camera.eyes);
        for (int a = 0; a < 3; a++)
            block.axis[a] += random_between(&particles->random, -FLAME_RADIUS, FLAME_RADIUS);
        const BlockType *type = view_block(view, block);
        if (!block_shines(type)) continue;
        bool is_open = view_cell(view, block_beside(block, FACE_TOP)) == CELL_AIR;
        if (type->shape == SHAPE_TORCH) spark_from_torch(particles, type, block);
        else if (type->liquid && is_open) spit_from_lava(particles, type, block);
        else if (type->use == USE_FURNACE && is_open) smoke_from_furnace(particles, type, block);
    }
}

static bool is_in_something(const WorldView *view, Vec3 point) {
    BlockPos block = block_at(point);
    ShapeBoxes boxes = view_boxes(view, block, BOXES_COLLIDED);
    for (int i = 0; i < boxes.count; i++) {
        bool inside = true;
        for (int a = 0; a < 3; a++) {
            double within = (point.axis[a] - block.axis[a]) * SHAPE_UNITS;
            inside &= within >= boxes.boxes[i].min[a] && within <= boxes.boxes[i].max[a];
        }
        if (inside) return true;
    }
    return false;
}

static void move(const WorldView *view, Particle *particle, double seconds) {
    particle->velocity.y -= particle->gravity * seconds;
    particle->velocity = vec3_scale(particle->velocity, 1 / (1 + particle->drag * seconds));
    for (int a = 0; a < 3; a++) {
        Vec3 next = particle->position;
        next.axis[a] += particle->velocity.axis[a] * seconds;
        if (!is_in_something(view, (Vec3){{next.x, next.y - particle->size / 2, next.z}})) {
            particle->position = next;
            continue;
        }
        particle->velocity.axis[a] *= -0.25;
        if (a == 1) particle->velocity.x *= 0.6, particle->velocity.z *= 0.6;
    }
}

void particles_add(Stage *stage, Particles *particles) {
    const Camera *camera = &stage->frame->camera;
    Vec3 right = view_direction(camera->yaw + 90, 0), up = view_direction(camera->yaw, camera->pitch + 90);
    size_t older = particles->live.count;
    for (const Effect *effect; (effect = effects_next(&stage->client->effects, &particles->effects_read));)
        burst(stage, particles, effect);
    spark_from_flames(stage, particles);

    size_t kept = 0;
    for (size_t i = 0; i < particles->live.count; i++) {
        Particle particle = particles->live.items[i];
        double seconds = i < older ? stage->elapsed : 0;
        particle.seconds_left -= seconds;
        if (particle.seconds_left <= 0) continue;
        move(&stage->client->world->view, &particle, fmin(seconds, 0.1));
        particles->live.items[kept++] = particle;

        float edge = 2 * particle.size * (float)fmin(particle.seconds_left / SHRINK_SECONDS, 1);
        vec3 corner, sides[2];
        camera_relative(camera, particle.position, corner);
        for (int a = 0; a < 3; a++) {
            sides[0][a] = (float)right.axis[a] * edge;
            sides[1][a] = (float)up.axis[a] * edge;
            corner[a] -= (sides[0][a] + sides[1][a]) / 2;
        }
        Finish finish = stage_finish_at(stage, particle.position);
        finish.dye = particle.dye;
        finish.glows = particle.glows;
        batch_quad(&stage->details, corner, sides[0], sides[1], particle.part, finish);
    }
    particles->live.count = kept;
}
