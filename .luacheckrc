std = "lua54"
read_globals = { hewn = { fields = { "block", "terrain", "biome", "ore", "plant", "tree", "boulder",
  "pool", "item", "recipe", "kit", "creature" } } }
files["mods/hewn.d.lua"] = { globals = { "hewn" }, unused_args = false }
