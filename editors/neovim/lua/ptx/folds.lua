-- Folding a long file costs more than parsing it, so it waits until the first screen has its colours.
local background = require("ptx.background")

local M = {}

local FOLD_LEVEL = "v:lua.vim.treesitter.foldexpr()"
local SERVER_FOLD_LEVEL = "v:lua.vim.lsp.foldexpr()"
-- Evaluated for each line before the first screen, so it is a constant, and one that no user writes.
local NO_FOLDS_YET = "000"

local group = vim.api.nvim_create_augroup("ptx.folds", {})
local server_group = vim.api.nvim_create_augroup("ptx.folds.server", {})
--- The buffers in which the user has left 'foldexpr' to the plugin.
---@type table<integer, true>
local is_ours = {}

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
  is_ours[buffer] = true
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

--- The server's folds include loops, which the tree knows nothing of. A long file keeps the tree's, since Neovim
--- works out the level of every line again after each answer of a server.
---@param buffer integer
---@param is_attached boolean
function M.follow_server(buffer, is_attached)
  local wanted = is_attached and not background.is_needed(buffer) and SERVER_FOLD_LEVEL or FOLD_LEVEL
  local function switch()
    for _, window in ipairs(vim.fn.win_findbuf(buffer)) do
      local now = vim.wo[window].foldexpr
      if is_ours[buffer] and now ~= wanted and (now == FOLD_LEVEL or now == SERVER_FOLD_LEVEL) then
        vim.wo[window][0].foldexpr = wanted
      end
    end
  end
  switch()
  vim.api.nvim_clear_autocmds({ group = server_group, buffer = buffer })
  vim.api.nvim_create_autocmd("BufWinEnter", {
    group = server_group,
    buffer = buffer,
    desc = "Take the folds of ptx-ls in a file that was hidden when it attached",
    callback = switch,
  })
end

return M
