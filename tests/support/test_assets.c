#include "support/test_assets.h"

#include "common/base/random.h"

#include <glob.h>
#include <math.h>

static void save(const char *path, Image *image) {
    REQUIRE_OK(folder_create(path_parent(path).text, &error) && image_save(path, image, &error));
    image_free(image);
}

void test_write_png(const char *path, Rgba colour) {
    Image image = image_create(16, 16);
    for (int i = 0; i < 16 * 16; i++) image.pixels[i] = colour;
    save(path, &image);
}

void test_write_noise(const char *path, int edge, uint64_t seed) {
    Image image = image_create(edge, edge);
    Random random = {seed};
    for (int i = 0; i < edge * edge; i++) {
        uint64_t bits = random_next(&random);
        image.pixels[i] = (Rgba){(uint8_t)bits, (uint8_t)(bits >> 8), (uint8_t)(bits >> 16), 255};
    }
    save(path, &image);
}

void test_write_wav(const char *path, int hertz, double seconds) {
    enum { RATE = 8000 };
    size_t count = (size_t)(seconds * RATE);
    Buffer file = {0};
    buffer_printf(&file, "RIFF");
    buffer_put(&file, 36 + 2 * count, 4);
    buffer_append(&file, "WAVEfmt \x10\0\0\0\x01\0\x01\0\x40\x1f\0\0\x80\x3e\0\0\x02\0\x10\0data", 32);
    buffer_put(&file, 2 * count, 4);
    for (size_t i = 0; i < count; i++)
        buffer_put(&file, (uint16_t)(int16_t)(16000 * sin(2 * M_PI * hertz * (double)i / RATE)), 2);
    REQUIRE_OK(folder_create(path_parent(path).text, &error) && file_write(path, buffer_span(&file), &error));
    buffer_free(&file);
}

Span test_file(const char *path) {
    static Buffer file;
    buffer_truncate(&file, 0);
    REQUIRE_OK(file_read(path, &file, &error));
    return buffer_span(&file);
}

Asset test_asset(const char *name, const char *path) {
    Span file = test_file(path);
    Asset asset = {.size = (uint32_t)file.size, .hash = asset_hash(file)};
    text_copy(asset.name, sizeof asset.name, name);
    return asset;
}

bool test_store_gives(const AssetStore *store, const char *name, const char *path) {
    Span file = test_file(path);
    Buffer given = {0};
    Error error;
    bool same = asset_store_read(store, name, &given, &error) && given.size == file.size &&
                !memcmp(given.data, file.data, file.size);
    buffer_free(&given);
    return same;
}

size_t test_count_cached(Path *last) {
    glob_t found = {0};
    glob(path_of_user_cache("assets/*").text, 0, NULL, &found);
    size_t count = found.gl_pathc;
    if (last && count) text_copy(last->text, sizeof last->text, found.gl_pathv[count - 1]);
    globfree(&found);
    return count;
}
