/* Linked into sanitized builds of the game. Mesa keeps a few allocations in its globals, which would look
 * like leaks from nowhere once it was unloaded. */
#include <dlfcn.h>

int dlclose(void *handle) {
    (void)handle;
    return 0;
}
