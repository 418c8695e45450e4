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

local rock = kind { sound = "stone", hardness = 3 }
local soft_rock = kind { sound = "stone", hardness = 2 }
local ore = kind { sound = "stone", hardness = 4 }
local metal = kind { sound = "metal", hardness = 5 }
local soil = kind { sound = "soil", hardness = 0.6 }
local sand = kind { sound = "sand", hardness = 0.5 }
local wood = kind { sound = "wood", hardness = 2 }
local glass = kind { sound = "glass", hardness = 0.4 }
local cloth = kind { sound = "cloth", hardness = 0.8 }
local leaves = kind { sound = "grass", hardness = 0.2, draw = "foliage" }
local plant = kind { sound = "grass", hardness = 0, shape = "plant" }

local function ends(texture, fields)
  fields = fields or {}
  fields.texture_top, fields.texture_bottom = texture .. ".png", texture .. ".png"
  return fields
end

local function log(name, title)
  wood(name, title, ends(name .. "_end", { shape = "pillar" }))
end

local function turf(name, title)
  soil(name, title, {
    sound = "grass", texture = name .. "_side.png", texture_top = name .. "_top.png", texture_bottom = "dirt.png",
  })
end

rock("stone", "Stone")
rock("stone_bricks", "Stone bricks")
rock("bricks", "Bricks")
wood("planks", "Oak planks")
log("log", "Oak log")
glass("glass", "Glass", { draw = "cutout" })
wood("oak_stairs", "Oak stairs", { shape = "stairs", texture = "planks.png" })
wood("door", "Door", { shape = "door", texture_top = "door_top.png" })
wood("torch", "Torch", { shape = "torch", hardness = 0, light = { 14, 11, 7 } })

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
wood("chest", "Chest", ends("chest_top", { use = "chest" }))
rock("grave", "Grave", { use = "grave", no_item = true, hardness = 0.5, texture = "carved_stone.png" })
wood("workbench", "Workbench", { use = "workbench", texture_top = "workbench_top.png", texture_bottom = "planks.png" })
rock("furnace", "Furnace", ends("smooth_stone", { use = "furnace" }))
wood("bookshelf", "Bookshelf", ends "planks")
cloth("carpet", "Carpet", { shape = "mat", hardness = 0.1 })

-- Masonry
rock("cobblestone", "Cobblestone")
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
soil("thatch", "Thatch", { sound = "grass" })
metal("iron_block", "Iron block")
metal("copper_block", "Copper block")
metal("gold_block", "Gold block")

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
  cloth(title:lower() .. "_wool", title .. " wool")
end

-- Trees
for _, title in ipairs { "Birch", "Pine", "Willow", "Palm", "Acacia", "Cherry" } do
  log(title:lower() .. "_log", title .. " log")
  wood(title:lower() .. "_planks", title .. " planks")
end
wood("oak_bark", "Oak bark", { texture = "log.png" })
for _, title in ipairs { "Willow", "Palm", "Acacia", "Cherry" } do
  wood(title:lower() .. "_bark", title .. " bark", { texture = title:lower() .. "_log.png" })
end
leaves("leaves", "Oak leaves")
leaves("birch_leaves", "Birch leaves")
leaves("pine_needles", "Pine needles")
leaves("snowy_needles", "Snowy needles", { texture_top = "snow.png", texture_bottom = "pine_needles.png" })
leaves("willow_leaves", "Willow leaves")
leaves("palm_leaves", "Palm leaves")
leaves("acacia_leaves", "Acacia leaves")
leaves("cherry_leaves", "Cherry blossom")
leaves("maple_leaves", "Maple leaves")
leaves("golden_leaves", "Golden leaves")
cloth("cactus", "Cactus", ends("cactus_end", { shape = "pillar", hardness = 0.4 }))

-- Plants
plant("tall_grass", "Tall grass")
plant("dry_tuft", "Dry tuft")
plant("fern", "Fern")
plant("reeds", "Reeds")
plant("dead_bush", "Dead bush")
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
soil("snowy_grass", "Snowy grass", {
  sound = "snow", texture = "snowy_grass_side.png", texture_top = "snow.png", texture_bottom = "dirt.png",
})
soil("leaf_litter", "Leaf litter", {
  sound = "grass", texture = "autumn_grass_side.png", texture_top = "leaf_litter.png", texture_bottom = "dirt.png",
})
soil("dirt", "Dirt")
soil("mud", "Mud")
soil("clay", "Clay")
soil("moss", "Moss", { sound = "grass" })
soil("seagrass", "Seagrass", { sound = "grass" })
soil("gravel", "Gravel", { sound = "gravel" })
sand("sand", "Sand")
sand("red_sand", "Red sand")
soil("snow", "Snow", { sound = "snow", hardness = 0.3 })
glass("ice", "Ice", { hardness = 0.6 })
for _, title in ipairs { "Pink", "Orange", "Yellow", "Violet" } do
  soft_rock(title:lower() .. "_coral", title .. " coral", { hardness = 1 })
end

-- Rock
rock("slate", "Slate")
rock("granite", "Granite")
rock("marble", "Marble")
rock("limestone", "Limestone")
soft_rock("sandstone", "Sandstone", ends "sandstone_top")
for _, title in ipairs { "Red", "Ochre", "Pale", "Brown" } do
  soft_rock(title:lower() .. "_clay", title .. " clay")
end
for _, title in ipairs { "Coal", "Iron", "Copper", "Gold" } do
  ore(title:lower() .. "_ore", title .. " ore")
end
