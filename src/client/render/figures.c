#include "client/render/figures.h"

#include "common/base/random.h"

enum { FLAT_COLOUR = -1 };

/* In blocks, for a figure that stands at the origin and faces -z. */
typedef struct Part {
    vec3 joint, corner, size; /* The corner is the lowest one, from the joint. */
    float swing;              /* Its share of the stride. */
    FixedTile front, side, back;
} Part;

enum { HEAD, TORSO, LEFT_ARM, RIGHT_ARM, LEFT_LEG, RIGHT_LEG, PART_COUNT };

static const Part PARTS[PART_COUNT] = {
    [HEAD] =
        {{0, 1.36F, 0}, {-0.22F, 0, -0.22F}, {0.44F, 0.44F, 0.44F}, 0, TILE_FACE, TILE_HEAD_SIDE, TILE_HAIR},
    [TORSO] =
        {{0, 0.72F, 0}, {-0.24F, 0, -0.13F}, {0.48F, 0.64F, 0.26F}, 0, TILE_SHIRT, TILE_SHIRT, TILE_SHIRT},
    [LEFT_ARM] = {{-0.335F, 1.27F, 0},
                  {-0.09F, -0.58F, -0.1F},
                  {0.18F, 0.66F, 0.2F},
                  -0.8F,
                  TILE_SLEEVE,
                  TILE_SLEEVE,
                  TILE_SLEEVE},
    [RIGHT_ARM] = {{0.335F, 1.27F, 0},
                   {-0.09F, -0.58F, -0.1F},
                   {0.18F, 0.66F, 0.2F},
                   0.5F,
                   TILE_SLEEVE,
                   TILE_SLEEVE,
                   TILE_SLEEVE},
    [LEFT_LEG] = {{-0.12F, 0.72F, 0},
                  {-0.11F, -0.72F, -0.115F},
                  {0.22F, 0.72F, 0.23F},
                  1,
                  TILE_TROUSERS,
                  TILE_TROUSERS,
                  TILE_TROUSERS},
    [RIGHT_LEG] = {{0.12F, 0.72F, 0},
                   {-0.11F, -0.72F, -0.115F},
                   {0.22F, 0.72F, 0.23F},
                   -1,
                   TILE_TROUSERS,
                   TILE_TROUSERS,
                   TILE_TROUSERS},
};

static void draw_box(GLuint program, mat4 frame, const float *corner, const float *size,
                     const GLint layers[FACE_COUNT]) {
    mat4 model;
    glm_translate_to(frame, (float *)corner, model);
    glm_scale(model, (float *)size);
    glUniformMatrix4fv(uniform(program, "model"), 1, GL_FALSE, model[0]);
    glUniform1iv(uniform(program, "layers"), FACE_COUNT, layers);
    glDrawArrays(GL_TRIANGLES, 0, 36);
}

static void set_shirt_colour(GLuint program, const char *name) {
    static const vec3 COLOURS[] = {{0.93F, 0.30F, 0.26F}, {0.98F, 0.60F, 0.20F}, {0.96F, 0.84F, 0.28F},
                                   {0.16F, 0.74F, 0.70F}, {0.28F, 0.48F, 0.95F}, {0.64F, 0.40F, 0.92F},
                                   {0.96F, 0.46F, 0.70F}, {0.95F, 0.95F, 0.92F}};
    uint64_t hash = 0;
    for (; *name; name++) hash = random_mix(hash + (uint8_t)*name);
    glUniform3fv(uniform(program, "dye"), 1, COLOURS[hash % COUNT_OF(COLOURS)]);
}

static void draw_held(GLuint program, mat4 arm, Cell held, const Tiles *tiles) {
    GLint layers[FACE_COUNT];
    for (int face = 0; face < FACE_COUNT; face++) layers[face] = tiles_layer(tiles, held, (Face)face);
    glUniform3f(uniform(program, "dye"), 1, 1, 1);
    draw_box(program, arm, (vec3){-0.12F, -0.68F, -0.3F}, (vec3){0.24F, 0.24F, 0.24F}, layers);
}

static void draw_player(GLuint program, const Camera *camera, const Other *other, const Tiles *tiles) {
    const EntityState *state = &other->trail[0].state;
    bool crouching = state->stance.keys & KEY_SNEAK && !(state->stance.keys & KEY_FLY);
    float swing = (float)(sin(other->stride * 2.2) * MIN(other->pace / 5, 1) * 0.8);
    vec3 feet;
    mat4 body, arm;
    camera_relative(camera, other->position, feet);
    glm_translate_make(body, feet);
    glm_rotate_y(body, (float)(-other->yaw * DEGREES), body);
    if (crouching) glm_scale(body, (vec3){1, 0.88F, 1});
    set_shirt_colour(program, other->name);

    for (int i = 0; i < PART_COUNT; i++) {
        const Part *part = &PARTS[i];
        float angle = i == HEAD ? (float)(other->pitch * DEGREES * 0.7) : swing * part->swing;
        if (i == RIGHT_ARM && state->held) angle += 0.45F;
        mat4 frame;
        glm_translate_to(body, (float *)part->joint, frame);
        glm_rotate_x(frame, angle, frame);
        GLint side = (GLint)part->side, back = (GLint)part->back;
        draw_box(program, frame, part->corner, part->size,
                 (GLint[]){side, side, back, back, (GLint)part->front, back});
        if (i == RIGHT_ARM) glm_mat4_copy(frame, arm);
    }
    if (state->held) draw_held(program, arm, state->held, tiles);
}

void figures_draw_players(GLuint program, Camera *camera, const Others *others, const Tiles *tiles) {
    camera_apply(camera, program);
    for (size_t i = 0; i < others->count; i++) {
        const Other *other = &others->items[i];
        Vec3 corner = vec3_sub(other->position, (Vec3){{1, 0, 1}});
        /* Players do not collide, and the inside of another's head is nothing to look at. */
        bool overlapping = vec3_distance(body_eyes(other->position), camera->eyes) < 0.5;
        if (other_is_in_sight(other) && !overlapping && camera_sees(camera, corner, (Vec3){{2, 2, 2}}))
            draw_player(program, camera, other, tiles);
    }
}

void figures_draw_outline(GLuint program, const Camera *camera, BlockPos block) {
    static const GLint LAYERS[FACE_COUNT] = {FLAT_COLOUR, FLAT_COLOUR, FLAT_COLOUR,
                                             FLAT_COLOUR, FLAT_COLOUR, FLAT_COLOUR};
    /* Core OpenGL has no wide lines, so each edge is a thin box. */
    float half = 0.0012F * (float)(vec3_distance(camera->eyes, block_centre(block)) + 1);
    vec3 origin;
    mat4 frame;
    camera_relative(camera, block_corner(block), origin);
    glm_translate_make(frame, origin);
    camera_apply(camera, program);
    glUniform3f(uniform(program, "dye"), 0.06F, 0.06F, 0.08F);
    for (int edge = 0; edge < 12; edge++) {
        int along = edge / 4;
        vec3 corner = {-half, -half, -half}, size = {2 * half, 2 * half, 2 * half};
        size[along] += 1;
        corner[(along + 1) % 3] += (float)(edge & 1);
        corner[(along + 2) % 3] += (float)(edge >> 1 & 1);
        draw_box(program, frame, corner, size, LAYERS);
    }
}
