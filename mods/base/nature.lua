-- What flows and grows.

hewn.block { name = "water", title = "Water", liquid = true, renews = true }
hewn.block {
  name = "lava", title = "Lava", liquid = true, draw = "opaque", light = { 15, 9, 3 }, damage = 30,
  flow_reach = 3, flow_seconds = 1, hardens_to = "stone",
}

local function plant(block)
  block.shape, block.sound, block.hardness, block.needs_soil = "plant", "grass", 0, true
  hewn.block(block)
end

-- A stage names the next, so the ripe one comes first.
plant {
  name = "wheat_4", title = "Ripe wheat", no_item = true,
  drops = { "wheat", { item = "seeds", min = 1, max = 3 } },
}
for stage = 3, 1, -1 do
  plant {
    name = "wheat_" .. stage, title = "Young wheat", no_item = true, drops = "seeds",
    grow_seconds = 100, grows_to = "wheat_" .. stage + 1,
  }
end

-- growth.lua says which tree each becomes.
for _, title in ipairs { "Oak", "Birch", "Pine", "Willow", "Palm", "Acacia", "Cherry", "Maple" } do
  plant {
    name = title:lower() .. "_sapling", title = title .. " sapling", grow_seconds = 240,
    description = "Grows into a tree on soil, with light and room.", groups = "sapling", fuel = 3,
  }
end
