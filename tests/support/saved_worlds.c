#include "support/saved_worlds.h"

#include "common/base/durable.h"

#include <glob.h>

Path saved_world_home(int format) {
    char name[64];
    text_format(name, sizeof name, "tests/data/worlds/format-%d", format);
    return path_of_asset(name);
}

void saved_world_copy(int format, const char *folder) {
    expect_exit(0, "/cp", ARGS("-R", path_join(saved_world_home(format).text, "world").text, folder));
}

void require_intact(const char *folder) {
    REQUIRE_CONTAINS(expect_exit(0, "hewn-world", ARGS("check", folder)), "ok: ");
}

const char *stored_block(const char *folder, int x, int y, int z) {
    char words[3][16];
    for (int a = 0; a < 3; a++) text_format(words[a], sizeof words[a], "%d", (int[]){x, y, z}[a]);
    return json_text(
        expect_exit(0, "hewn-world", ARGS("get", folder, words[0], words[1], words[2], "--json")), "$.block");
}

int count_files(const char *pattern) {
    glob_t found = {0};
    glob(pattern, 0, NULL, &found);
    int count = (int)found.gl_pathc;
    globfree(&found);
    return count;
}

void overwrite(const char *path, long offset, const void *bytes, size_t size) {
    DiskFile file;
    REQUIRE_OK(disk_file_open(&file, path, true, &error) &&
               disk_file_write(&file, offset, (Span){bytes, size}, &error));
    disk_file_close(&file);
}
