#include "client/render/shadows.h"

#include "client/gl/texture.h"
#include "common/base/memory.h"

#define BLOCKS_A_TEXEL 0.0625F
#define HALF_DEPTH 192.0F
/* A light that turned a little on every frame would make every edge shimmer. */
#define TURN_STEP 0.002F
#define LOWEST_LIGHT 0.08F
#define ANCHOR_RANGE 2048.0

enum { EDGE = 4096, COARSE_EDGE = 2048 };

void shadows_free(Shadows *shadows) {
    glDeleteFramebuffers(1, &shadows->framebuffer);
    glDeleteTextures(1, &shadows->texture);
    *shadows = (Shadows){0};
}

static void create(Shadows *shadows, int edge) {
    GLint limit;
    glGetIntegerv(GL_MAX_TEXTURE_SIZE, &limit);
    shadows->edge = MIN(edge, limit);
    shadows->texture = texture_create(UNIT_SHADOWS, GL_TEXTURE_2D);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_DEPTH_COMPONENT16, shadows->edge, shadows->edge, 0, GL_DEPTH_COMPONENT,
                 GL_UNSIGNED_SHORT, NULL);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_COMPARE_MODE, GL_COMPARE_REF_TO_TEXTURE);
    glGenFramebuffers(1, &shadows->framebuffer);
    glBindFramebuffer(GL_FRAMEBUFFER, shadows->framebuffer);
    glFramebufferTexture2D(GL_FRAMEBUFFER, GL_DEPTH_ATTACHMENT, GL_TEXTURE_2D, shadows->texture, 0);
    glDrawBuffer(GL_NONE);
    glReadBuffer(GL_NONE);
}

void shadows_aim(Shadows *shadows, Frame *frame, bool coarse) {
    if (!shadows->texture) create(shadows, coarse ? COARSE_EDGE : EDGE);
    const Camera *camera = &frame->camera;
    vec3 light = {frame->daylight.key[0], fmaxf(frame->daylight.key[1], LOWEST_LIGHT),
                  frame->daylight.key[2]};
    if (glm_vec3_distance(light, shadows->direction) > TURN_STEP) glm_vec3_copy(light, shadows->direction);
    if (vec3_distance(shadows->anchor, camera->eyes) > ANCHOR_RANGE)
        shadows->anchor = block_corner(block_at(camera->eyes));

    mat4 view;
    glm_lookat(shadows->direction, GLM_VEC3_ZERO, (vec3){0, 0, 1}, view);
    /* Most of the map lies ahead of the player. */
    float radius = (float)shadows->edge * BLOCKS_A_TEXEL / 2;
    vec3 anchor, centre;
    camera_relative(camera, shadows->anchor, anchor);
    camera_relative(
        camera, vec3_add(camera->eyes, vec3_scale(view_direction(camera->yaw, camera->pitch), radius * 0.5)),
        centre);
    glm_mat4_mulv3(view, anchor, 1, anchor);
    glm_mat4_mulv3(view, centre, 1, centre);
    for (int a = 0; a < 2; a++)
        centre[a] = anchor[a] + roundf((centre[a] - anchor[a]) / BLOCKS_A_TEXEL) * BLOCKS_A_TEXEL;
    glm_ortho(centre[0] - radius, centre[0] + radius, centre[1] - radius, centre[1] + radius,
              -centre[2] - HALF_DEPTH, -centre[2] + HALF_DEPTH, frame->shadow_projection);
    glm_mat4_mul(frame->shadow_projection, view, frame->shadow_projection);
    frame->shadow_texel = BLOCKS_A_TEXEL;
    frame->shadow_distance = radius * 1.5F;
}

void shadows_begin(const Shadows *shadows) {
    glBindFramebuffer(GL_FRAMEBUFFER, shadows->framebuffer);
    glViewport(0, 0, shadows->edge, shadows->edge);
    glClear(GL_DEPTH_BUFFER_BIT);
}
