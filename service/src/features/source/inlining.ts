// Follows the calls that an instruction's source was inlined at.
import { literalValue, type Model } from "../../analysis/index.ts";
import { type Location, locationsBefore, type NamePointer, type SourcePosition } from "./positions.ts";

export interface Frame extends SourcePosition {
  /** The symbol of the function that holds the position. */
  readonly functionName?: string;
  /** The text does not settle that this is the call, and it is only the likeliest. */
  readonly isGuess: boolean;
}

const LONGEST_CHAIN = 64;
const LONGEST_NAME = 20_000;

/** A position, with the calls that it was inlined at. There is one object for each such chain. */
interface Chain {
  readonly location: Location;
  readonly caller: Chain | undefined;
  /** The chains that go one call deeper, by their position. */
  readonly callees: Map<string, Chain>;
  /** The latest chain at each position, however many calls deeper. */
  readonly within: Map<string, Chain>;
}

/** A `.loc` as it was read. `sure` counts the frames, from its own outwards, that the text settles. */
interface Reading {
  readonly chain: Chain;
  readonly sure: number;
}

/**
 * `inlined_at` gives only the position of the nearest call. The compiler writes a `.loc` for that call just before,
 * but only the first time: in an unrolled loop it leaves the outer calls out. If the position was reached in several
 * ways, the likeliest is the one that shares most with the code before it.
 */
function readLocations(locations: readonly Location[]): Reading | undefined {
  const outermost = new Map<string, Chain>();
  /** The latest chain at each position, with how much all chains there are known to share. */
  const known = new Map<string, Reading>();
  let previous: Reading | undefined;
  for (const location of locations) {
    const call = location.inlined?.key;
    let caller = call === undefined ? undefined : known.get(call);
    if (call !== undefined && location.followsLocation && previous?.chain.location.key === call)
      caller = previous;
    else if (call !== undefined && caller && caller.sure !== Number.POSITIVE_INFINITY)
      caller = { chain: nearest(previous?.chain, call) ?? caller.chain, sure: caller.sure };

    const siblings = caller?.chain.callees ?? outermost;
    const id = caller ? location.key : `${location.key} ${call}`;
    const chain = siblings.get(id) ?? {
      location,
      caller: caller?.chain,
      callees: new Map(),
      within: new Map(),
    };
    siblings.set(id, chain);
    for (const outer of framesOf(chain.caller)) outer.within.set(location.key, chain);
    previous = { chain, sure: 1 + (caller?.sure ?? Number.POSITIVE_INFINITY) };
    const other = known.get(location.key) ?? previous;
    known.set(location.key, { chain, sure: Math.min(previous.sure, other.sure, shared(chain, other.chain)) });
  }
  return previous;
}

function framesOf(chain: Chain | undefined): Chain[] {
  const frames: Chain[] = [];
  for (let frame = chain; frame && frames.length < LONGEST_CHAIN; frame = frame.caller) frames.push(frame);
  return frames;
}

/** The chain at a position that parts from `recent` last. */
function nearest(recent: Chain | undefined, key: string): Chain | undefined {
  for (const frame of framesOf(recent)) {
    const found = frame.location.key === key ? frame : frame.within.get(key);
    if (found) return found;
  }
  return undefined;
}

/** How many frames two chains have in common, from the innermost. */
function shared(a: Chain, b: Chain): number {
  if (a === b) return Number.POSITIVE_INFINITY;
  const others = framesOf(b);
  const count = framesOf(a).findIndex(({ location }, index) => location.key !== others[index]?.location.key);
  return count < 0 ? framesOf(a).length : count;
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

/** The position that the nearest `.loc` before `offset` states, then each call that it was inlined at. */
export function inliningChain(model: Model, offset: number): Frame[] {
  const locations = locationsBefore(model, offset);
  const { chain, sure = 0 } =
    readLocations(locations.at(-1)?.inlined ? locations : locations.slice(-1)) ?? {};
  const frames = framesOf(chain).map(({ location: { fileIndex, line, column, inlined } }, index): Frame => {
    const own = model.unitAt(offset - 1)?.declaration?.name;
    const functionName = inlined ? inlined.name && functionNameAt(model, offset, inlined.name) : own;
    return { fileIndex, line, column, functionName, isGuess: index >= sure };
  });
  // A call that has no `.loc` of its own is still named by the last `inlined_at`.
  const last = framesOf(chain).at(-1)?.location.inlined?.at;
  return last ? [...frames, { ...last, isGuess: frames.length >= sure }] : frames;
}
