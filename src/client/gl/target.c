#include "client/gl/target.h"

#include "common/base/log.h"
#include "common/base/memory.h"

static void release(Target *target) {
    glDeleteFramebuffers(1, &target->sampled);
    glDeleteFramebuffers(1, &target->resolved);
    glDeleteRenderbuffers(COUNT_OF(target->buffers), target->buffers);
    *target = (Target){.size = target->size, .samples = target->samples};
}

void target_free(Target *target) {
    release(target);
    *target = (Target){0};
}

static void attach(GLuint buffer, PixelSize size, int samples, GLenum format, GLenum attachment) {
    glBindRenderbuffer(GL_RENDERBUFFER, buffer);
    glRenderbufferStorageMultisample(GL_RENDERBUFFER, samples, format, size.width, size.height);
    glFramebufferRenderbuffer(GL_FRAMEBUFFER, attachment, GL_RENDERBUFFER, buffer);
}

static void create(Target *target) {
    GLint most;
    glGetIntegerv(GL_MAX_SAMPLES, &most);
    int samples = MIN(target->samples, most);
    glGenRenderbuffers(COUNT_OF(target->buffers), target->buffers);
    /* Samples can be resolved only into the same format, which the window's need not be. */
    glGenFramebuffers(1, &target->resolved);
    glBindFramebuffer(GL_FRAMEBUFFER, target->resolved);
    attach(target->buffers[0], target->size, 0, GL_RGBA8, GL_COLOR_ATTACHMENT0);
    glGenFramebuffers(1, &target->sampled);
    glBindFramebuffer(GL_FRAMEBUFFER, target->sampled);
    attach(target->buffers[1], target->size, samples, GL_RGBA8, GL_COLOR_ATTACHMENT0);
    attach(target->buffers[2], target->size, samples, GL_DEPTH_COMPONENT24, GL_DEPTH_ATTACHMENT);
    if (glCheckFramebufferStatus(GL_FRAMEBUFFER) == GL_FRAMEBUFFER_COMPLETE) return;
    log_warning("the graphics driver cannot draw with %d samples at this size, so MSAA is off", samples);
    release(target);
}

void target_begin(Target *target, PixelSize size, int samples) {
    if (samples != target->samples || size.width != target->size.width ||
        size.height != target->size.height) {
        release(target);
        target->size = size;
        target->samples = samples;
        if (samples >= 2) create(target);
    }
    glBindFramebuffer(GL_FRAMEBUFFER, target->sampled);
    glViewport(0, 0, size.width, size.height);
}

static void copy(GLuint from, GLuint to, PixelSize size) {
    glBindFramebuffer(GL_READ_FRAMEBUFFER, from);
    glBindFramebuffer(GL_DRAW_FRAMEBUFFER, to);
    glBlitFramebuffer(0, 0, size.width, size.height, 0, 0, size.width, size.height, GL_COLOR_BUFFER_BIT,
                      GL_NEAREST);
}

void target_end(const Target *target) {
    if (!target->sampled) return;
    copy(target->sampled, target->resolved, target->size);
    copy(target->resolved, 0, target->size);
    glBindFramebuffer(GL_FRAMEBUFFER, 0);
}
