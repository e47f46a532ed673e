// The names of one scope.
import type { Declaration } from "./declaration.ts";

/** Where the digits begin that a name ends with. */
export function stemLength(name: string): number {
  let at = name.length;
  while (at > 0 && name.charCodeAt(at - 1) >= 48 && name.charCodeAt(at - 1) <= 57) at--;
  return at;
}

/** The number that those digits spell, or 0 if there are none. */
export function indexOf(name: string, from: number = stemLength(name)): number {
  let index = 0;
  for (let at = from; at < name.length; at++) index = 10 * index + name.charCodeAt(at) - 48;
  return Math.min(index, Number.MAX_VALUE);
}

/** Splits `%r12` as ptxas does: the stem never ends in a digit. */
export function splitIndex(name: string): { stem: string; index: number } | undefined {
  const at = stemLength(name);
  return at < name.length ? { stem: name.slice(0, at), index: indexOf(name, at) } : undefined;
}

export function stemOf(name: string): string {
  return splitIndex(name)?.stem ?? name;
}

/** `%r<10>` and a plain `%r` may share a scope, so a range is filed as `%r<`. */
export function keyOf({ name, count }: Declaration): string {
  return count === undefined ? name : `${name}<`;
}

/** Keeps the first declaration of each name. */
export class NameTable {
  readonly #entries = new Map<string, Declaration>();
  /** For each stem, the plain variable with the lowest index, which a later range could run into. */
  #lowest: Map<string, { entry: Declaration; index: number }> | undefined;

  values(): Iterable<Declaration> {
    return this.#entries.values();
  }

  /** The one that was declared with exactly this key. */
  get(key: string): Declaration | undefined {
    return this.#entries.get(key);
  }

  /** The one that declares `name`, by itself or in a range. */
  find(name: string): Declaration | undefined {
    return this.#entries.get(name) ?? this.findRange(name);
  }

  /** Returns the earlier declaration that `entry` clashes with, if any. Labels do not clash with ranges. */
  add(entry: Declaration): Declaration | undefined {
    const { name, count, kind } = entry;
    const key = keyOf(entry);
    const same = this.#entries.get(key);
    if (same) return same;
    this.#entries.set(key, entry);
    if (count !== undefined) {
      const lowest = this.#lowest?.get(name);
      return lowest && lowest.index < count ? lowest.entry : undefined;
    }
    const member = kind === "label" ? undefined : splitIndex(name);
    if (!member) return undefined;
    this.#lowest ??= new Map();
    const isLowest = member.index < (this.#lowest.get(member.stem)?.index ?? Number.POSITIVE_INFINITY);
    if (isLowest && name === member.stem + member.index)
      this.#lowest.set(member.stem, { entry, index: member.index });
    return this.findRange(name);
  }

  findRange(name: string): Declaration | undefined {
    const member = splitIndex(name);
    const range = member && this.#entries.get(`${member.stem}<`);
    return range && member.index < (range.count ?? 0) ? range : undefined;
  }
}
