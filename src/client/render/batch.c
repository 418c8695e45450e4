#include "client/render/batch.h"

enum { EVERY_FACE = (1 << FACE_COUNT) - 1 };

Finish finish_at(const Lighting *lighting, const WorldView *view, Vec3 point) {
    Vec3 from = vec3_sub(point, (Vec3){{0.5, 0.5, 0.5}});
    BlockPos first = block_at(from);
    BlockBox eight = {first, {{first.x + 1, first.y + 1, first.z + 1}}};
    double sums[LIGHT_CHANNELS] = {0}, total = 1e-9;
    FOR_BOX (BlockPos, block, eight) {
        Cell cell = view_cell(view, block);
        if (cell != CELL_UNLOADED && block_is_opaque(registry_block(view->registry, cell))) continue;
        double weight = 1e-3;
        for (int a = 0; a < 3; a++) weight *= 1.001 - fabs(from.axis[a] - block.axis[a]);
        Light light = lighting_at(lighting, block);
        for (int i = 0; i < LIGHT_CHANNELS; i++) sums[i] += weight * light_level(light, i);
        total += weight;
    }
    Finish finish = {.dye = UNDYED};
    for (int i = 0; i < LIGHT_CHANNELS; i++)
        finish.levels[i] = (uint8_t)lround(sums[i] / total * 255 / LIGHT_MAX);
    return finish;
}

void batch_quad(Batch *batch, const vec3 corner, const vec3 right, const vec3 up, TilePart part,
                Finish finish) {
    static const float CORNERS[6][2] = {{0, 0}, {1, 0}, {0, 1}, {0, 1}, {1, 0}, {1, 1}};
    BatchVertex vertex = {.source[2] = part.layer, .finish = finish};
    glm_vec3_crossn((float *)right, (float *)up, vertex.normal);
    for (int i = 0; i < 6; i++) {
        float s = CORNERS[i][0], t = CORNERS[i][1];
        for (int a = 0; a < 3; a++) vertex.place[a] = corner[a] + right[a] * s + up[a] * t;
        /* Tiles repeat, so their very edge would show the far side. */
        vertex.source[0] = glm_lerp(part.left, part.right, s * 0.998F + 0.001F);
        vertex.source[1] = glm_lerp(part.bottom, part.top, t * 0.998F + 0.001F);
        ARRAY_PUSH(*batch, vertex);
    }
}

void batch_coated_box(Batch *batch, mat4 model, const vec3 corner, const vec3 size,
                      const uint16_t layers[FACE_COUNT], unsigned stretched, bool casts, Finish finish) {
    /* For each Face, the axes of a texture's right and up as seen from outside, from 1, and negative if
     * reversed. */
    static const int AXES[FACE_COUNT][2] = {{3, 2}, {-3, 2}, {1, 3}, {1, -3}, {-1, 2}, {1, 2}};
    for (int face = 0; face < FACE_COUNT; face++) {
        vec3 origin = {corner[0], corner[1], corner[2]}, sides[2] = {{0}};
        bool cut = !(stretched >> face & 1);
        if (face % 2) origin[face / 2] += size[face / 2];
        float starts[2], lengths[2];
        for (int i = 0; i < 2; i++) {
            int axis = abs(AXES[face][i]) - 1;
            bool reversed = AXES[face][i] < 0;
            if (reversed) origin[axis] += size[axis];
            sides[i][axis] = reversed ? -size[axis] : size[axis];
            starts[i] = !cut ? 0 : reversed ? 1 - origin[axis] : origin[axis];
            lengths[i] = cut ? size[axis] : 1;
            glm_mat4_mulv3(model, sides[i], 0, sides[i]);
        }
        glm_mat4_mulv3(model, origin, 1, origin);
        vec3 normal;
        glm_vec3_cross(sides[0], sides[1], normal);
        if (!casts && glm_vec3_dot(normal, origin) > 0) continue;
        TilePart part = {layers[face], starts[0], 1 - starts[1] - lengths[1], starts[0] + lengths[0],
                         1 - starts[1]};
        /* Mirrored, so that both sides of a head have their front at the front. */
        if (!cut && face == FACE_WEST) part.left = 1, part.right = 0;
        batch_quad(batch, origin, sides[0], sides[1], part, finish);
    }
}

void batch_box(Batch *batch, mat4 model, const vec3 corner, const vec3 size,
               const uint16_t layers[FACE_COUNT], Finish finish) {
    batch_coated_box(batch, model, corner, size, layers, EVERY_FACE, true, finish);
}

void batch_shape_box(Batch *batch, mat4 model, ShapeBox box, const uint16_t layers[FACE_COUNT],
                     Finish finish) {
    vec3 corner, size;
    for (int a = 0; a < 3; a++) {
        corner[a] = (float)box.min[a] / SHAPE_UNITS;
        size[a] = (float)(box.max[a] - box.min[a]) / SHAPE_UNITS;
    }
    batch_coated_box(batch, model, corner, size, layers, 0, true, finish);
}
