#include "common/net/recycler.h"

#include "common/base/expect.h"
#include "common/base/memory.h"

#include <enet/enet.h>

enum { CLASS_BYTES = 64, CLASS_COUNT = 20, KEPT_BYTES_PER_CLASS = 1 << 20 };

/* It lies before the bytes that ENet sees, and keeps them aligned. */
typedef struct Block {
    _Alignas(max_align_t) struct Block *next;
    size_t size_class;
} Block;

/* ENet's callbacks are the whole process's, and take no pointer. */
static struct {
    Block *first;
    size_t count;
} spares[CLASS_COUNT];

static size_t bytes_of(size_t size_class) { return (size_class + 1) * CLASS_BYTES; }

static void *take(size_t size) {
    size_t size_class = size / CLASS_BYTES;
    Block *block = size_class < CLASS_COUNT ? spares[size_class].first : NULL;
    if (block) {
        spares[size_class].first = block->next;
        spares[size_class].count--;
        mem_expect_line(block->next);
    } else {
        block = mem_resize(NULL, sizeof *block + bytes_of(size_class));
        block->size_class = size_class;
    }
    return block + 1;
}

static void give_back(void *bytes) {
    if (!bytes) return;
    Block *block = (Block *)bytes - 1;
    size_t size_class = block->size_class;
    if (size_class >= CLASS_COUNT ||
        spares[size_class].count * bytes_of(size_class) >= KEPT_BYTES_PER_CLASS) {
        free(block);
        return;
    }
    block->next = spares[size_class].first;
    spares[size_class].first = block;
    spares[size_class].count++;
}

void recycler_install(void) {
    ENetCallbacks callbacks = {.malloc = take, .free = give_back};
#ifdef __SANITIZE_ADDRESS__
    /* The sanitizer has to see each block freed. */
    callbacks = (ENetCallbacks){0};
#endif
    enet_initialize_with_callbacks(ENET_VERSION, &callbacks);
}
