// Tells PTX from the assembly of a CPU or another GPU, which the hosts spell in the same way.
import { OPCODES, resolveMnemonic, similarWords } from "../isa/index.ts";
import { HOLE } from "./mapped-text.ts";
import type { AsmVariant } from "./types.ts";

/** A declaration, a pragma, a guard, or nothing but braces and labels. */
const PTX_ONLY = new RegExp(
  [
    String.raw`\.reg\s*\.|\.(?:shared|local|global|param)\s*\.(?:[bsufv]\d|align)`,
    String.raw`\.pragma\s`,
    String.raw`(?:^|[;:{}\n])[ \t]*@!?[%$\w]+[ \t]+[a-z]\w*[.;]`,
    String.raw`^(?=[^{}]*[{}])\s*(?:(?:[{}]|[\w$%]+:)\s*){1,99}$`,
  ].join("|"),
);
/** Instructions with no modifier, in shapes that no other processor has. */
const BARE = new RegExp(
  String.raw`(?<![\w.%$])(?:${[
    // BPF and PowerPC have `exit` and `trap` too, after instructions of their own.
    String.raw`(?:brkpt|exit|trap|membar)\s*;(?<=^[\s{]*\w+\s*;)`,
    String.raw`brkpt\s*$`,
    String.raw`bra\s+(?!\d)[\w$%\uE000]+\s*;`,
    String.raw`call\s*(?:\([^()]*\)\s*,|\s\w+\s*,\s*\()`,
    String.raw`(?:activemask|bar|barrier|bfe|bfind|bmsk|cvta|dp[24]a|ex2|lg2|lop3|nanosleep|pmevent|prmt|selp|shfl)[ \t]+[%$\d]`,
  ].join("|")})`,
);
const MNEMONIC =
  /(?:^|[;:{}\n])[ \t]*([A-Za-z\uE000][\w\uE000]*)((?:[ \t]?\.[\w\uE000]+(?:::[\w\uE000]+){0,9}){1,40})/g;
/** An opcode with no modifier, and operands up to a `;` or the end. */
const UNTYPED = /(?:^|[;:{}\n])[ \t]*([a-z]\w*)(?:[ \t][^;:{}\n]*)?(?=;|$)/g;
const TYPE = /\.(?:[bsuf](?:8|16|32|64|128)|pred)(?:x2)?\b/gi;
/** The formats of RISC-V and MIPS, as in `fcvt.s.f16` and `fcvt.ps.f16`. */
const FOREIGN_FORMAT = /\.(?:[a-z]|p[si])(?![\w:])/;
/** RISC-V, LoongArch, IA-64, m68k and Arm have `fence.i`, `fence.tso`, `ld.bu`, `mov.m`, `add.l` and `add.16b`. */
const FOREIGN_MODIFIERS = /^(?:\.(?:\w\w?|tso|aqrl|16b|\uE000))+$/;

function isPtxMnemonic(opcode: string, modifiers: string, hasSemicolon: boolean): boolean {
  const types = modifiers.match(TYPE)?.length ?? 0;
  // Arm's vector instructions have one type or two, as in `vadd.f32`. PTX's video instructions have more.
  if (/^v/i.test(opcode) && !/\.(sync|pred|ballot)\b/.test(modifiers))
    return OPCODES.has(opcode) && types >= 2;
  if (modifiers.includes("::")) return true;
  if (OPCODES.has(opcode))
    return (
      !FOREIGN_MODIFIERS.test(modifiers) ||
      /^(membar|fence\.sc)/.test(opcode + modifiers) ||
      /\.[bsuf]\d/.test(modifiers)
    );
  if (types > 0 && (opcode.includes(HOLE) || (hasSemicolon && !FOREIGN_FORMAT.test(modifiers)))) return true;
  return similarWords(opcode, OPCODES.keys()).some(
    (known) => resolveMnemonic(known + modifiers).forms.length > 0,
  );
}

/** `code` is without comments. */
export function isPtx(code: string, { processor }: AsmVariant): boolean {
  if (processor === "ptx") return true;
  const hasSemicolon = code.includes(";");
  const seen = new Set<string>();
  for (const [, opcode = "", modifiers = ""] of code.matchAll(MNEMONIC)) {
    // A CPU's statement may repeat a few mnemonics by the thousand.
    if (seen.size === seen.add(opcode + modifiers).size) continue;
    if (isPtxMnemonic(opcode, modifiers, hasSemicolon)) return true;
    const isInDoubt = hasSemicolon && (processor === "gpu" || modifiers.includes(HOLE));
    if (isInDoubt && (OPCODES.has(opcode) || similarWords(opcode, OPCODES.keys()).length > 0)) return true;
  }
  // `add %0, %1, 1;` may be a CPU's. AMD's GPUs have none of PTX's opcodes.
  for (const [, opcode = ""] of processor === "gpu" ? code.matchAll(UNTYPED) : [])
    if (OPCODES.has(opcode)) return true;
  return PTX_ONLY.test(code) || BARE.test(code);
}
