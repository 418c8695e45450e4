/** @file
 *  Rectangles, and layout by cutting strips off them. A cut returns the strip and shrinks the rest by the
 *  strip and a gap.
 */
#pragma once

#include <math.h>
#include <stdbool.h>

typedef struct Point {
    float x, y;
} Point;

typedef struct Rect {
    float x, y, width, height;
} Rect;

static inline float rect_right(Rect rect) { return rect.x + rect.width; }

static inline float rect_bottom(Rect rect) { return rect.y + rect.height; }

static inline Point rect_centre(Rect rect) {
    return (Point){rect.x + rect.width / 2, rect.y + rect.height / 2};
}

static inline Rect rect_around(Point centre, float width, float height) {
    return (Rect){centre.x - width / 2, centre.y - height / 2, width, height};
}

/** Takes a margin off both sides. A negative one adds it. */
static inline Rect rect_inset(Rect rect, float across, float down) {
    return (Rect){rect.x + across, rect.y + down, rect.width - 2 * across, rect.height - 2 * down};
}

static inline bool rect_holds(Rect rect, Point point) {
    return point.x >= rect.x && point.x < rect_right(rect) && point.y >= rect.y &&
           point.y < rect_bottom(rect);
}

static inline Rect rect_overlap(Rect a, Rect b) {
    float x = fmaxf(a.x, b.x), y = fmaxf(a.y, b.y);
    return (Rect){x, y, fmaxf(fminf(rect_right(a), rect_right(b)) - x, 0),
                  fmaxf(fminf(rect_bottom(a), rect_bottom(b)) - y, 0)};
}

/** Shifts a rectangle no further than it takes to lie within `room`. */
static inline Rect rect_moved_into(Rect rect, Rect room) {
    rect.x = fmaxf(fminf(rect.x, rect_right(room) - rect.width), room.x);
    rect.y = fmaxf(fminf(rect.y, rect_bottom(room) - rect.height), room.y);
    return rect;
}

static inline Rect rect_cut_top(Rect *rest, float height, float gap) {
    Rect strip = {rest->x, rest->y, rest->width, height};
    rest->y += height + gap;
    rest->height -= height + gap;
    return strip;
}

static inline Rect rect_cut_bottom(Rect *rest, float height, float gap) {
    Rect strip = {rest->x, rect_bottom(*rest) - height, rest->width, height};
    rest->height -= height + gap;
    return strip;
}

static inline Rect rect_cut_left(Rect *rest, float width, float gap) {
    Rect strip = {rest->x, rest->y, width, rest->height};
    rest->x += width + gap;
    rest->width -= width + gap;
    return strip;
}

static inline Rect rect_cut_right(Rect *rest, float width, float gap) {
    Rect strip = {rect_right(*rest) - width, rest->y, width, rest->height};
    rest->width -= width + gap;
    return strip;
}

/** Returns one of `count` equal columns. */
static inline Rect rect_column(Rect rect, int index, int count, float gap) {
    float pitch = (rect.width + gap) / (float)count;
    return (Rect){rect.x + pitch * (float)index, rect.y, pitch - gap, rect.height};
}
