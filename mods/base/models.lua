-- How the creatures look and sound. Sizes and places are in pixels, 16 to a block; x is to the creature's
-- right, y is up from its feet, and it faces -z.

local function mirrored(box)
  local twin = {}
  for key, value in pairs(box) do twin[key] = value end
  twin.at = { -box.at[1], box.at[2], box.at[3] }
  twin.pivot = box.pivot and { -box.pivot[1], box.pivot[2], box.pivot[3] }
  twin.turn = box.turn and { box.turn[1], -box.turn[2], -box.turn[3] }
  twin.phase = ((box.phase or 0) + 0.5) % 1
  return twin
end

-- A model from the boxes along its `middle`, and those of one `side`. The other side is half a stride later.
local function symmetric(model)
  model.boxes = model.middle
  for _, box in ipairs(model.side) do
    table.insert(model.boxes, box)
    table.insert(model.boxes, mirrored(box))
  end
  model.middle, model.side = nil, nil
  return model
end

local WOOL, FUR, BRISTLES = "creature_wool.png", "creature_fur.png", "creature_bristles.png"
local PLUMES, HORN, SMOOTH = "creature_plumes.png", "creature_horn.png", "creature_smooth.png"
local BARK, SHELL = "creature_bark.png", "creature_shell.png"

local models = {}

-- A cloud of fleece on thin dark legs, with curled horns and a bell.
local SOOT = "#54484a"
models.sheep = symmetric {
  voice = "bleat", texture = WOOL,
  middle = {
    { at = { 0, 11.5, 1 }, size = { 12, 9, 16 } },
    { at = { 0, 12, 1.5 }, size = { 9, 11, 13 } },
    { at = { 0, 11.5, 1.5 }, size = { 14, 6, 12 } },
    { at = { 0, 12.5, -7 }, size = { 8, 8, 4 } },
    { at = { 0, 8, -9.5 }, size = { 2, 2, 1.5 }, texture = SMOOTH, tint = "#f0c040" },
    { role = "head", at = { 0, 15.5, -10.5 }, size = { 6, 6, 5 }, pivot = { 0, 12, -6 },
      texture = FUR, texture_front = "sheep_face.png", tint = "#ffffff" },
    { role = "head", at = { 0, 13.75, -13.75 }, size = { 4, 2.5, 1.5 }, texture = FUR,
      texture_front = "sheep_nose.png" },
    { role = "head", at = { 0, 18.5, -10 }, size = { 6.5, 2, 5 } },
    { role = "tail", at = { 0, 12, 10 }, size = { 3, 4, 2 }, turn = { -20, 0, 0 } },
  },
  side = {
    { role = "head", at = { 4, 18, -9 }, size = { 2, 2, 4 }, turn = { 15, 0, 0 }, texture = HORN, tint = "#e0c088" },
    { role = "head", at = { 4.6, 15.8, -7.6 }, size = { 1.8, 4, 1.8 }, texture = HORN, tint = "#d4b078" },
    { role = "head", at = { 5, 14.2, -9.6 }, size = { 1.3, 1.3, 3.5 }, turn = { 15, 0, 0 }, texture = HORN,
      tint = "#c8a068" },
    { role = "leg", at = { 3.2, 7, -4 }, size = { 3.5, 3, 3.5 }, pivot = { 3.2, 9, -4 } },
    { role = "leg", at = { 3.2, 3, -4 }, size = { 2, 6, 2 }, pivot = { 3.2, 9, -4 }, texture = HORN, tint = SOOT },
    { role = "leg", at = { 3.2, 7, 6 }, size = { 3.5, 3, 3.5 }, pivot = { 3.2, 9, 6 }, phase = 0.5 },
    { role = "leg", at = { 3.2, 3, 6 }, size = { 2, 6, 2 }, pivot = { 3.2, 9, 6 }, phase = 0.5, texture = HORN,
      tint = SOOT },
  },
}

-- All shoulder, with a rusty crest and tusks.
local CREST, HOOF = "#c8743c", "#4a3428"
models.boar = symmetric {
  voice = "grunt", texture = BRISTLES,
  middle = {
    { at = { 0, 8.5, -1.5 }, size = { 11, 9, 9 } },
    { at = { 0, 7.75, 6 }, size = { 9, 7, 7 } },
    { at = { 0, 13.6, -2 }, size = { 3, 3, 8 }, turn = { 6, 0, 0 }, texture = PLUMES, tint = CREST },
    { at = { 0, 12, 4.5 }, size = { 2, 2.5, 7 }, turn = { 14, 0, 0 }, texture = PLUMES, tint = CREST },
    { role = "head", at = { 0, 8, -8.5 }, size = { 8, 7, 5 }, pivot = { 0, 8.5, -5 }, texture_front = "boar_face.png" },
    { role = "head", at = { 0, 6.5, -12.5 }, size = { 4, 3.5, 3 }, texture_front = "boar_snout.png" },
    { role = "head", at = { 0, 12, -8 }, size = { 2, 2, 4 }, turn = { -18, 0, 0 }, texture = PLUMES, tint = CREST },
    { role = "tail", at = { 0, 8.5, 10.2 }, size = { 1, 4, 1 }, turn = { -20, 0, 0 }, pivot = { 0, 10.5, 9.5 } },
    { role = "tail", at = { 0, 6.2, 11 }, size = { 1.6, 2, 1.6 }, pivot = { 0, 10.5, 9.5 }, texture = PLUMES,
      tint = CREST },
  },
  side = {
    { role = "head", at = { 3.8, 12, -7.5 }, size = { 2.4, 3, 1 }, turn = { -10, 0, -30 }, tint = "#b09888" },
    { role = "head", at = { 2.6, 5.4, -12.4 }, size = { 2, 1, 1 }, texture = SMOOTH, tint = "#f4ead0" },
    { role = "head", at = { 3.5, 6.7, -12.7 }, size = { 0.9, 3, 0.9 }, turn = { -14, 0, -12 }, texture = SMOOTH,
      tint = "#fff8e4" },
    { role = "leg", at = { 3.4, 3.5, -3 }, size = { 3, 4, 3 }, pivot = { 3.4, 5.5, -3 } },
    { role = "leg", at = { 3.4, 0.75, -3.2 }, size = { 2.5, 1.5, 2.8 }, pivot = { 3.4, 5.5, -3 }, texture = HORN,
      tint = HOOF },
    { role = "leg", at = { 2.8, 3.5, 7 }, size = { 3, 4, 3 }, pivot = { 2.8, 5.5, 7 }, phase = 0.5 },
    { role = "leg", at = { 2.8, 0.75, 6.8 }, size = { 2.5, 1.5, 2.8 }, pivot = { 2.8, 5.5, 7 }, phase = 0.5,
      texture = HORN, tint = HOOF },
  },
}

-- Plump and russet, with a golden neck and a fan of dark green.
local RUSSET, GOLD, COMB, BEAK, SHEEN = "#d4763a", "#f8c868", "#e8342c", "#f8b830", "#2c6860"
models.hen = symmetric {
  voice = "cluck", texture = PLUMES,
  middle = {
    { at = { 0, 5.5, 0.5 }, size = { 6, 5, 7 }, tint = RUSSET },
    { at = { 0, 5.5, -2.5 }, size = { 4.5, 4, 3 }, tint = "#e89850" },
    { role = "head", at = { 0, 8.8, -3 }, size = { 3, 5, 3 }, pivot = { 0, 5.5, -2 }, tint = GOLD },
    { role = "head", at = { 0, 9.6, -5.2 }, size = { 1.4, 1, 1.5 }, texture = SMOOTH, tint = BEAK },
    { role = "head", at = { 0, 8.4, -4.8 }, size = { 1, 1.5, 0.8 }, texture = SMOOTH, tint = COMB },
    { role = "head", at = { 0, 11.7, -3.2 }, size = { 0.8, 1, 3 }, texture = SMOOTH, tint = COMB },
    { role = "head", at = { 0, 12.5, -3.4 }, size = { 0.7, 0.8, 1.2 }, texture = SMOOTH, tint = COMB },
    { role = "tail", at = { 0, 9, 4.6 }, size = { 1.4, 6, 2.4 }, turn = { 22, 0, 0 }, pivot = { 0, 6.5, 3.5 },
      tint = SHEEN },
  },
  side = {
    { role = "head", at = { 1.25, 10.2, -4.1 }, size = { 0.7, 0.8, 0.9 }, texture = SMOOTH, tint = "#201820" },
    { role = "tail", at = { 1.4, 8.2, 4.6 }, size = { 1.2, 4.6, 2 }, turn = { 32, 0, -22 }, pivot = { 0, 6.5, 3.5 },
      tint = "#24484c" },
    { role = "wing", at = { 3.4, 5.8, 0.8 }, size = { 0.8, 3.4, 5.5 }, turn = { 8, 0, 0 }, tint = "#a8502a" },
    { role = "leg", at = { 1.4, 1.8, 0.5 }, size = { 0.7, 3, 0.7 }, pivot = { 1.4, 3.4, 0.5 }, texture = SMOOTH,
      tint = BEAK },
    { role = "leg", at = { 1.4, 0.25, 0 }, size = { 1.8, 0.5, 2.2 }, pivot = { 1.4, 3.4, 0.5 }, texture = SMOOTH,
      tint = BEAK },
  },
}

-- A stooping thing of old wood, behind a mask of bone. Its arms reach its shins, and toadstools glow on its back.
local WISP, BONE, MOSS = "#8cffd8", "#d8d0bc", "#56786c"
local SHOULDER, HIP = { 5.5, 22, -2 }, { 2.4, 11, 2 }
models.gloomling = symmetric {
  voice = "moan", texture = BARK,
  middle = {
    { at = { 0, 14, 1.5 }, size = { 6, 8, 4 }, turn = { -12, 0, 0 } },
    { at = { 0, 20.5, -0.5 }, size = { 9, 8, 6.5 }, turn = { -32, 0, 0 } },
    { at = { 0, 22.5, 0.8 }, size = { 10, 6, 5.5 }, turn = { -38, 0, 0 }, texture = WOOL, tint = MOSS },
    { at = { 0, 18.4, -2.9 }, size = { 1.4, 2.4, 1 }, turn = { -32, 0, 0 }, texture = SMOOTH, tint = WISP,
      glows = true },
    { at = { 2.5, 26.6, 1.6 }, size = { 2.6, 0.9, 2.6 }, turn = { 12, 20, 0 }, texture = SMOOTH, tint = WISP,
      glows = true },
    { at = { -2.6, 24.6, 3.6 }, size = { 2, 0.8, 2 }, turn = { 25, 0, 10 }, texture = SMOOTH, tint = WISP,
      glows = true },
    { at = { 0.6, 22.6, 4.9 }, size = { 1.6, 0.7, 1.6 }, turn = { 30, 40, 0 }, texture = SMOOTH, tint = WISP,
      glows = true },
    { role = "head", at = { 0, 24, -6.5 }, size = { 6, 6, 5.5 }, pivot = { 0, 22.5, -4 } },
    { role = "head", at = { 0, 24.4, -9.5 }, size = { 7, 6, 1 }, texture = HORN, texture_front = "gloomling_mask.png",
      tint = BONE },
    { role = "jaw", at = { 0, 20.6, -7.2 }, size = { 4.5, 1.4, 5.4 }, pivot = { 0, 21.2, -4.8 }, texture = HORN,
      tint = "#a8a090" },
  },
  side = {
    { role = "head", at = { 1.75, 24.4, -10 }, size = { 1.3, 1, 0.3 }, turn = { 0, 0, 14 }, texture = SMOOTH,
      tint = WISP,
      glows = true },
    { role = "head", at = { 3.2, 28.6, -7.5 }, size = { 1, 5, 1 }, turn = { 10, 0, -24 }, texture = HORN,
      tint = "#a09480" },
    { role = "head", at = { 4.8, 28.8, -7.4 }, size = { 2.8, 0.8, 0.8 }, turn = { 0, 0, 18 }, texture = HORN,
      tint = "#a09480" },
    { role = "arm", at = { 5.9, 18, -2 }, size = { 2.4, 9.5, 2.4 }, turn = { 0, 0, 5 }, pivot = SHOULDER, phase = 0.5 },
    { role = "arm", at = { 6.3, 10.8, -3 }, size = { 3.2, 7, 3.2 }, turn = { 16, 0, 0 }, pivot = SHOULDER,
      phase = 0.5 },
    { role = "arm", at = { 7.2, 6, -4.6 }, size = { 0.8, 4, 0.8 }, turn = { 6, 0, 0 }, pivot = SHOULDER, phase = 0.5,
      texture = HORN, tint = BONE },
    { role = "arm", at = { 5.4, 6.2, -4.6 }, size = { 0.8, 3.6, 0.8 }, turn = { 6, 0, 0 }, pivot = SHOULDER,
      phase = 0.5,
      texture = HORN, tint = BONE },
    { role = "leg", at = { 2.4, 8.4, 0.8 }, size = { 3, 6.5, 3 }, turn = { 24, 0, 0 }, pivot = HIP },
    { role = "leg", at = { 2.4, 3.6, 0.7 }, size = { 2.2, 6, 2.2 }, turn = { -22, 0, 0 }, pivot = HIP },
    { role = "leg", at = { 2.4, 0.6, 0.6 }, size = { 3, 1.2, 5 }, pivot = HIP },
  },
}

-- Plated like a woodlouse, with embers between the plates, hooked jaws and a forked tail.
local EMBER, LIMB, FANG = "#ff8a30", "#8c5044", "#f0d8b0"
local crawler = {
  voice = "chitter", texture = SHELL,
  middle = {
    { at = { 0, 5.8, 2 }, size = { 5.8, 3.6, 11 }, texture = SMOOTH, tint = EMBER, glows = true },
    { at = { 0, 6, -3 }, size = { 9, 5, 4.4 }, turn = { -10, 0, 0 } },
    { at = { 0, 6, 2 }, size = { 8, 5, 4.2 }, turn = { -8, 0, 0 } },
    { at = { 0, 5.6, 6.8 }, size = { 6.6, 4.6, 4 }, turn = { -6, 0, 0 } },
    { at = { 0, 9.4, -2.4 }, size = { 1, 3, 1.6 }, turn = { 32, 0, 0 }, texture = HORN, tint = FANG },
    { at = { 0, 9.2, 2.6 }, size = { 1, 2.6, 1.6 }, turn = { 36, 0, 0 }, texture = HORN, tint = FANG },
    { at = { 0, 8.4, 7.2 }, size = { 0.9, 2.2, 1.4 }, turn = { 40, 0, 0 }, texture = HORN, tint = FANG },
    { role = "head", at = { 0, 5, -7.4 }, size = { 6.4, 4, 4.4 }, pivot = { 0, 5, -5 } },
    { role = "head", at = { 0, 7.2, -7.6 }, size = { 7.4, 1, 5 }, turn = { -12, 0, 0 } },
    { role = "tail", at = { 0, 6, 10.6 }, size = { 4, 3, 4 }, turn = { -24, 0, 0 }, pivot = { 0, 5, 8.5 } },
  },
  side = {
    { role = "head", at = { 1.1, 5.3, -9.6 }, size = { 1.3, 1.1, 0.4 }, texture = SMOOTH, tint = "#ffd860",
      glows = true },
    { role = "head", at = { 2.8, 5.6, -9.3 }, size = { 1, 0.8, 1 }, texture = SMOOTH, tint = EMBER, glows = true },
    { role = "jaw", at = { 2.9, 3.4, -11 }, size = { 1.1, 1.2, 4 }, turn = { 0, -14, 0 }, pivot = { 2.4, 3.4, -9 },
      texture = HORN, tint = FANG },
    { role = "jaw", at = { 2.4, 3.4, -13.4 }, size = { 0.8, 0.9, 2.8 }, turn = { 0, 48, 0 }, pivot = { 2.4, 3.4, -9 },
      texture = HORN, tint = FANG },
    { role = "tail", at = { 1.8, 8.8, 13.4 }, size = { 0.9, 0.9, 5 }, turn = { -48, 16, 0 }, pivot = { 0, 5, 8.5 },
      texture = HORN, tint = FANG },
  },
}
for i, z in ipairs { -4, -0.6, 2.8, 6.2 } do
  local hip, phase, fan = { 3, 4.5, z }, i % 2 / 2, i - 2.5
  table.insert(crawler.side, { role = "side_leg", at = { 5.4, 5.6, z + fan * 0.6 }, size = { 5, 1.2, 1.2 },
    turn = { 0, -fan * 14, 28 }, pivot = hip, phase = phase, texture = HORN, tint = LIMB })
  table.insert(crawler.side, { role = "side_leg", at = { 8.4, 3.4, z + fan * 1.35 }, size = { 0.9, 7.4, 0.9 },
    turn = { 0, -fan * 14, 18 }, pivot = hip, phase = phase, texture = HORN, tint = LIMB })
end
models.crawler = symmetric(crawler)

return models
