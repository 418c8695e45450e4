#include "common/base/heap.h"

#include <malloc.h>
#include <stdint.h>
#include <sys/mman.h>
#include <unistd.h>

#if defined(__GLIBC__) && defined(MADV_HUGEPAGE)

enum { HUGE_PAGE = 2 << 20, HUGE_GROWTH = 16 * HUGE_PAGE, SMALL_GROWTH = 128 << 10 };

static char *heap_start;

__attribute__((constructor)) static void find_heap(void) {
    char *end = sbrk(0);
    heap_start = end + -(uintptr_t)end % HUGE_PAGE;
}

static void advise(int advice, int growth) {
    /* Pages become huge only if they are advised before their first use, so the heap grows in long steps.
     * Setting that stops malloc from raising the other two by itself. */
    mallopt(M_TOP_PAD, growth);
    mallopt(M_MMAP_THRESHOLD, 2 * HUGE_PAGE);
    mallopt(M_TRIM_THRESHOLD, growth + 4 * HUGE_PAGE);
    char *end = sbrk(0);
    if (end > heap_start) madvise(heap_start, (size_t)(end - heap_start), advice);
}

void heap_use_huge_pages(void) { advise(MADV_HUGEPAGE, HUGE_GROWTH); }

void heap_use_small_pages(void) { advise(MADV_NOHUGEPAGE, SMALL_GROWTH); }

#else

void heap_use_huge_pages(void) {}

void heap_use_small_pages(void) {}

#endif
