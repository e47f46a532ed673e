-- Builds the parser with the system's C compiler, and loads it.
local M = {}

local ROOT = vim.fs.normalize(vim.fn.fnamemodify(debug.getinfo(1, "S").source:sub(2), ":p:h:h:h:h:h"))
local SOURCES = vim.fs.joinpath(ROOT, "src")
local SYSTEM = vim.uv.os_uname()
-- A home folder may be shared by machines of several kinds.
local FOLDER = vim.fs.joinpath(vim.fn.stdpath("data"), "tree-sitter-ptx", SYSTEM.sysname .. "-" .. SYSTEM.machine)

local COMPILERS = { "cc", "gcc", "clang" }
local BUILD_TIMEOUT_MS = 120 * 1000

--- The library's name follows the sources, so one that exists is up to date.
---@return string
function M.path()
  local stamps = {}
  for name in vim.fs.dir(SOURCES, { depth = 2 }) do
    local stat = name:find("%.[ch]$") and vim.uv.fs_stat(vim.fs.joinpath(SOURCES, name))
    if stat then
      table.insert(stamps, table.concat({ name, stat.size, stat.mtime.sec, stat.mtime.nsec }, " "))
    end
  end
  table.sort(stamps)
  local key = vim.fn.sha256(ROOT .. table.concat(stamps, "\n")):sub(1, 16)
  return vim.fs.joinpath(FOLDER, "ptx-" .. key .. ".so")
end

---@return string[]? command
---@return string? problem
function M.compiler()
  local chosen = vim.trim(vim.env.CC or "")
  if chosen ~= "" then
    -- $CC is a path, which may hold spaces, or a command such as `zig cc`.
    local command = vim.fn.executable(chosen) == 1 and { chosen } or vim.split(chosen, "%s+")
    if vim.fn.executable(command[1]) == 0 then
      return nil, ("$CC is `%s`, which is not a program on PATH"):format(chosen)
    end
    return command
  end
  for _, name in ipairs(COMPILERS) do
    if vim.fn.executable(name) == 1 then
      return { name }
    end
  end
  return nil, "no C compiler was found: install cc, gcc or clang, or set $CC"
end

---@param path string
local function remove_other_builds(path)
  for name in vim.fs.dir(FOLDER) do
    if name:find("%.so$") and name ~= vim.fs.basename(path) then
      os.remove(vim.fs.joinpath(FOLDER, name))
    end
  end
end

---@param path string
local function build(path)
  local command, problem = M.compiler()
  if not command then
    error(problem, 0)
  end
  vim.fn.mkdir(FOLDER, "p")

  -- Another Neovim may be building too, and must never load half a library.
  local partial = ("%s.%d.tmp"):format(path, vim.uv.os_getpid())
  vim.list_extend(command, { "-O2", "-std=c11", "-shared", "-I.", "parser.c", "scanner.c", "-o", partial })
  if vim.fn.has("win32") == 0 then
    table.insert(command, "-fPIC")
  end
  local result = vim.system(command, { cwd = SOURCES, text = true }):wait(BUILD_TIMEOUT_MS)
  if result.code ~= 0 or result.signal ~= 0 then
    os.remove(partial)
    error(("`%s` failed in %s:\n%s"):format(table.concat(command, " "), SOURCES, vim.trim(result.stderr or "")), 0)
  end
  assert(vim.uv.fs_rename(partial, path))
  remove_other_builds(path)
end

---@param path string
local function add(path)
  assert(vim.treesitter.language.add("ptx", { path = path }))
end

--- Blocks Neovim for a few seconds, so it says why.
---@return boolean loaded
---@return string? problem
local function build_and_add()
  local has_screen = #vim.api.nvim_list_uis() > 0
  if has_screen then
    vim.api.nvim_echo({ { "tree-sitter-ptx: compiling the parser..." } }, false, {})
  end
  local succeeded, problem = pcall(function()
    local path = M.path()
    build(path)
    add(path)
  end)
  if has_screen then
    -- Spares the user a hit-enter prompt. Any sooner, Neovim would note for good that it cannot inject PTX.
    vim.cmd.redraw()
    vim.api.nvim_echo({ { "" } }, false, {})
  end
  return succeeded, problem
end

local loaded = false
local failure ---@type string?

function M.load_if_built()
  local path = M.path()
  loaded = vim.uv.fs_stat(path) ~= nil and pcall(add, path)
end

--- Loads the parser, building it first if the library is missing, stale or damaged.
---@param options? { retry: boolean } `retry` builds again after a failure in this session
---@return boolean loaded
---@return string? problem
function M.load(options)
  if loaded or (failure and not (options and options.retry)) then
    return loaded, failure
  end
  M.load_if_built()
  if not loaded then
    loaded, failure = build_and_add()
  end
  return loaded, failure
end

return M
