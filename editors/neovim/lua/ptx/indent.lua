-- 'indentexpr' from indents.scm. It queries only the lines that it looks at, whatever the file's size.
local M = {}

local KEEP_INDENT = -1
local INSTRUCTION_STARTS = { opcode = true, ["@"] = true }

---@class ptx.Line
---@field container TSNode? the innermost indenting node that is open where the line begins
---@field is_outdented boolean? it begins with a label or a closing bracket
---@field is_label boolean?
---@field is_verbatim boolean? it is inside a comment or raw source
---@field is_flush boolean? it belongs in the first column

---@param node TSNode
---@return boolean
local function is_unclosed(node)
  local last = node:child(node:child_count() - 1)
  return last ~= nil and last:missing() and last:type() ~= ";"
end

---@param root TSNode
---@param row integer 0-based
---@return ptx.Line
local function describe(root, row)
  local query = assert(vim.treesitter.query.get("ptx", "indents"))
  local column = vim.fn.match(vim.fn.getline(row + 1), [[\S]])
  -- A block that lacks its `}` ends with its last token, on an earlier line.
  local first_row = math.max(vim.fn.prevnonblank(row) - 1, 0)

  local line = {} ---@type ptx.Line
  for id, node in query:iter_captures(root, 0, first_row, row + 1) do
    local capture = query.captures[id]
    local start_row, start_column, end_row = node:range()
    if start_row == row and start_column == column then
      line.is_outdented = line.is_outdented or capture == "indent.branch"
      line.is_label = line.is_label or node:type() == "label"
      line.is_flush = line.is_flush or capture == "indent.zero"
    elseif start_row < row and capture == "indent.auto" and end_row >= row then
      line.is_verbatim = true
    elseif start_row < row and capture == "indent.begin" and (end_row >= row or column < 0 and is_unclosed(node)) then
      line.container = node
    end
  end
  return line
end

--- A list that is still being typed may be an ERROR node, which the query does not know.
---@param root TSNode
---@param row integer
---@return boolean
local function ends_with_opener(root, row)
  local column = vim.fn.match(vim.fn.getline(row + 1), [=[[({]\s*$]=])
  local node = column >= 0 and root:descendant_for_range(row, column, row, column + 1)
  return node and not node:named() or false
end

--- The kind of token that a line begins with.
---@param root TSNode
---@param row integer
---@return string?
local function first_token(root, row)
  local column = vim.fn.match(vim.fn.getline(row + 1), [[\S]])
  local node = column >= 0 and root:descendant_for_range(row, column, row, column + 1)
  return node and node:type() or nil
end

--- Error recovery ends a half-typed instruction with its line, so the tree does not show that it goes on.
---@param root TSNode
---@param previous_row integer
---@param row integer
---@return boolean
local function continues_instruction(root, previous_row, row)
  return INSTRUCTION_STARTS[first_token(root, previous_row)]
    and not vim.fn.getline(previous_row + 1):find(";")
    -- After a forgotten `;`, the next statement keeps its place.
    and not vim.fn.getline(row + 1):find("^%s*[%a@.]")
end

---@return integer
function M.expression()
  local root = assert(vim.treesitter.get_parser(0, "ptx")):parse()[1]:root()
  local row = vim.v.lnum - 1
  local line = describe(root, row)
  if line.is_verbatim then
    return KEEP_INDENT
  elseif line.is_flush or vim.fn.getline(row + 1):find("^%s*#$") then
    -- 'indentkeys' asks as soon as the `#` is typed, before it is a preprocessor line.
    return 0
  end

  local opening_row = line.container and line.container:start() or -1
  local outer_indent = line.container and vim.fn.indent(opening_row + 1) or 0
  if line.is_outdented then
    return outer_indent
  end

  -- Follow the statement before this one, so that a file keeps its own width whatever 'shiftwidth' is.
  local previous_row = vim.fn.prevnonblank(row) - 1
  if previous_row >= 0 and (ends_with_opener(root, previous_row) or continues_instruction(root, previous_row, row)) then
    return vim.fn.indent(previous_row + 1) + vim.fn.shiftwidth()
  end
  while previous_row > opening_row do
    local previous = describe(root, previous_row)
    local inner_row = previous.container and previous.container:start() or -1
    if inner_row > opening_row then
      previous_row = inner_row
    elseif previous.is_label or previous.is_verbatim or previous.is_flush then
      previous_row = vim.fn.prevnonblank(previous_row) - 1
    else
      return vim.fn.indent(previous_row + 1)
    end
  end
  return line.container and outer_indent + vim.fn.shiftwidth() or 0
end

return M
