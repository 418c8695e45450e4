-- The default game.

require "blocks"
require "biomes"
require "growth"
