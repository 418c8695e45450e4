std = "lua54"
read_globals = { "hewn" }
files["mods/hewn.d.lua"] = { globals = { "hewn" }, unused_args = false }
