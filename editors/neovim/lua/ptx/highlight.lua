-- Starts highlighting, in a way that copes with a huge file and with a million bytes on one line.
local background = require("ptx.background")

local M = {}

--- Neovim 0.11 visits every capture of a line that is on screen, where 0.12 visits those that are
--- visible. This makes the query skip the rest of a line at 'synmaxcol', as syntax files do.
---@param query vim.treesitter.Query
local function stop_at_synmaxcol(query)
  local iter_captures = getmetatable(query).iter_captures
  function query.iter_captures(_, root, source, first_row, end_row, options)
    local limit = type(source) == "number" and vim.bo[source].synmaxcol or 0
    local next_capture = iter_captures(query, root, source, first_row, end_row, options)
    if limit == 0 or not first_row then
      return next_capture
    end
    return function(end_line)
      local id, node, metadata, match, tree = next_capture(end_line)
      if node then
        local row, column = node:start()
        if column >= limit and row >= first_row then
          first_row = row + 1
          local is_last_line = end_row and end_row >= 0 and first_row >= end_row
          next_capture = is_last_line and function() end or iter_captures(query, root, source, first_row, end_row, options)
        end
      end
      return id, node, metadata, match, tree
    end
  end
end

--- A highlighter whose first parse has outlasted 'redrawtime' never draws again.
---@param buffer integer
local function restart_after_slow_parse(buffer)
  local start = vim.uv.hrtime()
  background.parse(buffer, function()
    local is_slow = (vim.uv.hrtime() - start) / 1e6 > vim.o.redrawtime
    if is_slow and vim.b[buffer].ts_highlight then
      vim.treesitter.stop(buffer)
      vim.treesitter.start(buffer)
      vim.cmd("redraw!")
    end
  end)
end

function M.start()
  if vim.fn.has("nvim-0.12") == 0 then
    stop_at_synmaxcol(assert(vim.treesitter.query.get("ptx", "highlights")))
  end
  if not vim.b.ts_highlight then
    vim.treesitter.start()
    require("ptx.options").on_undo("call v:lua.vim.treesitter.stop()")
  end
  local buffer = vim.api.nvim_get_current_buf()
  if background.is_needed(buffer) then
    restart_after_slow_parse(buffer)
  end
end

return M
