// The names of one scope.
import type { Declaration } from "./declarations.ts";

/** Splits `%r12` as ptxas does: the stem never ends in a digit. */
export function splitIndex(name: string): { stem: string; index: number } | undefined {
  let at = name.length;
  while (at > 0 && name.charCodeAt(at - 1) >= 48 && name.charCodeAt(at - 1) <= 57) at--;
  return at < name.length ? { stem: name.slice(0, at), index: Number(name.slice(at)) } : undefined;
}

/** `%r<10>` and a plain `%r` may share a scope, so a range is filed as `%r<`. */
export function keyOf({ name, count }: Declaration): string {
  return count === undefined ? name : `${name}<`;
}

/** Keeps the first declaration of each name. */
export class NameTable<Entry extends { readonly declaration: Declaration }> {
  readonly #entries = new Map<string, Entry>();
  /** For each stem, the plain variable with the lowest index, which a later range could run into. */
  readonly #lowest = new Map<string, { entry: Entry; index: number }>();

  values(): Iterable<Entry> {
    return this.#entries.values();
  }

  /** The entry that was declared with exactly this key. */
  get(key: string): Entry | undefined {
    return this.#entries.get(key);
  }

  /** The entry that declares `name`, by itself or in a range. */
  find(name: string): Entry | undefined {
    return this.#entries.get(name) ?? this.findRange(name);
  }

  /** Returns the earlier entry that `entry` clashes with, if any. Labels do not clash with ranges. */
  add(entry: Entry): Entry | undefined {
    const { name, count, kind } = entry.declaration;
    const key = keyOf(entry.declaration);
    const same = this.#entries.get(key);
    if (same) return same;
    this.#entries.set(key, entry);
    if (count !== undefined) {
      const lowest = this.#lowest.get(name);
      return lowest && lowest.index < count ? lowest.entry : undefined;
    }
    const member = kind === "label" ? undefined : splitIndex(name);
    if (!member) return undefined;
    const isLowest = member.index < (this.#lowest.get(member.stem)?.index ?? Number.POSITIVE_INFINITY);
    if (isLowest && name === member.stem + member.index)
      this.#lowest.set(member.stem, { entry, index: member.index });
    return this.findRange(name);
  }

  findRange(name: string): Entry | undefined {
    const member = splitIndex(name);
    const range = member && this.#entries.get(`${member.stem}<`);
    return range && member.index < (range.declaration.count ?? 0) ? range : undefined;
  }
}
