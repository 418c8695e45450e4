#include "client/render/tile_source.h"

#include "common/base/log.h"
#include "common/protocol/asset_check.h"

#include <string.h>

enum { FAILURES_LOGGED = 20 };

#define PIXELS_DECODED_MAX (2 * (uint64_t)TEXTURES_TOTAL_PIXELS_MAX)
#define BYTES_READ_MAX (8 * (uint64_t)ASSETS_TOTAL_SIZE_MAX)

static bool read_file(TileReader *reader, const char *name, Buffer *file, Error *error) {
    if (reader->bytes_read > BYTES_READ_MAX) return FAIL(error, "the textures are too large in all");
    bool ok = asset_store_read(reader->assets, name, file, error);
    reader->bytes_read += file->size;
    return ok;
}

static int frames_in(const TileSource *source, const Image *image) {
    int frames = image->width ? image->height / image->width : 0;
    bool is_strip =
        source->framed && frames > 1 && frames <= TILE_FRAMES_MAX && image->height % image->width == 0;
    return is_strip ? frames : 1;
}

static AtlasSpot measure(TileReader *reader, const TileSource *source, const char *name) {
    Buffer file = {0};
    Image size = {0};
    if (*name && read_file(reader, name, &file, &(Error){""})) size = image_measure(buffer_span(&file));
    buffer_free(&file);
    AtlasSpot spot = {.edge = TILE_EDGE_MIN, .frames = frames_in(source, &size)};
    int longest = MAX(size.width, size.height / spot.frames);
    /* Where the sizes do not divide, some pixels come out wider than others; at twice the size, less so. */
    if (longest & (longest - 1)) longest *= 2;
    while (spot.edge < MIN(longest, TILE_EDGE_MAX)) spot.edge *= 2;
    return spot;
}

AtlasSpot tile_source_measure(TileReader *reader, const TileSource *source) {
    AtlasSpot spot = measure(reader, source, source->file),
              overlay = measure(reader, source, source->overlay);
    spot.edge = MAX(spot.edge, overlay.edge);
    return spot;
}

/* Made here and not read from a file, because it stands in for files that are missing. */
static Image placeholder(void) {
    Image image = image_create(2, 2);
    for (int i = 0; i < 4; i++)
        image.pixels[i] = i == 0 || i == 3 ? (Rgba){226, 64, 200, 255} : (Rgba){40, 32, 48, 255};
    return image;
}

/* Paint programs leave holes black, which the mipmaps would mix into the edges. */
static void colour_holes(Image *image) {
    size_t count = (size_t)image->width * (size_t)image->height;
    Rgba mean = image_mean(image);
    for (Rgba *pixel = image->pixels; pixel < image->pixels + count; pixel++)
        if (!(pixel->r | pixel->g | pixel->b | pixel->a)) *pixel = (Rgba){mean.r, mean.g, mean.b, 0};
}

static bool decode(TileReader *reader, Span file, Image *image, Error *error) {
    uint64_t pixels = 0;
    if (!asset_check_texture(file, &pixels, error)) return false;
    reader->pixels_decoded += pixels;
    if (reader->pixels_decoded > PIXELS_DECODED_MAX) return FAIL(error, "the textures are too large in all");
    return image_decode(file, image, error);
}

static Image read_image(TileReader *reader, const char *name) {
    Buffer file = {0};
    Image image = {0};
    Error error;
    if (*name &&
        !(read_file(reader, name, &file, &error) && decode(reader, buffer_span(&file), &image, &error)) &&
        reader->failures++ < FAILURES_LOGGED)
        log_error("cannot show the texture %s: %s", name, error.text);
    buffer_free(&file);
    if (!image.pixels) return placeholder();
    colour_holes(&image);
    return image;
}

static Image frame_of(const TileSource *source, const Image *image, int frame, int edge) {
    int frames = frames_in(source, image), height = image->height / frames;
    return image_resized(&(Image){image->width, height, image_at(image, 0, frame % frames * height)}, edge);
}

static Rgba tinted(Rgba pixel, const uint8_t tint[3]) {
    return (Rgba){(uint8_t)(pixel.r * tint[0] / 255), (uint8_t)(pixel.g * tint[1] / 255),
                  (uint8_t)(pixel.b * tint[2] / 255), pixel.a};
}

static Rgba laid_over(Rgba top, Rgba under) {
    int shown = under.a * (255 - top.a) / 255, alpha = top.a + shown;
    if (!alpha) return under;
    return (Rgba){(uint8_t)((top.r * top.a + under.r * shown) / alpha),
                  (uint8_t)((top.g * top.a + under.g * shown) / alpha),
                  (uint8_t)((top.b * top.a + under.b * shown) / alpha), (uint8_t)alpha};
}

Rgba *tile_source_paint(TileReader *reader, const TileSource *source, AtlasSpot spot) {
    Image image = read_image(reader, source->file), overlay = {0};
    if (*source->overlay) {
        Image whole = read_image(reader, source->overlay);
        overlay = frame_of(source, &whole, 0, spot.edge);
        image_free(&whole);
    }
    Rgba *chains = mem_alloc((size_t)spot.frames * atlas_chain_size(spot.edge) * sizeof *chains);
    for (int frame = 0; frame < spot.frames; frame++) {
        Rgba *chain = chains + (size_t)frame * atlas_chain_size(spot.edge);
        Image tile = frame_of(source, &image, frame, spot.edge);
        for (int i = 0; i < spot.edge * spot.edge; i++) {
            chain[i] = tinted(tile.pixels[i], source->tint);
            if (overlay.pixels) chain[i] = laid_over(overlay.pixels[i], chain[i]);
        }
        image_free(&tile);
        atlas_finish_chain(chain, spot.edge);
    }
    image_free(&overlay);
    image_free(&image);
    return chains;
}
