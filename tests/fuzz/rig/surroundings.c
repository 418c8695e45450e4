#include "fuzz/rig/surroundings.h"

#include "common/base/log.h"
#include "common/base/random.h"
#include "common/base/thread.h"
#include "fuzz/rig/fuzz.h"

#include <sodium.h>
#include <stdio.h>

#define START_SECONDS 1000.0
#define UNIX_MS_AT_ZERO INT64_C(1800000000000)

static Path folder;
static _Atomic double now = START_SECONDS;
static Random randomness;

// NOLINTBEGIN(bugprone-reserved-identifier, cert-dcl37-c, cert-dcl51-cpp): the linker chooses these names.
double __wrap_clock_seconds(void) { return now; }

int64_t __wrap_clock_unix_ms(void) { return UNIX_MS_AT_ZERO + (int64_t)(now * 1000); }

void __wrap_log_write(LogLevel level, const char *format, ...) {
    char line[2048];
    va_list arguments;
    va_start(arguments, format);
    text_format_list(line, sizeof line, format, arguments);
    va_end(arguments);
    if (getenv("HEWN_FUZZ_LOG")) fprintf(stderr, "log %d: %s\n", level, line);
}

/* Every stored row then passes its checksum, and its bytes reach the code that reads them. */
int __wrap_crypto_shorthash(uint8_t *hash, const uint8_t *bytes, unsigned long long size,
                            const uint8_t *key) {
    (void)bytes, (void)size, (void)key;
    memset(hash, 0, crypto_shorthash_BYTES);
    return 0;
}
// NOLINTEND(bugprone-reserved-identifier, cert-dcl37-c, cert-dcl51-cpp)

/* These stand in for the C library's, in SQLite too. No run has to survive a power cut. */
int fsync(int descriptor) { return descriptor < 0 ? -1 : 0; }

int fdatasync(int descriptor) { return fsync(descriptor); }

/* A client's link is built with these. It is serviced whenever it is polled, so it works without its thread.
 */
Thread *no_thread_start(void (*run)(void *), void *argument) {
    (void)run, (void)argument;
    return NULL;
}

void no_thread_join(Thread *thread) { (void)thread; }

static const char *random_name(void) { return "seeded"; }

static uint32_t random_word(void) { return (uint32_t)random_next(&randomness); }

static void random_fill(void *const bytes, const size_t size) {
    for (size_t i = 0; i < size; i++) ((uint8_t *)bytes)[i] = (uint8_t)random_word();
}

static void remove_folder(void) { folder_remove(folder.text); }

void surroundings_open(void) {
    static randombytes_implementation seeded = {random_name, random_word, .buf = random_fill};
    REQUIRE(randombytes_set_implementation(&seeded) == 0 && sodium_init() >= 0);
    REQUIRE_OK(folder_create_temporary(&folder, &error));
    atexit(remove_folder);
    setenv("XDG_CONFIG_HOME", fuzz_path("config").text, true);
    setenv("XDG_DATA_HOME", fuzz_path("data").text, true);
    setenv("XDG_CACHE_HOME", fuzz_path("cache").text, true);
}

void surroundings_reset(void) {
    now = START_SECONDS;
    randomness = (Random){1};
}

void fuzz_let_pass(double seconds) { now = now + seconds; }

Path fuzz_path(const char *name) { return path_join(folder.text, name); }

Path fuzz_write(const char *name, Span bytes) {
    Path path = fuzz_path(name);
    REQUIRE_OK(folder_create(path_parent(path.text).text, &error) && file_write(path.text, bytes, &error));
    return path;
}
