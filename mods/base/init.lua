-- The default game.

require "blocks"
require "nature"
require "items"
require "biomes"
require "growth"
require "creatures"
