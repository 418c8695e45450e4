#include "client/gl/quad_runs.h"

/* As many as 16-bit indices can reach. */
enum { QUADS_PER_DRAW = 1 << 14 };

QuadRuns quad_runs_create(void) {
    QuadRuns runs = {0};
    size_t count = (size_t)QUADS_PER_DRAW * 6;
    uint16_t *indices = mem_alloc(count * sizeof *indices);
    for (size_t i = 0; i < count; i++) indices[i] = (uint16_t)(i / 6 * 4 + QUAD_CORNERS[i % 6]);
    glGenVertexArrays(1, &runs.vertex_array);
    glBindVertexArray(runs.vertex_array);
    glGenBuffers(1, &runs.indices);
    glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, runs.indices);
    glBufferData(GL_ELEMENT_ARRAY_BUFFER, (GLsizeiptr)(count * sizeof *indices), indices, GL_STATIC_DRAW);
    free(indices);
    return runs;
}

void quad_runs_free(QuadRuns *runs) {
    glDeleteBuffers(1, &runs->indices);
    glDeleteVertexArrays(1, &runs->vertex_array);
    ARRAY_FREE(runs->counts);
    ARRAY_FREE(runs->first_vertices);
    ARRAY_FREE(runs->offsets);
}

void quad_runs_add(QuadRuns *runs, uint32_t first, uint32_t count) {
    for (uint32_t done = 0; done < count; done += QUADS_PER_DRAW) {
        ARRAY_PUSH(runs->counts, (GLsizei)MIN(count - done, QUADS_PER_DRAW) * 6);
        ARRAY_PUSH(runs->first_vertices, (GLint)(first + done) * 4);
        ARRAY_PUSH(runs->offsets, NULL);
    }
}

void quad_runs_draw(QuadRuns *runs, GLuint program) {
    if (!runs->counts.count) return;
    glUseProgram(program);
    glBindVertexArray(runs->vertex_array);
    glMultiDrawElementsBaseVertex(GL_TRIANGLES, runs->counts.items, GL_UNSIGNED_SHORT, runs->offsets.items,
                                  (GLsizei)runs->counts.count, runs->first_vertices.items);
    runs->counts.count = runs->first_vertices.count = runs->offsets.count = 0;
}
