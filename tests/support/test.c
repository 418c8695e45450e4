#include "support/test.h"

Path test_data(const char *name) {
    const char *folder = getenv("HEWN_TEST_DATA");
    return path_join(folder ? folder : "", name);
}

void test_write(const char *path, const char *text) {
    REQUIRE_OK(folder_create(path_parent(path).text, &error));
    REQUIRE_OK(file_write(path, (Span){(const uint8_t *)text, strlen(text)}, &error));
}

const char *test_read(const char *path) {
    static Buffer text;
    buffer_truncate(&text, 0);
    REQUIRE_OK(file_read(path, &text, &error));
    return buffer_text(&text);
}
