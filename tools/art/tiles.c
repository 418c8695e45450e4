/* Each texture is a motif in the colours of a material. In every ramp, shadows lean toward blue and
 * highlights toward yellow. */
#include "tiles.h"

#include "common/base/memory.h"

#include <assert.h>
#include <string.h>

/* Rock. */
static const Ramp STONE = {{0x6f6e72, 0x807e7e, 0x8d8a87, 0x9a9690, 0xa9a49a}};
static const Ramp COBBLE = {{0x59585e, 0x747273, 0x888583, 0x9c9892, 0xb1aba0}};
static const Ramp SLATE = {{0x474c5a, 0x5b606d, 0x666b77, 0x737782, 0x84878f}};
static const Ramp LIMESTONE = {{0x8d877b, 0xa59f8f, 0xb1ab99, 0xbdb6a3, 0xccc5b0}};
static const Ramp GRANITE = {{0x766360, 0x8c7872, 0x9a857c, 0xa89386, 0xbda999}};
static const Ramp SANDSTONE = {{0xa58455, 0xc6a46d, 0xd3b47b, 0xdfc289, 0xebd39d}};
static const Ramp MARBLE = {{0x9fa3b0, 0xbfc1c9, 0xd6d6d8, 0xe7e5e1, 0xf5f2ea}};
static const Ramp CLAY = {{0x7e8492, 0x9196a1, 0x9ca1aa, 0xa8acb2, 0xb8babc}};
static const Ramp RED_CLAY = {{0x7f3c2c, 0x9c4d33, 0xa85638, 0xb3613f, 0xc4764c}};
static const Ramp OCHRE_CLAY = {{0x9c602c, 0xbd7d3a, 0xc98942, 0xd3964d, 0xe0aa5f}};
static const Ramp PALE_CLAY = {{0xa98a72, 0xcbab8c, 0xd5b797, 0xdfc3a2, 0xebd4b4}};
static const Ramp BROWN_CLAY = {{0x523329, 0x6b4433, 0x764c38, 0x81563e, 0x93684a}};
static const Ramp BRICK = {{0x73342f, 0x8f4336, 0xa5513d, 0xb66348, 0xc97c59}};
static const Ramp ROOF = {{0x692c2c, 0x8c3b31, 0xab4e37, 0xc36542, 0xd98354}};
static const Ramp PLASTER = {{0xb8ab98, 0xdcd1bb, 0xe8dec8, 0xf0e8d3, 0xf9f3e2}};
static const Ramp OBSIDIAN = {{0x120f1d, 0x1c172c, 0x2a2242, 0x433665, 0x7a68a6}};
static const Ramp GRAVEL = {{0x5d585c, 0x716b6b, 0x88817c, 0x9e968c, 0xb5ad9f}};

/* Soil, snow and water. */
static const Ramp DIRT = {{0x573b2c, 0x704d35, 0x80593c, 0x8f6745, 0xa17a53}};
static const Ramp MUD = {{0x352b27, 0x463a2f, 0x514334, 0x5c4d3a, 0x6d5d45}};
static const Ramp NEEDLE_FALL = {{0x4a3828, 0x5e4a2f, 0x6c5636, 0x7b643d, 0x917a4a}};
static const Ramp SAND = {{0xc2a474, 0xd8bd87, 0xdfc690, 0xe6cf9a, 0xeedbac}};
static const Ramp RED_SAND = {{0xa2552f, 0xbe6c39, 0xc7753e, 0xd08046, 0xdf9858}};
static const Ramp SNOW = {{0xaebcd6, 0xc9d3e4, 0xd3dbe9, 0xdde3ee, 0xeef1f7}};
static const Ramp ICE = {{0x7aa9d6, 0x92bfe6, 0xa2cbed, 0xbbdcf5, 0xe0f2fd}};
static const Ramp WATER = {{0x1f66a8, 0x2570b2, 0x2773b5, 0x2a77b8, 0x3f90c9}};

/* Turf: near each other in lightness, so that borders between biomes are soft. */
static const Ramp GRASS = {{0x437538, 0x598d3d, 0x649742, 0x70a147, 0x83af51}};
static const Ramp FOREST_GRASS = {{0x3a6a37, 0x4c813c, 0x568b40, 0x629545, 0x75a44f}};
static const Ramp TAIGA_GRASS = {{0x3a6442, 0x4c7a49, 0x56834e, 0x618d54, 0x749e60}};
static const Ramp SWAMP_GRASS = {{0x415e31, 0x537537, 0x5d7e3a, 0x688840, 0x7b994a}};
static const Ramp DRY_GRASS = {{0x77803a, 0x939c45, 0x9fa54b, 0xabaf53, 0xc0be63}};
static const Ramp AUTUMN_GRASS = {{0x667a34, 0x7f933c, 0x8b9b41, 0x99a448, 0xb3ae53}};
static const Ramp TUSSOCK = {{0x30592e, 0x3f7033, 0x4d8238, 0x5f9540, 0x7cab4d}};
static const Ramp MOSS = {{0x35592f, 0x487336, 0x55823b, 0x659242, 0x7ca64e}};
static const Ramp SEAGRASS = {{0x27604f, 0x337559, 0x3c805e, 0x488d65, 0x5ca272}};

/* Bark and timber. */
static const Ramp OAK_BARK = {{0x533c27, 0x684c30, 0x7a5a38, 0x8c6a42, 0xa07e50}};
static const Ramp BIRCH_BARK = {{0x9d9a96, 0xbdbab2, 0xd0cdc3, 0xe2dfd3, 0xf1eee1}};
static const Ramp PINE_BARK = {{0x442e26, 0x583b2d, 0x6a4733, 0x7c543c, 0x926848}};
static const Ramp WILLOW_BARK = {{0x494235, 0x5d5540, 0x6e654a, 0x7f7556, 0x958a66}};
static const Ramp PALM_BARK = {{0x6a5034, 0x80633e, 0x947549, 0xa68755, 0xba9c66}};
static const Ramp ACACIA_BARK = {{0x4a413e, 0x5d524b, 0x6e6257, 0x7f7263, 0x948672}};
static const Ramp CHERRY_BARK = {{0x432a33, 0x58363c, 0x6b4244, 0x7d514e, 0x946660}};
static const Ramp OAK = {{0x7a5633, 0x9f7645, 0xb0864e, 0xbf955a, 0xd0a86a}};
static const Ramp BIRCH = {{0xa08a5c, 0xc4ae78, 0xd4bf87, 0xe0cd96, 0xeddcaa}};
static const Ramp PINE = {{0x4d3324, 0x6b482e, 0x7a5435, 0x88603d, 0x9a7149}};
static const Ramp WILLOW = {{0x5c5a3a, 0x7d7a4d, 0x8d8957, 0x9b9762, 0xaeaa73}};
static const Ramp PALM = {{0x98693c, 0xbf8d50, 0xcf9d5b, 0xdbac68, 0xe9c07d}};
static const Ramp ACACIA = {{0x7b3d25, 0xa1562f, 0xb26336, 0xbf713f, 0xd08650}};
static const Ramp CHERRY = {{0x96605c, 0xbd867b, 0xcc9688, 0xd8a595, 0xe6baa7}};
static const Ramp VARNISHED = {{0x4f2f1c, 0x7c4c27, 0x9a6330, 0xb1783a, 0xc8924c}};
static const Ramp STRAW_GOLD = {{0x8a6a2e, 0xad8a39, 0xc6a345, 0xd9b955, 0xead06f}};

/* Foliage. */
static const Ramp OAK_LEAVES = {{0x25532c, 0x316b2f, 0x3f8133, 0x51953a, 0x6dac47}};
static const Ramp BIRCH_LEAVES = {{0x46732f, 0x5b8c34, 0x70a13b, 0x88b446, 0xa8ca59}};
static const Ramp PINE_NEEDLES = {{0x1e4535, 0x28593e, 0x336b46, 0x427e50, 0x55945e}};
static const Ramp WILLOW_LEAVES = {{0x38562e, 0x496d35, 0x5b823c, 0x709647, 0x8cae58}};
static const Ramp PALM_LEAVES = {{0x27622f, 0x357d33, 0x469637, 0x5dac40, 0x80c452}};
static const Ramp ACACIA_LEAVES = {{0x47602a, 0x5b782e, 0x6f8d34, 0x86a13d, 0xa3b74f}};
static const Ramp MAPLE_LEAVES = {{0x7f2f22, 0xa54223, 0xc45926, 0xdb762f, 0xec9a42}};
static const Ramp GOLDEN_LEAVES = {{0x94621f, 0xb88324, 0xd3a02c, 0xe5ba3b, 0xf4d45b}};
static const Ramp BLOSSOM = {{0xb45c85, 0xd37ba0, 0xe699b6, 0xf3b7cb, 0xfdd9e2}};
static const Ramp RIPE = {{0x6b5426, 0x87692b, 0xa17f31, 0xbf993b, 0xdab651}};
static const Ramp CACTUS = {{0x2a5a38, 0x38733f, 0x468847, 0x589b50, 0x72b05e}};

/* Metal, glass and light. */
static const Ramp COAL = {{0x15151c, 0x202029, 0x2c2c36, 0x3b3b47, 0x565663}};
static const Ramp RUST = {{0x6d4a3c, 0xa06d50, 0xc28d68, 0xdcae88, 0xf2d2b1}};
static const Ramp IRON = {{0x44464f, 0x6d707b, 0x9fa2aa, 0xc3c5c9, 0xe6e6e4}};
static const Ramp GOLD = {{0x8a5c1c, 0xc08a22, 0xe3b32f, 0xf6d44f, 0xfff0a0}};
static const Ramp COPPER = {{0x6b3b2c, 0xa3552f, 0xcb713c, 0xe4914f, 0xf8bd7e}};
static const Ramp CAST_IRON = {{0x23222a, 0x34323b, 0x47444c, 0x5d5960, 0x7b7577}};
static const Ramp CLEAR = {{0x8fb4c8, 0xa3c5d7, 0xc4dfeb, 0xdceff6, 0xf4fbfd}};
static const Ramp RED_LIGHT = {{0x9c1c2c, 0xcc2632, 0xee4040, 0xff7a68, 0xffd2bc}};
static const Ramp GREEN_LIGHT = {{0x17752f, 0x22a23a, 0x3ccb4c, 0x80ea74, 0xd8ffc2}};
static const Ramp BLUE_LIGHT = {{0x1f35a0, 0x2950d4, 0x3b74f4, 0x72aaff, 0xcfe8ff}};
static const Ramp WHITE_LIGHT = {{0xd9a95c, 0xf0cd86, 0xfbe7b2, 0xfff5d8, 0xfffef6}};
static const Ramp FLAME = {{0xb8341c, 0xee6e1e, 0xffa42c, 0xffd558, 0xfff6c0}};
static const Ramp GLOW = {{0x1d6f86, 0x27a0ad, 0x3fcfcb, 0x86eedc, 0xdcfff2}};
static const Ramp LAVA = {{0x9c2414, 0xcf4214, 0xf0701c, 0xfca42e, 0xffdc62}};
static const Ramp DIAMOND = {{0x27589c, 0x3b8fd0, 0x62c4f0, 0xa4e8ff, 0xf2feff}};
static const Ramp AMETHYST = {{0x41287c, 0x6540b0, 0x8e62d8, 0xb890f0, 0xe6d2ff}};

/* Dyes and petals. */
static const Ramp WHITE = {{0xa9abb8, 0xd3d3d6, 0xe2e1df, 0xeeece6, 0xfbf8ef}};
static const Ramp RED = {{0x741f2b, 0xa32b31, 0xbc3636, 0xd0483f, 0xe8705a}};
static const Ramp YELLOW = {{0xa8741f, 0xd9a52b, 0xe9ba34, 0xf4cd48, 0xfde478}};
static const Ramp GREEN = {{0x285531, 0x3a763a, 0x44853f, 0x519347, 0x6aaa56}};
static const Ramp BLUE = {{0x26357c, 0x34529f, 0x3d62b4, 0x4c76c7, 0x729de0}};
static const Ramp VIOLET = {{0x4a3080, 0x6a48a8, 0x835cc0, 0xa07ad6, 0xc3a4ea}};
static const Ramp PINK = {{0x9c3a68, 0xcb5583, 0xe06d95, 0xee8dab, 0xfbb9c9}};
static const Ramp ORANGE = {{0x9a431f, 0xcd6526, 0xe27d2d, 0xf09a3d, 0xfbc062}};
static const Ramp BLACK = {{0x17171f, 0x23232c, 0x2b2b35, 0x34343f, 0x484854}};
static const Ramp DAISY = {{0x8f93ab, 0xc9ccd9, 0xe9e9ec, 0xffffff, 0xf6c93a}};
static const Ramp SPINES = {{0x6b2a2e, 0x9a3b36, 0x33598c, 0x3f7d4c, 0xe2c878}};

/* Food and goods. NEUTRAL has no hue, and so takes any tint. */
static const Ramp NEUTRAL = {{0x585858, 0x808080, 0xa6a6a6, 0xd2d2d2, 0xffffff}};
static const Ramp APPLE_RED = {{0x6c1626, 0x9e1f2c, 0xc92f31, 0xe84a3c, 0xffb49a}};
static const Ramp FLESH = {{0x7a2433, 0xa83545, 0xc94c56, 0xe06a6c, 0xf2948c}};
static const Ramp FAT = {{0x8c4a4c, 0xd09c8e, 0xe8bcaa, 0xf6d8c6, 0xfbc6ba}};
static const Ramp ROASTED = {{0x4e2418, 0x73351d, 0x984b23, 0xb9682e, 0xe09c52}};
static const Ramp CRUST = {{0x6e3d1c, 0x9c5c26, 0xc27f33, 0xdda24b, 0xf3cb7c}};
static const Ramp IVORY = {{0x77695a, 0xab9c82, 0xcdc1a5, 0xe8dfc6, 0xfdf8e7}};
static const Ramp LEATHER = {{0x4d2b1c, 0x724026, 0x925631, 0xad6e3e, 0xc88e55}};
static const Ramp ANTHRACITE = {{0x1b1b24, 0x2b2b37, 0x3d3e4c, 0x565868, 0x868a9c}};
static const Ramp CHARRED = {{0x1c1514, 0x2f2422, 0x463732, 0x624e45, 0x8a7466}};
static const Ramp ICHOR = {{0x23613a, 0x379a45, 0x68cf4a, 0xaef268, 0xf4ffc6}};

const TileArt TILE_ART[] = {
    {"stone", &FLAKES, .ramp = &STONE},
    {"slate", &LAYERS, .ramp = &SLATE},
    {"limestone", &LAYERS, .ramp = &LIMESTONE},
    {"granite", &FLECKS, .ramp = &GRANITE},
    {"sandstone", &LAYERS, .ramp = &SANDSTONE},
    {"marble", &VEINS, .ramp = &MARBLE},
    {"clay", &BAKED, .ramp = &CLAY},
    {"red_clay", &BAKED, .ramp = &RED_CLAY},
    {"ochre_clay", &BAKED, .ramp = &OCHRE_CLAY},
    {"pale_clay", &BAKED, .ramp = &PALE_CLAY},
    {"brown_clay", &BAKED, .ramp = &BROWN_CLAY},
    {"coal_ore", &NUGGETS, .ramp = &COAL, .under = "stone"},
    {"iron_ore", &NUGGETS, .ramp = &RUST, .under = "stone"},
    {"copper_ore", &NUGGETS, .ramp = &COPPER, .under = "stone"},
    {"gold_ore", &NUGGETS, .ramp = &GOLD, .under = "stone"},
    {"diamond_ore", &GEMS, .ramp = &DIAMOND, .under = "stone", .outlined = true},
    {"obsidian", &GLASSY, .ramp = &OBSIDIAN},

    {"dirt", &CLODS, .ramp = &DIRT, .accent = &PALM_BARK},
    {"mud", &CLODS, .ramp = &MUD, .accent = &MUD},
    {"forest_floor_top", &LITTER, .ramp = &NEEDLE_FALL, .accent = &MOSS},
    {"forest_floor_side", &TURF_EDGE, .ramp = &NEEDLE_FALL, .accent = &DIRT, .under = "dirt"},
    {"leaf_litter", &LITTER, .ramp = &AUTUMN_GRASS, .accent = &MAPLE_LEAVES},
    {"moss", &FLECKS, .ramp = &MOSS},
    {"seagrass", &TURF, .ramp = &SEAGRASS},
    {"sand", &RIPPLES, .ramp = &SAND},
    {"red_sand", &RIPPLES, .ramp = &RED_SAND},
    {"gravel", &PEBBLES, .ramp = &GRAVEL, .accent = &GRANITE},
    {"snow", &DRIFTS, .ramp = &SNOW},
    {"ice", &FROST, .ramp = &ICE},
    {"water", &CALM, .ramp = &WATER, .sheerness = 77},
    {"lava", &MOLTEN, .ramp = &LAVA},
    {"pink_coral", &POLYPS, .ramp = &PINK},
    {"orange_coral", &POLYPS, .ramp = &ORANGE},
    {"yellow_coral", &POLYPS, .ramp = &YELLOW},
    {"violet_coral", &POLYPS, .ramp = &VIOLET},

    {"grass_top", &TURF, .ramp = &GRASS},
    {"grass_side", &TURF_EDGE, .ramp = &GRASS, .accent = &DIRT, .under = "dirt"},
    {"forest_grass_top", &TURF, .ramp = &FOREST_GRASS},
    {"forest_grass_side", &TURF_EDGE, .ramp = &FOREST_GRASS, .accent = &DIRT, .under = "dirt"},
    {"taiga_grass_top", &TURF, .ramp = &TAIGA_GRASS},
    {"taiga_grass_side", &TURF_EDGE, .ramp = &TAIGA_GRASS, .accent = &DIRT, .under = "dirt"},
    {"swamp_grass_top", &TURF, .ramp = &SWAMP_GRASS},
    {"swamp_grass_side", &TURF_EDGE, .ramp = &SWAMP_GRASS, .accent = &DIRT, .under = "dirt"},
    {"dry_grass_top", &TURF, .ramp = &DRY_GRASS},
    {"dry_grass_side", &TURF_EDGE, .ramp = &DRY_GRASS, .accent = &DIRT, .under = "dirt"},
    {"autumn_grass_top", &TURF, .ramp = &AUTUMN_GRASS},
    {"autumn_grass_side", &TURF_EDGE, .ramp = &AUTUMN_GRASS, .accent = &DIRT, .under = "dirt"},
    {"snowy_grass_side", &TURF_EDGE, .ramp = &SNOW, .accent = &DIRT, .under = "dirt"},

    {"log", &BARK, .ramp = &OAK_BARK},
    {"log_end", &END_GRAIN, .ramp = &OAK, .accent = &OAK_BARK},
    {"planks", &BOARDS, .ramp = &OAK},
    {"birch_log", &PAPER_BARK, .ramp = &BIRCH_BARK, .accent = &COAL},
    {"birch_log_end", &END_GRAIN, .ramp = &BIRCH, .accent = &BIRCH_BARK},
    {"birch_planks", &BOARDS, .ramp = &BIRCH},
    {"pine_log", &BARK, .ramp = &PINE_BARK},
    {"pine_log_end", &END_GRAIN, .ramp = &PINE, .accent = &PINE_BARK},
    {"pine_planks", &BOARDS, .ramp = &PINE},
    {"willow_log", &BARK, .ramp = &WILLOW_BARK},
    {"willow_log_end", &END_GRAIN, .ramp = &WILLOW, .accent = &WILLOW_BARK},
    {"willow_planks", &BOARDS, .ramp = &WILLOW},
    {"palm_log", &RINGED_BARK, .ramp = &PALM_BARK},
    {"palm_log_end", &END_GRAIN, .ramp = &PALM, .accent = &PALM_BARK},
    {"palm_planks", &BOARDS, .ramp = &PALM},
    {"acacia_log", &BARK, .ramp = &ACACIA_BARK},
    {"acacia_log_end", &END_GRAIN, .ramp = &ACACIA, .accent = &ACACIA_BARK},
    {"acacia_planks", &BOARDS, .ramp = &ACACIA},
    {"cherry_log", &LAYERS, .ramp = &CHERRY_BARK},
    {"cherry_log_end", &END_GRAIN, .ramp = &CHERRY, .accent = &CHERRY_BARK},
    {"cherry_planks", &BOARDS, .ramp = &CHERRY},

    {"leaves", &BROAD_LEAVES, .ramp = &OAK_LEAVES},
    {"birch_leaves", &FINE_LEAVES, .ramp = &BIRCH_LEAVES},
    {"pine_needles", &NEEDLES, .ramp = &PINE_NEEDLES},
    {"snowy_needles", &SNOW_CAP, .ramp = &SNOW, .under = "pine_needles"},
    {"willow_leaves", &STRANDS, .ramp = &WILLOW_LEAVES},
    {"palm_leaves", &FRONDS, .ramp = &PALM_LEAVES},
    {"acacia_leaves", &FINE_LEAVES, .ramp = &ACACIA_LEAVES},
    {"cherry_leaves", &BROAD_LEAVES, .ramp = &BLOSSOM},
    {"maple_leaves", &BROAD_LEAVES, .ramp = &MAPLE_LEAVES},
    {"golden_leaves", &FINE_LEAVES, .ramp = &GOLDEN_LEAVES},
    {"cactus", &RIBS, .ramp = &CACTUS, .accent = &STRAW_GOLD},
    {"cactus_end", &CROWN, .ramp = &CACTUS, .accent = &STRAW_GOLD},

    {"tall_grass", &TUFT, .ramp = &TUSSOCK},
    {"dry_tuft", &TUFT, .ramp = &DRY_GRASS},
    {"fern", &FERN, .ramp = &OAK_LEAVES},
    {"reeds", &REEDS, .ramp = &WILLOW_LEAVES, .accent = &PINE},
    {"dead_bush", &TWIGS, .ramp = &PALM_BARK},
    {"poppy", &CUP_FLOWER, .ramp = &OAK_LEAVES, .accent = &RED},
    {"buttercup", &CUP_FLOWER, .ramp = &OAK_LEAVES, .accent = &YELLOW},
    {"daisy", &RAY_FLOWER, .ramp = &OAK_LEAVES, .accent = &DAISY},
    {"cornflower", &RAY_FLOWER, .ramp = &OAK_LEAVES, .accent = &BLUE_LIGHT},
    {"lupin", &SPIRE_FLOWER, .ramp = &OAK_LEAVES, .accent = &VIOLET},
    {"cactus_flower", &BLOOM, .ramp = &CACTUS, .accent = &PINK},
    {"toadstool", &TOADSTOOLS, .ramp = &PLASTER, .accent = &RED},
    {"glowcap", &TOADSTOOLS, .ramp = &ICE, .accent = &GLOW},
    {"lily_pad", &LILY, .ramp = &OAK_LEAVES, .accent = &BLOSSOM},
    {"crystal", &SHARDS, .ramp = &AMETHYST},
    {"wheat_1", &SPROUTS, .ramp = &SEAGRASS},
    {"wheat_2", &SHOOTS, .ramp = &SEAGRASS},
    {"wheat_3", &STALKS, .ramp = &SEAGRASS, .accent = &DRY_GRASS},
    {"wheat_4", &EARS, .ramp = &RIPE},
    {"oak_sapling", &SAPLING, .ramp = &OAK_LEAVES, .accent = &OAK_BARK},
    {"birch_sapling", &SLENDER_SAPLING, .ramp = &BIRCH_LEAVES, .accent = &BIRCH_BARK},
    {"pine_sapling", &PINE_SAPLING, .ramp = &PINE_NEEDLES, .accent = &PINE_BARK},
    {"willow_sapling", &WEEPING_SAPLING, .ramp = &WILLOW_LEAVES, .accent = &WILLOW_BARK},
    {"palm_sapling", &PALM_SAPLING, .ramp = &PALM_LEAVES, .accent = &PALM_BARK},
    {"acacia_sapling", &FLAT_SAPLING, .ramp = &ACACIA_LEAVES, .accent = &ACACIA_BARK},
    {"cherry_sapling", &SAPLING, .ramp = &BLOSSOM, .accent = &CHERRY_BARK},
    {"maple_sapling", &SAPLING, .ramp = &MAPLE_LEAVES, .accent = &OAK_BARK},

    {"cobblestone", &COBBLES, .ramp = &COBBLE},
    {"mossy_cobblestone", &MOSS_GROWTH, .ramp = &MOSS, .under = "cobblestone"},
    {"stone_bricks", &ASHLAR, .ramp = &COBBLE},
    {"mossy_stone_bricks", &MOSS_GROWTH, .ramp = &MOSS, .under = "stone_bricks"},
    {"smooth_stone", &DRESSED, .ramp = &STONE},
    {"carved_stone", &CARVED, .ramp = &COBBLE},
    {"slate_tiles", &FLAGS, .ramp = &SLATE},
    {"limestone_bricks", &ASHLAR, .ramp = &LIMESTONE},
    {"sandstone_top", &BAKED, .ramp = &SANDSTONE},
    {"sandstone_bricks", &ASHLAR, .ramp = &SANDSTONE},
    {"carved_sandstone", &CARVED, .ramp = &SANDSTONE},
    {"marble_pillar", &FLUTES, .ramp = &MARBLE},
    {"marble_pillar_end", &CARVED, .ramp = &MARBLE},
    {"bricks", &BRICKS, .ramp = &BRICK, .accent = &LIMESTONE},
    {"roof_tiles", &SCALES, .ramp = &ROOF},
    {"plaster", &BAKED, .ramp = &PLASTER},
    {"timber_frame", &BEAMS, .ramp = &PLASTER, .accent = &PINE},
    {"thatch", &STRAW, .ramp = &STRAW_GOLD},
    {"iron_block", &PLATE, .ramp = &IRON},
    {"copper_block", &PLATE, .ramp = &COPPER},
    {"gold_block", &PLATE, .ramp = &GOLD},
    {"white_wool", &WEAVE, .ramp = &WHITE},
    {"red_wool", &WEAVE, .ramp = &RED},
    {"yellow_wool", &WEAVE, .ramp = &YELLOW},
    {"green_wool", &WEAVE, .ramp = &GREEN},
    {"blue_wool", &WEAVE, .ramp = &BLUE},
    {"black_wool", &WEAVE, .ramp = &BLACK},
    {"carpet", &RUG, .ramp = &RED, .accent = &YELLOW},

    {"glass", &WINDOW, .ramp = &CLEAR},
    {"red_glass", &STAINED, .ramp = &RED_LIGHT, .sheerness = 120},
    {"green_glass", &STAINED, .ramp = &GREEN_LIGHT, .sheerness = 120},
    {"blue_glass", &STAINED, .ramp = &BLUE_LIGHT, .sheerness = 120},
    {"iron_bars", &BARS, .ramp = &CAST_IRON},
    {"red_lamp", &LAMP, .ramp = &RED_LIGHT, .accent = &CAST_IRON},
    {"green_lamp", &LAMP, .ramp = &GREEN_LIGHT, .accent = &CAST_IRON},
    {"blue_lamp", &LAMP, .ramp = &BLUE_LIGHT, .accent = &CAST_IRON},
    {"lantern", &LANTERN, .ramp = &WHITE_LIGHT, .accent = &CAST_IRON},
    {"torch", &TORCH, .ramp = &OAK, .accent = &FLAME},
    {"door", &DOOR_LOWER, .ramp = &OAK, .accent = &IRON},
    {"door_top", &DOOR_UPPER, .ramp = &OAK, .accent = &IRON},
    {"ladder", &LADDER, .ramp = &OAK},
    {"sign", &BAKED, .ramp = &OAK},
    {"chest", &CHEST_SIDE, .ramp = &VARNISHED, .accent = &CAST_IRON},
    {"chest_front", &CHEST_FRONT, .ramp = &VARNISHED, .accent = &CAST_IRON, .trim = &GOLD},
    {"chest_top", &CHEST_LID, .ramp = &VARNISHED},
    {"workbench", &BENCH_SIDE, .ramp = &OAK, .accent = &IRON},
    {"workbench_top", &BENCH_TOP, .ramp = &OAK, .accent = &IRON},
    {"furnace", &FURNACE_SIDE, .ramp = &COBBLE},
    {"furnace_top", &FURNACE_TOP, .ramp = &COBBLE, .trim = &CAST_IRON},
    {"furnace_front", &FURNACE, .ramp = &COBBLE, .trim = &CAST_IRON},
    {"furnace_front_on", &LIT_FURNACE, .ramp = &COBBLE, .accent = &FLAME, .trim = &CAST_IRON},
    {"bed", &BED_SIDE, .ramp = &BLUE, .accent = &WHITE, .trim = &OAK},
    {"bed_head", &BED_HEAD, .ramp = &BLUE, .accent = &WHITE, .trim = &OAK},
    {"bed_foot", &BED_FOOT, .ramp = &BLUE, .accent = &WHITE},
    {"bed_icon", &BEDSTEAD, .ramp = &BLUE, .accent = &WHITE, .trim = &OAK, .outlined = true},
    {"grave_front", &EPITAPH, .ramp = &COBBLE, .accent = &MOSS},
    {"bookshelf", &BOOKS, .ramp = &OAK, .accent = &SPINES},

    /* Gear, in two layers: one for the game to tint, and one to lie over that. */
    {"pickaxe", &PICKAXE, .ramp = &NEUTRAL, .outlined = true},
    {"pickaxe_trim", &PICKAXE, .accent = &OAK, .outlined = true},
    {"axe", &AXE, .ramp = &NEUTRAL, .outlined = true},
    {"axe_trim", &AXE, .accent = &OAK, .outlined = true},
    {"shovel", &SHOVEL, .ramp = &NEUTRAL, .outlined = true},
    {"shovel_trim", &SHOVEL, .accent = &OAK, .outlined = true},
    {"sword", &SWORD, .ramp = &NEUTRAL, .outlined = true},
    {"sword_trim", &SWORD, .accent = &LEATHER, .trim = &GOLD, .outlined = true},
    {"helmet", &HELMET, .ramp = &NEUTRAL, .outlined = true},
    {"helmet_trim", &HELMET, .trim = &GOLD, .outlined = true},
    {"breastplate", &BREASTPLATE, .ramp = &NEUTRAL, .outlined = true},
    {"breastplate_trim", &BREASTPLATE, .accent = &PINE, .trim = &GOLD, .outlined = true},
    {"boots", &BOOTS, .ramp = &NEUTRAL, .outlined = true},
    {"boots_trim", &BOOTS, .accent = &PINE, .outlined = true},
    {"shield", &SHIELD, .ramp = &NEUTRAL, .outlined = true},
    {"shield_trim", &SHIELD, .accent = &CAST_IRON, .trim = &GOLD, .outlined = true},

    {"bone_charm", &FANGS, .ramp = &IVORY, .accent = &LEATHER, .trim = &RED, .outlined = true},
    {"copper_charm", &FEATHERED, .ramp = &COPPER, .accent = &LEATHER, .trim = &WHITE, .outlined = true},
    {"gold_charm", &MEDALLION, .ramp = &GOLD, .accent = &LEATHER, .trim = &AMETHYST, .outlined = true},
    {"apple", &APPLE, .ramp = &APPLE_RED, .accent = &OAK_BARK, .trim = &PALM_LEAVES, .outlined = true},
    {"raw_meat", &CUTLET, .ramp = &FLESH, .accent = &FAT, .trim = &IVORY, .outlined = true},
    {"roast_meat", &ROAST, .ramp = &ROASTED, .accent = &IVORY, .outlined = true},
    {"bread", &LOAF, .ramp = &CRUST, .accent = &BIRCH, .outlined = true},
    {"apple_pie", &PIE, .ramp = &CRUST, .accent = &APPLE_RED, .trim = &IRON, .outlined = true},
    {"stew", &BOWL, .ramp = &OAK, .accent = &ACACIA, .trim = &BIRCH_LEAVES, .outlined = true},
    {"potion", &PHIAL, .ramp = &RED_LIGHT, .accent = &CLEAR, .trim = &OAK, .outlined = true},
    {"elixir", &FLASK, .ramp = &GOLD, .accent = &CLEAR, .trim = &OAK, .outlined = true},
    {"seeds", &GRAINS, .ramp = &BIRCH, .outlined = true},
    {"wheat", &SHEAF, .ramp = &STRAW_GOLD, .accent = &RED, .outlined = true},
    {"leather", &HIDE, .ramp = &LEATHER, .outlined = true},
    {"feather", &QUILL, .ramp = &WHITE, .accent = &BIRCH, .outlined = true},
    {"bone", &BONE, .ramp = &IVORY, .outlined = true},
    {"glowing_ichor", &DROPLET, .ramp = &ICHOR, .accent = &ICHOR, .outlined = true},
    {"coal", &LUMP, .ramp = &ANTHRACITE, .outlined = true},
    {"charcoal", &STICKS, .ramp = &CHARRED, .accent = &PINE, .outlined = true},
    {"iron_ingot", &INGOT, .ramp = &IRON, .outlined = true},
    {"copper_ingot", &INGOT, .ramp = &COPPER, .outlined = true},
    {"gold_ingot", &INGOT, .ramp = &GOLD, .outlined = true},
    {"diamond", &GEM, .ramp = &DIAMOND, .outlined = true},
    {"bucket", &PAIL, .ramp = &IRON, .accent = &CAST_IRON, .outlined = true},
    {"water_bucket", &FULL_PAIL, .ramp = &IRON, .accent = &BLUE_LIGHT, .outlined = true},
    {"lava_bucket", &FULL_PAIL, .ramp = &IRON, .accent = &LAVA, .outlined = true},
    {0},
};

static const TileArt *art_named(const char *name) {
    const TileArt *art = TILE_ART;
    while (art->name && strcmp(art->name, name) != 0) art++;
    assert(art->name);
    return art;
}

static char mark_at(const Motif *motif, int x, int y) {
    if (x < 0 || x >= TILE || y < 0 || y >= TILE) return '.';
    return motif->rows[y][x];
}

static uint8_t shaded(uint8_t level) { return (uint8_t)(level * 2 / 3); }

static Rgba colour_of(const TileArt *art, char mark, bool is_outline) {
    const Ramp *ramp = mark >= 'a' ? art->accent : mark >= 'A' ? art->trim : art->ramp;
    if (!ramp) return (Rgba){0};
    int step = mark - (mark >= 'a' ? 'a' : mark >= 'A' ? 'A' : '0');
    assert(step >= 0 && step < RAMP_STEPS);
    Rgba colour = paint_colour(ramp->colours[is_outline ? 0 : step]);
    if (is_outline) colour = (Rgba){shaded(colour.r), shaded(colour.g), shaded(colour.b), 0};
    colour.a = (uint8_t)(255 - art->sheerness);
    return colour;
}

Rgba tile_art_pixel(const TileArt *art, int x, int y) {
    static const int AROUND[][2] = {{0, -1}, {-1, 0}, {1, 0}, {0, 1}};
    for (;; art = art_named(art->under)) {
        char mark = mark_at(art->motif, x, y);
        if (mark != '.') return colour_of(art, mark, false);
        for (size_t i = 0; art->outlined && i < COUNT_OF(AROUND); i++) {
            mark = mark_at(art->motif, x + AROUND[i][0], y + AROUND[i][1]);
            if (mark != '.') return colour_of(art, mark, true);
        }
        if (!art->under) break;
    }
    /* A hole keeps a dark colour, which is what foliage shows there from afar. */
    Rgba hole = colour_of(art, '1', false);
    hole.a = 0;
    return hole;
}
