#include "client/render/sky.h"

#include "client/gl/texture.h"

/* The clouds pass once in this time, or once as one travels this far. */
#define DRIFT_SECONDS 1400.0
#define DRIFT_BLOCKS 4000.0
/* The moon is opposite the sun, so it has set by then. */
#define STARLESS_SUN_HEIGHT 0.08F

bool sky_open(Sky *sky, Error *error) {
    glGenVertexArrays(1, &sky->vertex_array);
    sky->day_program = frame_program_load("sky.vert", "sky.frag", "", error);
    if (sky->day_program) sky->night_program = frame_program_load("sky.vert", "sky.frag", "STARS", error);
    if (sky->night_program) sky->clouds = texture_load(UNIT_CLOUDS, "clouds.png", error);
    return sky->clouds;
}

void sky_close(Sky *sky) {
    glDeleteProgram(sky->day_program);
    glDeleteProgram(sky->night_program);
    glDeleteTextures(1, &sky->clouds);
    glDeleteVertexArrays(1, &sky->vertex_array);
}

void sky_draw(const Sky *sky, Frame *frame) {
    const Daylight *daylight = &frame->daylight;
    GLuint program = daylight->sun[1] < STARLESS_SUN_HEIGHT ? sky->night_program : sky->day_program;
    mat4 inverse;
    glm_mat4_inv(frame->camera.view_projection, inverse);
    Vec3 eyes = frame->camera.eyes;
    glUseProgram(program);
    glUniformMatrix4fv(uniform(program, "inverse_view_projection"), 1, GL_FALSE, inverse[0]);
    glUniformMatrix3fv(uniform(program, "heavens"), 1, GL_FALSE, daylight->heavens[0]);
    glUniform2f(uniform(program, "cloud_drift"),
                (float)fmod(frame->seconds / DRIFT_SECONDS + eyes.x / DRIFT_BLOCKS, 1),
                (float)fmod(eyes.z / DRIFT_BLOCKS, 1));
    glUniform3fv(uniform(program, "cloud_lit"), 1, daylight->palette.cloud_lit);
    glUniform3fv(uniform(program, "cloud_shaded"), 1, daylight->palette.cloud_shaded);
    glUniform1f(uniform(program, "moon_phase"), daylight->moon_phase);
    glBindVertexArray(sky->vertex_array);
    glDrawArrays(GL_TRIANGLES, 0, 3);
}
