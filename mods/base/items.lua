-- Food, potions, materials and buckets. An item's icon is the texture of its name, unless it names another.

-- Food heals a little and often, and the more work it took the more it heals. Each kind has its own cooldown.
hewn.item {
  name = "apple", title = "Apple", description = "Falls from oak leaves. Boars follow it.", heals = 10, cooldown = 2,
}
hewn.item { name = "raw_meat", title = "Raw meat", description = "Far better roasted.", heals = 5, cooldown = 3 }
hewn.item { name = "roast_meat", title = "Roast meat", heals = 25, cooldown = 4 }
hewn.item { name = "bread", title = "Bread", heals = 20, cooldown = 3 }
hewn.item { name = "apple_pie", title = "Apple pie", heals = 35, cooldown = 5 }

-- What is in the group "drinks" sounds like one.
hewn.item { name = "stew", title = "Hunter's stew", heals = 50, cooldown = 8, stack_size = 20, groups = "drinks" }
hewn.item { name = "potion", title = "Healing potion", heals = 40, cooldown = 10, stack_size = 10, groups = "drinks" }
hewn.item { name = "elixir", title = "Golden elixir", heals = 150, cooldown = 30, stack_size = 10, groups = "drinks" }

-- From the field
hewn.item {
  name = "seeds", title = "Seeds", description = "Found in tall grass. Sow them on earth, in the light, for wheat.",
  places = "wheat_1",
}
hewn.item { name = "wheat", title = "Wheat", description = "A furnace bakes two into a loaf. Sheep follow it." }

-- From creatures
hewn.item { name = "leather", title = "Leather", description = "A boar's hide. Makes light armour." }
hewn.item { name = "feather", title = "Feather", description = "From hens. Goes into charms." }
hewn.item { name = "bone", title = "Bone", description = "From monsters. Makes a charm that adds to every blow." }
hewn.item { name = "glowing_ichor", title = "Glowing ichor", description = "From monsters. Brews into potions." }

-- From the mine and the furnace
hewn.item { name = "coal", title = "Coal", description = "For torches and the furnace.", groups = "coal", fuel = 48 }
hewn.item { name = "charcoal", title = "Charcoal", description = "As good as coal.", groups = "coal", fuel = 48 }
hewn.item { name = "iron_ingot", title = "Iron ingot" }
hewn.item { name = "copper_ingot", title = "Copper ingot" }
hewn.item { name = "gold_ingot", title = "Gold ingot" }
hewn.item { name = "diamond", title = "Diamond", description = "Lies below y = -64, and takes an iron pickaxe." }

-- An item that places a liquid and `empties_to` another makes that other one a scoop for it.
hewn.item { name = "bucket", title = "Bucket", description = "Scoops up still water or lava.", stack_size = 10 }
hewn.item { name = "water_bucket", title = "Bucket of water", stack_size = 1, places = "water", empties_to = "bucket" }
hewn.item {
  name = "lava_bucket", title = "Bucket of lava", description = "Fires a furnace for a hundred ingots.",
  stack_size = 1, places = "lava", empties_to = "bucket", fuel = 400,
}
