// Each thread's own memory: stack slots and the parameters of calls. Debug builds pass addresses through both.
import type { Declaration } from "../model/index.ts";
import { type Content, type Contents, chosen, type Share, withoutThreads, withShare } from "./contents.ts";
import type { Decision } from "./events.ts";
import { decisionsOf } from "./order.ts";
import type { Threads } from "./threads.ts";

interface Slot {
  readonly bytes: number;
  readonly shares: Share;
  /** Those that it was last written under. */
  readonly decisions: readonly Decision[];
}

export interface Visitor {
  readonly threads: Threads;
  readonly decision: Decision | undefined;
}

const MAX_SLOT_BYTES = 8;

export class Stack {
  readonly #contents: Contents;
  readonly #slots = new Map<Declaration, Map<number, Slot>>();

  constructor(contents: Contents) {
    this.#contents = contents;
  }

  load(visitor: Visitor, variable: Declaration, offset: number, bytes: number): Content {
    const slot = this.#slots.get(variable)?.get(offset);
    const open = decisionsOf(visitor);
    const closed = slot?.decisions.filter((each) => !open.includes(each)) ?? [];
    const isKnown = slot?.bytes === bytes && !closed.some(({ isGuess }) => isGuess);
    const content = this.#contents.of(isKnown ? slot.shares : undefined, visitor.threads, 8 * bytes);
    return closed.length > 0 ? chosen(content) : content;
  }

  store(visitor: Visitor, variable: Declaration, offset: number, bytes: number, content: Content): void {
    const slots = this.#slots.get(variable) ?? new Map<number, Slot>();
    this.#slots.set(variable, slots);
    const old = slots.get(offset);
    for (let at = offset - MAX_SLOT_BYTES + 1; at < offset + bytes; at++)
      if (at + (slots.get(at)?.bytes ?? 0) > offset) slots.delete(at);
    const shares = withShare(old?.bytes === bytes ? old.shares : undefined, visitor.threads, content);
    const decisions = [...(shares.others ? (old as Slot).decisions : []), ...decisionsOf(visitor)];
    if (bytes <= MAX_SLOT_BYTES) slots.set(offset, { bytes, shares, decisions: [...new Set(decisions)] });
  }

  /** An argument into a parameter, or a result back. */
  pass(visitor: Visitor, from: Declaration | undefined, to: Declaration): void {
    this.forget(visitor.threads, to);
    if (!from) return;
    for (const [offset, { bytes }] of this.#slots.get(from) ?? [])
      this.store(visitor, to, offset, bytes, this.load(visitor, from, offset, bytes));
  }

  /** One variable, or all. */
  forget(threads: Threads, variable?: Declaration): void {
    for (const slots of variable ? [this.#slots.get(variable)] : this.#slots.values()) {
      for (const [offset, slot] of slots ?? []) {
        const shares = withoutThreads(slot.shares, threads);
        if (shares) slots?.set(offset, { ...slot, shares });
        else slots?.delete(offset);
      }
    }
  }
}
