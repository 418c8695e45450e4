-- The default game. The creative palette and the recipe book list things in the order of their declaration.

require "blocks"
require "nature"
require "gear"
require "items"
require "recipes"
require "kit"
require "biomes"
require "growth"
require "creatures"
