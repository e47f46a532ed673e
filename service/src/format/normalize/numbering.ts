// Numbers each register and label by how it is used. A count would make one new name renumber all that follow.
//
// A use has a fingerprint: the instruction without its names, and the place in it. A name is settled by a
// fingerprint that no other name has. For the rest, further rounds take in what is known of the names beside them.
// Of several fingerprints the least is taken, so a change to one of a name's n uses renames it one time in n, and
// a diff stays in proportion to the change. Names that still look alike are counted in order of first use.
import type { Line } from "./code.ts";
import type { Local, Locals, Namespace } from "./locals.ts";

/** Each round tells more names apart, and lets a change reach one instruction further. */
const ROUNDS = 7;
const DIGITS = 5;
const MOST_DIGITS = 9;
const MODIFIER = /\.[\w:]+/g;
/** Mangled names change with a function's signature, except at their ends: `_param_0`, `E4tile`. */
const NAME_START = /[\w$]+(?=[\w$]{8})/g;

interface Name {
  readonly local: Local;
  /** Until it is settled, that of its first use. */
  fingerprint: number;
  isSettled: boolean;
}

/** An instruction, with its operands and then the labels that stand before it. */
interface Site {
  readonly shape: number;
  readonly names: readonly Name[];
  readonly operandCount: number;
}

/** The result has 30 bits, which JavaScript engines hold without allocating. */
function mix(hash: number, value: number): number {
  const mixed = Math.imul(Math.imul(hash, 31) ^ value, 0x9e3779b1);
  return Math.imul(mixed ^ (mixed >>> 15), 0x85ebca6b) >>> 2;
}

/** Without the modifiers, so that `.s32` turning into `.u32` changes one line and no name. */
function shapeOf({ texts }: Line): number {
  const text = texts.join().replace(MODIFIER, "").replace(NAME_START, "");
  let hash = 1;
  for (let at = 0; at < text.length; at++) hash = mix(hash, text.charCodeAt(at));
  return hash;
}

/** The names are in order of first use. Those that are only declared come last, and so displace no other. */
function readSites(lines: readonly Line[]): { sites: Site[]; names: Name[] } {
  const names = new Map<Local, Name>();
  const nameOf = (local: Local): Name => {
    const name = names.get(local) ?? { local, fingerprint: 1, isSettled: false };
    names.set(local, name);
    return name;
  };
  const sites: Site[] = [];
  let labels: Local[] = [];
  for (const line of lines) {
    const { kind, locals } = line;
    if (kind === "label") labels.push(...locals);
    if (kind !== "instruction") continue;
    sites.push({
      shape: shapeOf(line),
      names: locals.concat(labels).map(nameOf),
      operandCount: locals.length,
    });
    labels = [];
  }
  for (const { locals } of lines) locals.forEach(nameOf);
  return { sites, names: [...names.values()] };
}

/** For each namespace, a table of its own. */
class Tables<Key, Value> extends Map<Namespace, Map<Key, Value>> {
  of({ namespace }: Local): Map<Key, Value> {
    const table = this.get(namespace) ?? new Map<Key, Value>();
    if (table.size === 0) this.set(namespace, table);
    return table;
  }
}

function refine(sites: readonly Site[]): void {
  const owners = new Tables<number, Name | "shared">();
  const firsts = new Map<Name, number>();
  for (const { shape, names, operandCount } of sites) {
    let hash = shape;
    for (let at = 0; at < operandCount; at++) hash = mix(hash, (names[at] as Name).fingerprint);
    for (const [position, name] of names.entries()) {
      const fingerprint = mix(hash, position);
      const table = owners.of(name.local);
      table.set(fingerprint, (table.get(fingerprint) ?? name) === name ? name : "shared");
      if (!name.isSettled && !firsts.has(name)) firsts.set(name, fingerprint);
    }
  }
  for (const [name, fingerprint] of firsts) name.fingerprint = fingerprint;
  for (const table of owners.values()) {
    for (const [fingerprint, name] of table) {
      if (name === "shared" || !firsts.has(name)) continue;
      name.fingerprint = name.isSettled ? Math.min(name.fingerprint, fingerprint) : fingerprint;
      name.isSettled = true;
    }
  }
}

/** A new name for each, which no other in sight has. */
export function renumber(lines: readonly Line[], { kept, pinned }: Locals): Map<Local, string> {
  let { sites, names } = readSites(lines);
  for (let round = 0; round < ROUNDS; round++) {
    refine(sites);
    sites = sites.filter((site) => site.names.some(({ isSettled }) => !isSettled));
  }

  const counts = new Tables<number, number>();
  const taken = new Tables<string, Local>();
  const spellings = new Map<Local, string>();
  for (const { local, fingerprint } of names) {
    if (pinned.has(local.spelling)) spellings.set(local, local.spelling);
    for (let digits = DIGITS; !spellings.has(local); digits = Math.min(digits + 1, MOST_DIGITS)) {
      const count = counts.of(local).get(fingerprint) ?? 0;
      counts.of(local).set(fingerprint, count + 1);
      const least = 10 ** (digits - 1);
      const spelling = `${local.prefix}${least + (mix(fingerprint, count) % (9 * least))}${local.namespace.suffix}`;
      if (kept.has(spelling) || taken.of(local).has(spelling)) continue;
      taken.of(local).set(spelling, local);
      spellings.set(local, spelling);
    }
  }
  return spellings;
}
