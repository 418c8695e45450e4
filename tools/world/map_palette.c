#include "map_palette.h"

#include <png.h>
#include <string.h>

typedef struct Average {
    Colour colour;
    float alpha;
} Average;

static const Average PLACEHOLDER = {{{0.45F, 0.12F, 0.45F}}, 1};

static float decode(int value) {
    float share = (float)value / 255;
    return share <= 0.04045F ? share / 12.92F : powf((share + 0.055F) / 1.055F, 2.4F);
}

uint8_t colour_encode(float light) {
    float share = light <= 0.0031308F ? light * 12.92F : 1.055F * powf(light, 1 / 2.4F) - 0.055F;
    return (uint8_t)lroundf(255 * CLAMP(share, 0, 1));
}

static Average average_pixels(const uint8_t *pixels, size_t count) {
    float light[256];
    for (int i = 0; i < 256; i++) light[i] = decode(i);
    double sums[3] = {0}, weight = 0;
    for (const uint8_t *pixel = pixels; pixel < pixels + 4 * count; pixel += 4) {
        for (int c = 0; c < 3; c++) sums[c] += (double)light[pixel[c]] * pixel[3];
        weight += pixel[3];
    }
    Average average = {.alpha = (float)(weight / 255 / (double)count)};
    for (int c = 0; weight > 0 && c < 3; c++) average.colour.channel[c] = (float)(sums[c] / weight);
    return average;
}

/* Loading the mods has checked the size of every asset. */
static Average average_texture(const Assets *assets, const char *name) {
    Span file = assets_bytes(assets, name);
    png_image image = {.version = PNG_IMAGE_VERSION};
    if (!file.size || !png_image_begin_read_from_memory(&image, file.data, file.size)) return PLACEHOLDER;
    image.format = PNG_FORMAT_RGBA;
    image.flags |= PNG_IMAGE_FLAG_16BIT_sRGB;
    size_t count = (size_t)image.width * image.height;
    uint8_t *pixels = mem_alloc(4 * count);
    Average average =
        png_image_finish_read(&image, NULL, pixels, 0, NULL) ? average_pixels(pixels, count) : PLACEHOLDER;
    free(pixels);
    return average;
}

static float cover_of(const BlockType *type, float alpha) {
    if (type->draw == DRAW_NONE) return 0;
    switch (type->shape) {
    case SHAPE_PLANT: return 0.45F;
    case SHAPE_TORCH:
    case SHAPE_FENCE:
    case SHAPE_PANE:
    case SHAPE_DOOR:
    case SHAPE_LADDER:
    case SHAPE_SIGN: return 0.6F;
    default: return type->draw == DRAW_OPAQUE || type->draw == DRAW_FOLIAGE ? 1 : alpha;
    }
}

static Paint paint_of(const BlockType *type, Average average) {
    bool glows = type->light[0] || type->light[1] || type->light[2];
    bool is_water = type->liquid && type->draw == DRAW_TRANSLUCENT && !glows;
    return (Paint){average.colour, is_water ? 0 : cover_of(type, average.alpha), is_water, glows};
}

Palette palette_make(const WorldFolder *world) {
    Palette palette = {0};
    ARRAY_PUSH(palette, (Paint){.cover = 0});
    const char *last_texture = "";
    Average average = PLACEHOLDER;
    for (size_t cell = 1; cell < world->registry->blocks.count; cell++) {
        const BlockType *type = registry_block(world->registry, (Cell)cell);
        /* The variants of a block follow one another, and mostly share this. */
        const char *texture = type->textures[FACE_TOP];
        if (strcmp(texture, last_texture) != 0) average = average_texture(mods_assets(world->mods), texture);
        last_texture = texture;
        ARRAY_PUSH(palette, paint_of(type, average));
    }
    ARRAY_PUSH(palette, paint_of(&UNKNOWN_BLOCK, PLACEHOLDER));
    return palette;
}
