---@type vim.lsp.Config
return {
  cmd = { "ptx-ls", "--stdio" },
  filetypes = { "ptx" },
}
