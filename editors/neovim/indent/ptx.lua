if vim.b.did_indent or require("ptx.foreign").filetype(0) or not require("ptx.parser").load() then
  return
end
vim.b.did_indent = 1

-- Neovim sets no 'indentexpr' for PTX, so one that is here is the user's.
if vim.bo.indentexpr == "" then
  vim.bo.indentexpr = "v:lua.require'ptx.indent'.expression()"
  vim.bo.indentkeys = "0{,0},0),<:>,0#,!^F,o,O"
  vim.b.undo_indent = "setlocal indentexpr< indentkeys<"
end
