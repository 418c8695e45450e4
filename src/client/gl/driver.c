#include "client/gl/driver.h"

#include "common/base/clock.h"
#include "common/base/memory.h"

#include <epoxy/gl.h>
#include <string.h>

bool driver_is_software(void) {
    static const char *const NAMES[] = {"llvmpipe", "softpipe", "SwiftShader", "Software", "Basic Render"};
    const char *renderer = (const char *)glGetString(GL_RENDERER);
    for (size_t i = 0; renderer && i < COUNT_OF(NAMES); i++)
        if (strstr(renderer, NAMES[i])) return true;
    return false;
}

/* Each row: the name, its parameters, and those as arguments. */
#define TIMED_CALLS(ROW)                                                                                    \
    ROW(glClear, (GLbitfield a), (a))                                                                       \
    ROW(glFlush, (void), ())                                                                                \
    ROW(glFinish, (void), ())                                                                               \
    ROW(glCompileShader, (GLuint a), (a))                                                                   \
    ROW(glLinkProgram, (GLuint a), (a))                                                                     \
    ROW(glDrawArrays, (GLenum a, GLint b, GLsizei c), (a, b, c))                                            \
    ROW(glDrawElements, (GLenum a, GLsizei b, GLenum c, const void *d), (a, b, c, d))                       \
    ROW(glMultiDrawElementsBaseVertex,                                                                      \
        (GLenum a, const GLsizei *b, GLenum c, const void *const *d, GLsizei e, const GLint *f),            \
        (a, b, c, d, e, f))                                                                                 \
    ROW(glBufferData, (GLenum a, GLsizeiptr b, const void *c, GLenum d), (a, b, c, d))                      \
    ROW(glBufferSubData, (GLenum a, GLintptr b, GLsizeiptr c, const void *d), (a, b, c, d))                 \
    ROW(glCopyBufferSubData, (GLenum a, GLenum b, GLintptr c, GLintptr d, GLsizeiptr e), (a, b, c, d, e))   \
    ROW(glTexSubImage3D,                                                                                    \
        (GLenum a, GLint b, GLint c, GLint d, GLint e, GLsizei f, GLsizei g, GLsizei h, GLenum i, GLenum j, \
         const void *k),                                                                                    \
        (a, b, c, d, e, f, g, h, i, j, k))

/* libepoxy calls through pointers, which belong to the whole process, as does OpenGL's state. */
static double seconds_in_calls;

/* A pointer leads at first to a function that must find itself there, and puts the driver's in its place. */
#define DEFINE_TIMED(name, parameters, arguments)       \
    static __typeof__(epoxy_##name) untimed_##name;     \
    static void GLAPIENTRY timed_##name parameters {    \
        seconds_in_calls -= clock_thread_cpu_seconds(); \
        epoxy_##name = untimed_##name;                  \
        epoxy_##name arguments;                         \
        seconds_in_calls += clock_thread_cpu_seconds(); \
        untimed_##name = epoxy_##name;                  \
        epoxy_##name = timed_##name;                    \
    }

TIMED_CALLS(DEFINE_TIMED)

#define SWITCH_TIMED(name, parameters, arguments)                    \
    if (epoxy_##name != timed_##name) untimed_##name = epoxy_##name; \
    epoxy_##name = on ? timed_##name : untimed_##name;

void driver_time_calls(bool on) { TIMED_CALLS(SWITCH_TIMED) }

double driver_seconds(void) { return seconds_in_calls; }
