#include "client/render/viewpoint.h"

#define BOOM_LENGTH 4.0
/* The camera is a box this wide to each side, which holds the near plane. */
#define CAMERA_RADIUS 0.18
#define SPRINT_WIDENING 1.1
#define JOLT_SECONDS 0.35
#define JOLT_DEGREES 4.5
#define FALL_LENGTH 2.0
#define FALL_PITCH (-33.0)
#define FALLEN_ROLL 24.0

static void follow_body(Viewpoint *viewpoint, const Stage *stage, bool bobbing) {
    const Client *client = stage->client;
    const Body *body = &client->self.body;
    Vec3 feet = predictor_drawn_position(&client->self);
    double rise = feet.y - viewpoint->true_y, speed = hypot(body->velocity.x, body->velocity.z);
    if (body->on_ground && speed > 0 && rise > 0) viewpoint->step_lag = fmin(viewpoint->step_lag + rise, 0.7);
    stage_ease(stage, &viewpoint->step_lag, 0, 0.07);
    viewpoint->true_y = feet.y;
    viewpoint->feet = (Vec3){{feet.x, feet.y - viewpoint->step_lag, feet.z}};

    viewpoint->stride += speed * stage->elapsed * 1.5;
    stage_ease(stage, &viewpoint->bob, bobbing && body->on_ground ? fmin(speed / 4.5, 1.2) : 0, 0.1);
    stage_ease(stage, &viewpoint->rush, client->controls.held_keys & KEY_SPRINT && speed > 5, 0.12);
}

static double free_boom(const WorldView *view, Vec3 head, Vec3 direction, double length) {
    for (int corner = 0; corner < 8; corner++) {
        Vec3 from = head;
        for (int a = 0; a < 3; a++)
            from.axis[a] += (corner >> a & 1 ? 1 : -1) * CAMERA_RADIUS * (a == 1 ? 0.9 : 1);
        RayHit hit;
        if (raycast(view, from, direction, length, RAY_AT_OBSTACLES, &hit)) length = hit.distance;
    }
    return length;
}

static void show_harm(Viewpoint *viewpoint, const Stage *stage, bool jolts, Camera *camera) {
    const Client *client = stage->client;
    double age = (client->now - client->hurt_at) / JOLT_SECONDS;
    if (jolts && client->hurt_at > 0 && age < 1) {
        double jolt = sin(sqrt(age) * GLM_PI) * (1 - age) * 1.3 * JOLT_DEGREES;
        camera->roll += jolt;
        camera->pitch += jolt * 0.3;
    }
    stage_ease(stage, &viewpoint->fallen, client_is_dead(client), 0.3);
    if (!client_is_dead(client)) return;
    /* Backward, as the figure falls, and so clear of the grave. */
    Vec3 fall = view_direction(camera->yaw + 180, FALL_PITCH);
    double room = free_boom(&client->world->view, camera->eyes, fall, FALL_LENGTH);
    camera->eyes = vec3_add(camera->eyes, vec3_scale(fall, room * viewpoint->fallen));
    camera->roll += viewpoint->fallen * FALLEN_ROLL;
    camera->pitch += viewpoint->fallen * (15 - camera->pitch);
}

static void place_camera(Viewpoint *viewpoint, const Stage *stage, Perspective perspective, Camera *camera) {
    if (perspective == PERSPECTIVE_FIRST) {
        Vec3 sway =
            vec3_scale(view_direction(camera->yaw + 90, 0), sin(viewpoint->stride) * 0.03 * viewpoint->bob);
        sway.y = (fabs(cos(viewpoint->stride)) - 0.65) * 0.07 * viewpoint->bob;
        camera->eyes = vec3_add(camera->eyes, sway);
        viewpoint->boom = BOOM_LENGTH;
        return;
    }
    if (perspective == PERSPECTIVE_FRONT) camera->yaw += 180, camera->pitch = -camera->pitch;
    Vec3 backward = vec3_scale(view_direction(camera->yaw, camera->pitch), -1);
    /* It jumps in before a wall, and glides out again. */
    double room = free_boom(&stage->client->world->view, camera->eyes, backward, BOOM_LENGTH);
    stage_ease(stage, &viewpoint->boom, room, 0.15);
    viewpoint->boom = fmin(viewpoint->boom, room);
    camera->eyes = vec3_add(camera->eyes, vec3_scale(backward, viewpoint->boom));
}

/* The surface lies an eighth below the top of a source's cell, and an eighth lower for each step of flow. */
static bool is_submerged(const WorldView *view, Vec3 point) {
    BlockPos block = block_at(point);
    const BlockType *type = view_block(view, block);
    if (!type->liquid) return false;
    int steps = type->variant == LIQUID_FALLING ? 0 : type->variant;
    return point.y - block.y < 1 - (steps + 1) / 8.0 || view_is_liquid(view, block_beside(block, FACE_TOP));
}

/* A liquid's own colour deepens with distance. Blue ones turn green like water, as in shaders/terrain.frag.
 */
static void set_murk(Camera *camera, Rgba liquid) {
    static const vec3 WATER = {0.10F, 0.62F, 0.78F};
    vec3 own = {(float)liquid.r / 255, (float)liquid.g / 255, (float)liquid.b / 255};
    float watery = camera->in_lava ? 0 : glm_clamp_zo(fminf(own[1] - own[0], own[2] - own[1]) * 10);
    for (int a = 0; a < 3; a++) camera->murk[a] = glm_lerp(own[a] * sqrtf(own[a]), WATER[a], watery);
    camera->thickness = camera->in_lava ? 1 : 0.85F * (1 - watery);
}

void viewpoint_update(Viewpoint *viewpoint, Stage *stage, const SceneOptions *options, PixelSize size) {
    const Client *client = stage->client;
    bool arrived = viewpoint->epoch != client->self.epoch;
    if (arrived)
        *viewpoint = (Viewpoint){.epoch = client->self.epoch, .true_y = INFINITY, .boom = BOOM_LENGTH};
    follow_body(viewpoint, stage, options->view_bobbing);

    Camera *camera = &stage->frame->camera;
    *camera =
        (Camera){.eyes = body_eyes(viewpoint->feet),
                 .yaw = client->controls.yaw,
                 .pitch = client->controls.pitch,
                 .field_of_view = options->field_of_view * (1 + (SPRINT_WIDENING - 1) * viewpoint->rush),
                 .size = size,
                 .view_distance = (float)MAX(client->welcome.view_distance, VIEW_DISTANCE_MIN)};
    if (options->perspective == PERSPECTIVE_FIRST) show_harm(viewpoint, stage, options->view_bobbing, camera);
    place_camera(viewpoint, stage, options->perspective, camera);
    const WorldView *view = &client->world->view;
    camera->under_water = is_submerged(view, camera->eyes);
    camera->in_lava = camera->under_water && block_shines(view_block(view, block_at(camera->eyes)));
    if (camera->under_water)
        set_murk(camera, tiles_colour(stage->tiles, view_cell(view, block_at(camera->eyes))));
    camera_prepare(camera);

    /* In air, any glimpse of the sky is as good as the open. */
    double sky = stage_finish_at(stage, camera->eyes).levels[LIGHT_SKY] / 255.0;
    double exposure = camera->under_water ? sky : fmin(sky * 2, 1);
    if (arrived) viewpoint->exposure = exposure;
    stage_ease(stage, &viewpoint->exposure, exposure, 0.3);
    stage->frame->exposure = (float)viewpoint->exposure;
}
