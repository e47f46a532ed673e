-- :checkhealth ptx
local parser = require("ptx.parser")
local server = require("ptx.server")

local M = {}

local health = vim.health
local QUERIES = { "highlights", "folds", "indents", "injections", "locals", "textobjects" }

---@return boolean
local function check_parser()
  health.start("Parser")
  local loaded, problem = parser.load({ retry = true })
  if not loaded then
    health.error("Cannot build the parser: " .. problem, "Fix the cause, run :checkhealth ptx, then :edit the file.")
    return false
  end
  health.ok("Built as " .. parser.path())

  local command, lack = parser.compiler()
  if command then
    health.ok("C compiler: " .. table.concat(command, " "))
  else
    health.warn("The next update cannot be built: " .. lack)
  end
  for _, other in ipairs(vim.api.nvim_get_runtime_file("parser/ptx.*", true)) do
    health.warn("Another parser is named ptx: " .. other, "Remove it and its queries, which may not fit this grammar.")
  end
  return true
end

local function check_queries()
  health.start("Queries")
  for _, name in ipairs(QUERIES) do
    local compiled, problem = pcall(vim.treesitter.query.get, "ptx", name)
    local files = table.concat(vim.treesitter.query.get_files("ptx", name), ", ")
    if compiled then
      health.ok(("%s: %s"):format(name, files))
    else
      health.error(("%s: %s\n%s"):format(name, files, problem))
    end
  end
end

local function check_server()
  health.start("Language server")
  if not server.is_wanted() then
    health.info("Turned off by g:ptx_language_server")
  elseif server.is_installed() then
    health.ok("ptx-ls starts with each file that holds PTX")
  else
    health.info("ptx-ls is not on PATH. Highlighting, folds and indentation work without it.")
  end
end

function M.check()
  if check_parser() then
    check_queries()
  end
  check_server()
end

return M
