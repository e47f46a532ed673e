-- Folding a long file costs more than parsing it, so it waits until the first screen has its colours.
local M = {}

local FOLD_LEVEL = "v:lua.vim.treesitter.foldexpr()"
local LONG_FILE_LINES = 20000

---@param buffer integer
local function start_folding(buffer)
  vim.cmd.redraw()
  vim.b[buffer].ptx_parsing = nil
  for _, window in ipairs(vim.fn.win_findbuf(buffer)) do
    -- Setting the option, even to the same value, recomputes the folds.
    if vim.wo[window].foldmethod == "expr" then
      vim.wo[window][0].foldmethod = "expr"
    end
  end
end

--- The 'foldexpr' for the current buffer.
---@return string
function M.expression()
  local buffer = vim.api.nvim_get_current_buf()
  if vim.api.nvim_buf_line_count(buffer) < LONG_FILE_LINES then
    -- The folds are then there for the user's autocommands and `-c` commands.
    assert(vim.treesitter.get_parser(buffer, "ptx")):parse()
    return FOLD_LEVEL
  end

  vim.b[buffer].ptx_parsing = true
  require("ptx.background").parse(buffer, function()
    start_folding(buffer)
  end)
  return "exists('b:ptx_parsing') ? 0 : " .. FOLD_LEVEL
end

return M
