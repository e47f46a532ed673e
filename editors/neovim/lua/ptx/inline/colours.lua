-- Runs the highlights query on a statement's PTX, and says which parts of the source get each colour.
local M = {}

local NO_COLOUR = { spell = true, nospell = true }

--- A word may be split across literals, and what stands between them keeps the host's colour.
---@param assembly ptx.Assembly
local function add_marks(marks, assembly, from, to, capture)
  local mark
  for index = from, math.min(to, #assembly.text) do
    local first, after = assembly.firsts[index], assembly.afters[index]
    if mark and first > 0 and first <= mark.after then
      mark.after = after
    elseif first > 0 then
      mark = { first = first, after = after, capture = capture }
      table.insert(marks, mark)
    end
  end
end

--- The PTX's tree. A scope may open in one statement and close in another, so braces are added to balance.
---@param text string
---@return TSNode root, string source, integer margin
function M.parse(text)
  local depth, lowest = 0, 0
  for brace in text:gsub("//[^\n]*", ""):gmatch("[{}]") do
    depth = depth + (brace == "{" and 1 or -1)
    lowest = math.min(lowest, depth)
  end
  local source = ("{"):rep(-lowest) .. text .. "\n" .. ("}"):rep(depth - lowest)
  return vim.treesitter.get_string_parser(source, "ptx"):parse()[1]:root(), source, -lowest
end

--- A later mark wins over an earlier one.
---@param readings ptx.Assembly[]
---@return { first: integer, after: integer, capture: string }[]
function M.marks(readings)
  local query, marks = assert(vim.treesitter.query.get("ptx", "highlights")), {}
  for _, assembly in ipairs(readings) do
    local root, source, margin = M.parse(assembly.text)
    for id, node in query:iter_captures(root, source) do
      local capture = query.captures[id]
      if not NO_COLOUR[capture] and not vim.startswith(capture, "_") then
        local _, _, from, _, _, to = node:range(true)
        add_marks(marks, assembly, math.max(from - margin + 1, 1), to - margin, capture)
      end
    end
    vim.list_extend(marks, assembly.marks)
  end
  return marks
end

return M
