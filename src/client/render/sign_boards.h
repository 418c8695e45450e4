/** @file
 *  The writing on signs. The nearest are lettered into the layers of a texture on UNIT_SIGNS.
 */
#pragma once

#include "client/platform/font.h"
#include "client/render/stage.h"

enum { SIGN_BOARDS = 96 };

/** All zero is ready, and loads nothing until a sign is near. The owner calls sign_boards_free(). */
typedef struct SignBoards {
    Font *font;
    GLuint texture;
    uint64_t frame;
    struct {
        uint32_t revision;
        uint64_t used_in_frame;
    } layers[SIGN_BOARDS];
} SignBoards;

void sign_boards_free(SignBoards *boards);

void sign_boards_add(Stage *stage, SignBoards *boards);
