/** @file
 *  Shader programs from the files in `shaders/`. A line `#include "FILE"` inserts a file from there.
 *  A sampler that is named for a TextureUnit is bound to it.
 */
#pragma once

#include "common/base/error.h"

#include <epoxy/gl.h>

/** Compiles and links two files, with the names in `variants` defined; spaces go between them. Returns 0 on
 * failure, with the file and the driver's log in the error. */
GLuint program_load_variant(const char *vertex_file, const char *fragment_file, const char *variants,
                            Error *error);

static inline GLuint program_load(const char *vertex_file, const char *fragment_file, Error *error) {
    return program_load_variant(vertex_file, fragment_file, "", error);
}

/** Finds a uniform of `program`. */
static inline GLint uniform(GLuint program, const char *name) { return glGetUniformLocation(program, name); }
