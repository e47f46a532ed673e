-- What a user does, for the sessions beside this file.
local M = {}

function M.press(keys)
  vim.api.nvim_feedkeys(vim.keycode(keys), "mtx", false)
end

function M.await(what, condition)
  local met, result = false, nil
  vim.wait(60000, function()
    result = condition()
    met = result ~= nil and result ~= false
    return met
  end, 10)
  assert(met, "timed out waiting for " .. what)
  return result
end

function M.go(pattern)
  vim.cmd("normal! gg")
  assert(vim.fn.search(pattern, "cW") > 0, "no match for " .. pattern)
end

--- The lines of the window that `K` opens.
function M.hover()
  local buffer = vim.api.nvim_get_current_buf()
  M.press("K")
  local float = M.await("hover", function()
    local window = vim.b[buffer].lsp_floating_preview
    return window and vim.api.nvim_win_is_valid(window) and window
  end)
  local lines = vim.api.nvim_buf_get_lines(vim.api.nvim_win_get_buf(float), 0, -1, false)
  vim.api.nvim_win_close(float, true)
  return lines
end

--- Runs a session, writes what it saw to seen.json, and quits.
function M.finish(session, seen)
  local succeeded, problem = pcall(session)
  seen.problem = not succeeded and problem or nil
  vim.fn.writefile({ vim.json.encode(seen) }, "seen.json")
  vim.cmd("qall!")
end

return M
