/** @file
 *  What there is to make. Each table ends with a zeroed row.
 */
#pragma once

#include "synth.h"

/** How a material answers one touch. */
typedef struct Material {
    const char *name;
    Modes body;
    Noise thud, scuff;
    Grains crunch;
    Bubbles bubbles;
    Grains debris; /**< What falls after it breaks. */
} Material;

/** Something done to each material. Its files are MATERIAL_NAME_TAKE.wav. */
typedef struct Gesture {
    const char *name;
    int takes;
    double seconds; /**< At most: a silent tail is cut. */
    void (*play)(Track *track, const Material *material);
} Gesture;

/** A sound of no material. Its files are NAME_TAKE.wav. */
typedef struct Piece {
    const char *name;
    int takes;
    double seconds;
    void (*play)(Track *track);
    bool loops;
} Piece;

extern const Material MATERIALS[];
extern const Gesture GESTURES[];
extern const Piece PIECES[], ITEM_PIECES[], VOICE_PIECES[];
