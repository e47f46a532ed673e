// Sorts instructions into the categories that a summary counts.
import { finish } from "../../document/index.ts";
import { keepUses } from "../../flow/index.ts";
import {
  type Effects,
  effectsOf,
  type InstructionGroup,
  type Mnemonic,
  OPCODES,
  stateSpace,
} from "../../isa/index.ts";
import type { Declaration, Instruction, Model, Segment } from "../../model/index.ts";
import { laneAccessesOf } from "../../values/index.ts";

export type AccessKind = "loads" | "stores" | "atomics" | "copies";

/** Instructions that are counted alike share one. */
export interface Category {
  readonly opcode: string;
  readonly group: InstructionGroup;
  readonly access?: { readonly kind: AccessKind; readonly space: string; readonly bits: string };
  readonly named?: { readonly kind: "otherAccesses" | "tensorShapes" | "barriers"; readonly name: string };
  /** Each lane gives an address, which may be in global or shared memory. */
  readonly hasLaneAccess?: boolean;
  /** A call's function or, if that has no declaration, the name to list it by. */
  readonly callee?: Declaration | string;
}

export interface Categories {
  /** One for each instruction, in order. */
  readonly all: readonly Category[];
  /** The module's variables and functions that the instructions name, and the `.calltargets` lists. */
  readonly named: ReadonlySet<Declaration>;
}

const ACCESS_KINDS: Record<string, AccessKind> = {
  load: "loads",
  store: "stores",
  atomic: "atomics",
  copy: "copies",
};

function accessOf({ mnemonic, operands }: Instruction, effects: Effects): Category["access"] {
  const kind = ACCESS_KINDS[effects.kind ?? ""];
  if (!kind) return undefined;
  const size = operands[effects.sizeOperand ?? -1]?.value;
  const bytes = size?.kind === "integer" ? size.value : effects.bytes;
  const space = kind === "copies" ? ".global" : mnemonic.modifiers.map(stateSpace).find(Boolean);
  return { kind, space: space?.slice(1) ?? "generic", bits: bytes ? `${8 * bytes}` : "?" };
}

function namedOf(
  { mnemonic: { opcode, modifiers }, name, form }: Instruction,
  { kind }: Effects,
): Category["named"] {
  const withWord = (pattern: RegExp) =>
    name + (modifiers.find((word) => pattern.test(word) && !name.includes(word)) ?? "");
  if (kind === "barrier") return { kind: "barriers", name: withWord(/^\.(sync|arrive|red)$/) };
  // `tcgen05.mma` keeps its shape in a register.
  if (kind === "product") return { kind: "tensorShapes", name: withWord(/^\.(m\d+n\d+k\d+$|kind::)/) };
  const hasAddress = form?.operands.some(({ shape }) => shape === "address" || shape === "coordinates");
  return hasAddress && OPCODES.get(opcode) !== "synchronization"
    ? { kind: "otherAccesses", name: withWord(/^\.x\d+$/) }
    : undefined;
}

function callTo(callee: Declaration): Category {
  return { opcode: "call", group: "control-flow", callee };
}

const INDIRECT_CALL: Category = { opcode: "call", group: "control-flow", callee: "(indirect)" };

/** The categories that a document has met. */
function noneYet(): WeakMap<Mnemonic, Category> {
  return new WeakMap();
}

function categoryOf(instruction: Instruction, byMnemonic: WeakMap<Mnemonic, Category>): Category {
  const { mnemonic, syntax, form } = instruction;
  const known = byMnemonic.get(mnemonic);
  if (known) return known;
  const effects = effectsOf(instruction);
  const { group, control, sizeOperand } = effects;
  if (control === "call") {
    const { declaration, text = "", kind } = syntax.callee ?? {};
    if (declaration?.isCode) return declaration.fact(callTo, undefined);
    return !declaration && kind === "identifier" ? { opcode: "call", group, callee: text } : INDIRECT_CALL;
  }
  const access = accessOf(instruction, effects);
  const named = access ? undefined : namedOf(instruction, effects);
  const category = {
    opcode: mnemonic.opcode,
    group,
    access,
    named,
    hasLaneAccess: laneAccessesOf(effects).length > 0,
  };
  if (form && sizeOperand === undefined) byMnemonic.set(mnemonic, category);
  return category;
}

function categorize(
  segment: Segment,
  { model, keepsUses }: { model: Model; keepsUses: boolean },
): Categories {
  const extents = segment.extents().filter(({ kind }) => kind === "instruction");
  const byMnemonic = model.fact(noneYet, undefined);
  const named = new Set<Declaration>();
  const instructions = finish(model.read(segment, extents)) as Instruction[];
  const all = instructions.map((instruction) => {
    for (const { declaration } of instruction.names)
      if (declaration?.isModuleLevel || declaration?.targets) named.add(declaration);
    return categoryOf(instruction, byMnemonic);
  });
  if (keepsUses) keepUses(segment, instructions);
  return { all, named };
}

/** `keepsUses` spares an analysis of registers that is to follow from reading the segment again. */
export function categoriesOf(segment: Segment, model: Model, keepsUses = false): Categories {
  return segment.resolvedFact(categorize, { model, keepsUses });
}
