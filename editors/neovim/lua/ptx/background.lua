-- Parses in the background to the end. Neovim gives up after 'redrawtime', which tens of megabytes exceed.
local M = {}

local LONG_FILE_LINES = 20000
local LONG_FILE_BYTES = 1000 * 1000

--- A short file is parsed at once: folds that are asked for during a background parse come out flat.
---@param buffer integer
---@return boolean
function M.is_needed(buffer)
  local lines = vim.api.nvim_buf_line_count(buffer)
  return lines >= LONG_FILE_LINES or vim.api.nvim_buf_get_offset(buffer, lines) >= LONG_FILE_BYTES
end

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
