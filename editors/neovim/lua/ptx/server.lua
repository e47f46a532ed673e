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

local DEFINITION = "Go to the PTX definition"

--- Vim's own `gd` searches backwards, so it misses every forward branch.
---@param buffer integer
---@param is_attached boolean
function M.map_definition(buffer, is_attached)
  vim.api.nvim_buf_call(buffer, function()
    local mapping = vim.fn.maparg("gd", "n", false, true)
    if is_attached and vim.tbl_isempty(mapping) and require("ptx.options").wants_mappings() then
      vim.keymap.set("n", "gd", vim.lsp.buf.definition, { buffer = buffer, desc = DEFINITION })
    elseif not is_attached and mapping.desc == DEFINITION then
      vim.keymap.del("n", "gd", { buffer = buffer })
    end
  end)
end

return M
