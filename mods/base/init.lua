-- The default game. In a new world, the first nine blocks fill the hotbar.

hewn.block { name = "stone", title = "Stone" }
hewn.block { name = "cobblestone", title = "Cobblestone" }
hewn.block { name = "bricks", title = "Bricks" }
hewn.block { name = "planks", title = "Planks" }
hewn.block { name = "log", title = "Oak log", texture_top = "log_end.png", texture_bottom = "log_end.png" }
hewn.block { name = "glass", title = "Glass", draw = "cutout" }
hewn.block { name = "leaves", title = "Oak leaves", draw = "foliage" }
hewn.block {
  name = "grass", title = "Grass",
  texture = "grass_side.png", texture_top = "grass_top.png", texture_bottom = "dirt.png",
}
hewn.block { name = "sand", title = "Sand" }

hewn.block { name = "dirt", title = "Dirt" }
hewn.block { name = "gravel", title = "Gravel" }
hewn.block { name = "snow", title = "Snow" }
hewn.block { name = "water", title = "Water", liquid = true }
hewn.block { name = "stone_bricks", title = "Stone bricks" }
hewn.block { name = "red_glass", title = "Red glass", draw = "translucent" }

hewn.block { name = "birch_log", title = "Birch log", texture_top = "log_end.png", texture_bottom = "log_end.png" }
hewn.block { name = "birch_leaves", title = "Birch leaves", draw = "foliage" }
hewn.block { name = "pine_log", title = "Pine log", texture_top = "log_end.png", texture_bottom = "log_end.png" }
hewn.block { name = "pine_needles", title = "Pine needles", draw = "foliage" }
hewn.block { name = "maple_leaves", title = "Maple leaves", draw = "foliage" }

hewn.block { name = "coal_ore", title = "Coal ore" }
hewn.block { name = "iron_ore", title = "Iron ore" }
hewn.block { name = "gold_ore", title = "Gold ore" }

hewn.terrain {
  stone = "stone", soil = "dirt", turf = "grass", sand = "sand", gravel = "gravel", snow = "snow", water = "water",
}

hewn.ore { block = "coal_ore", veins_per_chunk = 7, size = 14 }
hewn.ore { block = "iron_ore", veins_per_chunk = 5, size = 9, y_max = 40 }
hewn.ore { block = "gold_ore", veins_per_chunk = 1.5, size = 7, y_max = -48 }

hewn.tree { trunk = "log", leaves = "leaves", height_min = 5, height_max = 7, radius = 3, y_max = 42, weight = 5 }
hewn.tree { trunk = "log", leaves = "leaves", height_min = 8, height_max = 10, radius = 4, y_max = 30, weight = 1 }
hewn.tree { trunk = "log", leaves = "leaves", height_min = 1, radius = 1, y_max = 60, weight = 1 }
hewn.tree { trunk = "log", leaves = "maple_leaves", height_min = 5, height_max = 7, radius = 3, y_max = 36 }
hewn.tree {
  trunk = "birch_log", leaves = "birch_leaves", height_min = 6, height_max = 9, radius = 2, y_max = 48, weight = 2.5,
}
hewn.tree {
  trunk = "pine_log", leaves = "pine_needles", shape = "cone",
  height_min = 8, height_max = 13, radius = 3, y_min = 22, weight = 6,
}
