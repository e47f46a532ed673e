// The one way to keep what was worked out: on the part of the model that it depends on, so that both go together.

/** Names a value that its user keeps up to date. Make one with `const FLOW: Slot<Flow> = {}`. */
export interface Slot<Value> {
  /** Never set: it only carries the type. */
  readonly type?: Value;
}

export function factIn<Holder, Value, Context>(
  facts: Map<unknown, unknown>,
  compute: (holder: Holder, context: Context) => Value,
  holder: Holder,
  context: Context,
): Value {
  let value = facts.get(compute) as Value;
  if (value === undefined && !facts.has(compute)) {
    value = compute(holder, context);
    facts.set(compute, value);
  }
  return value;
}

/** The model, and each of its modules, units, segments and landmarks. */
export class FactHolder {
  #facts: Map<unknown, unknown> | undefined;

  knows(compute: unknown): boolean {
    return this.#facts?.has(compute) ?? false;
  }

  /**
   * What `compute` gave the first time that it was passed here. It may depend only on what lasts as long as this
   * holder, and should count its offsets from the holder's start.
   */
  fact<Value, Context>(compute: (holder: this, context: Context) => Value, context: Context): Value {
    this.#facts ??= new Map();
    return factIn(this.#facts, compute, this, context);
  }

  kept<Value>(slot: Slot<Value>): Value | undefined {
    return this.#facts?.get(slot) as Value | undefined;
  }

  keep<Value>(slot: Slot<Value>, value: Value): Value {
    this.#facts ??= new Map();
    this.#facts.set(slot, value);
    return value;
  }
}
