-- The directive `(#ptx-inside! @capture)`, which narrows a block or a comment to its contents.
local M = {}

---@param block TSNode
---@return Range4
local function inside_braces(block)
  local count = block:child_count()
  if count <= 2 then
    local row, column = block:start()
    return { row, column + 1, row, column + 1 }
  end
  local start_row, start_column = assert(block:child(1)):start()
  local end_row, end_column = assert(block:child(count - 2)):end_()
  return { start_row, start_column, end_row, end_column }
end

---@param comment TSNode
---@param source integer|string
---@return Range4
local function inside_comment(comment, source)
  local text = vim.treesitter.get_node_text(comment, source)
  local opening = text:match("^..[ \t]*")
  local closing = vim.startswith(text, "/*") and text:sub(#opening + 1):reverse():match("^/%*[ \t]*") or ""
  local start_row, start_column, end_row, end_column = comment:range()
  return { start_row, start_column + #opening, end_row, end_column - #closing }
end

---@param match table<integer, TSNode[]>
---@param source integer|string
---@param arguments any[]
---@param metadata vim.treesitter.query.TSMetadata
function M.directive(match, _, source, arguments, metadata)
  local capture = arguments[2]
  local node = match[capture] and match[capture][1]
  if node then
    metadata[capture] = { range = node:type() == "comment" and inside_comment(node, source) or inside_braces(node) }
  end
end

return M
