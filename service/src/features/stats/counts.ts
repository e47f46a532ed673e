// Adds up effects.
import type { Module } from "../../analysis/index.ts";
import { listedName } from "../names.ts";
import type { AccessKind, Effect } from "./effects.ts";
import type { Accesses, Counts, Tally } from "./types.ts";

export class Counter<Key> extends Map<Key, number> {
  add(key: Key, count = 1): void {
    this.set(key, (this.get(key) ?? 0) + count);
  }
}

export function toTally(counter: Counter<string>): Tally {
  return Object.fromEntries([...counter].sort(([, a], [, b]) => b - a));
}

export function toCounts(effects: Counter<Effect>, module: Module): Counts {
  const tallyOf = (keyOf: (effect: Effect) => string | false | undefined): Tally => {
    const counter = new Counter<string>();
    for (const [effect, count] of effects) {
      const key = keyOf(effect);
      if (key) counter.add(key, count);
    }
    return toTally(counter);
  };
  const accesses = (kind: AccessKind): Accesses => {
    const spaces = Object.keys(tallyOf(({ access }) => access?.kind === kind && access.space));
    return Object.fromEntries(
      spaces.map((space) => [
        space,
        tallyOf(({ access }) => access?.kind === kind && access.space === space && access.bits),
      ]),
    );
  };
  const byName = (kind: NonNullable<Effect["named"]>["kind"]) =>
    tallyOf(({ named }) => named?.kind === kind && named.name);
  return {
    instructions: [...effects.values()].reduce((sum, count) => sum + count, 0),
    classes: tallyOf(({ group }) => group),
    loads: accesses("loads"),
    stores: accesses("stores"),
    atomics: accesses("atomics"),
    copies: accesses("copies"),
    otherAccesses: byName("otherAccesses"),
    tensorShapes: byName("tensorShapes"),
    barriers: byName("barriers"),
    calls: tallyOf(({ callee }) => (typeof callee === "object" ? listedName(module, callee) : callee)),
  };
}
