// Each thread's own memory: stack slots and the parameters of calls. Debug builds pass addresses through both.
import type { Declaration } from "../model/index.ts";
import { type Content, type Contents, chosen, type Share, withoutThreads, withShare } from "./contents.ts";
import type { Decision } from "./events.ts";
import { hasDecision } from "./order.ts";
import type { Threads } from "./threads.ts";

interface Slot {
  readonly bytes: number;
  readonly shares: Share;
  /** The innermost that it was last written under. */
  readonly decisions: readonly Decision[];
}

export interface Visitor {
  readonly threads: Threads;
  readonly decision: Decision | undefined;
}

const MAX_SLOT_BYTES = 8;
const NO_DECISIONS: readonly Decision[] = [];

function isUnder(visitor: Visitor, decision: Decision): boolean {
  return visitor.decision === decision || hasDecision(visitor, (each) => each === decision);
}

export class Stack {
  readonly #contents: Contents;
  readonly #slots = new Map<Declaration, Map<number, Slot>>();

  constructor(contents: Contents) {
    this.#contents = contents;
  }

  load(visitor: Visitor, variable: Declaration, offset: number, bytes: number): Content {
    const slot = this.#slots.get(variable)?.get(offset);
    let isKnown = slot?.bytes === bytes;
    let isChosen = false;
    for (const innermost of slot?.decisions ?? NO_DECISIONS) {
      for (let each: Decision | undefined = innermost; each && !isUnder(visitor, each); each = each.outer) {
        isChosen = true;
        isKnown &&= !each.isGuess;
      }
    }
    const content = this.#contents.of(isKnown ? slot?.shares : undefined, visitor.threads, 8 * bytes);
    return isChosen ? chosen(content) : content;
  }

  store(visitor: Visitor, variable: Declaration, offset: number, bytes: number, content: Content): void {
    const slots = this.#slots.get(variable) ?? new Map<number, Slot>();
    this.#slots.set(variable, slots);
    const old = slots.get(offset);
    // A slot overlaps no other, so one of the same size replaces only it.
    const isSame = old?.bytes === bytes;
    for (let at = offset - MAX_SLOT_BYTES + 1; !isSame && slots.size > 0 && at < offset + bytes; at++)
      if (at + (slots.get(at)?.bytes ?? 0) > offset) slots.delete(at);
    const shares = withShare(isSame ? old.shares : undefined, visitor.threads, content);
    const { decision } = visitor;
    const earlier = shares.others ? (old as Slot).decisions : NO_DECISIONS;
    const decisions = decision && !earlier.includes(decision) ? [...earlier, decision] : earlier;
    if (bytes <= MAX_SLOT_BYTES) slots.set(offset, { bytes, shares, decisions });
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
