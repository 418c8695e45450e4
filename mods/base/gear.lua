-- What is wielded and worn. All tiers of a piece share one grey icon, which is tinted, and an overlay, which is
-- not. A new piece rolls up to its `bonus_` on top of a modifier, and keeps that for life.

local MATERIALS = {
  wood = { title = "Wooden", tint = "#d9a566" },
  leather = { title = "Leather", tint = "#b9743f" },
  stone = { title = "Stone", tint = "#a3a7ad" },
  iron = { title = "Iron", tint = "#eef2f8" },
  diamond = { title = "Diamond", tint = "#86e3ff" },
}

-- Declares "iron_axe", for one, from "iron" and "axe".
local function piece(material, shape, item)
  item.name, item.title = material .. "_" .. shape, MATERIALS[material].title .. " " .. shape
  item.icon, item.icon_overlay = shape .. ".png", shape .. "_trim.png"
  item.icon_tint = MATERIALS[material].tint
  hewn.item(item)
end

-- The sword of the kit.
hewn.item {
  name = "sword", title = "Sword", description = "Plain copper, and good enough for the first nights.",
  icon_tint = "#ff7847", icon_overlay = "sword_trim.png",
  tool = "blade", speed = 3, damage = 15, bonus_damage = 3, durability = 250,
}

-- Tools. A speed of 4 digs four times as fast as a hand, at the blocks that ask for that tool.
local TIERS = {
  { material = "wood", speed = 2.5, durability = 80, damage = 10, digs = "coal, and is quick at stone" },
  { material = "stone", speed = 4, durability = 200, damage = 18, digs = "iron and copper ore" },
  { material = "iron", speed = 6.5, durability = 500, damage = 25, digs = "gold and diamonds, which lie deep down" },
  { material = "diamond", speed = 10, durability = 1600, damage = 35, digs = "everything, even obsidian" },
}

for tier, grade in ipairs(TIERS) do
  local function tool(shape, kind, damage, description)
    piece(grade.material, shape, {
      description = description, tool = kind, tier = tier, speed = grade.speed, durability = grade.durability,
      damage = damage, bonus_damage = kind == "blade" and tier + 1 or tier,
    })
  end
  tool("pickaxe", "pickaxe", grade.damage // 3, "Digs " .. grade.digs .. ".")
  tool("axe", "axe", grade.damage // 2, "Quick at logs and all things wooden.")
  tool("shovel", "shovel", grade.damage // 4, "Quick at earth, sand and snow.")
  tool("sword", "blade", grade.damage, "Also quick at leaves and wool.")
end

-- Armour. Each point stops a hundredth of a blow.
local SUITS = {
  { material = "leather", helmet = 5, breastplate = 8, boots = 3, durability = 100, bonus_health = 3 },
  { material = "iron", helmet = 10, breastplate = 15, boots = 7, durability = 200, bonus_health = 5 },
  { material = "diamond", helmet = 14, breastplate = 21, boots = 10, durability = 600, bonus_health = 8 },
}

for _, suit in ipairs(SUITS) do
  local function armour(shape, slot)
    piece(suit.material, shape, {
      slot = slot, armour = suit[shape], bonus_health = suit.bonus_health, durability = suit.durability,
    })
  end
  armour("helmet", "head")
  armour("breastplate", "body")
  armour("boots", "feet")
end

-- The off hand takes a shield or a charm. Charms never wear out.
piece("wood", "shield", { slot = "off_hand", armour = 6, bonus_armour = 1, durability = 100 })
piece("iron", "shield", { slot = "off_hand", armour = 10, bonus_armour = 2, durability = 250 })
piece("diamond", "shield", { slot = "off_hand", armour = 14, bonus_armour = 3, durability = 600 })

hewn.item { name = "bone_charm", title = "Bone charm", slot = "off_hand", damage = 4, bonus_damage = 4 }
hewn.item { name = "copper_charm", title = "Copper charm", slot = "off_hand", health = 15, bonus_health = 10 }
hewn.item { name = "gold_charm", title = "Gold charm", slot = "off_hand", health = 35, bonus_health = 15 }
