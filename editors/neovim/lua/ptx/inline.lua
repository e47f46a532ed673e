-- The directive `(#ptx-inline-assembly! @injection.content)`. It replaces the captured string, or
-- concatenation of strings, with the pieces of PTX in it, or with nothing if the assembly is not PTX.
--
-- Each piece is a range of its own because the grammar ends a `//` comment where a range begins.
local M = {}

local CONTENT = { string_content = true, raw_string_content = true }
local PARENTHESES = { ["("] = 1, [")"] = -1 }
local ASSEMBLY_ENDS = { [":"] = true, ["::"] = true, [";"] = true }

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

---@class ptx.Search
---@field source integer|string
---@field pieces TSNode[]
---@field depth integer how many parentheses are open
---@field is_over boolean?

--- Macros and `#if` lines between literals leave ERROR nodes, so the search goes to any depth.
---@param node TSNode
---@param search ptx.Search
local function collect(node, search)
  local type = node:type()
  if search.is_over or node:missing() then
    return
  elseif CONTENT[type] then
    add_content(node, search.source, search.pieces)
  elseif type == "escape_sequence" then
    table.insert(search.pieces, unescaped(node, search.source))
  elseif type == "interpolation" then
    -- An f-string's `{name}` stands where PTX has a word.
    local name = node:named_child(0)
    if name and name:type() == "identifier" then
      table.insert(search.pieces, name)
    end
  elseif PARENTHESES[type] then
    search.depth = search.depth + PARENTHESES[type]
    search.is_over = search.depth == 0
  elseif ASSEMBLY_ENDS[type] then
    search.is_over = true
  else
    for child in node:iter_children() do
      collect(child, search)
    end
  end
end

--- A macro with arguments ends the C++ parser's statement early, so the search may go on after its node.
---@param node TSNode?
---@param source integer|string
---@return TSNode[]
local function pieces_from(node, source)
  local search = { source = source, pieces = {}, depth = 0 } ---@type ptx.Search
  while node do
    collect(node, search)
    if search.is_over or search.depth == 0 then
      break
    end
    while node and not node:next_sibling() do
      node = node:parent()
    end
    node = node and node:next_sibling()
  end
  return search.pieces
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
  local pieces = is_repeat(node, source, pattern) and {} or pieces_from(node, source)
  match[capture] = require("ptx.dialect").is_ptx(text_of(pieces, source)) and pieces or {}
end

return M
