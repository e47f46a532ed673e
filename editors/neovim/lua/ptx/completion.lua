-- Neovim's own completion replaces a word only up to the cursor, whatever range the server gives.
local M = {}

--- For CompleteDone: deletes the rest of the word in which an item of ptx-ls was taken.
function M.replace_whole_word()
  local source = vim.tbl_get(vim.v.completed_item, "user_data", "nvim", "lsp")
  local client = source and vim.lsp.get_client_by_id(source.client_id)
  local rest = client and client.name == "ptx_ls" and vim.tbl_get(source.completion_item, "data", "rest")
  if not rest or vim.v.event.reason == "cancel" then
    return
  end
  local line, column = unpack(vim.api.nvim_win_get_cursor(0))
  if vim.api.nvim_get_current_line():sub(column + 1, column + #rest) == rest then
    vim.api.nvim_buf_set_text(0, line - 1, column, line - 1, column + #rest, {})
  end
end

return M
