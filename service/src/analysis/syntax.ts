// A plain copy of part of the tree. Each look at a WASM node is a slow call, so a node is looked at once.
import type { Declaration } from "./declarations.ts";

/** Offsets count from the start of the unit, so they hold wherever it moves. */
export interface Syntax {
  readonly type: string;
  readonly field: string | undefined;
  readonly start: number;
  readonly end: number;
  readonly text: string;
  /** Named nodes, and tokens that fill a field. Comments are left out. */
  readonly children: Syntax[];
  /** Holds a syntax error, outside any body of its own. */
  isBroken: boolean;
  /** What a name declares, or the declaration in the same unit that it refers to. */
  declaration: Declaration | undefined;
}

export function syntax(
  type: string,
  field: string | undefined,
  start: number,
  text: string,
  children: Syntax[] = [],
): Syntax {
  return {
    type,
    field,
    start,
    end: start + text.length,
    text,
    children,
    isBroken: false,
    declaration: undefined,
  };
}

export function child(node: Syntax | undefined, field: string): Syntax | undefined {
  return node?.children.find((each) => each.field === field);
}

export function children(node: Syntax | undefined, field: string): Syntax[] {
  return node?.children.filter((each) => each.field === field) ?? [];
}

export function isName({ type }: Syntax): boolean {
  return type === "register" || type === "identifier" || type === "placeholder";
}

export function isDefinition(type: string): boolean {
  return type === "function_definition" || type === "kernel_definition";
}

export function isFunction(type: string): boolean {
  return isDefinition(type) || type === "function_declaration" || type === "kernel_declaration";
}

export function isStatement(type: string): boolean {
  return /^(instruction|label|block|dump_banner|(?!tuning|cluster|language|data)\w+_(declaration|definition|directive))$/.test(
    type,
  );
}

/** Adds children to a list of work, so that the first is taken first. Nesting can be deeper than the stack. */
export function pushChildren(work: Pick<Syntax[], "push">, node: Syntax): void {
  for (let index = node.children.length - 1; index >= 0; index--) work.push(node.children[index] as Syntax);
}

/** An integer literal or `WARP_SZ`, in full. */
export function integerValue(text: string): bigint {
  if (text === "WARP_SZ") return 32n;
  // No literal that ptxas takes is this long, and converting a huge one takes quadratic time.
  if (text.length > 200) return 1n << 200n;
  return BigInt(text.replace(/U$/, "").replace(/^0(?=\d)/, "0o"));
}

/** The value of a size, count or index, unless it is a macro or an expression. */
export function literalValue(node: Syntax | undefined): number | undefined {
  if (node?.type !== "integer_literal" && node?.type !== "warp_size") return undefined;
  return /^[1-9]\d*$/.test(node.text) ? Number(node.text) : Number(integerValue(node.text));
}

/** An instruction from its opcode to its last modifier, with a space wherever the source has a gap. */
export function mnemonicText(instruction: Syntax): string {
  let from: Syntax | undefined;
  let end = 0;
  let text = "";
  for (const part of instruction.children) {
    if (part.field !== "opcode" && part.field !== "modifier") continue;
    if (from && part.start > end) {
      text += `${instruction.text.slice(from.start - instruction.start, end - instruction.start)} `;
      from = part;
    }
    from ??= part;
    end = part.end;
  }
  return from ? text + instruction.text.slice(from.start - instruction.start, end - instruction.start) : text;
}

/** What follows the mnemonic, whatever its field. */
export function operandsOf(instruction: Syntax): Syntax[] {
  return instruction.children.filter(
    ({ field }) => field !== undefined && field !== "guard" && field !== "opcode" && field !== "modifier",
  );
}
