// Tells PTX from the assembly of a CPU or another GPU, which the hosts spell in the same way.
import { OPCODES, resolveMnemonic, similarWords } from "../isa/index.ts";
import { HOLE, type Reading } from "./types.ts";

/** A declaration, a pragma, a guard, or nothing but braces. */
const PTX_ONLY = new RegExp(
  [
    String.raw`\.reg\s*\.|\.(?:shared|local|global|param)\s*\.(?:[bsufv]\d|align)`,
    String.raw`\.pragma\s`,
    String.raw`(?:^|[;:{}\n])[ \t]*@!?[%$\w]+[ \t]+[a-z]\w*[.;]`,
    String.raw`^\s*(?:[{}]\s*)+$`,
  ].join("|"),
);
/** Instructions with no modifier, in shapes that no other processor has. */
const BARE = new RegExp(
  String.raw`(?<![\w.%$])(?:${[
    // BPF and PowerPC have `exit` and `trap` too, after instructions of their own.
    String.raw`(?:brkpt|exit|trap|membar)\s*;(?<=^[\s{]*\w+\s*;)`,
    String.raw`bra\s+(?!\d)[\w$%\uE000]+\s*;`,
    String.raw`call\s*(?:\([^()]*\)\s*,|\s\w+\s*,\s*\()`,
    String.raw`(?:activemask|bar|barrier|bfe|bfind|bmsk|cvta|dp[24]a|ex2|lg2|lop3|nanosleep|pmevent|prmt|selp|shfl)[ \t]+[%$\d]`,
  ].join("|")})`,
);
const MNEMONIC =
  /(?:^|[;:{}\n])[ \t]*([A-Za-z\uE000][\w\uE000]*)((?:[ \t]?\.[\w\uE000]+(?:::[\w\uE000]+)*){1,40})/g;
const TYPE = /\.(?:[bsuf](?:8|16|32|64|128)|pred)(?:x2)?\b/gi;

function isPtxMnemonic(opcode: string, modifiers: string): boolean {
  const types = modifiers.match(TYPE)?.length ?? 0;
  // Arm's vector instructions have one type or two, as in `vadd.f32`. PTX's video instructions have more.
  if (/^v/i.test(opcode) && !/\.(sync|pred|ballot)\b/.test(modifiers))
    return OPCODES.has(opcode) && types >= 2;
  if (types > 0 || modifiers.includes("::")) return true;
  // RISC-V, LoongArch, IA-64 and m68k have `fence.i`, `fence.tso`, `ld.bu`, `mov.m` and `add.l`.
  const isShort = /^(?:\.\w\w?|\.tso|\.\uE000)+$/.test(modifiers);
  if (OPCODES.has(opcode)) return !isShort || opcode === "membar" || /\.[bsuf]\d/.test(modifiers);
  return similarWords(opcode, OPCODES.keys()).some(
    (known) => resolveMnemonic(known + modifiers).forms.length > 0,
  );
}

/** `code` is without comments. */
export function isPtx(code: string, { notation, operands }: Reading): boolean {
  // Rust has these register classes for no other processor.
  if (notation === "rust" && operands?.some(({ value }) => value.kind === "register")) return true;
  // Python's libraries are also for AMD's GPUs, whose mnemonics have no dots.
  const isForGpu = notation === "llvm" || notation === "nvvm";
  const hasSemicolon = code.includes(";");
  for (const [, opcode = "", modifiers = ""] of code.matchAll(MNEMONIC)) {
    if (isPtxMnemonic(opcode, modifiers)) return true;
    const isInDoubt = hasSemicolon && (isForGpu || modifiers.includes(HOLE));
    if (isInDoubt && (OPCODES.has(opcode) || similarWords(opcode, OPCODES.keys()).length > 0)) return true;
  }
  return PTX_ONLY.test(code) || BARE.test(code);
}
