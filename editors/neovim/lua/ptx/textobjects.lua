-- Text objects from textobjects.scm, for users who have no plugin that provides them.
local M = {}

local CAPTURES = {
  af = "function.outer",
  ["if"] = "function.inner",
  ak = "block.outer",
  ik = "block.inner",
  aa = "parameter.outer",
  ia = "parameter.inner",
  ai = "statement.outer",
  ii = "statement.outer",
  ac = "comment.outer",
  ic = "comment.inner",
}

---@param nodes TSNode[]
---@return Range4
local function span(nodes)
  local start_row, start_column = nodes[1]:start()
  local end_row, end_column = nodes[#nodes]:end_()
  return { start_row, start_column, end_row, end_column }
end

---@param row integer
---@param column integer
---@param other_row integer
---@param other_column integer
---@return boolean
local function is_before(row, column, other_row, other_column)
  return row < other_row or (row == other_row and column < other_column)
end

--- The innermost object under the cursor, or else the next one on its line.
---@param capture string
---@return Range4?
local function find(capture)
  local query = assert(vim.treesitter.query.get("ptx", "textobjects"))
  local root = assert(vim.treesitter.get_parser(0, "ptx")):parse()[1]:root()
  local row, column = vim.fn.line(".") - 1, vim.fn.col(".") - 1
  local id = vim.fn.index(query.captures, capture) + 1
  -- From a function's header, `if` means its body.
  local outer_id = capture == "function.inner" and vim.fn.index(query.captures, "function.outer") + 1 or id

  local best, best_extent, best_is_ahead ---@type Range4?, Range4, boolean
  for _, match, metadata in query:iter_matches(root, 0, row, row + 1) do
    local extent = match[id] and span(match[outer_id])
    if extent and extent[1] <= row and is_before(row, column, extent[3], extent[4]) then
      local is_ahead = is_before(row, column, extent[1], extent[2])
      local is_later = best and is_before(best_extent[1], best_extent[2], extent[1], extent[2])
      local is_nearer = is_ahead and best_is_ahead and not is_later or not is_ahead and (best_is_ahead or is_later)
      if not best or is_nearer then
        best = metadata[id] and metadata[id].range or span(match[id])
        best_extent, best_is_ahead = extent, is_ahead
      end
    end
  end
  return best and is_before(unpack(best)) and best or nil
end

--- Like Vim's own objects, one that fills its lines is linewise.
---@param range Range4
---@return boolean
local function fills_lines(range)
  local before = vim.fn.getline(range[1] + 1):sub(1, range[2])
  local after = vim.fn.getline(range[3] + 1):sub(range[4] + 1)
  return not (before .. after):find("%S")
end

---@param capture string
function M.select(capture)
  local range = assert(find(capture))
  local is_linewise = not capture:find("^parameter") and capture ~= "comment.inner" and fills_lines(range)
  if vim.fn.mode():find("^[vV\22]") then
    vim.cmd.normal({ vim.keycode("<Esc>"), bang = true })
  end
  vim.api.nvim_win_set_cursor(0, { range[1] + 1, range[2] })
  vim.cmd.normal({ is_linewise and "V" or "v", bang = true })
  local last_column = vim.o.selection == "exclusive" and range[4] or range[4] - 1
  vim.api.nvim_win_set_cursor(0, { range[3] + 1, math.max(last_column, 0) })
end

--- Maps, in the current buffer, the keys that are free.
function M.map()
  local options = require("ptx.options")
  if not options.wants_mappings() then
    return
  end
  for keys, capture in pairs(CAPTURES) do
    for _, mode in ipairs({ "x", "o" }) do
      -- Some plugins map `a` and `i` alone, and read the next key themselves.
      if vim.fn.maparg(keys, mode) == "" and vim.fn.maparg(keys:sub(1, 1), mode) == "" then
        vim.keymap.set(mode, keys, function()
          if find(capture) then
            return ("<Cmd>lua require('ptx.textobjects').select('%s')<CR>"):format(capture)
          end
          return mode == "o" and "<Esc>" or ""
        end, { buffer = true, expr = true, desc = "PTX " .. capture })
        options.on_undo(("silent! %sunmap <buffer> %s"):format(mode, keys))
      end
    end
  end
end

return M
