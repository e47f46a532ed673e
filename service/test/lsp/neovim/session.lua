-- Uses the server through the plugin with a user's keys, and writes what it saw to seen.json.
local seen = {}

local user = dofile(vim.fs.dirname(vim.env.SESSION) .. "/user.lua")
local press, await, go = user.press, user.await, user.go

local function place()
  return { vim.fn.expand("%:t"), vim.fn.line("."), vim.fn.col(".") }
end

local function jump(pattern)
  go(pattern)
  local from = place()
  press("gd")
  await("a jump from " .. pattern, function()
    return not vim.deep_equal(place(), from)
  end)
  return place()
end

local function rename(pattern, name)
  go(pattern)
  vim.ui.input = function(_, confirm)
    confirm(name)
  end
  press("grn")
end

local function session()
  local buffer = vim.api.nvim_get_current_buf()
  local client = await("the server", function()
    return vim.lsp.get_clients({ bufnr = buffer, name = "ptx_ls" })[1]
  end)

  seen.label = jump([[bra \zs\$L__done]])
  seen.source = jump([[\.loc]])
  vim.cmd.buffer(buffer)

  go([[%rd5]])
  press("grr")
  seen.references = await("references", function()
    local items = vim.fn.getqflist()
    return #items > 0 and vim.iter(items):map(function(item) return item.lnum end):totable()
  end)
  vim.cmd.cclose()

  go([[ld\.global]])
  seen.hover = user.hover()

  local function tokens(pattern)
    go(pattern)
    local types = vim.tbl_map(function(token) return token.type end, vim.lsp.semantic_tokens.get_at_pos() or {})
    -- Neovim 0.12 may hold a token twice, from its request for a range and from that for the whole file.
    return vim.fn.uniq(types)
  end
  await("semantic tokens", function()
    vim.cmd("redraw")
    return #tokens([[rd5, \zsvalue]]) > 0
  end)
  seen.tokens = { parameter = tokens([[rd5, \zsvalue]]), guard = tokens([[@\zsskip]]), opcode = tokens([[ld\.global]]) }

  vim.notify = function(message)
    seen.refusal = message
  end
  rename([[%rd5]], "%sum")
  await("a refusal", function()
    return seen.refusal
  end)
  rename([[\$L__done]], "$L__end")
  await("the rename", function()
    return vim.bo.modified
  end)
  seen.renamed = vim.fn.filter(vim.fn.getline(1, "$"), [[v:val =~ '\$L__']])

  go([[ld\.global]])
  press("O/* é😀 */ ld.globl.u64 %rd1, [%rd2];<Esc>")
  -- ptxas refuses the wide characters too, so they have a diagnostic of their own.
  local function slip()
    local errors = vim.diagnostic.get(buffer, { severity = vim.diagnostic.severity.ERROR })
    return vim.iter(errors):find(function(each) return each.code ~= "invalid-character" end)
  end
  local diagnostic = await("a diagnostic", slip)
  seen.diagnostic = { diagnostic.code, vim.fn.getline(diagnostic.lnum + 1):sub(diagnostic.col + 1, diagnostic.end_col) }
  go([[\.globl]])
  vim.lsp.buf.code_action({ apply = true })
  await("the diagnostic to go", function()
    return not slip()
  end)
  seen.fixed = vim.trim(vim.fn.getline("."))

  go([[%rd5]])
  local position = vim.lsp.util.make_position_params(0, client.offset_encoding)
  position.position.character = position.position.character + #"%rd"
  local list = client:request_sync("textDocument/completion", position, 60000, buffer).result
  seen.completion = list.items[1].label
end

user.finish(session, seen)
