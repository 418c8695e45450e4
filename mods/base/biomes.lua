-- The land and what lies in it. Where two biomes overlap, the later one wins.

hewn.terrain { stone = "stone", soil = "dirt", turf = "grass", water = "water" }

local grey = { "stone", "stone", "limestone", "stone", "stone", "stone", "limestone", "limestone", "stone", "granite" }
local dark = {
  "stone", "stone", "stone", "stone", "slate", "stone", "stone", "stone", "stone", "stone", "stone", "slate", "slate",
}
local sandy = { "sandstone", "sandstone", "pale_clay", "sandstone", "sandstone", "sandstone", "ochre_clay" }
local red = {
  "red_clay", "red_clay", "ochre_clay", "pale_clay", "ochre_clay", "red_clay", "brown_clay", "red_clay", "ochre_clay",
}

-- Temperate
hewn.biome { name = "plains", bed = "sand", bed_patches = "gravel", strata = grey, spawn = true }
hewn.biome {
  name = "forest", humidity_min = 52,
  top = "forest_grass", bed = "sand", bed_patches = "clay", strata = grey, spawn = true,
}
hewn.biome {
  name = "birch_wood", heat_max = 47, humidity_min = 46, humidity_max = 64,
  bed = "sand", bed_patches = "gravel", strata = grey, spawn = true,
}
hewn.biome {
  name = "autumn_wood", heat_max = 46, humidity_max = 36,
  top = "autumn_grass", top_patches = "leaf_litter", bed = "sand", bed_patches = "gravel", strata = grey, spawn = true,
}
hewn.biome { name = "meadow", y_min = 42, humidity_max = 60, bed = "gravel", strata = grey, spawn = true }

-- Cold
hewn.biome {
  name = "taiga", heat_max = 32,
  top = "taiga_grass", top_patches = "forest_floor", bed = "gravel", bed_patches = "clay", strata = dark,
}
hewn.biome {
  name = "snowy_taiga", heat_max = 15, top = "snowy_grass", bed = "gravel", water_top = "ice", strata = dark,
}

-- Hot
hewn.biome {
  name = "savanna", heat_min = 65, humidity_max = 56, top = "dry_grass", bed = "sand", strata = grey,
}
hewn.biome {
  name = "desert", heat_min = 72, humidity_max = 50, relief = "dunes", top = "sand", soil = "sand", strata = sandy,
}
hewn.biome {
  name = "badlands", heat_min = 75, humidity_max = 29, relief = "mesas",
  top = "red_sand", top_patches = "ochre_clay", soil = "red_clay", bed = "red_sand", strata = red,
}

-- By height
hewn.biome { name = "snowy_peaks", y_min = 72, top = "snow", soil = "snow", strata = dark }
hewn.biome { name = "beach", y_max = 3, top = "sand", soil = "sand", strata = grey }
hewn.biome {
  name = "shingle_beach", y_max = 3, heat_max = 24,
  top = "gravel", soil = "gravel", bed_patches = "clay", strata = dark,
}
hewn.biome {
  name = "swamp", heat_min = 50, humidity_min = 68, y_min = -3, y_max = 20, relief = "marsh",
  top = "swamp_grass", bed = "mud", bed_patches = "seagrass", strata = grey,
}
hewn.biome { name = "ocean", y_max = -3, top = "sand", soil = "sand", bed_patches = "seagrass", strata = grey }
hewn.biome { name = "deep_ocean", y_max = -26, top = "gravel", soil = "gravel", bed_patches = "clay", strata = dark }
hewn.biome {
  name = "reef", heat_min = 60, y_min = -10, y_max = -3,
  top = "sand", soil = "sand", bed_patches = "seagrass", strata = sandy,
}

hewn.ore { block = "coal_ore", veins_per_chunk = 8, size = 20 }
hewn.ore { block = "iron_ore", veins_per_chunk = 6, size = 14, y_max = 40 }
hewn.ore { block = "copper_ore", veins_per_chunk = 2, size = 10, y_min = -96, y_max = 16 }
hewn.ore { block = "gold_ore", veins_per_chunk = 1.5, size = 7, y_max = -48 }
hewn.ore { block = "gold_ore", veins_per_chunk = 3, size = 7, biomes = { "badlands" } }
hewn.ore { block = "diamond_ore", veins_per_chunk = 1.5, size = 6, y_max = -64 }
hewn.ore { block = "marble", veins_per_chunk = 0.3, size = 120, y_max = -16 }

hewn.pool { liquid = "lava", lining = "obsidian", tries_per_chunk = 2, y_max = -40 }
