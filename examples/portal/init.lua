-- A portal for servers that share a database. An operator places one and uses it, to choose where it leads.
-- From then on it takes whoever uses it there.

local function choose_destination(event)
  local names = {}
  for _, server in ipairs(hewn.servers()) do
    if not server.here then names[#names + 1] = server.name end
  end
  if #names == 0 then return hewn.tell(event.player, "No other server is running.") end
  hewn.show_dialog(event.player, {
    title = "Portal",
    fields = {
      { type = "choice", name = "server", label = "Leads to", choices = names },
      { type = "button", name = "link", label = "Link" },
    },
    on_answer = function(answer)
      if answer.field ~= "link" then return end
      hewn.set_block_data(event.x, event.y, event.z, "server", answer.values.server)
      hewn.close_dialog(answer.player)
    end,
  })
end

hewn.block {
  name = "portal", title = "Portal", texture = "glass.png", draw = "cutout", light = { 9, 3, 15 },

  on_use = function(event)
    local server = hewn.get_block_data(event.x, event.y, event.z, "server")
    if server then
      local ok, why = hewn.send_to_server(event.player, server)
      if not ok then hewn.tell(event.player, "The portal stays dark: " .. why) end
    elseif hewn.get_player(event.player).operator then
      choose_destination(event)
    else
      hewn.tell(event.player, "This portal leads nowhere yet.")
    end
  end,
}
