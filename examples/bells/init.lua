-- A game for two teams. An operator puts up a red bell and a blue one, and players say /join.
-- Ringing the other team's bell scores a point, and sends the ringer home.

local POINTS_TO_WIN = hewn.setting { name = "points_to_win", default = 3, min = 1, max = 100, help = "for a round" }
local YARD = 4 -- Only operators may build or dig within this many blocks of a bell.
local TEAMS = {
  red = { title = "Red", colour = "#ff7a6b", rival = "blue" },
  blue = { title = "Blue", colour = "#7ab4ff", rival = "red" },
}

-- The teams, the bells and the score are stored data, so a round outlasts a reload or a restart.
local function team_of(player) return hewn.get_player_data(player, "team") end
local function bell_of(team) return hewn.get_data(team .. "_bell") end
local function points_of(team) return hewn.get_data(team .. "_points") or 0 end

local function distance(a, b) return math.max(math.abs(a.x - b.x), math.abs(a.y - b.y), math.abs(a.z - b.z)) end

local function members(team)
  local count = 0
  for _, player in ipairs(hewn.players()) do
    if team_of(player) == team then count = count + 1 end
  end
  return count
end

local function show_score()
  for _, player in ipairs(hewn.players()) do
    local team = TEAMS[team_of(player)]
    if team then
      local score = ("Red %d : %d Blue"):format(points_of("red"), points_of("blue"))
      hewn.set_hud(player, "score", score, { place = "top", colour = team.colour })
    else
      hewn.set_hud(player, "score", nil)
    end
  end
end

local function send_home(player)
  local team = team_of(player)
  local bell = team and bell_of(team)
  if bell then hewn.teleport(player, bell.x + 0.5, bell.y, bell.z + 2.5) end
end

local function score(player)
  local team = team_of(player)
  hewn.set_data(team .. "_points", points_of(team) + 1)
  hewn.announce(("%s rang the %s bell!"):format(player, TEAMS[team].rival))
  if points_of(team) >= POINTS_TO_WIN then
    hewn.announce(TEAMS[team].title .. " wins the round!")
    for name in pairs(TEAMS) do hewn.set_data(name .. "_points", 0) end
    for _, anyone in ipairs(hewn.players()) do send_home(anyone) end
  else
    send_home(player)
  end
  for _, listener in ipairs(hewn.players()) do
    if team_of(listener) then hewn.play_sound_to(listener, "bell.wav") end
  end
  show_score()
end

for _, team in ipairs { "red", "blue" } do
  local function is_in_play(event)
    local bell = bell_of(team)
    return bell and distance(event, bell) == 0
  end

  hewn.block {
    name = team .. "_bell", title = TEAMS[team].title .. " bell", sound = "metal", faces_placer = true,
    texture_top = team .. "_bell_top.png",
    boxes = {
      { 0, 14, 7, 16, 16, 9 }, { 0, 2, 7, 2, 14, 9 }, { 14, 2, 7, 16, 14, 9 }, -- the frame
      { 0, 0, 3, 2, 2, 13 }, { 14, 0, 3, 16, 2, 13 },                          -- its feet
      -- the bell, from its hook down to its lip
      { 7, 13, 7, 9, 14, 9 }, { 6, 12, 6, 10, 13, 10 }, { 5, 6, 5, 11, 12, 11 }, { 4, 4, 4, 12, 6, 12 },
    },

    before_place = function(event)
      if not hewn.get_player(event.player).operator then return false, "Only operators put up bells" end
    end,
    on_place = function(event) hewn.set_data(team .. "_bell", { x = event.x, y = event.y, z = event.z }) end,
    on_dig = function(event)
      if is_in_play(event) then hewn.set_data(team .. "_bell", nil) end
    end,

    before_use = function(event)
      if not is_in_play(event) then return false, "This bell is not in play" end
      if not team_of(event.player) then return false, "Say /join to play" end
      if team_of(event.player) == team then return false, "Guard this bell, and ring the other" end
    end,
    on_use = function(event) score(event.player) end,
  }
end

hewn.command {
  name = "join", help = "join the smaller team, in the game of bells",
  run = function(event)
    if not event.player then return false, "only a player can join" end
    if team_of(event.player) then return false, "you are in the " .. team_of(event.player) .. " team already" end
    if not (bell_of("red") and bell_of("blue")) then return false, "an operator has to put up both bells first" end
    local team = members("blue") < members("red") and "blue" or "red"
    hewn.set_player_data(event.player, "team", team)
    send_home(event.player)
    show_score()
    return ("You are %s. Ring the %s bell!"):format(team, TEAMS[team].rival)
  end,
}

hewn.command {
  name = "leave", help = "leave your team",
  run = function(event)
    if not (event.player and team_of(event.player)) then return false, "you are in no team" end
    hewn.set_player_data(event.player, "team", nil)
    show_score()
  end,
}

local function keep_yards_clear(event)
  if hewn.get_player(event.player).operator then return end
  for team in pairs(TEAMS) do
    local bell = bell_of(team)
    if bell and distance(event, bell) <= YARD then return false, "That is too near the " .. team .. " bell" end
  end
end

hewn.before("place", keep_yards_clear)
hewn.before("dig", keep_yards_clear)

hewn.before("hurt", function(event)
  local team = team_of(event.player)
  if team and event.attacker and team_of(event.attacker) == team then
    return false, event.player .. " is on your team"
  end
end)

hewn.on("respawn", function(event) send_home(event.player) end)
hewn.on("join", show_score)
hewn.on("start", show_score) -- A reload clears the HUD.
