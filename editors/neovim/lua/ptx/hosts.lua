-- A server's capabilities hold for all of its buffers, but in a file of another language ptx-ls serves only the strings.
local M = {}

local LANGUAGES = require("ptx.inline.languages")
local RANGE_FORMATTING = "textDocument/rangeFormatting"

--- Plugins choose a formatter, an outline or folds by which server offers them.
local PTX_ONLY = {
  ["textDocument/formatting"] = true,
  [RANGE_FORMATTING] = true,
  ["textDocument/declaration"] = true,
  ["textDocument/documentSymbol"] = true,
  ["textDocument/foldingRange"] = true,
  ["textDocument/prepareCallHierarchy"] = true,
}

local limited = setmetatable({}, { __mode = "k" })

---@param client vim.lsp.Client
local function limit_offers(client)
  limited[client] = true
  local supports_method = client.supports_method
  client.supports_method = function(self, method, buffer, ...)
    local is_host = type(buffer) == "number" and vim.api.nvim_buf_is_valid(buffer) and LANGUAGES[vim.bo[buffer].filetype]
    return not (is_host and PTX_ONLY[method]) and supports_method(self, method, buffer, ...)
  end
end

---@param client vim.lsp.Client
---@param buffer integer
function M.leave_to_own_server(client, buffer)
  if not limited[client] then
    limit_offers(client)
  end
  -- Neovim has just set this for ptx-ls, and `gq` would no longer wrap a comment.
  local is_ours = vim.bo[buffer].formatexpr == "v:lua.vim.lsp.formatexpr()"
    and #vim.lsp.get_clients({ bufnr = buffer, method = RANGE_FORMATTING }) == 0
  if LANGUAGES[vim.bo[buffer].filetype] and is_ours then
    vim.bo[buffer].formatexpr = ""
  end
end

return M
