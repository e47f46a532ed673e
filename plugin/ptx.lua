-- A plugin manager loads the repository's root. The Neovim plugin itself is in editors/neovim.
if vim.g.loaded_ptx then
  return
end
vim.g.loaded_ptx = true

if vim.fn.has("nvim-0.11") == 0 then
  vim.notify("tree-sitter-ptx needs Neovim 0.11 or later", vim.log.levels.WARN)
  return
end

local root = vim.fn.fnamemodify(debug.getinfo(1, "S").source:sub(2), ":p:h:h")
local plugin = vim.fn.escape(vim.fs.joinpath(root, "editors", "neovim"), ",")

-- Just after Neovim's own runtime: its ftplugin for PTX then runs before ours, and the user's
-- queries and after/ files still win.
local paths = vim.split(vim.o.runtimepath, ",")
local runtime = vim.fn.index(paths, vim.env.VIMRUNTIME)
table.insert(paths, runtime >= 0 and runtime + 2 or #paths + 1, plugin)
vim.o.runtimepath = table.concat(paths, ",")

require("ptx.register")
