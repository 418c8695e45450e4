#include "client/render/sign_boards.h"

#include "common/base/log.h"
#include "common/base/samples.h"
#include "common/base/text.h"

#include <string.h>

#define READING_DISTANCE 32.0

enum { WIDTH = 256, HEIGHT = 160, MARGIN = 12, LETTERS_LARGEST_PX = 44, LETTERS_SMALLEST_PX = 8 };

typedef struct NearSign {
    double distance; /* First, for sorting. */
    const Sign *sign;
} NearSign;

void sign_boards_free(SignBoards *boards) {
    if (boards->font) font_close(boards->font);
    glDeleteTextures(1, &boards->texture);
    *boards = (SignBoards){0};
}

static void open_boards(SignBoards *boards) {
    boards->texture = texture_create(UNIT_SIGNS, GL_TEXTURE_2D_ARRAY);
    glTexImage3D(GL_TEXTURE_2D_ARRAY, 0, GL_R8, WIDTH, HEIGHT, SIGN_BOARDS, 0, GL_RED, GL_UNSIGNED_BYTE,
                 NULL);
    glTexParameteriv(GL_TEXTURE_2D_ARRAY, GL_TEXTURE_SWIZZLE_RGBA, (GLint[]){GL_ONE, GL_ONE, GL_ONE, GL_RED});
    glTexParameteri(GL_TEXTURE_2D_ARRAY, GL_TEXTURE_MIN_FILTER, GL_LINEAR_MIPMAP_LINEAR);
    Error error;
    boards->font = font_open(&error);
    if (!boards->font) log_error("signs stay blank: %s", error.text);
}

/* Each glyph is inked twice, a pixel apart, which makes it bold enough to read on wood. */
static void ink(uint8_t (*board)[WIDTH], GlyphBitmap glyph, int left, int top) {
    for (int y = MAX(-top, 0); y < MIN(glyph.height, HEIGHT - top); y++)
        for (int x = MAX(-left, 0); x < MIN(glyph.width, WIDTH - 1 - left); x++)
            for (uint8_t *pixel = &board[top + y][left + x], *last = pixel + 1; pixel <= last; pixel++)
                *pixel = MAX(*pixel, glyph.coverage[y * glyph.row_bytes + x]);
}

static void letter_line(Font *font, uint8_t (*board)[WIDTH], const char *text, int size_px, int middle) {
    font_set_size(font, size_px);
    float width = font_shape(font, text).width;
    if (width > WIDTH - 2 * MARGIN)
        size_px = MAX((int)((float)size_px * (WIDTH - 2 * MARGIN) / width), LETTERS_SMALLEST_PX);
    font_set_size(font, size_px);
    ShapedLine line = font_shape(font, text);
    for (size_t i = 0; i < line.count; i++) {
        PlacedGlyph placed = line.glyphs[i];
        GlyphBitmap glyph = font_render(font, placed.id);
        ink(board, glyph, (int)((WIDTH - line.width) / 2 + placed.x) + glyph.left,
            middle + size_px * 3 / 8 - (int)placed.y - glyph.top);
    }
}

static void letter(const SignBoards *boards, int layer, const char *text) {
    uint8_t board[HEIGHT][WIDTH] = {{0}};
    int lines = 1;
    for (const char *at = text; *at; at++) lines += *at == '\n';
    int pitch = MIN((HEIGHT - MARGIN) / lines, LETTERS_LARGEST_PX * 6 / 5);
    for (int i = 0; i < lines; i++) {
        char line[SIGN_TEXT_SIZE];
        size_t length = strcspn(text, "\n");
        text_format(line, sizeof line, "%.*s", (int)length, text);
        letter_line(boards->font, board, line, MAX(pitch * 5 / 6, 1),
                    (HEIGHT + (2 * i + 1 - lines) * pitch) / 2);
        text += length + (text[length] != 0);
    }
    glActiveTexture(GL_TEXTURE0 + UNIT_SIGNS);
    glTexSubImage3D(GL_TEXTURE_2D_ARRAY, 0, 0, 0, layer, WIDTH, HEIGHT, 1, GL_RED, GL_UNSIGNED_BYTE, board);
}

static int layer_for(SignBoards *boards, const Sign *sign, bool *lettered) {
    int layer = 0, stalest = 0;
    for (; layer < SIGN_BOARDS && boards->layers[layer].revision != sign->revision; layer++)
        if (boards->layers[layer].used_in_frame < boards->layers[stalest].used_in_frame) stalest = layer;
    if (layer == SIGN_BOARDS) {
        layer = stalest;
        letter(boards, layer, sign->text);
        boards->layers[layer].revision = sign->revision;
        *lettered = true;
    }
    boards->layers[layer].used_in_frame = boards->frame;
    return layer;
}

static void add_writing(Stage *stage, BlockPos block, int layer) {
    int variant = view_block(&stage->client->world->view, block)->variant;
    ShapeBox board = shape_boxes(SHAPE_SIGN, variant & ~VARIANT_FACING, 0, BOXES_DRAWN).boxes[0];
    mat4 model;
    stage_place(stage, block_centre(block), model);
    glm_rotate_y(model, (float)(variant & VARIANT_FACING) * -GLM_PI_2f, model);
    vec3 corner = {-0.5F, (float)board.min[1] / SHAPE_UNITS - 0.5F,
                   (float)board.max[2] / SHAPE_UNITS - 0.498F};
    vec3 up = {0, (float)(board.max[1] - board.min[1]) / SHAPE_UNITS, 0};
    glm_mat4_mulv3(model, corner, 1, corner);
    batch_quad(&stage->letters, corner, model[0], up, WHOLE_TILE((uint16_t)layer),
               (Finish){.dye = {0, 0, 0, 225}});
}

void sign_boards_add(Stage *stage, SignBoards *boards) {
    const Client *client = stage->client;
    Camera *camera = &stage->frame->camera;
    ARRAY(NearSign) near = {0};
    SignCursor cursor = {0};
    for (const Sign *sign; (sign = signs_next(&client->signs, &cursor));) {
        double distance = vec3_distance(block_centre(sign->block), camera->eyes);
        if (distance < READING_DISTANCE &&
            view_block(&client->world->view, sign->block)->shape == SHAPE_SIGN &&
            camera_sees(camera, block_corner(sign->block), (Vec3){{1, 1, 1}}))
            ARRAY_PUSH(near, (NearSign){distance, sign});
    }
    if (!near.items) return;
    if (!boards->texture) open_boards(boards);
    qsort(near.items, near.count, sizeof *near.items, samples_ascending);
    boards->frame++;
    bool lettered = false;
    for (size_t i = 0; boards->font && i < MIN(near.count, SIGN_BOARDS); i++)
        add_writing(stage, near.items[i].sign->block, layer_for(boards, near.items[i].sign, &lettered));
    if (lettered) glGenerateMipmap(GL_TEXTURE_2D_ARRAY);
    ARRAY_FREE(near);
}
