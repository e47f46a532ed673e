// Follows the calls that an instruction's source was inlined at.
import { literalValue, type Model } from "../analysis/index.ts";
import { type Location, locationsBefore, type NamePointer, type SourcePosition } from "./source-position.ts";

export interface Frame extends SourcePosition {
  /** The symbol of the function that holds the position. */
  readonly functionName?: string;
}

const LONGEST_CHAIN = 64;
const LONGEST_NAME = 20_000;

function isSame(a: SourcePosition, b: SourcePosition): boolean {
  return a.fileIndex === b.fileIndex && a.line === b.line && a.column === b.column;
}

/** The string that `function_name` points to, which .debug_str holds as `.b8` numbers ended by a zero. */
function functionNameAt(model: Model, offset: number, pointer: NamePointer): string | undefined {
  const module = model.moduleAt(offset);
  const isNamed = ({ start }: { start: number }) => {
    const header = model.statementAt(start);
    return header?.kind === "section_directive" && header.name?.text === pointer.base;
  };
  const origin =
    module.sectionLabels.byName.get(pointer.base) ??
    module.units.find((unit) => unit.kind === "section_directive" && isNamed(unit));
  const section = origin && model.unitAt(origin.start);
  if (!section) return undefined;
  let skipped = pointer.offset;
  let name = "";
  for (const statement of model.statementsIn({ start: origin.start, end: section.end })) {
    for (const value of statement.kind === "data_directive" ? statement.value : []) {
      if (skipped-- > 0) continue;
      const byte = literalValue(value);
      if (!byte || name.length > LONGEST_NAME) return name || undefined;
      name += String.fromCharCode(byte);
    }
  }
  return name || undefined;
}

/**
 * The position that the nearest `.loc` before `offset` states, then each call that it was inlined at.
 * `inlined_at` names only the nearest call: the latest `.loc` of that call's own position tells the next.
 */
export function inliningChain(model: Model, offset: number): Frame[] {
  const earlier = locationsBefore(model, offset);
  const next = (wanted?: SourcePosition): Location | undefined => {
    for (let step = earlier.next(); !step.done; step = earlier.next()) {
      if (!wanted || isSame(step.value, wanted)) return step.value;
    }
    return undefined;
  };
  let location = next();
  let position: SourcePosition | undefined = location;
  const frames: Frame[] = [];
  while (position && frames.length < LONGEST_CHAIN) {
    const { inlined } = location ?? {};
    const own = location && model.unitAt(offset - 1)?.declaration?.name;
    frames.push({
      ...position,
      functionName: inlined ? inlined.name && functionNameAt(model, offset, inlined.name) : own,
    });
    position = inlined?.at;
    location = position && next(position);
  }
  return frames;
}
