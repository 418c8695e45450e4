-- How things are made. What a newcomer needs comes first.

-- Returns a function that declares a recipe for one station.
local function at(station)
  return function(count, result, ingredients)
    hewn.recipe { result = result, count = count, ingredients = ingredients, station = station }
  end
end

local by_hand, at_bench = at "hand", at "workbench"

local function smelt(count, result, ingredients, seconds)
  hewn.recipe { result = result, count = count, ingredients = ingredients, station = "furnace", seconds = seconds }
end

-- Any item that lists the group among its `groups` will do, whichever mod declares it.
local PLANKS, LOGS, STONE = "group:planks", "group:logs", "group:stone"
local SAND, COAL, WOOL = "group:sand", "group:coal", "group:wool"

-- A tool is a head on a handle of one plank.
local function tools(material, head)
  for _, tool in ipairs { { "pickaxe", 3 }, { "axe", 3 }, { "shovel", 1 }, { "sword", 2 } } do
    local shape, amount = table.unpack(tool)
    local ingredients = { [PLANKS] = 1 }
    ingredients[head] = (ingredients[head] or 0) + amount
    at_bench(1, material .. "_" .. shape, ingredients)
  end
end

local function suit(material, stuff)
  at_bench(1, material .. "_helmet", { [stuff] = 3 })
  at_bench(1, material .. "_breastplate", { [stuff] = 6 })
  at_bench(1, material .. "_boots", { [stuff] = 2 })
end

-- The first day
by_hand(4, "planks", { ["group:oak_logs"] = 1 })
by_hand(1, "workbench", { [PLANKS] = 4 })
tools("wood", PLANKS)
tools("stone", STONE)
by_hand(8, "torch", { [COAL] = 1, [PLANKS] = 1 })
at_bench(1, "furnace", { [STONE] = 8 })
at_bench(1, "chest", { [PLANKS] = 6 })
at_bench(1, "door", { [PLANKS] = 4 })
at_bench(1, "bed", { [WOOL] = 3, [PLANKS] = 3 })
for _, wood in ipairs { "birch", "pine", "willow", "palm", "acacia", "cherry" } do
  by_hand(4, wood .. "_planks", { ["group:" .. wood .. "_logs"] = 1 })
end

-- The furnace
smelt(1, "iron_ingot", { iron_ore = 1 }, 4)
smelt(1, "copper_ingot", { copper_ore = 1 }, 4)
smelt(1, "gold_ingot", { gold_ore = 1 }, 4)
smelt(1, "charcoal", { [LOGS] = 1 }, 4)
smelt(1, "glass", { [SAND] = 1 }, 1)

-- Food and potions
smelt(1, "roast_meat", { raw_meat = 1 }, 4)
smelt(1, "bread", { wheat = 2 }, 4)
at_bench(2, "apple_pie", { apple = 2, wheat = 3 })
at_bench(2, "stew", { roast_meat = 2, wheat = 1, toadstool = 1 })
at_bench(2, "potion", { glowing_ichor = 1, glass = 1 })
at_bench(1, "elixir", { potion = 1, glowing_ichor = 1, gold_ingot = 1 })

-- Better gear
suit("leather", "leather")
at_bench(1, "wood_shield", { [PLANKS] = 6 })
at_bench(1, "sword", { copper_ingot = 1, [PLANKS] = 1 })
tools("iron", "iron_ingot")
suit("iron", "iron_ingot")
at_bench(1, "iron_shield", { iron_ingot = 3, [PLANKS] = 2 })
at_bench(1, "bucket", { iron_ingot = 2 })
tools("diamond", "diamond")
suit("diamond", "diamond")
at_bench(1, "diamond_shield", { diamond = 3, obsidian = 2 })
at_bench(1, "bone_charm", { bone = 4, leather = 1 })
at_bench(1, "copper_charm", { copper_ingot = 3, feather = 2 })
at_bench(1, "gold_charm", { gold_ingot = 4, crystal = 1, feather = 2 })

-- Woodwork
at_bench(4, "ladder", { [PLANKS] = 2 })
at_bench(2, "sign", { [PLANKS] = 2 })
at_bench(2, "fence", { planks = 1 })
at_bench(2, "birch_fence", { birch_planks = 1 })
at_bench(2, "pine_fence", { pine_planks = 1 })
at_bench(2, "bookshelf", { [PLANKS] = 4, reeds = 2 })
at_bench(4, "timber_frame", { plaster = 2, [PLANKS] = 2 })
by_hand(4, "thatch", { wheat = 1 })
by_hand(4, "thatch", { reeds = 1 })
at_bench(1, "oak_bark", { log = 1 })
for _, wood in ipairs { "willow", "palm", "acacia", "cherry" } do
  at_bench(1, wood .. "_bark", { [wood .. "_log"] = 1 })
end

-- Masonry
by_hand(1, "cobblestone", { stone = 1 })
at_bench(1, "stone_bricks", { [STONE] = 1 })
at_bench(1, "carved_stone", { stone_bricks = 1 })
smelt(1, "smooth_stone", { stone = 1 }, 1)
by_hand(8, "mossy_cobblestone", { cobblestone = 8, moss = 1 })
by_hand(8, "mossy_stone_bricks", { stone_bricks = 8, moss = 1 })
at_bench(1, "slate_tiles", { slate = 1 })
at_bench(1, "limestone_bricks", { limestone = 1 })
at_bench(1, "marble_pillar", { marble = 1 })
at_bench(1, "sandstone", { [SAND] = 1 })
at_bench(1, "sandstone_bricks", { sandstone = 1 })
at_bench(1, "carved_sandstone", { sandstone_bricks = 1 })
by_hand(2, "clay", { dirt = 1, [SAND] = 1 })
smelt(2, "bricks", { clay = 1 }, 2)
at_bench(2, "roof_tiles", { bricks = 1 })
at_bench(4, "plaster", { limestone = 1, [SAND] = 1 })

for _, cut in ipairs {
  { "oak", "planks" }, { "birch", "birch_planks" }, { "pine", "pine_planks" },
  { "stone", "stone" }, { "cobblestone", "cobblestone" }, { "stone_brick", "stone_bricks" },
  { "brick", "bricks" }, { "sandstone", "sandstone_bricks" }, { "roof", "roof_tiles" },
} do
  local name, block = table.unpack(cut)
  at_bench(2, name .. "_slab", { [block] = 1 })
  at_bench(1, name .. "_stairs", { [block] = 1 })
end

-- Metalwork
at_bench(8, "iron_bars", { iron_ingot = 1 })
for _, metal in ipairs { "iron", "copper", "gold" } do
  at_bench(1, metal .. "_block", { [metal .. "_ingot"] = 4 })
  at_bench(4, metal .. "_ingot", { [metal .. "_block"] = 1 })
end

-- Light and colour
local DYES = { red = "poppy", yellow = "buttercup", green = "fern", blue = "cornflower", black = COAL }

at_bench(4, "glass_pane", { glass = 1 })
at_bench(4, "lantern", { torch = 4, glass = 1, copper_ingot = 1 })
for _, colour in ipairs { "red", "green", "blue" } do
  at_bench(4, colour .. "_glass", { glass = 4, [DYES[colour]] = 1 })
  at_bench(1, colour .. "_lamp", { [colour .. "_glass"] = 1, torch = 1 })
end
for _, colour in ipairs { "red", "yellow", "green", "blue", "black" } do
  by_hand(4, colour .. "_wool", { white_wool = 4, [DYES[colour]] = 1 })
end
by_hand(4, "carpet", { [WOOL] = 1 })

-- Gardening. Turf is dug up as dirt, so this is how it is laid again.
for _, lawn in ipairs {
  { "grass", "seeds" }, { "forest_grass", "fern" }, { "taiga_grass", "moss" }, { "swamp_grass", "reeds" },
  { "dry_grass", "wheat" }, { "autumn_grass", "buttercup" }, { "forest_floor", "toadstool" },
  { "snowy_grass", "snow" }, { "leaf_litter", "maple_leaves" },
} do
  local turf, cover = table.unpack(lawn)
  by_hand(8, turf, { dirt = 8, [cover] = 1 })
end
by_hand(4, "moss", { dirt = 4, fern = 1 })
by_hand(2, "tall_grass", { seeds = 1 })
by_hand(2, "dry_tuft", { wheat = 1 })

-- Wild leaves crumble, so a hedge is raised from a sapling.
for _, hedge in ipairs {
  { "leaves", "oak" }, { "birch_leaves", "birch" }, { "golden_leaves", "birch" }, { "pine_needles", "pine" },
  { "willow_leaves", "willow" }, { "palm_leaves", "palm" }, { "acacia_leaves", "acacia" },
  { "maple_leaves", "maple" }, { "cherry_leaves", "cherry" },
} do
  local leaves, species = table.unpack(hedge)
  by_hand(12, leaves, { [species .. "_sapling"] = 1 })
end
by_hand(4, "snowy_needles", { pine_needles = 4, snow = 1 })
