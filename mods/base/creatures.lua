-- Animals and monsters. A player walks at 4.5 blocks a second and sprints at 6.5, and the first sword does 20 damage.

local models = require "models"

local turf = {
  "grass", "forest_grass", "taiga_grass", "swamp_grass", "dry_grass", "autumn_grass", "snowy_grass",
}

hewn.creature {
  name = "sheep", title = "Sheep", model = models.sheep, width = 0.9, height = 1.2,
  health = 40, speed = 3.6, food = "wheat",
  drops = { "raw_meat", { item = "white_wool", max = 2 } },
  spawn = "day", spawn_on = turf, spawn_seconds = 20, spawn_group = 3, spawn_cap = 5,
}

hewn.creature {
  name = "boar", title = "Boar", model = models.boar, width = 0.9, height = 0.9,
  health = 60, speed = 4.2, food = "apple",
  drops = { { item = "raw_meat", min = 2, max = 3 }, { item = "leather", max = 3 } },
  spawn = "day", spawn_on = turf, spawn_seconds = 25, spawn_group = 2, spawn_cap = 4,
}

hewn.creature {
  name = "hen", title = "Hen", model = models.hen, width = 0.5, height = 0.7,
  health = 15, speed = 3.2, food = "seeds",
  drops = { "raw_meat", { item = "feather", max = 2 } },
  spawn = "day", spawn_on = turf, spawn_seconds = 30, spawn_group = 3, spawn_cap = 4,
}

-- Slower than a walk, so it can be left behind.
hewn.creature {
  name = "gloomling", title = "Gloomling", model = models.gloomling, width = 0.7, height = 1.8,
  health = 80, speed = 3.8, hostile = true, damage = 15, attack_seconds = 1.3,
  drops = { "bone", { item = "glowing_ichor", chance = 0.6 } },
  spawn = "night", spawn_seconds = 18, spawn_cap = 4,
}

-- Only a sprint gets away from it.
hewn.creature {
  name = "crawler", title = "Crawler", model = models.crawler, width = 0.9, height = 0.7,
  health = 60, speed = 5, hostile = true, damage = 10, attack_seconds = 1, notice_range = 18,
  drops = { { item = "bone", max = 2 }, { item = "glowing_ichor", chance = 0.3 } },
  spawn = "underground", spawn_seconds = 20, spawn_cap = 4,
}
