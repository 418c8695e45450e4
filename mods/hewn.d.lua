---@meta
-- Describes the mod API to editors that use the Lua language server. The game does not load this file.

hewn = {}

---A block as `mod:name`, or as `name` alone within the mod that defines it. A variant may follow: `log[x]`.
---@alias hewn.BlockName string

---A biome, named in the same way.
---@alias hewn.BiomeName string

---Red, green and blue, each from 0 to 15, or one level for all three.
---@alias hewn.Colour integer[]|integer

---@alias hewn.Shape
---| "cube"
---| "pillar" # A cube that takes a direction, such as a log.
---| "slab"
---| "stairs"
---| "fence"
---| "pane"
---| "door" # `texture` is its lower half, and `texture_top` its upper.
---| "ladder"
---| "sign"
---| "torch"
---| "plant" # Two crossed planes that sway, and stop nobody.
---| "mat" # A sixteenth of a block thick.

---@class hewn.Block
---@field name string Lower-case letters, digits and `_`. The mod's name is put in front.
---@field title? string What players read. Default: the name.
---@field texture? string A PNG in `textures/`. Default: the name with `.png`.
---@field texture_top? string Default: `texture`.
---@field texture_bottom? string Default: `texture`.
---@field shape? hewn.Shape Default: `cube`.
---@field draw? "opaque"|"cutout"|"foliage"|"translucent" Default: by the shape; `translucent` for a liquid.
---@field liquid? boolean Players swim in it, aim through it and build over it.
---@field light? hewn.Colour What it gives off. Default: 0.
---@field tint? hewn.Colour How much of lamp light passes through. Default: 15, which is all.
---@field hardness? number 0 (instant) to 600. Leaves have 0.2, soil 0.6, wood 2 and stone 3. Default: 1.
---@field sound? "stone"|"wood"|"soil"|"grass"|"sand"|"gravel"|"snow"|"glass"|"metal"|"cloth"|"water"

---Defines a type of block.
---@param block hewn.Block
function hewn.block(block) end

---@class hewn.Terrain
---@field stone hewn.BlockName The bulk of the world.
---@field soil hewn.BlockName Under the turf.
---@field turf hewn.BlockName The top of a flat world.
---@field water hewn.BlockName Seas, lakes and rivers.

---Names the generator's materials, which are also the defaults of later biomes. The last call wins.
---@param terrain hewn.Terrain
function hewn.terrain(terrain) end

---A range of climates and heights. A limit that is left out does not apply.
---@class hewn.Zone
---@field heat_min? number 0 to 100.
---@field heat_max? number
---@field humidity_min? number 0 to 100.
---@field humidity_max? number
---@field y_min? integer The water's surface is at 0.
---@field y_max? integer

---@class hewn.Biome: hewn.Zone
---@field name string Lower-case letters, digits and `_`. The mod's name is put in front.
---@field relief? "hills"|"marsh"|"dunes"|"mesas" How it reshapes the land. Default: `hills`.
---@field top? hewn.BlockName Default: the terrain's `turf`.
---@field top_patches? hewn.BlockName Takes the place of `top` here and there.
---@field soil? hewn.BlockName The three blocks below the top. Default: the terrain's `soil`.
---@field bed? hewn.BlockName The ground under water. Default: `soil`.
---@field bed_patches? hewn.BlockName Takes the place of `bed` here and there.
---@field water_top? hewn.BlockName The top layer of water, such as ice.
---@field strata? hewn.BlockName[]|hewn.BlockName Up to 32 layers of bare rock, each 2 thick, upward and repeating.
---@field spawn? boolean New players may start here.

---Adds a biome, up to 64 in all. A place belongs to the last one whose zone holds it, or else to the first.
---@param biome hewn.Biome
function hewn.biome(biome) end

---@class hewn.Ore
---@field block hewn.BlockName
---@field veins_per_chunk? number 0 to 256. Default: 4.
---@field size? integer The most blocks in a vein, 1 to 256. Default: 8.
---@field y_min? integer
---@field y_max? integer
---@field biomes? hewn.BiomeName[]|hewn.BiomeName Those that it lies under. Default: all.

---Scatters veins through the stone.
---@param ore hewn.Ore
function hewn.ore(ore) end

---@class hewn.Habitat: hewn.Zone
---@field biomes? hewn.BiomeName[]|hewn.BiomeName Default: all.
---@field coverage? number About what share of the land its drifts or groves take, 0 to 1. Default: 1.

---@class hewn.Plant: hewn.Habitat
---@field block hewn.BlockName
---@field on? "land"|"shore"|"bed"|"water"|"cave_floor" Default: `land`.
---@field density? number How many to a column within a drift, 0 to 1. Default: 0.01.

---Scatters single blocks.
---@param plant hewn.Plant
function hewn.plant(plant) end

---@class hewn.Tree: hewn.Habitat
---@field trunk hewn.BlockName
---@field limbs? hewn.BlockName Branches, roots and bends. A pillar is turned along them. Default: `trunk`.
---@field leaves? hewn.BlockName For a cactus, the block on its tip. Default: none.
---@field shape? "round"|"branching"|"slender"|"cone"|"weeping"|"umbrella"|"palm"|"cactus"|"bush"|"fallen"
---@field height_min? integer Of the trunk, 1 to 24. Default: 5.
---@field height_max? integer Default: `height_min`.
---@field radius? integer Of the crown, 1 to 7. Default: 2.
---@field on? "land"|"shore"|"bed" Default: `land`.
---@field density? number How many to a column within a grove, 0 to 0.04. Default: 0.0004.

---Adds a kind of tree, by default a round one.
---@param tree hewn.Tree
function hewn.tree(tree) end

---@class hewn.Boulder: hewn.Habitat
---@field block hewn.BlockName
---@field radius? integer 1 to 7. Default: 2.
---@field on? "land"|"shore"|"bed" Default: `land`.
---@field density? number As for a tree.

---Adds a kind of rounded heap, half sunk in the ground.
---@param boulder hewn.Boulder
function hewn.boulder(boulder) end
