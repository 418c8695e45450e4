#include "client/render/particles.h"

#define GRAVITY 18.0
#define SEEN_DISTANCE 48.0
#define SHRINK_SECONDS 0.25
/* Each cell within FLAME_RADIUS is looked at about once a second. */
#define FLAME_SAMPLES_PER_SECOND 12000.0

enum { PARTICLES_MAX = 2048, FLAME_RADIUS = 10 };

/* What one kind of Effect throws up. Ranges are to either side. */
typedef struct Burst {
    int count;
    double spread, height_spread, speed, lift, seconds;
    float size;
    bool is_spray;
} Burst;

static const Burst BURSTS[EFFECT_KIND_COUNT] = {
    [EFFECT_STRUCK] = {5, 0.62, 0.62, 1.2, 1.5, 0.45, 0.05F, false},
    [EFFECT_BROKE] = {26, 0.38, 0.38, 2.0, 2.4, 0.75, 0.07F, false},
    [EFFECT_LANDED] = {9, 0.3, 0, 1.8, 1.8, 0.4, 0.045F, false},
    [EFFECT_SPLASH] = {30, 0.45, 0.05, 1.6, 4.2, 0.6, 0.045F, true},
    [EFFECT_STROKE] = {7, 0.45, 0.05, 0.9, 2.4, 0.4, 0.035F, true},
};

static double either_way(Particles *particles, double range) {
    return (random_unit(&particles->random) * 2 - 1) * range;
}

static void start(Particles *particles, Particle particle) {
    if (particles->live.count < PARTICLES_MAX) ARRAY_PUSH(particles->live, particle);
}

static void burst(const Stage *stage, Particles *particles, const Effect *effect) {
    Burst kind = BURSTS[effect->kind];
    if (vec3_distance(effect->position, stage->frame->camera.eyes) > SEEN_DISTANCE) return;
    for (int i = 0; i < kind.count * fmin(effect->strength, 1.5); i++) {
        Particle particle = {.position = effect->position, .gravity = GRAVITY, .dye = UNDYED};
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
        float left = (float)random_between(&particles->random, 0, 13) / 16,
              top = (float)random_between(&particles->random, 0, 13) / 16;
        uint16_t layer = kind.is_spray
                             ? TILE_SKIN
                             : tiles_layer(stage->tiles, effect->cell, i % 3 ? FACE_SOUTH : FACE_TOP);
        particle.part = (TilePart){layer, left, top, left + 3 / 16.0F, top + 3 / 16.0F};
        if (kind.is_spray) particle.dye = (Rgba){205, 232, 255, 255};
        start(particles, particle);
    }
}

static void spark_from_flames(const Stage *stage, Particles *particles) {
    const WorldView *view = &stage->client->world->view;
    for (long left = lround(fmin(stage->elapsed, 0.1) * FLAME_SAMPLES_PER_SECOND); left > 0; left--) {
        BlockPos block = block_at(stage->frame->camera.eyes);
        for (int a = 0; a < 3; a++)
            block.axis[a] += random_between(&particles->random, -FLAME_RADIUS, FLAME_RADIUS);
        const BlockType *type = view_block(view, block);
        if (type->shape != SHAPE_TORCH) continue;
        Particle spark = {.position =
                              vec3_add(block_centre(block), (Vec3){{0, type->variant ? 0.36 : 0.16, 0}}),
                          .velocity = {{either_way(particles, 0.08), 0.25, either_way(particles, 0.08)}},
                          .seconds_left = 0.8 + either_way(particles, 0.3),
                          .gravity = -0.3,
                          .size = 0.018F,
                          .part = WHOLE_TILE(TILE_SKIN),
                          .glows = true};
        spark.dye = (Rgba){(uint8_t)(type->light[0] * 17), (uint8_t)(type->light[1] * 16),
                           (uint8_t)(type->light[2] * 11), 255};
        Face wall = block_support(type);
        if (type->variant) spark.position.axis[wall / 2] += wall % 2 ? 0.22 : -0.22;
        start(particles, spark);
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
