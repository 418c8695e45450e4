#include "client/gl/program.h"

#include "client/gl/texture.h"
#include "common/base/files.h"
#include "common/base/memory.h"
#include "common/base/text.h"

#include <stdio.h>
#include <string.h>

static Path shader_path(const char *file) { return path_join(path_of_asset("shaders").text, file); }

/* Follows the line with the version, which must come first. */
static void define(const char *names, Buffer *source) {
    while (*(names += strspn(names, " "))) {
        size_t length = strcspn(names, " ");
        buffer_printf(source, "#define %.*s\n", (int)length, names);
        names += length;
    }
    buffer_printf(source, "#line 2 0\n");
}

/* Notes in `legend` which number the driver's log will use for each included file. */
static bool read_source(const char *path, const char *variants, Buffer *source, Buffer *legend,
                        Error *error) {
    Buffer file = {0};
    bool ok = file_read_text(path, &file, error);
    int number = 1, includes = 0;
    for (const char *line = buffer_text(&file); ok && *line; number++) {
        size_t length = strcspn(line, "\n");
        char name[64];
        if (sscanf(line, "#include \"%63[^\"\n]\"", name) == 1) {
            Buffer included = {0};
            ok = file_read_text(shader_path(name).text, &included, error);
            buffer_printf(source, "#line 1 %d\n%s\n#line %d 0\n", ++includes, buffer_text(&included),
                          number + 1);
            buffer_printf(legend, " (source %d is %s)", includes, name);
            buffer_free(&included);
        } else {
            buffer_printf(source, "%.*s\n", (int)length, line);
        }
        if (number == 1) define(variants, source);
        line += length + (line[length] != 0);
    }
    buffer_free(&file);
    return ok;
}

static bool attach(GLuint program, GLenum stage, const char *file, const char *variants, Error *error) {
    Path path = shader_path(file);
    Buffer source = {0}, legend = {0};
    GLint compiled = GL_FALSE;
    if (read_source(path.text, variants, &source, &legend, error)) {
        GLuint shader = glCreateShader(stage);
        glShaderSource(shader, 1, (const char *[]){buffer_text(&source)}, NULL);
        glCompileShader(shader);
        glGetShaderiv(shader, GL_COMPILE_STATUS, &compiled);
        if (!compiled) {
            char log[sizeof error->text] = "";
            glGetShaderInfoLog(shader, sizeof log, NULL, log);
            error_set(error, "%s does not compile%s:\n%s", path.text, buffer_text(&legend), log);
        }
        glAttachShader(program, shader);
        glDeleteShader(shader);
    }
    buffer_free(&source);
    buffer_free(&legend);
    return compiled;
}

static GLuint bind_samplers(GLuint program) {
    static const struct {
        const char *name;
        TextureUnit unit;
    } SAMPLERS[] = {{"tiles", UNIT_TILES},          {"quads", UNIT_QUADS},   {"origins", UNIT_ORIGINS},
                    {"shape_corners", UNIT_SHAPES}, {"clouds", UNIT_CLOUDS}, {"waves", UNIT_WAVES},
                    {"shadow_map", UNIT_SHADOWS},   {"props", UNIT_PROPS},   {"tile_spots", UNIT_SPOTS},
                    {"far_quads", UNIT_FAR_QUADS}};
    glUseProgram(program);
    for (size_t i = 0; i < COUNT_OF(SAMPLERS); i++)
        glUniform1i(uniform(program, SAMPLERS[i].name), (GLint)SAMPLERS[i].unit);
    return program;
}

GLuint program_load_variant(const char *vertex_file, const char *fragment_file, const char *variants,
                            Error *error) {
    GLuint program = glCreateProgram();
    if (attach(program, GL_VERTEX_SHADER, vertex_file, variants, error) &&
        attach(program, GL_FRAGMENT_SHADER, fragment_file, variants, error)) {
        GLint linked;
        glLinkProgram(program);
        glGetProgramiv(program, GL_LINK_STATUS, &linked);
        if (linked) return bind_samplers(program);
        char log[sizeof error->text] = "";
        glGetProgramInfoLog(program, sizeof log, NULL, log);
        error_set(error, "%s and %s do not link:\n%s", shader_path(vertex_file).text, fragment_file, log);
    }
    glDeleteProgram(program);
    return 0;
}
