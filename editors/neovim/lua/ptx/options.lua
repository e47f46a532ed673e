-- Sets the options of a PTX buffer, except those that the user has chosen.
local M = {}

local ALL_OPEN = 99

---@param command string undoes a setting when the filetype changes
function M.on_undo(command)
  vim.b.undo_ftplugin = vim.b.undo_ftplugin and (vim.b.undo_ftplugin .. "\n" .. command) or command
end

---@param name string
---@return boolean
local function is_set_locally(name)
  return vim.api.nvim_get_option_value(name, {}) ~= vim.go[name]
end

--- Whether the user has set an option, even to its default value.
---@param name string
---@return boolean
local function is_set(name)
  local global = vim.api.nvim_get_option_info2(name, { scope = "global" })
  return is_set_locally(name) or global.last_set_sid ~= 0 or vim.go[name] ~= global.default
end

---@param name string
---@param value string|integer
local function set(name, value)
  vim.api.nvim_set_option_value(name, value, { scope = "local" })
  M.on_undo(("setlocal %s<"):format(name))
end

--- Follows |no_plugin_maps|.
---@return boolean
function M.wants_mappings()
  return vim.g.no_plugin_maps == nil and vim.g.no_ptx_maps == nil
end

function M.set_words_and_comments()
  if not is_set_locally("iskeyword") then
    set("iskeyword", vim.bo.iskeyword .. ",$,%")
  end
  -- By default a `%` begins a comment, so a line that begins with a register would be continued as one.
  if not is_set("comments") then
    set("comments", "s1:/*,mb:*,ex:*/,://")
  end
end

function M.set_folds()
  if not is_set("foldexpr") then
    set("foldexpr", require("ptx.folds").expression())
  end
  if is_set("foldmethod") then
    return
  end
  -- A file opens unfolded, as it did before it had folds.
  if not is_set("foldlevel") and vim.o.foldlevelstart < 0 then
    set("foldlevel", ALL_OPEN)
  end
  set("foldmethod", "expr")
end

return M
