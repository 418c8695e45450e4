#include "client/render/camera.h"

/* Less than a player's half width even in the corners of a wide screen, so walls are never cut open. */
#define NEAR_PLANE 0.08F

void camera_set_planes(Camera *camera, double nearest, double farthest) {
    float aspect = (float)camera->size.width / (float)camera->size.height;
    glm_perspective((float)(camera->field_of_view * DEGREES), aspect, (float)nearest, (float)farthest,
                    camera->view_projection);
    glm_rotate_z(camera->view_projection, (float)(-camera->roll * DEGREES), camera->view_projection);
    glm_rotate_x(camera->view_projection, (float)(-camera->pitch * DEGREES), camera->view_projection);
    glm_rotate_y(camera->view_projection, (float)(camera->yaw * DEGREES), camera->view_projection);
    glm_frustum_planes(camera->view_projection, camera->frustum);
}

void camera_prepare(Camera *camera) {
    camera_set_planes(camera, NEAR_PLANE, camera->view_distance + 2 * CHUNK_EDGE);
}

void camera_relative(const Camera *camera, Vec3 point, vec3 out) {
    for (int a = 0; a < 3; a++) out[a] = (float)(point.axis[a] - camera->eyes.axis[a]);
}

bool camera_sees(Camera *camera, Vec3 corner, Vec3 size) {
    vec3 box[2];
    camera_relative(camera, corner, box[0]);
    camera_relative(camera, vec3_add(corner, size), box[1]);
    return glm_aabb_frustum(box, camera->frustum);
}

bool camera_project(Camera *camera, Vec3 point, float *x, float *y) {
    vec4 clip = {0, 0, 0, 1};
    camera_relative(camera, point, clip);
    glm_mat4_mulv(camera->view_projection, clip, clip);
    if (clip[3] < NEAR_PLANE) return false;
    *x = (0.5F + 0.5F * clip[0] / clip[3]) * (float)camera->size.width;
    *y = (0.5F - 0.5F * clip[1] / clip[3]) * (float)camera->size.height;
    return true;
}
