/** @file
 *  Small pictures for buttons, drawn as lines, so that they need no font and suit any scale.
 */
#pragma once

#include "client/ui/canvas.h"

typedef enum Symbol {
    SYMBOL_BACK,
    SYMBOL_PLAY,
    SYMBOL_CROSS,
    SYMBOL_BIN,
    SYMBOL_KEYBOARD,
    SYMBOL_PLUS,
    SYMBOL_MINUS,
    SYMBOL_HEART,
    SYMBOL_SHIELD,
    SYMBOL_BUBBLES,
    SYMBOL_GRAVE
} Symbol;

/** Draws a symbol about 16 units high. */
void symbol_draw(Canvas *canvas, Symbol symbol, Point centre, Rgba colour);

/** The colour must be opaque. */
void symbol_draw_flame(Canvas *canvas, Point centre, float height, Rgba colour);

/** Draws four bars, of which a quicker round trip lights more. A negative one lights none. */
void symbol_draw_signal(Canvas *canvas, Point centre, int ping_ms);

/** Draws a ring of dots that turns, for a wait of unknown length. */
void symbol_draw_spinner(Canvas *canvas, Point centre, double now);
