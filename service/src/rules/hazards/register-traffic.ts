// What the instructions around a `wgmma` do with its registers. A compiler's registers are only names for values:
// it copies them freely, with -G even through the stack, and ptxas then makes them one. Such a copy is no access.
import type { Steps } from "../../document/index.ts";
import { effectsOf } from "../../isa/index.ts";
import { accessTo, type Instruction, type Name } from "../../model/index.ts";
import { baseOf, type FunctionValues, unknownsOf, valuesOf } from "../../values/index.ts";
import { isCompiled } from "./compiled.ts";
import type { Course } from "./course.ts";

/** A register or a slot of the stack. */
export type Holder = string;

export interface Mention {
  readonly holder: Holder;
  readonly name: Name;
  /** -1 for the guard. */
  readonly operand: number;
  readonly isWrite: boolean;
}

export interface Traffic {
  readonly instruction: Instruction;
  /** Empty for a copy. */
  readonly mentions: readonly Mention[];
  /** Each holder that a copy writes, with those that its bits come from, as far as they are known. */
  readonly copies: readonly (readonly [to: Holder, from: readonly Holder[]])[];
}

/** The parts of a vector register are left out. */
function mentionsIn(instruction: Instruction): Mention[] {
  const { names, operands } = instruction;
  const mentions: Mention[] = [];
  let operand = -1;
  for (const name of names) {
    const { declaration, text, start } = name;
    if (declaration && (declaration.space !== ".reg" || declaration.vector)) continue;
    while (start >= (operands[operand + 1]?.syntax.start ?? Infinity)) operand++;
    const isWrite = operands[operand]?.access !== "read" && accessTo(name, instruction) !== "read";
    mentions.push({ holder: `${declaration?.start} ${text}`, name, operand, isWrite });
  }
  return mentions;
}

function copiesOf(
  values: FunctionValues,
  instruction: Instruction,
  mentions: readonly Mention[],
): Traffic["copies"] | undefined {
  const holdersOf = (index: number) =>
    mentions.flatMap(({ operand, holder }) => (operand === index ? holder : []));
  if (instruction.name === "mov" && holdersOf(1).length > 0)
    return holdersOf(0).map((to) => [to, holdersOf(1)]);
  const { kind, accesses, bytes = 0 } = effectsOf(instruction);
  const [access] = accesses;
  if ((kind !== "load" && kind !== "store") || (access?.space !== "generic" && access?.space !== ".local"))
    return undefined;
  const address = instruction.operands[access.operand]?.syntax;
  const value = address && values.read(instruction, address, 64).value;
  const base = value && baseOf(value);
  if (base && base.space !== ".local") return undefined;
  // A load at a loop's counter has that slot in the first turn.
  const isExact =
    base && unknownsOf(value).every((each) => each.space || (each.kind === "counter" && kind === "load"));
  const data = holdersOf(1 - access.operand);
  return data.flatMap((register, index): Traffic["copies"] => {
    const slot = isExact
      ? [`${base.unknown.id}+${Number(value.constant) + (index * bytes) / data.length}`]
      : [];
    return kind === "load" ? [[register, slot]] : slot.map((to) => [to, [register]]);
  });
}

/** A block is read when it is first asked for. */
export type TrafficOf = (block: number) => readonly Traffic[];

export function* trafficIn(course: Course): Steps<TrafficOf> {
  const { model, body, flow } = course;
  const values = isCompiled(model, body) ? yield* valuesOf(model, body) : undefined;
  const known: Traffic[][] = [];
  const read = (block: number) =>
    [...model.statementsIn(flow.spanOf(block))].flatMap((instruction): Traffic | [] => {
      if (instruction.kind !== "instruction") return [];
      const mentions = mentionsIn(instruction);
      const copies = values && copiesOf(values, instruction, mentions);
      return { instruction, mentions: copies ? [] : mentions, copies: copies ?? [] };
    });
  return (block) => {
    known[block] ??= read(block);
    return known[block];
  };
}
