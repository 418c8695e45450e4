hewn.block { name = 'urn' }
hewn.command { name = 'keep', run = function()
  hewn.set_data('motto', { 'semper', n = 7, pi = 3.5, yes = true })
  hewn.set_player_data('Ada', 'score', 42)
  hewn.set_block_data(0, 0, 3, 'ashes', 'прах')
end }
hewn.command { name = 'recall', run = function()
  local m = hewn.get_data('motto')
  return table.concat({ m[1], m.n, m.pi, tostring(m.yes), hewn.get_player_data('Ada', 'score'),
    hewn.get_block_data(0, 0, 3, 'ashes') }, ' ')
end }
