// The results that follow from which lanes of a warp run an instruction, which only a run knows.
import { constantOf, fixedEntries, isFixed, ofEntries, type PerThread, type Value } from "../values/index.ts";
import type { Act } from "./events.ts";
import type { Operands } from "./registers.ts";
import type { State } from "./state.ts";
import { includes, lanesOf, masksOf, warpOf, wholeWarpsOf } from "./threads.ts";

/** Which lane leads is left to the machine, so any will do. */
function leaders({ sets }: State, { threads }: Act): Value {
  const first = masksOf(threads).reduce((all, mask, warp) => all | lanesOf(warp, mask & -mask), 0n);
  return ofEntries(sets.tableOf(first));
}

/** Of a test of the thread's number, by whole warps. It is how kernels make a member mask. */
function ballot({ algebra, sets }: State, act: Act, operands: Operands): Value | undefined {
  const { threads, template } = act;
  const vote = operands.read(template.operands[1]?.syntax);
  const isWhole =
    includes(threads, wholeWarpsOf(threads) & sets.all) && constantOf(act.operand(2, 32).value) === -1n;
  const votes =
    isWhole && isFixed(vote.value) && !vote.isChosen ? fixedEntries(algebra, vote.value) : undefined;
  if (votes === undefined) return undefined;
  const masks = masksOf(sets.where(votes));
  return ofEntries(algebra.tables.of(`ballot ${masks}`, (thread) => masks[warpOf(thread)] ?? 0) as PerThread);
}

/** What the instruction's last output gets. Undefined if the run knows no more than `values/` does. */
export function laneResultOf(state: State, act: Act, operands: Operands): Value | undefined {
  const { name, mnemonic } = act.template;
  if (name === "elect") return leaders(state, act);
  return mnemonic.modifiers.includes(".ballot") ? ballot(state, act, operands) : undefined;
}
