-- Two blocks to decorate with. The mosaic needs no code: blocks/mosaic.png is all there is to it.

hewn.block {
  name = "stone_lantern", title = "Stone lantern", description = "Its flame never goes out.",
  hardness = 2, tool = "pickaxe", light = { 14, 10, 5 },

  -- The sides show stone_lantern.png. It is six times as tall as it is wide, so it has six frames.
  texture_top = "stone_lantern_top.png", texture_bottom = "stone_lantern_top.png", frame_seconds = 0.12,

  -- Opposite corners, in sixteenths of a block.
  boxes = {
    { 6, 14, 6, 10, 16, 10 }, -- the knob
    { 4, 13, 4, 12, 14, 12 }, -- the roof
    { 1, 11, 1, 15, 13, 15 }, -- its eaves
    { 4, 6, 4, 12, 11, 12 },  -- the fire box
    { 3, 5, 3, 13, 6, 13 },   -- its sill
    { 6, 2, 6, 10, 5, 10 },   -- the post
    { 4, 0, 4, 12, 2, 12 },   -- the foot
  },
}

hewn.recipe { result = "stone_lantern", ingredients = { ["group:stone"] = 3, ["base:torch"] = 1 } }
hewn.recipe { result = "mosaic", count = 4, ingredients = { ["base:clay"] = 2, ["base:cornflower"] = 1 } }
