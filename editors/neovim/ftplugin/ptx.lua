-- A plugin that is loaded by filetype comes too late to have detected another format.
if require("ptx.foreign").filetype(0) then
  return
end

local options = require("ptx.options")
options.set_words_and_comments()
require("ptx.server").start(vim.api.nvim_get_current_buf())

local loaded, problem = require("ptx.parser").load()
if not loaded then
  -- Later, so that the message does not abort the command that opens the file.
  vim.schedule(function()
    local message = "tree-sitter-ptx cannot build its parser: %s\nSee :checkhealth ptx"
    vim.notify_once(message:format(problem), vim.log.levels.WARN)
  end)
  return
end

options.set_folds()
require("ptx.highlight").start()
require("ptx.textobjects").map()
