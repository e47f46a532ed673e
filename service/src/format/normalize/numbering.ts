// Numbers each register and label by its first use. A plain count would make one new name renumber all that follow.
//
// The number is a hash of that instruction's shape, which is its text without names. If an earlier name has the same
// hash, more is taken in: the first uses of the instruction's other operands, then the name's own second use, then
// operands further back. No number depends on another, so a change reaches only a few instructions. Names that still
// look alike are counted.
import type { Line } from "./code.ts";
import { LABEL_PREFIX, type Local, type Locals, type Namespace } from "./locals.ts";

/** How many instructions back a hash may look. More tells more names apart, and lets a change reach further. */
const REACH = 2;
/** Branches all look alike, and so do most of the comparisons behind them. */
const LABEL_REACH = REACH + 1;
const DIGITS = 5;
const MAX_DIGITS = 9;
const MODIFIER = /\.[\w:]+/g;
/** Mangled names change with a function's signature, except at their ends: `_param_0`, `E4tile`. */
const NAME_START = /[\w$]+(?=[\w$]{8})/g;

interface Name {
  /** Of its first use: by itself, then with the operands one instruction back, and so on. */
  readonly hashes: readonly number[];
  /** The shape of its second use, and its place there. */
  second?: number;
}

/** The result has 30 bits, which JavaScript engines hold without allocating. */
function mix(hash: number, value: number): number {
  const mixed = Math.imul(Math.imul(hash, 31) ^ value, 0x9e3779b1);
  return Math.imul(mixed ^ (mixed >>> 15), 0x85ebca6b) >>> 2;
}

/** Without the modifiers, so that `.s32` turning into `.u32` changes one line and no name. */
function shapeOf(written: string): number {
  const text = written.replace(MODIFIER, "").replace(NAME_START, "");
  let hash = 1;
  for (let at = 0; at < text.length; at++) hash = mix(hash, text.charCodeAt(at));
  return hash;
}

function noteUses(names: Map<Local, Name>, line: Line, shape: number, labels: readonly Local[]): void {
  const hashes = [shape];
  for (let reach = 0; reach < LABEL_REACH; reach++) hashes.push(mix(shape, reach));
  for (const local of line.locals) {
    const known = names.get(local)?.hashes;
    for (let reach = 0; known && reach < LABEL_REACH; reach++)
      hashes[reach + 1] = mix(hashes[reach + 1] as number, known[reach] as number);
  }
  (labels.length > 0 ? line.locals.concat(labels) : line.locals).forEach((local, place) => {
    const name = names.get(local);
    if (name) name.second ??= mix(shape, place);
    else names.set(local, { hashes: hashes.map((hash) => mix(hash, place)), second: undefined });
  });
}

/** In order of first use. Those that are only declared come last, and so displace no other. */
function readNames(lines: readonly Line[]): Map<Local, Name> {
  const names = new Map<Local, Name>();
  const shapes = new Map<string, number>();
  // A label is used by the instruction that it stands before.
  let labels: Local[] = [];
  for (const line of lines) {
    if (line.kind === "label") labels.push(...line.locals);
    if (line.kind !== "instruction") continue;
    const written = line.texts.join();
    const shape = shapes.get(written) ?? shapeOf(written);
    shapes.set(written, shape);
    noteUses(names, line, shape, labels);
    labels = [];
  }
  for (const { locals } of lines)
    for (const local of locals) if (!names.has(local)) names.set(local, { hashes: [1] });
  return names;
}

/** From the one that takes in least. */
function candidatesFor({ prefix }: Local, { hashes, second = 0 }: Name): number[] {
  const reach = prefix === LABEL_PREFIX ? LABEL_REACH : REACH;
  const candidates = hashes.slice(0, 2);
  for (let at = 1; at <= reach && at < hashes.length; at++)
    candidates.push(mix(hashes[at] as number, second));
  return candidates;
}

/** For each namespace, a table of its own. */
class Tables<Key, Value> extends Map<Namespace, Map<Key, Value>> {
  of({ namespace }: Local): Map<Key, Value> {
    const table = this.get(namespace) ?? new Map<Key, Value>();
    if (table.size === 0) this.set(namespace, table);
    return table;
  }
}

/** A new name for each, which no other in sight has. */
export function renumber(lines: readonly Line[], { kept, pinned }: Locals): Map<Local, string> {
  const counts = new Tables<number, number>();
  const taken = new Tables<string, Local>();
  const spellings = new Map<Local, string>();
  for (const [local, name] of readNames(lines)) {
    const candidates = candidatesFor(local, name);
    const hash = candidates.find((each) => !counts.of(local).has(each)) ?? (candidates.at(-1) as number);
    if (pinned.has(local.spelling)) spellings.set(local, local.spelling);
    for (let digits = DIGITS; !spellings.has(local); digits = Math.min(digits + 1, MAX_DIGITS)) {
      const count = counts.of(local).get(hash) ?? 0;
      counts.of(local).set(hash, count + 1);
      const least = 10 ** (digits - 1);
      const spelling = `${local.prefix}${least + (mix(hash, count) % (9 * least))}${local.namespace.suffix}`;
      if (kept.has(spelling) || taken.of(local).has(spelling)) continue;
      taken.of(local).set(spelling, local);
      spellings.set(local, spelling);
    }
  }
  return spellings;
}
