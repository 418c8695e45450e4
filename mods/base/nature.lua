-- What flows and grows.
hewn.block { name = "water", title = "Water", liquid = true, sound = "water", hardness = 0 }
