-- Other formats use the extension .ptx too.
local M = {}

local LINES_READ = 50

--- The filetype of a buffer whose first character cannot begin PTX.
---@param buffer integer
---@return "xml"|"text"|nil
function M.filetype(buffer)
  for _, line in ipairs(vim.api.nvim_buf_get_lines(buffer, 0, LINES_READ, false)) do
    local first = line:match("%S")
    if first == "<" then
      return "xml" -- PreTeXt
    elseif first then
      -- Point clouds begin with a count, and binary formats with a control character.
      return first:find("[%d\1-\8]") and "text" or nil
    end
  end
end

return M
