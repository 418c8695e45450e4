---@meta
-- Describes the mod API to editors that use the Lua language server. The game does not load this file.

hewn = {}

---A block as `mod:name`, or as `name` alone within the mod that defines it.
---@alias hewn.BlockName string

---@class hewn.Block
---@field name string Lower-case letters, digits and `_`. The mod's name is put in front.
---@field title? string What players read. Default: the name.
---@field texture? string A PNG in `textures/`. Default: the name with `.png`.
---@field texture_top? string Default: `texture`.
---@field texture_bottom? string Default: `texture`.
---@field draw? "opaque"|"cutout"|"foliage"|"translucent" Default: `translucent` for a liquid, else `opaque`.
---@field liquid? boolean Players swim in it, aim through it and build over it.

---Defines a type of block.
---@param block hewn.Block
function hewn.block(block) end

---@class hewn.Terrain
---@field stone hewn.BlockName The bulk of the world, and cliffs.
---@field soil hewn.BlockName Under the turf.
---@field turf hewn.BlockName The top of plains and hills.
---@field sand hewn.BlockName Beaches and the sea bed.
---@field gravel hewn.BlockName Patches of the deep sea bed.
---@field snow hewn.BlockName Mountain tops.
---@field water hewn.BlockName The sea.

---Names the generator's materials. The last call wins.
---@param terrain hewn.Terrain
function hewn.terrain(terrain) end

---@class hewn.Ore
---@field block hewn.BlockName
---@field veins_per_chunk? number 0 to 256. Default: 4.
---@field size? integer The most blocks in a vein, 1 to 256. Default: 8.
---@field y_min? integer
---@field y_max? integer

---Scatters veins through the stone.
---@param ore hewn.Ore
function hewn.ore(ore) end

---@class hewn.Tree
---@field trunk hewn.BlockName
---@field leaves hewn.BlockName
---@field shape? "round"|"cone" Default: `round`.
---@field height_min? integer Of the trunk, 1 to 24. Default: 5.
---@field height_max? integer Default: `height_min`.
---@field radius? integer Of the crown, 1 to 5. Default: 2.
---@field y_min? integer The lowest ground that it grows on.
---@field y_max? integer The highest.
---@field weight? number Its share among the kinds that can grow in a place. Default: 1.

---Adds a kind of tree to woods and plains.
---@param tree hewn.Tree
function hewn.tree(tree) end
