-- Neovim asks for the inlay hints of a whole buffer, and ptx-ls gives those of a few thousand lines at most.
-- In a long buffer, this asks for the lines around the view instead, and again when the view leaves them.
local M = {}

local METHOD = "textDocument/inlayHint"
--- On each side of the view. A buffer of twice as many lines is asked for whole.
local MARGIN = 300
local QUIET_MS = 300

--- The first and last line that each long buffer was last asked for.
---@type table<integer, [integer, integer]>
local asked = {}
--- The |b:changedtick| of each long buffer when Neovim last wanted its hints.
---@type table<integer, integer>
local ticks = {}

--- The lines that the current window shows of a buffer, or else the first window that shows it.
---@param buffer integer
---@return integer first, integer last
local function view_of(buffer)
  local window = vim.api.nvim_get_current_buf() == buffer and vim.api.nvim_get_current_win()
    or vim.fn.win_findbuf(buffer)[1]
  if not window then
    return 1, 1
  end
  local first, last = vim.fn.line("w0", window), vim.fn.line("w$", window)
  -- Closed folds can put any number of lines on the screen.
  if last - first > MARGIN then
    first = vim.api.nvim_win_get_cursor(window)[1]
    last = first
  end
  return first, last
end

---@param buffer integer
---@return boolean
local function is_long(buffer)
  return vim.api.nvim_buf_is_loaded(buffer)
    and vim.bo[buffer].filetype == "ptx"
    and vim.api.nvim_buf_line_count(buffer) > 2 * MARGIN
end

---@param buffer integer
---@return lsp.Range
local function range_to_ask(buffer)
  local first, last = view_of(buffer)
  first, last = math.max(first - MARGIN, 1), math.min(last + MARGIN, vim.api.nvim_buf_line_count(buffer))
  asked[buffer] = { first, last }
  return { start = { line = first - 1, character = 0 }, ["end"] = { line = last, character = 0 } }
end

---@param buffer integer
local function follow(buffer)
  local filter = { bufnr = buffer }
  if not is_long(buffer) or not vim.lsp.inlay_hint.is_enabled(filter) then
    return
  end
  local first, last = view_of(buffer)
  if not asked[buffer] or first < asked[buffer][1] or last > asked[buffer][2] then
    -- Only this makes Neovim draw again the lines that it has already drawn without hints.
    vim.lsp.inlay_hint.enable(false, filter)
    vim.lsp.inlay_hint.enable(true, filter)
  end
end

local narrowed = setmetatable({}, { __mode = "k" })

---@param client vim.lsp.Client
local function narrow_requests(client)
  narrowed[client] = true
  local request = client.request
  client.request = function(self, method, params, handler, buffer, ...)
    -- With no handler, the request is Neovim's own.
    if method ~= METHOD or handler or not buffer or not is_long(buffer) then
      return request(self, method, params, handler, buffer, ...)
    end
    local function send()
      return request(self, method, vim.tbl_extend("force", params, { range = range_to_ask(buffer) }), nil, buffer)
    end
    local tick, before = vim.b[buffer].changedtick, ticks[buffer]
    ticks[buffer] = tick
    if not before or tick == before then
      return send()
    end
    -- Neovim copies the whole buffer for each answer, so wait for a pause in typing. The old hints stay until then.
    vim.defer_fn(function()
      if ticks[buffer] == tick and is_long(buffer) and not client:is_stopped() then
        send()
      end
    end, QUIET_MS)
    return true
  end
end

---@param client vim.lsp.Client
---@param buffer integer
function M.follow_the_view(client, buffer)
  if not narrowed[client] then
    narrow_requests(client)
  end
  asked[buffer], ticks[buffer] = nil, nil
  local function check()
    if vim.lsp.buf_is_attached(buffer, client.id) then
      follow(buffer)
    end
  end
  local group = vim.api.nvim_create_augroup("ptx.hints", { clear = false })
  vim.api.nvim_clear_autocmds({ group = group, buffer = buffer })
  vim.api.nvim_create_autocmd({ "WinScrolled", "CursorMoved", "BufWinEnter", "WinEnter" }, {
    group = group,
    buffer = buffer,
    desc = "Have inlay hints where the view is",
    callback = check,
  })
  -- Hints that were enabled before now have been asked for whole.
  vim.schedule(check)
end

return M
