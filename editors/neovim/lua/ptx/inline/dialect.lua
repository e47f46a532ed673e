-- Tells PTX from the assembly of a CPU or another GPU, which the hosts spell in the same way.
-- service/src/inline/dialect.ts does this for the server, which the plugin must work without.
local opcodes = require("ptx.opcodes")

local M = {}

local PTX_ONLY = {
  "%.reg%s*%.",
  "%.shared%s*%.",
  "%.local%s*%.",
  "%.pragma%s",
  "%f[%w_@]@!?[%%$%w_]+[ \t]+%l",
  "%f[%w]bra%s",
  "^%s*[{}][%s{}]*$",
  "%f[%w]call%s*%([^()]*%)%s*,",
  "%f[%w]call%s+[%w_]+%s*,%s*%(",
  "^%s*pmevent%s",
  "^%s*brkpt%s*;",
  "^%s*exit%s*;",
  "^%s*trap%s*;",
}

---@param opcode string
---@param modifiers string
---@return boolean
local function is_ptx_mnemonic(opcode, modifiers)
  local _, type_count = modifiers:gsub("%.[bsuf]%d+", "")
  if opcode:find("^v") and opcode ~= "vote" then
    -- Arm's vector instructions have one type, as in `vadd.f32`. PTX's video instructions have more.
    return opcodes[opcode] and type_count >= 2
  end
  -- RISC-V, LoongArch and m68k have `fence.i`, `fence.tso`, `ld.bu` and `add.l`.
  local is_foreign = modifiers == ".tso" or (modifiers:find("^%.%w%w?$") and opcode ~= "membar")
  return type_count > 0 or (opcodes[opcode] and not is_foreign)
end

---@param text string the assembly
---@return boolean
function M.is_ptx(text)
  text = text:gsub("//[^\n]*", ""):gsub("/%*.-%*/", " ")
  for opcode, modifiers in (";" .. text):gmatch("[;:{}\n][ \t]*(%l%w*)[ \t]?(%.[%w_.:]+)") do
    if is_ptx_mnemonic(opcode, modifiers) then
      return true
    end
  end
  return vim.iter(PTX_ONLY):any(function(pattern)
    return text:find(pattern) ~= nil
  end)
end

return M
