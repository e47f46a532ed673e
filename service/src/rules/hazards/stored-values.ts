// Whether two threads store different values. Many threads may well store the same one in one place.
import { isName, type Syntax } from "../../model/index.ts";
import type { Act, Place, Trial } from "../../trial/index.ts";
import { isFixed, numberAt } from "../../values/index.ts";
import { offsetOf, type Party } from "./touches.ts";

const SOURCE = 1;

function registerOf({ instruction }: Act, index: number): string | undefined {
  const operand: Syntax | undefined = instruction.operands[index]?.syntax;
  const node = operand?.kind === "vector" ? operand.children[0] : operand;
  return node && isName(node) ? node.text : undefined;
}

export class StoredValues {
  /** For a store of what a load from global memory gave: the place of that load. */
  readonly #origins = new Map<Act, () => Place>();

  constructor(trial: Trial) {
    const loads = new Map<string | undefined, Act>();
    for (const act of trial.acts) {
      if (act.effects.kind === "load") loads.set(registerOf(act, 0), act);
      const load = act.effects.kind === "store" ? loads.get(registerOf(act, SOURCE) ?? "") : undefined;
      const [access] = load?.effects.accesses ?? [];
      if (load && access && load.caller === act.caller) this.#origins.set(act, () => load.place(access));
    }
  }

  /** They are two numbers, a number and data, or data from two places. */
  differ(a: Party, b: Party): boolean {
    const [x, y] = [a.touch, b.touch];
    if (x.act.effects.kind !== "store" || y.act.effects.kind !== "store") return false;
    if (x.bytes !== y.bytes || offsetOf(x, a.thread) !== offsetOf(y, b.thread)) return false;
    const bits = Math.min(8 * x.bytes, 32);
    const [u, v] = [x.act.operand(SOURCE, bits).value, y.act.operand(SOURCE, bits).value];
    if (isFixed(u) && isFixed(v)) return numberAt(u, a.thread) !== numberAt(v, b.thread);
    const [p, q] = [this.#origins.get(x.act)?.(), this.#origins.get(y.act)?.()];
    if (!p || !q) return !!(p ?? q) && (isFixed(u) || isFixed(v));
    const isComparable = p.region !== undefined && p.region === q.region && p.space !== ".shared";
    return isComparable && p.offsets.at(a.thread) !== q.offsets.at(b.thread);
  }
}
