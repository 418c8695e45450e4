#include "client/render/frame_uniforms.h"

/* Every pattern in the shaders repeats within these, so that floats stay small. */
enum { PERIOD_BLOCKS = 256, PERIOD_SECONDS = 1000 };

/* Laid out as std140. */
typedef struct FrameUniforms {
    mat4 view_projection, shadow_projection;
    vec4 sun, key, key_colour, ambient, zenith, horizon, glow, murk, world_offset, home_corner;
    int32_t home_chunk[3];
    float thickness;
} FrameUniforms;

GLuint frame_program_load(const char *vertex_file, const char *fragment_file, const char *variants,
                          Error *error) {
    GLuint program = program_load_variant(vertex_file, fragment_file, variants, error);
    if (!program) return 0;
    GLuint block = glGetUniformBlockIndex(program, "Frame");
    if (block != GL_INVALID_INDEX) glUniformBlockBinding(program, block, 0);
    return program;
}

void frame_uniforms_upload(GLuint buffer, Frame *frame) {
    Camera *camera = &frame->camera;
    Daylight *daylight = &frame->daylight;
    Palette *palette = &daylight->palette;
    FrameUniforms block = {0};
    glm_mat4_copy(camera->view_projection, block.view_projection);
    glm_mat4_copy(frame->shadow_projection, block.shadow_projection);
    glm_vec4(daylight->sun, daylight->night, block.sun);
    glm_vec4(daylight->key, (float)fmod(frame->seconds, PERIOD_SECONDS), block.key);
    glm_vec4(palette->key, frame->land_distance, block.key_colour);
    glm_vec4(palette->ambient, frame->plant_distance, block.ambient);
    glm_vec4(palette->zenith, frame->exposure, block.zenith);
    glm_vec4(palette->horizon, camera->under_water ? 1 : 0, block.horizon);
    glm_vec4(palette->glow, palette->glow_strength, block.glow);

    ChunkPos home = block_chunk(block_at(camera->eyes));
    camera_relative(camera, block_corner(chunk_origin(home)), block.home_corner);
    for (int a = 0; a < 3; a++) {
        block.murk[a] =
            camera->in_lava
                ? camera->murk[a]
                : camera->murk[a] * (palette->ambient[a] * (0.12F + 0.88F * frame->exposure) + 0.02F);
        block.world_offset[a] = (float)fmod(camera->eyes.axis[a], PERIOD_BLOCKS);
        block.home_chunk[a] = home.axis[a];
    }
    block.thickness = camera->under_water ? camera->thickness : 0;
    block.home_corner[3] = frame->shadow_distance;
    block.murk[3] = frame->shadow_texel;
    block.world_offset[3] = (float)(2 * tan(camera->field_of_view * DEGREES / 2) / camera->size.height);
    glBindBufferBase(GL_UNIFORM_BUFFER, 0, buffer);
    glBufferData(GL_UNIFORM_BUFFER, sizeof block, &block, GL_STREAM_DRAW);
}
