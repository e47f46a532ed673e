-- The directive `(#ptx-inline-assembly! @injection.content)`. It replaces the captured string, or
-- concatenation of strings, with the pieces of PTX in it, or with nothing if the assembly is not PTX.
--
-- Each piece is a range of its own because the grammar ends a `//` comment where a range begins.
local M = {}

local CONTENT = { string_content = true, raw_string_content = true }
local OPERANDS = "^gnu_asm_.*_list$"

--- Neovim takes a match's ranges from its nodes, and a piece may be only part of a node.
---@param node TSNode
---@param range Range6
---@return TSNode
local function part_of(node, range)
  local part = {}
  function part.range(_, with_bytes)
    if with_bytes then
      return unpack(range)
    end
    return range[1], range[2], range[4], range[5]
  end
  return setmetatable(part, {
    __index = function(_, method)
      return function(_, ...)
        return node[method](node, ...)
      end
    end,
  })
end

--- The grammar reads `\n`, `\t` and `\r` itself. Of `\"`, and of an f-string's `{{`, the second character counts.
---@param escape TSNode
---@param source integer|string
---@return TSNode
local function unescaped(escape, source)
  if not vim.treesitter.get_node_text(escape, source):find('^[\\{}]["{}]$') then
    return escape
  end
  local row, column, byte = escape:start()
  return part_of(escape, { row, column + 1, byte + 1, escape:end_() })
end

--- Python's string_content holds its escapes as children.
---@param content TSNode
---@param source integer|string
---@param pieces TSNode[]
local function add_content(content, source, pieces)
  if content:named_child_count() == 0 then
    return table.insert(pieces, content)
  end
  local from = { content:start() }
  local function add_text_before(row, column, byte)
    if from[3] < byte then
      table.insert(pieces, part_of(content, { from[1], from[2], from[3], row, column, byte }))
    end
  end
  for _, escape in ipairs(content:named_children()) do
    add_text_before(escape:start())
    table.insert(pieces, unescaped(escape, source))
    from = { escape:end_() }
  end
  add_text_before(content:end_())
end

--- Macros and `#if` lines between literals leave ERROR nodes, so the search goes to any depth.
---@param node TSNode
---@param source integer|string
---@param pieces TSNode[]
local function collect(node, source, pieces)
  local type = node:type()
  if CONTENT[type] then
    add_content(node, source, pieces)
  elseif type == "escape_sequence" then
    table.insert(pieces, unescaped(node, source))
  elseif type == "interpolation" then
    -- An f-string's `{name}` stands where PTX has a word.
    local name = node:named_child(0)
    if name and name:type() == "identifier" then
      table.insert(pieces, name)
    end
  else
    for child in node:iter_children() do
      if child:type():find(OPERANDS) or child:type() == ":" then
        return
      end
      collect(child, source, pieces)
    end
  end
end

--- With white space in place of escapes and comments.
---@param pieces TSNode[]
---@param source integer|string
---@return string
local function text_of(pieces, source)
  local texts = vim.tbl_map(function(piece)
    local text = vim.treesitter.get_node_text(piece, source, { metadata = { range = { piece:range(true) } } })
    return (text:gsub("//[^\n]*", "\n"))
  end, pieces)
  return (table.concat(texts):gsub("\\[nr\n]", "\n"):gsub("\\t", " "):gsub("/%*.-%*/", " "))
end

local previous = {} ---@type { node: string?, source: integer|string|nil, pattern: integer? }

--- CUDA's queries may inherit those of C++, and a statement then matches a pattern from each.
---@param node TSNode
---@param source integer|string
---@param pattern integer
---@return boolean
local function is_repeat(node, source, pattern)
  if previous.node == node:id() and previous.source == source and previous.pattern ~= pattern then
    previous = {}
    return true
  end
  previous = { node = node:id(), source = source, pattern = pattern }
  return false
end

---@param match table<integer, TSNode[]>
---@param pattern integer
---@param source integer|string
---@param arguments any[]
function M.directive(match, pattern, source, arguments)
  local capture = arguments[2]
  local node = match[capture][1]
  local pieces = {}
  if not is_repeat(node, source, pattern) then
    collect(node, source, pieces)
  end
  match[capture] = require("ptx.dialect").is_ptx(text_of(pieces, source)) and pieces or {}
end

return M
