-- Trees, boulders and plants. Groves share their middles, so a kind with less coverage stands at the heart of
-- a wood, and one with more makes its fringe.

-- Limbs are bark all round, so that no end grain shows at their bends.
local limbs = {
  log = "oak_bark", willow_log = "willow_bark", palm_log = "palm_bark", acacia_log = "acacia_bark",
  cherry_log = "cherry_bark",
}

-- Returns a function that plants one kind of tree in some biomes. It may name the sapling that grows into it.
local function species(trunk, leaves, shape, height_min, height_max, radius, sapling)
  return function(habitat)
    habitat.sapling = sapling and sapling .. "_sapling"
    habitat.trunk, habitat.limbs, habitat.leaves, habitat.shape = trunk, limbs[trunk], leaves, shape
    habitat.height_min, habitat.height_max, habitat.radius = height_min, height_max, radius
    hewn.tree(habitat)
  end
end

local oak = species("log", "leaves", "round", 6, 8, 3, "oak")
local tall_oak = species("log", "leaves", "round", 9, 10, 4, "oak")
local great_oak = species("log", "leaves", "branching", 11, 14, 7)
local birch = species("birch_log", "birch_leaves", "slender", 8, 12, 2, "birch")
local aspen = species("birch_log", "golden_leaves", "slender", 8, 12, 2)
local maple = species("log", "maple_leaves", "round", 6, 9, 3, "maple")
local great_maple = species("log", "maple_leaves", "branching", 10, 12, 6)
local cherry = species("cherry_log", "cherry_leaves", "branching", 6, 8, 5, "cherry")
local pine = species("pine_log", "pine_needles", "cone", 9, 13, 3, "pine")
local tall_pine = species("pine_log", "pine_needles", "cone", 16, 21, 4)
local snowy_pine = species("pine_log", "snowy_needles", "cone", 9, 15, 3)
local willow = species("willow_log", "willow_leaves", "weeping", 7, 9, 4, "willow")
local acacia = species("acacia_log", "acacia_leaves", "umbrella", 7, 9, 4, "acacia")
local palm = species("palm_log", "palm_leaves", "palm", 7, 10, 4, "palm")
local cactus = species("cactus", nil, "cactus", 5, 7, 1)
local small_cactus = species("cactus", "cactus_flower", "cactus", 1, 3, 1)
local bush = species("log", "leaves", "bush", 1, 1, 1)
local thorn = species("acacia_log", "acacia_leaves", "bush", 1, 1, 1)
local juniper = species("pine_log", "pine_needles", "bush", 1, 1, 1)
local fallen_oak = species("log", nil, "fallen", 3, 5, 1)
local fallen_pine = species("pine_log", nil, "fallen", 4, 6, 1)

oak { biomes = "plains", density = 0.006, coverage = 0.16 }
oak { biomes = "plains", density = 0.0003 }
great_oak { biomes = "plains", density = 0.0001 }
bush { biomes = { "plains", "birch_wood", "swamp" }, density = 0.0014, coverage = 0.6 }

oak { biomes = "forest", density = 0.007, coverage = 0.76 }
tall_oak { biomes = "forest", density = 0.003, coverage = 0.66 }
great_oak { biomes = "forest", density = 0.0006, coverage = 0.7 }
birch { biomes = "forest", density = 0.0015, coverage = 0.82 }
bush { biomes = "forest", density = 0.0014 }
fallen_oak { biomes = { "forest", "autumn_wood", "birch_wood" }, density = 0.0004 }

birch { biomes = "birch_wood", density = 0.009, coverage = 0.72 }
oak { biomes = "birch_wood", density = 0.001, coverage = 0.8 }

maple { biomes = "autumn_wood", density = 0.006, coverage = 0.68 }
aspen { biomes = "autumn_wood", density = 0.005, coverage = 0.76 }
great_maple { biomes = "autumn_wood", density = 0.0004, coverage = 0.8 }
pine { biomes = "autumn_wood", density = 0.001 }

cherry { biomes = "meadow", density = 0.003, coverage = 0.3, y_max = 62 }
pine { biomes = { "meadow", "forest", "birch_wood" }, density = 0.004, coverage = 0.6, y_min = 54 }

pine { biomes = "taiga", density = 0.0075, coverage = 0.74 }
tall_pine { biomes = "taiga", density = 0.003, coverage = 0.55 }
juniper { biomes = { "taiga", "meadow" }, density = 0.0008 }
fallen_pine { biomes = "taiga", density = 0.0006 }
snowy_pine { biomes = "snowy_taiga", density = 0.009, coverage = 0.62 }
snowy_pine { biomes = "snowy_peaks", density = 0.003, coverage = 0.5, y_max = 92 }

willow { biomes = "swamp", density = 0.0055, coverage = 0.85 }
willow { biomes = { "plains", "forest" }, on = "shore", density = 0.004 }
acacia { biomes = "savanna", density = 0.0013, coverage = 0.65 }
thorn { biomes = "savanna", density = 0.0008 }
palm { biomes = "beach", density = 0.005, coverage = 0.65, heat_min = 56, y_min = 1 }
palm { biomes = "desert", density = 0.008, y_max = 1 }
cactus { biomes = { "desert", "badlands" }, density = 0.0006 }
small_cactus { biomes = { "desert", "badlands" }, density = 0.0008 }

hewn.boulder {
  block = "stone", radius = 2, biomes = { "plains", "meadow", "savanna", "birch_wood" }, density = 0.00012,
}
hewn.boulder { block = "stone", radius = 1, biomes = { "meadow", "shingle_beach", "snowy_taiga" }, density = 0.0007 }
hewn.boulder { block = "mossy_cobblestone", radius = 2, biomes = { "taiga", "forest" }, density = 0.0004 }
hewn.boulder { block = "sandstone", radius = 2, biomes = "desert", density = 0.0001 }
hewn.boulder { block = "stone", radius = 2, biomes = { "ocean", "deep_ocean" }, on = "bed", density = 0.0008 }
for _, coral in ipairs { "pink_coral", "orange_coral", "yellow_coral", "violet_coral" } do
  local staghorn = species(coral, nil, "cactus", 5, 6, 1)
  staghorn { biomes = "reef", on = "bed", density = 0.0015, coverage = 0.5, y_max = -8 }
  hewn.boulder { block = coral, radius = 3, biomes = "reef", on = "bed", density = 0.002, coverage = 0.35 }
  hewn.boulder { block = coral, radius = 2, biomes = "reef", on = "bed", density = 0.004, coverage = 0.5 }
  hewn.boulder { block = coral, radius = 1, biomes = "reef", on = "bed", density = 0.003, coverage = 0.6 }
end

local open, woods = { "plains", "meadow" }, { "forest", "birch_wood" }

hewn.plant { block = "tall_grass", biomes = open, density = 0.11, coverage = 0.5 }
hewn.plant { block = "tall_grass", biomes = { "forest", "birch_wood", "swamp" }, density = 0.06, coverage = 0.5 }
hewn.plant { block = "dry_tuft", biomes = { "savanna", "autumn_wood" }, density = 0.1, coverage = 0.5 }
hewn.plant { block = "fern", biomes = { "forest", "taiga", "swamp" }, density = 0.07, coverage = 0.4 }
hewn.plant { block = "dead_bush", biomes = { "desert", "badlands" }, density = 0.004 }
hewn.plant {
  block = "toadstool", biomes = { "forest", "autumn_wood", "taiga", "swamp" }, density = 0.02, coverage = 0.08,
}

for _, flower in ipairs { "poppy", "buttercup", "daisy", "cornflower" } do
  hewn.plant { block = flower, biomes = open, density = 0.14, coverage = 0.06 }
end
hewn.plant { block = "lupin", biomes = "meadow", density = 0.18, coverage = 0.15 }
hewn.plant { block = "daisy", biomes = woods, density = 0.08, coverage = 0.06 }
hewn.plant { block = "cornflower", biomes = "birch_wood", density = 0.12, coverage = 0.12 }

hewn.plant {
  block = "reeds", biomes = { "swamp", "plains", "forest", "birch_wood", "autumn_wood", "savanna", "desert" },
  on = "shore", density = 0.4, coverage = 0.35,
}
hewn.plant { block = "lily_pad", biomes = "swamp", on = "water", density = 0.07, coverage = 0.6 }
hewn.plant { block = "lily_pad", biomes = woods, on = "water", density = 0.04, coverage = 0.2 }

hewn.plant { block = "glowcap", on = "cave_floor", density = 0.03, coverage = 0.3 }
hewn.plant { block = "crystal", on = "cave_floor", density = 0.025, coverage = 0.2, y_max = -24 }
