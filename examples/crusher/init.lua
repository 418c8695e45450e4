-- A machine with a dialog, a timer and saved state. All that it remembers is in its block's data, which is stored
-- together with the bag that the stone came from. So no restart, reload or crash can lose an item or double one.

local SECONDS = hewn.setting { name = "seconds", default = 3.0, min = 0.05, max = 600, help = "to crush one stone" }
local STONE, CAPACITY = "base:stone", 500
local PRODUCTS = { Gravel = "base:gravel", Sand = "base:sand" }

-- By player: the crusher whose dialog they have open. A reload forgets this, and closes the dialogs too.
local watching = {}

-- `at` is any table with x, y and z, such as an event.
local function read(at)
  return hewn.get_block_data(at.x, at.y, at.z, "state")
    or { stone = 0, product = "Gravel", tray = { Gravel = 0, Sand = 0 } }
end

local function watchers(at)
  local players = {}
  for player, seen in pairs(watching) do
    if seen.x == at.x and seen.y == at.y and seen.z == at.z then table.insert(players, player) end
  end
  return players
end

local on_answer -- It shows the dialog again, so it is defined below.

local function show(player, state)
  hewn.show_dialog(player, {
    title = "Crusher",
    fields = {
      ("In the hopper: %d stone"):format(state.stone),
      { type = "button", name = "load", label = "Load my stone" },
      { type = "choice", name = "product", label = "Make", choices = { "Gravel", "Sand" }, value = state.product },
      ("In the tray: %d gravel, %d sand"):format(state.tray.Gravel, state.tray.Sand),
      { type = "button", name = "collect", label = "Empty the tray" },
    },
    on_answer = on_answer,
    on_close = function() watching[player] = nil end,
  })
end

local function write(at, state)
  hewn.set_block_data(at.x, at.y, at.z, "state", state)
  hewn.switch(at.x, at.y, at.z, state.stone > 0)
  for _, player in ipairs(watchers(at)) do show(player, state) end
end

local function empty_tray(player, state)
  for product, item in pairs(PRODUCTS) do
    hewn.give(player, item, state.tray[product])
    state.tray[product] = 0
  end
end

function on_answer(event)
  local player, at = event.player, watching[event.player]
  if hewn.get_block(at.x, at.y, at.z) ~= "crusher:crusher" then return false, "The crusher is gone" end
  local state = read(at)
  if event.field == "product" then
    state.product = event.value
  elseif event.field == "load" then
    local room = CAPACITY - state.stone - state.tray.Gravel - state.tray.Sand
    local count = math.min(hewn.count(player, STONE), room)
    if count == 0 then return false, room == 0 and "The crusher is full" or "You carry no stone" end
    hewn.take(player, STONE, count)
    if state.stone == 0 then hewn.set_timer(at.x, at.y, at.z, SECONDS) end
    state.stone = state.stone + count
  elseif event.field == "collect" then
    empty_tray(player, state)
  end
  write(at, state)
end

hewn.block {
  name = "crusher", title = "Crusher", description = "Grinds stone into gravel or sand.",
  shape = "fronted", sound = "metal", hardness = 2, tool = "pickaxe",
  texture_top = "crusher_top.png", texture_front = "crusher_front.png",
  texture_front_on = "crusher_front_on.png", frame_seconds = 0.1, light_on = { 6, 4, 1 },

  on_use = function(event)
    watching[event.player] = event
    show(event.player, read(event))
  end,

  on_timer = function(event)
    local state = read(event)
    state.stone = state.stone - 1
    state.tray[state.product] = state.tray[state.product] + 1
    write(event, state)
    hewn.play_sound(event.x, event.y, event.z, "gravel_break_1.wav", 0.5)
    if state.stone > 0 then hewn.set_timer(event.x, event.y, event.z, SECONDS) end
  end,

  on_dig = function(event)
    local state = read(event)
    hewn.give(event.player, STONE, state.stone)
    empty_tray(event.player, state)
    for _, player in ipairs(watchers(event)) do
      hewn.close_dialog(player)
      watching[player] = nil
    end
  end,
}

hewn.on("leave", function(event) watching[event.player] = nil end)

hewn.recipe {
  result = "crusher", station = "workbench", ingredients = { ["base:copper_ingot"] = 4, ["base:iron_ingot"] = 2 },
}
