std = "lua54"
read_globals = { hewn = { fields = { "block", "terrain", "ore", "tree" } } }
files["mods/hewn.d.lua"] = { globals = { "hewn" }, unused_args = false }
