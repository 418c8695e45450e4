/** @file
 *  The drawings that textures and icons are made from. One motif serves many materials, by its colours.
 */
#pragma once

#include "paint.h"

/** `0` to `4` are the steps of a material's ramp, `a` to `e` those of its accent, `A` to `E` those of its
 *  trim, and `.` is a hole. Light falls from the top left. */
typedef struct Motif {
    char rows[TILE][TILE + 1];
} Motif;

/** In motifs_ground.c. */
extern const Motif FLAKES, LAYERS, BAKED, FLECKS, CLODS, TURF, TURF_EDGE, LITTER, RIPPLES, DRIFTS, PEBBLES,
    COBBLES, MOSS_GROWTH, NUGGETS, CALM, FROST, POLYPS, GEMS, GLASSY, MOLTEN;

/** In motifs_built.c. */
extern const Motif BRICKS, ASHLAR, DRESSED, CARVED, FLAGS, VEINS, FLUTES, SCALES, BEAMS, STRAW, BOARDS, BARK,
    PAPER_BARK, RINGED_BARK, END_GRAIN, WEAVE, RUG, PLATE;

/** In motifs_things.c. */
extern const Motif WINDOW, STAINED, BARS, LAMP, LANTERN, TORCH, DOOR_UPPER, DOOR_LOWER, LADDER, CHEST_SIDE,
    CHEST_LID, BENCH_TOP, BENCH_SIDE, FURNACE, BOOKS, CHEST_FRONT, LIT_FURNACE, FURNACE_SIDE, FURNACE_TOP,
    BED_HEAD, BED_FOOT, BED_SIDE, EPITAPH;

/** In motifs_plants.c. */
extern const Motif BROAD_LEAVES, FINE_LEAVES, NEEDLES, FRONDS, STRANDS, SNOW_CAP, RIBS, CROWN, TUFT, FERN,
    REEDS, TWIGS, CUP_FLOWER, RAY_FLOWER, SPIRE_FLOWER, BLOOM, TOADSTOOLS, LILY, SHARDS, SPROUTS, SHOOTS,
    STALKS, EARS, SAPLING, SLENDER_SAPLING, PINE_SAPLING, WEEPING_SAPLING, PALM_SAPLING, FLAT_SAPLING;

/** In motifs_gear.c. */
extern const Motif PICKAXE, AXE, SHOVEL, SWORD, HELMET, BREASTPLATE, BOOTS, SHIELD, FANGS, MEDALLION,
    FEATHERED;

/** In motifs_goods.c. */
extern const Motif BEDSTEAD, APPLE, CUTLET, ROAST, LOAF, PIE, BOWL, PHIAL, FLASK, GRAINS, SHEAF, HIDE, QUILL,
    BONE, DROPLET, LUMP, STICKS, INGOT, GEM, PAIL, FULL_PAIL;
