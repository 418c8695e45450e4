/** @file
 *  How a long job of the storage layer tells of its progress and its findings.
 */
#pragma once

#include <stdbool.h>
#include <stdint.h>

/** Either function may be NULL. */
typedef struct Observer {
    /** Returns false to cancel the job. The texts are literals, and `total` is 0 if it is not known. */
    bool (*advance)(void *user, const char *title, const char *unit, int64_t done, int64_t total);
    /** Gets one line of clean text for each thing that is damaged, or that clashes. */
    void (*fault)(void *user, const char *text);
    void *user;
} Observer;

static inline bool observer_advance(const Observer *observer, const char *title, const char *unit,
                                    int64_t done, int64_t total) {
    return !observer->advance || observer->advance(observer->user, title, unit, done, total);
}
