-- Parses in the background to the end. Neovim gives up after 'redrawtime', which tens of megabytes exceed.
local M = {}

---@param buffer integer
---@param on_parsed fun() runs after the highlighter's own turn to finish
function M.parse(buffer, on_parsed)
  assert(vim.treesitter.get_parser(buffer, "ptx")):parse(nil, function(timeout)
    vim.schedule(function()
      if not vim.api.nvim_buf_is_loaded(buffer) then
        return
      elseif timeout then
        -- The parser goes on from where it stopped.
        M.parse(buffer, on_parsed)
      else
        on_parsed()
      end
    end)
  end)
end

return M
