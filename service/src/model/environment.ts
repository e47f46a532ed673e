// What the statements of one segment can see.
import { firstIndex, lastStarted } from "../document/index.ts";
import { Declaration } from "./declaration.ts";
import type { Header, Module } from "./module.ts";
import type { Segment } from "./segment.ts";
import type { Unit } from "./unit.ts";

/** It holds until the next edit. */
export class Environment {
  readonly segment: Segment | undefined;
  readonly header: Header;
  readonly #module: Module;
  readonly #unit: Unit | undefined;

  constructor(module: Module, unit: Unit | undefined, segment?: Segment) {
    this.segment = segment;
    this.header = module.header;
    this.#module = module;
    this.#unit = unit;
  }

  /** What a name means at an offset. */
  resolve(name: string, offset: number): Declaration | undefined {
    // A fragment's names are visible before they are declared, but hide no label there.
    const outer = this.header.isFragment ? undefined : this.#module;
    return this.#unit?.scopes.resolve(name, offset, outer) ?? this.#module.lookup(name, offset);
  }

  /** The declaration whose name begins at an offset. */
  declaredAt(offset: number): Declaration | undefined {
    const landmarks = this.segment?.landmarks ?? [];
    const index = firstIndex(landmarks, ({ start }) => start >= offset);
    // A function's name stands between its results and its parameters.
    for (const near of landmarks.slice(Math.max(index - 1, 0), index + 2)) {
      if (!(near instanceof Declaration)) continue;
      if (near.start === offset && near.name !== "") return near;
      if (!near.signature) continue;
      const { results, parameters } = near.signature;
      const formal = lastStarted(parameters, offset) ?? lastStarted(results, offset);
      if (formal?.start === offset) return formal;
    }
    return undefined;
  }
}
