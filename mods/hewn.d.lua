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

---A WAV or Ogg file, named in the same way.
---@alias hewn.Sound string

---Two opposite corners, `{ x0, y0, z0, x1, y1, z1 }`, in sixteenths of a block. x runs east, y up and z south.
---@alias hewn.Box [integer, integer, integer, integer, integer, integer]

---Levels of red, green and blue, or one level for all three.
---@alias hewn.Light [integer, integer, integer]|integer

---A colour such as `"#ff8800"`.
---@alias hewn.Colour string

---@alias hewn.Kind "block"|"item"|"creature"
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
---@field texture_north? hewn.Texture On a block that turns, the side away from its placer.
---@field texture_east? hewn.Texture On a block that turns, the side to its placer's right.
---@field texture_south? hewn.Texture
---@field texture_west? hewn.Texture
---@field texture_front? hewn.Texture The side toward its placer, or the top of a bed's head.
---@field texture_front_on? hewn.Texture For `fronted`, while it is on.
---@field frame_seconds? number For each frame of a texture that is a tall strip. 0 shows the strip whole.
---@field shape? hewn.Shape
---@field boxes? hewn.Box[] In place of a `shape`.
---@field faces_placer? boolean It turns its south side to whoever places it.
---@field solid? boolean With `false`, everything passes through it.
---@field draw? "opaque"|"cutout"|"foliage"|"translucent"
---@field light? hewn.Light What it gives off.
---@field light_on? hewn.Light For `fronted`, while it is on.
---@field tint? hewn.Light How much of lamp light passes through.
---@field sound? "stone"|"wood"|"soil"|"grass"|"sand"|"gravel"|"snow"|"glass"|"metal"|"cloth"|"water"
---@field sound_dig? hewn.Sound
---@field sound_place? hewn.Sound
---@field sound_step? hewn.Sound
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
---@field before_place? hewn.Guard
---@field before_dig? hewn.Guard
---@field before_use? hewn.Guard
---@field on_place? hewn.Callback
---@field on_dig? hewn.Callback The block's data can still be read.
---@field on_use? hewn.Callback A right click.
---@field on_step? hewn.Callback A player steps or lands on it.
---@field on_timer? hewn.Callback See `hewn.set_timer`.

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
---@field before_use? hewn.Guard
---@field on_use? hewn.Callback A right click with it in hand.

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
---@field on_death? hewn.Callback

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

---@class hewn.Structure: hewn.Zone
---@field name string
---@field layers string[][] Upward; rows from north to south; characters from west to east. Up to 24 each way.
---@field legend table<string, hewn.BlockName> By character. "." is air, and a space leaves the land as it is.
---@field rarity? number It is tried in one of this many plots of 32 by 32 blocks; 30 by default.
---@field slope? integer The most by which the ground under it may differ in height; 2 by default.
---@field sink? integer How many layers lie below the ground.
---@field turns? boolean Unless this is false, each faces one of four ways.
---@field biomes? hewn.BiomeName[]|hewn.BiomeName
---@field on? "land"|"shore"|"bed"

---Adds a small building.
---@param structure hewn.Structure
function hewn.structure(structure) end

---Changes a block, an item or a creature that is already declared. Fields that are not given stay as they are.
---@param name string Such as "base:stone".
---@param changes table Any fields of its declaration but `name`.
---@param kind? hewn.Kind Needed only if two kinds of thing have the name.
function hewn.amend(name, changes, kind) end

---Returns a copy of the fields that a thing was declared and amended with, without its callbacks.
---@param name string
---@param kind? hewn.Kind
---@return table?
function hewn.definition(name, kind) end

---Lists the full names declared so far, in order. A block is not listed among the items.
---@param kind hewn.Kind
---@return string[]
function hewn.names(kind) end

---Removes the recipes declared so far that make an item.
---@param recipe { result: string, station?: "hand"|"workbench"|"furnace" }
function hewn.remove_recipe(recipe) end

---Removes an item from what new players start with.
---@param entry { item: string, mode?: "survival"|"creative" } Without `mode`, from both.
function hewn.remove_kit(entry) end

---Says that a block, an item or a creature had another name. What worlds hold under the old name becomes the new thing.
---@param old string Such as "old_ruby". For a renamed mod, write former_names in its mod.ini instead.
---@param new string
function hewn.renamed(old, new) end

---@class hewn.Setting
---@field name string The host writes `MOD.NAME = value`.
---@field default number|string|boolean Gives the setting its type. `3` takes whole numbers only, `3.0` any.
---@field min? number
---@field max? number
---@field choices? string[] For text.
---@field help? string Shown by `--check-mods`.

---Declares a setting, and returns the host's value or else the default.
---@param setting hewn.Setting
---@return any
function hewn.setting(setting) end

---Returns what the init.lua of another mod returned (true if nothing). `mod.ini` must name that mod.
---Returns nil for an optional dependency that is absent.
---@param mod string
---@return any
function hewn.import(mod) end

---@alias hewn.EventName
---| "start" # The world has opened, or the mods were reloaded.
---| "join"
---| "leave"
---| "chat"
---| "place"
---| "dig"
---| "use" # A right click on a block, or an item is used.
---| "step" # A player walks or lands on a block.
---| "hurt"
---| "death"
---| "respawn"
---| "creature_death"

---@alias hewn.Callback fun(event: hewn.Event)

---Refuses with `return false, "why"`.
---@alias hewn.Guard fun(event: hewn.Event): (boolean?, string?)

---Tables may nest, and hold only these.
---@alias hewn.Value boolean|number|string|table

---@class hewn.Event
---@field player? string Who did it, or whom it befell.
---@field x? number
---@field y? number
---@field z? number
---@field block? string Such as "base:log".
---@field item? string What was used, or was in the hand.
---@field slot? string Where the used item is, such as "hotbar:0".
---@field text? string What was said, or all that follows a command's name.
---@field args? string[] The words that follow a command's name.
---@field amount? integer Of health.
---@field cause? string Such as "fell too far".
---@field attacker? string The player who struck.
---@field creature? string Such as "base:sheep".
---@field reload? boolean For "start": the mods were loaded again during play.
---@field field? string The field of a dialog that was answered.
---@field value? any Its value: a text, a number or a flag.
---@field values? table<string, any> Those of all fields but labels and buttons.

---Calls a function after each event of a kind.
---@param event hewn.EventName
---@param callback hewn.Callback
function hewn.on(event, callback) end

---Asks a function before each action of a kind.
---@param action "place"|"dig"|"use"|"chat"|"hurt"
---@param guard hewn.Guard
function hewn.before(action, guard) end

---Calls a function once, later.
---@param seconds number
---@param callback fun()
---@return integer timer
function hewn.after(seconds, callback) end

---Calls a function again and again.
---@param seconds number
---@param callback fun()
---@return integer timer
function hewn.every(seconds, callback) end

---Stops a timer. Returns false if it was over already.
---@param timer integer?
---@return boolean
function hewn.cancel(timer) end

---Sets a block's one timer, which is stored with the world and calls the block's `on_timer`. nil stops it.
---@param x number
---@param y number
---@param z number
---@param seconds number?
function hewn.set_timer(x, y, z, seconds) end

---Returns a block's name and its variant ("" if it has none), or nil where the land is not loaded.
---@param x number
---@param y number
---@param z number
---@return string? block
---@return string? variant
function hewn.get_block(x, y, z) end

---Sets a block, such as "base:log" or "base:log[x]".
---@param x number
---@param y number
---@param z number
---@param block hewn.BlockName
---@param variant? string As `hewn.get_block` gives it. A change of variant alone keeps data and timer.
function hewn.set_block(x, y, z, block, variant) end

---Turns a `fronted` block on or off, or opens or closes a door. Returns false for any other.
---@param x number
---@param y number
---@param z number
---@param on boolean
---@return boolean
function hewn.switch(x, y, z, on) end

---Sets every block of a box.
---@param x1 number
---@param y1 number
---@param z1 number
---@param x2 number
---@param y2 number
---@param z2 number
---@param block hewn.BlockName
---@param variant? string
function hewn.fill(x1, y1, z1, x2, y2, z2, block, variant) end

---Lists the blocks of a box, with their variants as in "base:log[x]": x runs fastest, then z, then y.
---Returns nil if a part is not loaded.
---@param x1 number
---@param y1 number
---@param z1 number
---@param x2 number
---@param y2 number
---@param z2 number
---@return string[]?
function hewn.get_blocks(x1, y1, z1, x2, y2, z2) end

---Writes such a list. `false` in it leaves a block as it is.
---@param x1 number
---@param y1 number
---@param z1 number
---@param x2 number
---@param y2 number
---@param z2 number
---@param blocks (string|false)[]
function hewn.set_blocks(x1, y1, z1, x2, y2, z2, blocks) end

---Loads the land of a box, and calls a function once it can be read.
---@param x1 number
---@param y1 number
---@param z1 number
---@param x2 number
---@param y2 number
---@param z2 number
---@param callback fun()
function hewn.load(x1, y1, z1, x2, y2, z2, callback) end

---Returns the time of day, from 0 up to 24, and the number of days gone by.
---@return number hours
---@return integer days
function hewn.get_time() end

---Sets the time of day: 6.5 is 06:30.
---@param hours number
function hewn.set_time(hours) end

---Returns the real time, in seconds since 1970.
---@return number
function hewn.clock() end

---Lists the names of the players who are on.
---@return string[]
function hewn.players() end

---@class hewn.Player
---@field name string
---@field x number The centre of the feet.
---@field y number
---@field z number
---@field yaw number
---@field pitch number
---@field health integer 0 is dead.
---@field max_health integer
---@field mode "survival"|"creative"
---@field role "guest"|"player"|"moderator"|"operator"
---@field operator boolean
---@field aim? { x: integer, y: integer, z: integer, block: string } The block within reach that they look at.

---Returns a copy of a player's state, or nil if they are not on.
---@param player string
---@return hewn.Player?
function hewn.get_player(player) end

---Moves a player to the free place nearest to a point, as soon as the land there is loaded.
---@param player string
---@param x number
---@param y number
---@param z number
function hewn.teleport(player, x, y, z) end

---@class hewn.Server
---@field name string
---@field players integer About a second old.
---@field max_players integer
---@field here boolean It is this server.

---Lists the running servers that share this one's database, by name. Without a database the list is empty.
---@return hewn.Server[]
function hewn.servers() end

---Starts to move a player to another server, with their bag, or returns false and why not. If the move works,
---`leave` follows. If it fails, they stay and are told why.
---@param player string
---@param server string
---@return boolean started
---@return string? why
function hewn.send_to_server(player, server) end

---Takes health, whatever the armour, and returns how much. `cause` follows the name if they die of it.
---@param player string
---@param amount integer
---@param cause? string
---@return integer
function hewn.hurt(player, amount, cause) end

---Gives health to a living player, and returns how much.
---@param player string
---@param amount integer
---@return integer
function hewn.heal(player, amount) end

---Sets a player's mode. Each mode has a bag of its own.
---@param player string
---@param mode "survival"|"creative"|"default"
function hewn.set_mode(player, mode) end

---Puts items into a bag. What does not fit falls at the player's feet.
---@param player string
---@param item hewn.ItemName
---@param count? integer
function hewn.give(player, item, count) end

---Takes items out of a bag. If there are too few, it takes none and returns false.
---@param player string
---@param item hewn.ItemName
---@param count? integer
---@return boolean
function hewn.take(player, item, count) end

---Counts an item in all that a player carries.
---@param player string
---@param item hewn.ItemName
---@return integer
function hewn.count(player, item) end

---Returns what is in a slot, or nil and 0.
---@param player string
---@param slot string "bag:0" to "bag:23", "hotbar:0" to "hotbar:8", "main_hand", "off_hand", "head", "body" or "feet".
---@return string? item
---@return integer count
function hewn.get_slot(player, slot) end

---Replaces what is in a slot. nil empties it.
---@param player string
---@param slot string
---@param item hewn.ItemName?
---@param count? integer
function hewn.set_slot(player, slot, item, count) end

---Sends a line of chat to one player.
---@param player string
---@param text string|number
function hewn.tell(player, text) end

---Sends a line of chat to everyone.
---@param text string|number
function hewn.announce(text) end

---Makes a creature, which stays until it is killed. Returns false if the world has no creatures, or too many.
---@param x number
---@param y number
---@param z number
---@param creature string
---@return boolean
function hewn.spawn(x, y, z, creature) end

---Lists the living creatures near a point, nearest first.
---@param x number
---@param y number
---@param z number
---@param radius number
---@return { id: integer, name: string, x: number, y: number, z: number, health: integer }[]
function hewn.creatures(x, y, z, radius) end

---Lets items fall at a point.
---@param x number
---@param y number
---@param z number
---@param item hewn.ItemName
---@param count? integer
function hewn.drop(x, y, z, item, count) end

---Plays a sound at a point, for those near it.
---@param x number
---@param y number
---@param z number
---@param sound hewn.Sound
---@param volume? number
function hewn.play_sound(x, y, z, sound, volume) end

---Plays a sound that only one player hears.
---@param player string
---@param sound hewn.Sound
---@param volume? number
function hewn.play_sound_to(player, sound, volume) end

---Returns a copy of what the mod has stored under a key, or with no key a table of all.
---@param key? string
---@return any
function hewn.get_data(key) end

---Stores a value with the world. nil removes it.
---@param key string
---@param value hewn.Value?
function hewn.set_data(key, value) end

---Like `hewn.get_data`, for a player, who need not be on.
---@param player string
---@param key? string
---@return any
function hewn.get_player_data(player, key) end

---Like `hewn.set_data`, for a player, who need not be on.
---@param player string
---@param key string
---@param value hewn.Value?
function hewn.set_player_data(player, key, value) end

---Like `hewn.get_data`, for a block. It is nil where the land is not loaded.
---@param x number
---@param y number
---@param z number
---@param key? string
---@return any
function hewn.get_block_data(x, y, z, key) end

---Like `hewn.set_data`, for a block. The data goes when another block takes that place.
---@param x number
---@param y number
---@param z number
---@param key string
---@param value hewn.Value?
function hewn.set_block_data(x, y, z, key, value) end

---@class hewn.Command
---@field name string Without the slash.
---@field syntax? string Such as "NAME [COUNT]"; TEXT takes the rest of the line. With none, any words will do.
---@field help? string
---@field operator? boolean Only operators and the console may use it.
---@field run fun(event: hewn.Event): ... Returns a reply, or `false, "why"`.

---Adds a command for chat and the console.
---@param command hewn.Command
function hewn.command(command) end

---@class hewn.Field
---@field type "label"|"text"|"number"|"integer"|"toggle"|"choice"|"button"
---@field name? string Needed for all but a label.
---@field label? string
---@field value? string|number|boolean
---@field choices? string[] For a choice.
---@field min? number For a number.
---@field max? number

---@class hewn.Dialog
---@field title string
---@field name? string Tells a mod's dialogs apart. Showing the open one again refreshes it.
---@field fields (hewn.Field|string)[] A string is a label.
---@field on_answer? hewn.Guard A field has been changed, or a button pressed. It may refuse the value.
---@field on_close? hewn.Callback The player has closed it.

---Opens a dialog, in place of any that is open.
---@param player string
---@param dialog hewn.Dialog
function hewn.show_dialog(player, dialog) end

---Closes the dialog that this mod has open for a player, if any.
---@param player string
function hewn.close_dialog(player) end

---@class hewn.HudStyle
---@field place? "top_left"|"top"|"top_right"|"centre"|"bottom"
---@field colour? hewn.Colour

---Shows a line on a player's screen until it is set again under the same name. nil removes it.
---@param player string
---@param name string
---@param text (string|number)?
---@param style? hewn.HudStyle
function hewn.set_hud(player, name, text, style) end
