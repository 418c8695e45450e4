/** @file
 *  An imprint is how a chunk differs from what the generator makes there, as far as that has any bulk. It
 * never changes, so any thread may read it.
 */
#pragma once

#include "common/world/chunk.h"

enum { MARK_EDGE = 4 };

/** Some cells of a square of MARK_EDGE, which are changed alike from the height `bottom` to below `top`. */
typedef struct Mark {
    uint8_t x, z, bottom, top; /**< Within the chunk. */
    uint16_t cells;            /**< Bit `z * MARK_EDGE + x`. */
    Cell cell; /**< What is there now; or if `is_cleared`, what was: air for a natural hollow. */
    bool is_cleared;
} Mark;

typedef struct Imprint {
    ChunkPos pos;
    _Atomic int holders;
    size_t count;
    Mark marks[];
} Imprint;

/** Returns NULL if there is no difference. The caller ends with imprint_release(). */
Imprint *imprint_take(const Registry *registry, ChunkPos pos, const Chunk *generated, const Chunk *present);

/** Keeps only the marks with the most cells, and what is built before what is cleared. It takes the only
 *  reference to an imprint, or NULL, and returns that to its successor. */
Imprint *imprint_simplify(Imprint *imprint, size_t marks_max);

/** The memory that it takes, or 0 for NULL. */
size_t imprint_bytes(const Imprint *imprint);

/** Either may be NULL. */
bool imprint_equal(const Imprint *a, const Imprint *b);

Imprint *imprint_hold(Imprint *imprint);

void imprint_release(Imprint *imprint);
