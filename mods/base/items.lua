-- Every item that is not a block.

hewn.item {
  name = "sword", title = "Sword", slot = "main_hand", damage = 15, bonus_damage = 3, durability = 250,
}
hewn.item { name = "potion", title = "Healing potion", heals = 40, cooldown = 10, stack_size = 10 }
hewn.item { name = "iron_ingot", title = "Iron ingot" }
hewn.item { name = "iron_helmet", title = "Iron helmet", slot = "head", armour = 10, bonus_health = 5, durability = 200 }

hewn.recipe { result = "planks", count = 4, ingredients = { log = 1 } }
hewn.recipe { result = "iron_ingot", ingredients = { iron_ore = 1 }, station = "furnace" }
hewn.recipe { result = "iron_helmet", ingredients = { iron_ingot = 5 }, station = "workbench" }

hewn.kit { item = "sword", place = "main_hand" }
hewn.kit { item = "potion", count = 3, place = "bag:0" }
for _, item in ipairs { "stone", "stone_bricks", "bricks", "planks", "log", "glass", "oak_stairs", "door", "torch" } do
  hewn.kit { item = item, mode = "creative" }
end
