#include "client/platform/image.h"

#include "common/base/files.h"

#include <png.h>
#include <string.h>

enum { EDGE_MAX = 8192, SIZE_OFFSET = 16 };

Image image_create(int width, int height) {
    return (Image){width, height, mem_alloc((size_t)width * (size_t)height * sizeof(Rgba))};
}

void image_free(Image *image) {
    free(image->pixels);
    *image = (Image){0};
}

static void on_error(png_structp png, png_const_charp message) {
    error_set(png_get_error_ptr(png), "%s", message);
    png_longjmp(png, 1);
}

static void on_warning(png_structp png, png_const_charp message) { (void)png, (void)message; }

static void on_read(png_structp png, png_bytep out, size_t size) {
    Span bytes = reader_take(png_get_io_ptr(png), size);
    if (bytes.size != size) png_error(png, "it is cut short");
    if (size) memcpy(out, bytes.data, size);
}

static bool decode(png_structp png, png_infop info, Image *image) {
    if (setjmp(png_jmpbuf(png))) return false;
    png_set_user_limits(png, EDGE_MAX, EDGE_MAX);
    /* Compressed text and profiles could take long to unpack, and are of no use here. */
    png_set_keep_unknown_chunks(png, PNG_HANDLE_CHUNK_NEVER, NULL, -1);
    png_read_info(png, info);
    png_set_expand(png);
    png_set_scale_16(png);
    png_set_gray_to_rgb(png);
    png_set_add_alpha(png, 0xff, PNG_FILLER_AFTER);
    int passes = png_set_interlace_handling(png);
    png_read_update_info(png, info);
    *image = image_create((int)png_get_image_width(png, info), (int)png_get_image_height(png, info));
    for (int pass = 0; pass < passes; pass++)
        for (int y = 0; y < image->height; y++) png_read_row(png, (png_bytep)image_at(image, 0, y), NULL);
    return true;
}

bool image_decode(Span file, Image *image, Error *error) {
    *image = (Image){0};
    png_structp png = png_create_read_struct(PNG_LIBPNG_VER_STRING, error, on_error, on_warning);
    png_infop info = png_create_info_struct(png);
    if (!info) abort();
    Reader reader = {.rest = file};
    png_set_read_fn(png, &reader, on_read);
    bool ok = decode(png, info, image);
    png_destroy_read_struct(&png, &info, NULL);
    if (!ok) image_free(image);
    return ok;
}

bool image_load(const char *path, Image *image, Error *error) {
    *image = (Image){0};
    Buffer file = {0};
    bool ok = file_read(path, &file, error) && (image_decode(buffer_span(&file), image, error) ||
                                                FAIL(error, "%s is not a usable PNG: %s", path, error->text));
    buffer_free(&file);
    return ok;
}

Image image_measure(Span file) {
    Reader reader = {.rest = file};
    reader_take(&reader, SIZE_OFFSET);
    uint32_t width = __builtin_bswap32((uint32_t)reader_get(&reader, 4));
    uint32_t height = __builtin_bswap32((uint32_t)reader_get(&reader, 4));
    if (reader.failed || width > EDGE_MAX || height > EDGE_MAX) return (Image){0};
    return (Image){.width = (int)width, .height = (int)height};
}

Rgba image_mean(const Image *image) {
    uint64_t red = 0, green = 0, blue = 0, alpha = 0,
             count = (uint64_t)image->width * (uint64_t)image->height;
    for (uint64_t i = 0; i < count; i++) {
        Rgba pixel = image->pixels[i];
        uint64_t weight = pixel.a;
        red += pixel.r * weight, green += pixel.g * weight, blue += pixel.b * weight, alpha += weight;
    }
    if (!alpha) return (Rgba){0};
    return (Rgba){(uint8_t)(red / alpha), (uint8_t)(green / alpha), (uint8_t)(blue / alpha),
                  (uint8_t)(alpha / count)};
}

bool image_save(const char *path, const Image *image, Error *error) {
    png_image png = {.version = PNG_IMAGE_VERSION,
                     .width = (png_uint_32)image->width,
                     .height = (png_uint_32)image->height,
                     .format = PNG_FORMAT_RGBA};
    png_alloc_size_t size = PNG_IMAGE_PNG_SIZE_MAX(png);
    uint8_t *bytes = mem_resize(NULL, size);
    bool ok = png_image_write_to_memory(&png, bytes, &size, 0, image->pixels, 0, NULL)
                  ? file_write(path, (Span){bytes, size}, error)
                  : FAIL(error, "cannot encode %s: %s", path, png.message);
    free(bytes);
    return ok;
}

static Rgba average(const Image *image, int left, int top, int right, int bottom) {
    unsigned sums[4] = {0}, count = 0;
    for (int y = top; y == top || y < bottom; y++)
        for (int x = left; x == left || x < right; x++, count++)
            for (int channel = 0; channel < 4; channel++)
                sums[channel] += ((const uint8_t *)image_at(image, x, y))[channel];
    return (Rgba){(uint8_t)(sums[0] / count), (uint8_t)(sums[1] / count), (uint8_t)(sums[2] / count),
                  (uint8_t)(sums[3] / count)};
}

Image image_scaled(const Image *image, int width, int height) {
    Image copy = image_create(width, height);
    for (int y = 0; y < height; y++)
        for (int x = 0; x < width; x++)
            *image_at(&copy, x, y) =
                average(image, x * image->width / width, y * image->height / height,
                        (x + 1) * image->width / width, (y + 1) * image->height / height);
    return copy;
}
