-- Starts the language server where it is installed. lsp/ptx_ls.lua is its configuration.
local M = {}

---@return boolean
function M.is_wanted()
  return vim.g.ptx_language_server ~= false and vim.g.ptx_language_server ~= 0
end

---@return boolean
function M.is_installed()
  local command = vim.lsp.config.ptx_ls.cmd
  return type(command) == "function" or vim.fn.executable(command[1]) == 1
end

function M.start()
  if not M.is_wanted() or vim.bo.buftype ~= "" then
    return
  end
  -- After `vim.lsp.enable("ptx_ls")`, Neovim starts it. The first releases of 0.11 cannot be asked.
  local is_enabled = vim.lsp.is_enabled and vim.lsp.is_enabled("ptx_ls")
  if not is_enabled and M.is_installed() then
    vim.lsp.start(vim.deepcopy(vim.lsp.config.ptx_ls))
  end
end

return M
