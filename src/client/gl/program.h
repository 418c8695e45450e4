/** @file
 *  Shader programs from the files in `shaders/`. A line `#include "FILE"` inserts a file from there.
 */
#pragma once

#include "common/base/error.h"

#include <epoxy/gl.h>

/** Compiles and links two files. Returns 0 on failure, with the file and the driver's log in the error. */
GLuint program_load(const char *vertex_file, const char *fragment_file, Error *error);

/** Finds a uniform of `program`. */
static inline GLint uniform(GLuint program, const char *name) { return glGetUniformLocation(program, name); }
