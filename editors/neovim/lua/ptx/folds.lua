-- Folding a long file costs more than parsing it, so it waits until the first screen has its colours.
local background = require("ptx.background")

local M = {}

local FOLD_LEVEL = "v:lua.vim.treesitter.foldexpr()"
-- Evaluated for each line before the first screen, so it is a constant, and one that no user writes.
local NO_FOLDS_YET = "000"

local group = vim.api.nvim_create_augroup("ptx.folds", {})

---@param buffer integer
local function start_folding(buffer)
  for _, window in ipairs(vim.fn.win_findbuf(buffer)) do
    if vim.wo[window].foldexpr == NO_FOLDS_YET then
      vim.wo[window][0].foldexpr = FOLD_LEVEL
    end
  end
end

--- The 'foldexpr' for the current buffer.
---@return string
function M.expression()
  local buffer = vim.api.nvim_get_current_buf()
  if not background.is_needed(buffer) then
    -- The folds are then there for the user's autocommands and `-c` commands.
    assert(vim.treesitter.get_parser(buffer, "ptx")):parse()
    return FOLD_LEVEL
  end

  vim.api.nvim_clear_autocmds({ group = group, buffer = buffer })
  background.parse(buffer, function()
    vim.cmd.redraw()
    start_folding(buffer)
    vim.api.nvim_create_autocmd("BufWinEnter", {
      group = group,
      buffer = buffer,
      desc = "Fold a file that was hidden when its parse ended",
      callback = function()
        start_folding(buffer)
      end,
    })
  end)
  return NO_FOLDS_YET
end

return M
