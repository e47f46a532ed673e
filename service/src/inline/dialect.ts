// Tells PTX from the assembly of a CPU or another GPU, which the hosts spell in the same way.
import { opcodes, resolveMnemonic, similarWords } from "../isa/index.ts";

const PTX_ONLY =
  /\.(?:reg|shared|local|global|param)\s*\.|\.pragma\s|@!?[%$\w]+\s+[a-z]\w*[.;]|^\s*(?:[{}]\s*)+$/;
/** Mnemonics that need no modifier, and that other processors lack or do not end with `;`. */
const BARE = /(?:^|[;:{}\s])(?:(?:brkpt|exit|trap)\s*;|bra\s+[\w$%]+\s*;)/;
const MNEMONIC =
  /(?:^|[;:{}\n])[ \t]*([A-Za-z\uE000][\w\uE000]*)((?:[ \t]?\.[\w\uE000]+(?:::[\w\uE000]+)*){1,40})/g;
const TYPE = /\.(?:[bsuf](?:8|16|32|64|128)|bf16|pred)(?:x2)?\b/g;

function isPtxMnemonic(opcode: string, modifiers: string): boolean {
  const types = modifiers.match(TYPE)?.length ?? 0;
  // Arm's vector instructions have one type or two, as in `vadd.f32`. PTX's video instructions have more.
  if (/^v/i.test(opcode) && !/\.(sync|pred|ballot)\b/.test(modifiers))
    return opcodes.has(opcode) && types >= 2;
  if (types > 0 || modifiers.includes("::")) return true;
  // RISC-V, LoongArch, IA-64 and m68k have `fence.i`, `fence.tso`, `ld.bu`, `mov.m` and `add.l`.
  const isShort = /^(?:\.\w\w?|\.tso|\.\uE000)+$/.test(modifiers);
  if (opcodes.has(opcode)) return !isShort || opcode === "membar";
  return similarWords(opcode, opcodes.keys()).some(
    (known) => resolveMnemonic(known + modifiers).forms.length > 0,
  );
}

/** `code` is without comments. */
export function isPtx(code: string): boolean {
  for (const [, opcode = "", modifiers = ""] of code.matchAll(MNEMONIC))
    if (isPtxMnemonic(opcode, modifiers)) return true;
  return PTX_ONLY.test(code) || BARE.test(code);
}
