#include "client/render/batch.h"

#include "common/base/log.h"

static bool load_tiled_programs(BatchDrawer *drawer, Error *error) {
    drawer->plain = frame_program_load("batch.vert", "batch.frag", drawer->packed ? "ANY_PACKED" : "", error);
    drawer->shadowed = drawer->plain
                           ? frame_program_load("batch.vert", "batch.frag",
                                                drawer->packed ? "SHADOWS ANY_PACKED" : "SHADOWS", error)
                           : 0;
    return drawer->shadowed;
}

bool batch_drawer_open(BatchDrawer *drawer, Error *error) {
    glGenVertexArrays(1, &drawer->vertex_array);
    glBindVertexArray(drawer->vertex_array);
    glGenBuffers(1, &drawer->buffer);
    glBindBuffer(GL_ARRAY_BUFFER, drawer->buffer);
    static const struct {
        GLint count;
        GLenum type;
        bool normalised;
        size_t offset;
    } ATTRIBUTES[] = {{3, GL_FLOAT, false, offsetof(BatchVertex, place)},
                      {3, GL_FLOAT, false, offsetof(BatchVertex, source)},
                      {3, GL_FLOAT, false, offsetof(BatchVertex, normal)},
                      {4, GL_UNSIGNED_BYTE, true, offsetof(BatchVertex, finish.dye)},
                      {4, GL_UNSIGNED_BYTE, true, offsetof(BatchVertex, finish.levels)},
                      {1, GL_UNSIGNED_BYTE, false, offsetof(BatchVertex, finish.glows)},
                      {1, GL_UNSIGNED_BYTE, true, offsetof(BatchVertex, finish.flush)}};
    for (GLuint i = 0; i < COUNT_OF(ATTRIBUTES); i++) {
        const void *offset =
            (const void *)ATTRIBUTES[i].offset; /* NOLINT(performance-no-int-to-ptr): OpenGL's way. */
        glEnableVertexAttribArray(i);
        glVertexAttribPointer(i, ATTRIBUTES[i].count, ATTRIBUTES[i].type, ATTRIBUTES[i].normalised,
                              sizeof(BatchVertex), offset);
    }
    if (load_tiled_programs(drawer, error))
        drawer->casting = frame_program_load("batch.vert", "casting.frag", "CASTING PROPS", error);
    if (drawer->casting) drawer->letters = frame_program_load("batch.vert", "batch.frag", "LETTERS", error);
    return drawer->letters;
}

void batch_drawer_close(BatchDrawer *drawer) {
    glDeleteProgram(drawer->plain);
    glDeleteProgram(drawer->shadowed);
    glDeleteProgram(drawer->casting);
    glDeleteProgram(drawer->letters);
    glDeleteBuffers(1, &drawer->buffer);
    glDeleteVertexArrays(1, &drawer->vertex_array);
}

void batch_drawer_use_tiles(BatchDrawer *drawer, const Tiles *tiles) {
    if (drawer->packed == (tiles->blocks.packed || tiles->props.packed)) return;
    drawer->packed = !drawer->packed;
    glDeleteProgram(drawer->plain);
    glDeleteProgram(drawer->shadowed);
    Error error;
    if (!load_tiled_programs(drawer, &error)) log_error("%s", error.text);
}

void batch_draw(const BatchDrawer *drawer, const Batch *batch, BatchPass pass, bool shadows) {
    if (!batch->count) return;
    GLuint program = pass == BATCH_CASTING   ? drawer->casting
                     : pass == BATCH_LETTERS ? drawer->letters
                     : shadows               ? drawer->shadowed
                                             : drawer->plain;
    bool blends = pass == BATCH_DECALS || pass == BATCH_LETTERS;
    glUseProgram(program);
    glUniform1i(uniform(program, "tiles"), pass == BATCH_LETTERS ? UNIT_SIGNS : UNIT_TILES);
    glUniform1f(uniform(program, "least_alpha"), blends ? 0 : 0.35F);
    if (blends) {
        glEnable(GL_BLEND);
        glEnable(GL_POLYGON_OFFSET_FILL);
        glPolygonOffset(-1, -4);
        glDepthMask(GL_FALSE);
    }
    glBindVertexArray(drawer->vertex_array);
    glBindBuffer(GL_ARRAY_BUFFER, drawer->buffer);
    glBufferData(GL_ARRAY_BUFFER, (GLsizeiptr)(batch->count * sizeof(BatchVertex)), batch->items,
                 GL_STREAM_DRAW);
    glDrawArrays(GL_TRIANGLES, 0, (GLsizei)batch->count);
    glDepthMask(GL_TRUE);
    glDisable(GL_POLYGON_OFFSET_FILL);
    glDisable(GL_BLEND);
}
