---@meta
-- Describes the mod API to editors that use the Lua language server. The game does not run this file.
-- docs/mod-reference.md gives the ranges and the defaults.

hewn = {}

---A block as `mod:name`, or as `name` alone within the mod that defines it. A variant may follow: `log[x]`.
---@alias hewn.BlockName string

---An item, named in the same way. A block that players can hold is an item too.
---@alias hewn.ItemName string

---A biome, named in the same way.
---@alias hewn.BiomeName string

---A PNG: `"ruby.png"` is the mod's own, or else the game's. `"gems:ruby.png"` is another mod's.
---@alias hewn.Texture string

---Levels of red, green and blue, or one level for all three.
---@alias hewn.Light [integer, integer, integer]|integer

---A colour such as `"#ff8800"`.
---@alias hewn.Colour string

---@alias hewn.Triple [number, number, number]
---@alias hewn.Tool "pickaxe"|"axe"|"shovel"|"blade"

---@alias hewn.Shape
---| "cube"
---| "pillar" # A cube that takes a direction, such as a log.
---| "fronted" # A cube with `texture_front` toward its placer.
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
---| "bed" # Two cells. `texture_top` is on its foot, and `texture_front` on its head.
---| "headstone" # Cut from `texture`, with `texture_front` on its face.

---@class hewn.Drop
---@field item hewn.ItemName
---@field min? integer
---@field max? integer
---@field chance? number

---`{}` is nothing.
---@alias hewn.Drops hewn.ItemName|hewn.Drop|(hewn.ItemName|hewn.Drop)[]

---What a block and an item both have.
---@class hewn.Thing
---@field name string Lower-case letters, digits and `_`. The mod's name is put in front.
---@field title? string What players read.
---@field description? string Shown under the title.
---@field icon? hewn.Texture
---@field stack_size? integer
---@field groups? string[]|string Sets of items that a recipe takes alike, such as `planks`.
---@field fuel? number Seconds that it burns in a furnace.

---@class hewn.Block: hewn.Thing
---@field texture? hewn.Texture
---@field texture_top? hewn.Texture
---@field texture_bottom? hewn.Texture
---@field texture_front? hewn.Texture For `fronted`, `bed` and `headstone`.
---@field texture_front_on? hewn.Texture For `fronted`, while it is on.
---@field shape? hewn.Shape
---@field draw? "opaque"|"cutout"|"foliage"|"translucent"
---@field light? hewn.Light What it gives off.
---@field light_on? hewn.Light For `fronted`, while it is on.
---@field tint? hewn.Light How much of lamp light passes through.
---@field sound? "stone"|"wood"|"soil"|"grass"|"sand"|"gravel"|"snow"|"glass"|"metal"|"cloth"|"water"
---@field hardness? number Seconds to dig by hand.
---@field tool? hewn.Tool The kind that digs it faster.
---@field tool_tier? integer Only that kind digs it, from this tier up.
---@field drops? hewn.Drops
---@field damage? integer To whoever is in it, each second.
---@field use? "chest"|"furnace"|"workbench"|"bed"|"grave" What a right click gives.
---@field no_item? boolean Nobody can hold it.
---@field liquid? boolean It flows. Players swim in it, aim through it and build over it.
---@field flow_reach? integer How many cells a liquid runs on level ground.
---@field flow_seconds? number For each of them.
---@field renews? boolean Two sources of the liquid make a third between them.
---@field hardens_to? hewn.BlockName What the liquid becomes where it meets another.
---@field falls? boolean For a cube.
---@field soil? boolean Plants that need soil root in it.
---@field needs_soil? boolean For a plant.
---@field grow_seconds? number For a plant.
---@field grows_to? hewn.BlockName Without it, the plant becomes a tree that names it as its `sapling`.
---@field decays? boolean For a cube: it goes after the last block that held it.
---@field holds_leaves? boolean

---Declares a block, and the item that places it.
---@param block hewn.Block
function hewn.block(block) end

---@class hewn.Item: hewn.Thing
---@field icon_tint? hewn.Colour Multiplies the icon.
---@field icon_overlay? hewn.Texture Lies over the icon, and is not tinted.
---@field places? hewn.BlockName What a right click puts down.
---@field empties_to? hewn.ItemName What is left after placing or eating it.
---@field heals? integer It is food.
---@field cooldown? number Seconds between two uses of this kind of item.
---@field tool? hewn.Tool
---@field tier? integer Of a tool.
---@field speed? number How many times faster than a hand a tool digs the blocks that ask for it.
---@field durability? integer Uses until it breaks.
---@field slot? "main_hand"|"off_hand"|"head"|"body"|"feet" Where its damage, health and armour count.
---@field damage? integer
---@field health? integer
---@field armour? integer Each point stops 1% of a blow.
---@field bonus_damage? integer Each new piece rolls up to this much on top.
---@field bonus_health? integer
---@field bonus_armour? integer

---Declares something to carry that is not a block.
---@param item hewn.Item
function hewn.item(item) end

---@class hewn.Recipe
---@field result hewn.ItemName
---@field count? integer
---@field ingredients table<string, integer> Counts by an item's name, or by `group:NAME`.
---@field station? "hand"|"workbench"|"furnace"
---@field seconds? number In the furnace.

---Declares a way to make an item.
---@param recipe hewn.Recipe
function hewn.recipe(recipe) end

---@class hewn.Kit
---@field item hewn.ItemName
---@field count? integer
---@field place? string Such as `main_hand`, `head`, `hotbar:3` or `bag:0`.
---@field mode? "survival"|"creative"

---Adds to what a new player starts with.
---@param kit hewn.Kit
function hewn.kit(kit) end

---In pixels, 16 to a block. x is to the creature's right, y is up from its feet, and it faces -z.
---@class hewn.ModelBox
---@field at hewn.Triple Its centre.
---@field size hewn.Triple
---@field turn? hewn.Triple Degrees about its centre: first about z, then x, then y.
---@field role? "body"|"head"|"jaw"|"leg"|"side_leg"|"arm"|"wing"|"tail"
---@field pivot? hewn.Triple What its role turns it about.
---@field phase? number What share of a stride it is ahead.
---@field texture? hewn.Texture Repeats every 16 pixels.
---@field texture_front? hewn.Texture Is stretched over the front.
---@field tint? hewn.Colour
---@field glows? boolean It is as bright in the dark as by day.

---@class hewn.Model
---@field boxes hewn.ModelBox[]
---@field texture? hewn.Texture For the boxes that name none.
---@field voice? "bleat"|"grunt"|"cluck"|"moan"|"chitter"
---@field voice_pitch? number

---@class hewn.Creature
---@field name string Lower-case letters, digits and `_`. The mod's name is put in front.
---@field title? string What players read.
---@field width? number In blocks.
---@field height? number In blocks.
---@field health? integer
---@field speed? number Blocks a second at a run.
---@field hostile? boolean It is a monster.
---@field damage? integer Of a monster's blow, before armour.
---@field attack_seconds? number From one of a monster's swings to the next.
---@field notice_range? number How far it sees food or prey.
---@field food? hewn.ItemName An animal follows a player who has this in hand.
---@field drops? hewn.Drops
---@field model? hewn.Model
---@field spawn? "never"|"day"|"night"|"underground"
---@field spawn_on? hewn.BlockName[]|hewn.BlockName
---@field spawn_seconds? integer Between two tries near a player.
---@field spawn_group? integer The most that one try brings.
---@field spawn_cap? integer None come while this many are near.

---Declares an animal or a monster.
---@param creature hewn.Creature
function hewn.creature(creature) end

---@class hewn.Terrain
---@field stone hewn.BlockName The bulk of the world.
---@field soil hewn.BlockName Under the turf.
---@field turf hewn.BlockName The top of a flat world.
---@field water hewn.BlockName Seas, lakes and rivers.

---Names the generator's materials, which are also the defaults of later biomes. The last call wins.
---@param terrain hewn.Terrain
function hewn.terrain(terrain) end

---A limit that is left out does not apply. The sea's surface is at 0.
---@class hewn.Heights
---@field y_min? integer
---@field y_max? integer

---@class hewn.Zone: hewn.Heights
---@field heat_min? number
---@field heat_max? number
---@field humidity_min? number
---@field humidity_max? number

---@class hewn.Biome: hewn.Zone
---@field name string Lower-case letters, digits and `_`. The mod's name is put in front.
---@field relief? "hills"|"marsh"|"dunes"|"mesas" How it reshapes the land.
---@field top? hewn.BlockName The top block of dry ground.
---@field top_patches? hewn.BlockName Takes the place of `top` here and there.
---@field soil? hewn.BlockName The three blocks below the top.
---@field bed? hewn.BlockName The ground under water.
---@field bed_patches? hewn.BlockName Takes the place of `bed` here and there.
---@field water_top? hewn.BlockName The top layer of water, such as ice.
---@field strata? hewn.BlockName[]|hewn.BlockName Layers of bare rock, upward and repeating.
---@field spawn? boolean New players may start here.

---Adds a biome. A place belongs to the last one whose zone holds it, or else to the first.
---@param biome hewn.Biome
function hewn.biome(biome) end

---@class hewn.Ore: hewn.Heights
---@field block hewn.BlockName
---@field veins_per_chunk? number
---@field size? integer The most blocks in a vein.
---@field biomes? hewn.BiomeName[]|hewn.BiomeName Those that it lies under.

---Scatters veins through the stone.
---@param ore hewn.Ore
function hewn.ore(ore) end

---@class hewn.Pool: hewn.Heights
---@field liquid hewn.BlockName
---@field lining? hewn.BlockName Replaces the stone beside and under it.
---@field tries_per_chunk? number A try needs a level cave floor.

---Sinks pools into the floors of caves.
---@param pool hewn.Pool
function hewn.pool(pool) end

---@class hewn.Habitat: hewn.Zone
---@field biomes? hewn.BiomeName[]|hewn.BiomeName
---@field coverage? number About what share of the land its drifts or groves take.
---@field density? number How many stand on each column within them.

---@class hewn.Plant: hewn.Habitat
---@field block hewn.BlockName
---@field on? "land"|"shore"|"bed"|"water"|"cave_floor"

---Scatters single blocks.
---@param plant hewn.Plant
function hewn.plant(plant) end

---@class hewn.Tree: hewn.Habitat
---@field trunk hewn.BlockName
---@field limbs? hewn.BlockName Branches, roots and bends. A pillar is turned along them.
---@field leaves? hewn.BlockName For a cactus, the block on its tip.
---@field shape? "round"|"branching"|"slender"|"cone"|"weeping"|"umbrella"|"palm"|"cactus"|"bush"|"fallen"
---@field height_min? integer Of the trunk.
---@field height_max? integer
---@field radius? integer Of the crown.
---@field sapling? hewn.BlockName A plant with `grow_seconds` and no `grows_to`, which may become this tree.
---@field on? "land"|"shore"|"bed"

---Adds a kind of tree.
---@param tree hewn.Tree
function hewn.tree(tree) end

---@class hewn.Boulder: hewn.Habitat
---@field block hewn.BlockName
---@field radius? integer
---@field on? "land"|"shore"|"bed"

---Adds a kind of rounded heap, half sunk in the ground.
---@param boulder hewn.Boulder
function hewn.boulder(boulder) end
