-- Every block, in the order that players meet them.

-- Returns a function that declares a block with these fields, unless it is given others.
local function kind(usual)
  return function(name, title, fields)
    local block = { name = name, title = title }
    for key, value in pairs(usual) do block[key] = value end
    for key, value in pairs(fields or {}) do block[key] = value end
    hewn.block(block)
  end
end

-- Hardness is the seconds that a bare hand takes, and fuel the seconds that a furnace burns. A block drops
-- itself unless it has `drops`.
local rock = kind { sound = "stone", hardness = 3, tool = "pickaxe" }
local soft_rock = kind { sound = "stone", hardness = 2, tool = "pickaxe" }
local ore = kind { sound = "stone", hardness = 4.5, tool = "pickaxe" }
local metal = kind { sound = "metal", hardness = 5, tool = "pickaxe" }
local glass = kind { sound = "glass", hardness = 0.4, tool = "pickaxe" }
local soil = kind { sound = "soil", hardness = 0.8, tool = "shovel", soil = true }
local ground = kind { sound = "soil", hardness = 0.8, tool = "shovel" }
local sand = kind { sound = "sand", hardness = 0.7, tool = "shovel", falls = true, groups = "sand" }
local wood = kind { sound = "wood", hardness = 2, tool = "axe", fuel = 3 }
local planks = kind { sound = "wood", hardness = 2, tool = "axe", fuel = 8, groups = "planks" }
local timber = kind { sound = "wood", hardness = 2, tool = "axe", fuel = 24, holds_leaves = true }
local cloth = kind { sound = "cloth", hardness = 0.8, tool = "blade" }
local foliage = kind { sound = "grass", hardness = 0.3, tool = "blade", draw = "foliage", decays = true }
local plant = kind { sound = "grass", hardness = 0, shape = "plant" }

local function ends(texture, fields)
  fields = fields or {}
  fields.texture_top, fields.texture_bottom = texture .. ".png", texture .. ".png"
  return fields
end

local function log(name, title, species)
  timber(name, title, ends(name .. "_end", { shape = "pillar", groups = { "logs", species .. "_logs" } }))
end

local function bark(title, texture)
  local species = title:lower()
  timber(species .. "_bark", title .. " bark", { texture = texture, groups = { "logs", species .. "_logs" } })
end

local function turf(name, title, side, top, sound)
  soil(name, title, {
    texture = side or name .. "_side.png", texture_top = top or name .. "_top.png", texture_bottom = "dirt.png",
    sound = sound or "grass", drops = "dirt",
  })
end

rock("stone", "Stone", { groups = "stone" })
rock("stone_bricks", "Stone bricks")
rock("bricks", "Bricks")
planks("planks", "Oak planks")
log("log", "Oak log", "oak")
glass("glass", "Glass", { draw = "cutout" })
wood("oak_stairs", "Oak stairs", { shape = "stairs", texture = "planks.png" })
wood("door", "Door", { shape = "door", texture_top = "door_top.png" })
hewn.block {
  name = "torch", title = "Torch", description = "Monsters do not appear in the light.",
  shape = "torch", sound = "wood", hardness = 0, light = { 14, 11, 7 },
}

-- Blocks that do something
wood("workbench", "Workbench", {
  description = "Stand near it to make tools, armour and furniture.",
  use = "workbench", texture_top = "workbench_top.png", texture_bottom = "planks.png",
})
rock("furnace", "Furnace", {
  description = "Smelts ore, bakes and roasts. It burns wood or coal.",
  use = "furnace", shape = "fronted", texture_top = "furnace_top.png", texture_bottom = "smooth_stone.png",
  texture_front = "furnace_front.png", texture_front_on = "furnace_front_on.png", light_on = { 12, 8, 3 },
})
wood("chest", "Chest", ends("chest_top", {
  description = "Keeps things. Friends can have it open together.",
  use = "chest", shape = "fronted", texture_front = "chest_front.png",
}))
wood("bed", "Bed", {
  description = "Right-click it, and you will come back here when you die.",
  use = "bed", shape = "bed", hardness = 1, icon = "bed_icon.png",
  texture_top = "bed_foot.png", texture_front = "bed_head.png", texture_bottom = "planks.png",
})
rock("grave", "Grave", {
  use = "grave", shape = "headstone", hardness = 0.5, no_item = true,
  texture = "stone.png", texture_front = "grave_front.png",
})

-- Light and glass
glass("lantern", "Lantern", { light = { 15, 15, 14 } })
glass("red_lamp", "Red lamp", { light = { 15, 0, 0 } })
glass("green_lamp", "Green lamp", { light = { 0, 15, 0 } })
glass("blue_lamp", "Blue lamp", { light = { 0, 0, 15 } })
glass("red_glass", "Red glass", { draw = "translucent", tint = { 15, 0, 0 } })
glass("green_glass", "Green glass", { draw = "translucent", tint = { 0, 15, 0 } })
glass("blue_glass", "Blue glass", { draw = "translucent", tint = { 0, 0, 15 } })
glass("glass_pane", "Glass pane", { shape = "pane", texture = "glass.png" })

-- Fittings
wood("fence", "Oak fence", { shape = "fence", texture = "planks.png" })
wood("birch_fence", "Birch fence", { shape = "fence", texture = "birch_planks.png" })
wood("pine_fence", "Pine fence", { shape = "fence", texture = "pine_planks.png" })
metal("iron_bars", "Iron bars", { shape = "pane" })
wood("ladder", "Ladder", { shape = "ladder", hardness = 0.5 })
wood("sign", "Sign", { shape = "sign", hardness = 1 })
wood("bookshelf", "Bookshelf", ends "planks")
cloth("carpet", "Carpet", { shape = "mat", hardness = 0.1 })

-- Masonry
rock("cobblestone", "Cobblestone", { groups = "stone" })
rock("mossy_cobblestone", "Mossy cobblestone")
rock("mossy_stone_bricks", "Mossy stone bricks")
rock("smooth_stone", "Smooth stone")
rock("carved_stone", "Carved stone")
rock("slate_tiles", "Slate tiles")
rock("limestone_bricks", "Limestone bricks")
soft_rock("sandstone_bricks", "Sandstone bricks")
soft_rock("carved_sandstone", "Carved sandstone")
rock("marble_pillar", "Marble pillar", ends("marble_pillar_end", { shape = "pillar" }))
soft_rock("roof_tiles", "Roof tiles")
soft_rock("plaster", "Plaster")
wood("timber_frame", "Timber frame")
cloth("thatch", "Thatch", { sound = "grass", fuel = 3 })
metal("iron_block", "Iron block", { tool_tier = 2 })
metal("copper_block", "Copper block", { tool_tier = 2 })
metal("gold_block", "Gold block", { tool_tier = 2 })

-- Slabs and stairs
wood("oak_slab", "Oak slab", { shape = "slab", texture = "planks.png" })
for _, cut in ipairs {
  { wood, "birch", "Birch", "birch_planks" },
  { wood, "pine", "Pine", "pine_planks" },
  { rock, "stone", "Stone", "stone" },
  { rock, "cobblestone", "Cobblestone", "cobblestone" },
  { rock, "stone_brick", "Stone brick", "stone_bricks" },
  { rock, "brick", "Brick", "bricks" },
  { soft_rock, "sandstone", "Sandstone", "sandstone_bricks" },
  { soft_rock, "roof", "Roof", "roof_tiles" },
} do
  local declare, name, title, texture = table.unpack(cut)
  for _, shape in ipairs { "slab", "stairs" } do
    declare(name .. "_" .. shape, title .. " " .. shape, { shape = shape, texture = texture .. ".png" })
  end
end

for _, title in ipairs { "White", "Red", "Yellow", "Green", "Blue", "Black" } do
  cloth(title:lower() .. "_wool", title .. " wool", { groups = "wool" })
end

-- Trees
for _, title in ipairs { "Birch", "Pine", "Willow", "Palm", "Acacia", "Cherry" } do
  log(title:lower() .. "_log", title .. " log", title:lower())
  planks(title:lower() .. "_planks", title .. " planks")
end
bark("Oak", "log.png")
for _, title in ipairs { "Willow", "Palm", "Acacia", "Cherry" } do
  bark(title, title:lower() .. "_log.png")
end

local function sapling(species) return { item = species .. "_sapling", chance = 0.05 } end

foliage("leaves", "Oak leaves", { drops = { sapling "oak", { item = "apple", chance = 0.04 } } })
foliage("birch_leaves", "Birch leaves", { drops = sapling "birch" })
foliage("golden_leaves", "Golden leaves", { drops = sapling "birch" })
foliage("pine_needles", "Pine needles", { drops = sapling "pine" })
foliage("snowy_needles", "Snowy needles", {
  drops = sapling "pine", texture_top = "snow.png", texture_bottom = "pine_needles.png",
})
for _, title in ipairs { "Willow", "Palm", "Acacia", "Maple" } do
  foliage(title:lower() .. "_leaves", title .. " leaves", { drops = sapling(title:lower()) })
end
foliage("cherry_leaves", "Cherry blossom", { drops = sapling "cherry" })
cloth("cactus", "Cactus", ends("cactus_end", { shape = "pillar", hardness = 0.4 }))

-- Plants
local seeds = { item = "seeds", chance = 0.35 }
plant("tall_grass", "Tall grass", { drops = seeds })
plant("dry_tuft", "Dry tuft", { drops = seeds })
plant("fern", "Fern")
plant("reeds", "Reeds")
plant("dead_bush", "Dead bush", { fuel = 4 })
plant("poppy", "Poppy")
plant("buttercup", "Buttercup")
plant("daisy", "Daisy")
plant("cornflower", "Cornflower")
plant("lupin", "Lupin")
plant("cactus_flower", "Cactus flower")
plant("toadstool", "Toadstool")
plant("glowcap", "Glowcap", { light = { 4, 10, 10 } })
plant("crystal", "Crystal", { light = { 10, 6, 12 }, sound = "glass", hardness = 0.4 })
plant("lily_pad", "Lily pad", { shape = "mat" })

-- Ground
turf("grass", "Grass")
turf("forest_grass", "Forest grass")
turf("taiga_grass", "Taiga grass")
turf("swamp_grass", "Swamp grass")
turf("dry_grass", "Dry grass")
turf("autumn_grass", "Autumn grass")
turf("forest_floor", "Forest floor")
turf("snowy_grass", "Snowy grass", "snowy_grass_side.png", "snow.png", "snow")
turf("leaf_litter", "Leaf litter", "autumn_grass_side.png", "leaf_litter.png")
soil("dirt", "Dirt")
soil("mud", "Mud")
ground("clay", "Clay")
soil("moss", "Moss", { sound = "grass" })
ground("seagrass", "Seagrass", { sound = "grass" })
ground("gravel", "Gravel", { sound = "gravel", falls = true })
sand("sand", "Sand")
sand("red_sand", "Red sand")
ground("snow", "Snow", { sound = "snow", hardness = 0.3 })
glass("ice", "Ice", { hardness = 0.6 })
for _, title in ipairs { "Pink", "Orange", "Yellow", "Violet" } do
  soft_rock(title:lower() .. "_coral", title .. " coral", { hardness = 1 })
end

-- Rock
rock("slate", "Slate", { groups = "stone" })
rock("granite", "Granite", { groups = "stone" })
rock("marble", "Marble", { groups = "stone" })
rock("limestone", "Limestone", { groups = "stone" })
soft_rock("sandstone", "Sandstone", ends("sandstone_top", { groups = "stone" }))
for _, title in ipairs { "Red", "Ochre", "Pale", "Brown" } do
  soft_rock(title:lower() .. "_clay", title .. " clay")
end
rock("obsidian", "Obsidian", { hardness = 25, tool_tier = 4 })

-- Each pickaxe digs what the next is made of.
ore("coal_ore", "Coal ore", { tool_tier = 1, drops = { item = "coal", min = 1, max = 2 } })
ore("iron_ore", "Iron ore", { tool_tier = 2, description = "Lies below y = 40, and takes a stone pickaxe." })
ore("copper_ore", "Copper ore", { tool_tier = 2, description = "Lies below y = 16, and takes a stone pickaxe." })
ore("gold_ore", "Gold ore", { tool_tier = 3, description = "Lies below y = -48, and takes an iron pickaxe." })
ore("diamond_ore", "Diamond ore", { tool_tier = 3, hardness = 6, drops = "diamond" })
