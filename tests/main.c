/* hewn-tests --list prints `FILE NAME` for every test, and hewn-tests NAME runs one. tools/run-tests.sh
 * puts the two together. */
#include "common/base/clock.h"
#include "common/base/process.h"
#include "support/test.h"

#include <glob.h>
#include <stdio.h>
#include <unistd.h>

enum { TESTS_MAX = 4096, TIMEOUT_SECONDS = 400 };

static TestCase tests[TESTS_MAX];
static size_t test_count;

void test_register(TestCase test) {
    if (test_count == TESTS_MAX) abort();
    tests[test_count++] = test;
}

/* The programs that a test starts write their standard error to *.log. */
static bool scan_logs(bool print) {
    glob_t logs = {0};
    bool clean = true;
    glob("*.log", 0, NULL, &logs);
    for (size_t i = 0; i < logs.gl_pathc; i++) {
        Buffer text = {0};
        Error error;
        file_read(logs.gl_pathv[i], &text, &error);
        clean &= !strstr(buffer_text(&text), "Sanitizer") && !strstr(buffer_text(&text), "runtime error");
        if (print && text.size) printf("--- %s\n%.6000s\n", logs.gl_pathv[i], buffer_text(&text));
        buffer_free(&text);
    }
    globfree(&logs);
    return clean;
}

static bool run_in_check(const TestCase *test) {
    Suite *suite = suite_create(test->file);
    TCase *group = tcase_create(test->file);
    TTest entry = {test->name, test->run, test->file, 0};
    tcase_add_test(group, &entry);
    tcase_set_timeout(group, TIMEOUT_SECONDS);
    suite_add_tcase(suite, group);
    SRunner *runner = srunner_create(suite);
    srunner_run_all(runner, CK_SILENT);
    bool passed = srunner_ntests_run(runner) == 1 && srunner_ntests_failed(runner) == 0;
    if (!passed) srunner_print(runner, CK_NORMAL);
    srunner_free(runner);
    return passed;
}

static int run(const TestCase *test) {
    if (test->needs_data && (!getenv("HEWN_TEST_DATA") || !file_exists(test_data("").text))) {
        printf("skip %s: HEWN_TEST_DATA names no folder\n", test->name);
        return 0;
    }
    Path folder;
    Error error;
    if (!folder_create_temporary(&folder, &error) || chdir(folder.text) != 0 ||
        !freopen("test.log", "w", stderr))
        return 1;
    setvbuf(stderr, NULL, _IONBF, 0);
    setenv("XDG_DATA_HOME", path_join(folder.text, "data").text, true);
    setenv("XDG_CONFIG_HOME", path_join(folder.text, "config").text, true);
    /* Mesa keeps compiled shaders in the cache folder too, and those are worth sharing. */
    setenv("MESA_SHADER_CACHE_DIR", path_of_program("../tests/shaders").text, true);
    setenv("XDG_CACHE_HOME", path_join(folder.text, "cache").text, true);
    setenv("SDL_AUDIODRIVER", "dummy", true);
    unsetenv("HEWN_DATABASE_URL");
    unsetenv("DISPLAY");
    unsetenv("WAYLAND_DISPLAY");
    unsetenv("XDG_RUNTIME_DIR");
    /* Otherwise Mesa gives a newer context than was asked for, and newer calls would pass unnoticed. */
    setenv("MESA_GL_VERSION_OVERRIDE", "3.3", true);
    setenv("MESA_GLSL_VERSION_OVERRIDE", "330", true);

    double start = clock_seconds();
    bool passed = run_in_check(test) && scan_logs(false);
    if (!passed) scan_logs(true);
    printf("%s %s (%.1f s)\n", passed ? "pass" : "FAIL", test->name, clock_seconds() - start);
    folder_remove(folder.text);
    return passed ? 0 : 1;
}

int main(int count, char **arguments) {
    process_init();
    bool listing = count == 2 && !strcmp(arguments[1], "--list");
    for (size_t i = 0; count == 2 && i < test_count; i++) {
        if (listing) printf("%s %s\n", tests[i].file, tests[i].name);
        else if (!strcmp(tests[i].name, arguments[1])) return run(&tests[i]);
    }
    if (!listing) fputs("usage: hewn-tests --list | NAME\n", stderr);
    return listing ? 0 : 2;
}
