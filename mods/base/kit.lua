-- What a new player starts with.

hewn.kit { item = "sword", place = "main_hand" }
hewn.kit { item = "potion", count = 3, place = "bag:0" }

for _, item in ipairs { "stone", "stone_bricks", "bricks", "planks", "log", "glass", "oak_stairs", "door", "torch" } do
  hewn.kit { item = item, mode = "creative" }
end
