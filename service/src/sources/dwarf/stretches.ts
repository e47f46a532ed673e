// Finds which of the calls that DWARF records an instruction is part of.

import { firstIndex } from "../../document/index.ts";
import type { Declaration, Slot, Unit } from "../../model/index.ts";
import { type Frame, MAX_CHAIN_LENGTH } from "../inlining.ts";
import type { SourcePosition } from "../positions.ts";
import type { InlinedCall, InlinedCalls } from "./calls.ts";

/** The code from one label to the next. */
interface Stretch {
  readonly label: Declaration;
  /** The calls that have begun and not ended, the latest first. */
  readonly open: readonly InlinedCall[];
}

const STRETCHES: Slot<{ readonly calls: InlinedCalls; readonly stretches: Stretch[] }> = {};

/** A unit lasts until an edit changes one of its labels, and those move with the text. */
function stretchesOf(unit: Unit, calls: InlinedCalls): Stretch[] {
  const old = unit.kept(STRETCHES);
  if (old?.calls === calls) return old.stretches;
  const labels = unit.segments.flatMap(({ declarations }) =>
    declarations.filter(({ kind }) => kind === "label"),
  );
  const ahead = new Set(labels.map(({ name }) => name));
  let open: readonly InlinedCall[] = [];
  const stretches = labels.map((label) => {
    ahead.delete(label.name);
    const begun = calls.get(label.name)?.toReversed() ?? [];
    open = [...begun, ...open].filter(({ to }) => ahead.has(to)).slice(0, MAX_CHAIN_LENGTH);
    return { label, open };
  });
  unit.keep(STRETCHES, { calls, stretches });
  return stretches;
}

function isSamePosition(a: SourcePosition, b: SourcePosition): boolean {
  return a.line === b.line && a.column === b.column && a.fileIndex === b.fileIndex;
}

function chainOf(innermost: InlinedCall | undefined): InlinedCall[] {
  const chain = [];
  for (let call = innermost; call && chain.length < MAX_CHAIN_LENGTH; call = call.outer) chain.push(call);
  return chain;
}

/**
 * The calls that the code at `offset`, which is from `position`, was inlined at, the innermost first.
 *
 * An optimizer mixes a call's instructions with others, and then only the stretches at its two ends are sure to be
 * its own. Between them, code from the file of a caller is taken to be that caller's.
 */
export function callsAt(unit: Unit, calls: InlinedCalls, offset: number, position: SourcePosition): Frame[] {
  if (calls.size === 0) return [];
  const stretches = stretchesOf(unit, calls);
  const index = firstIndex(stretches, ({ label }) => label.start > offset);
  const { label, open = [] } = stretches[index - 1] ?? {};
  const next = stretches[index]?.label;
  const isAtEnd = ({ from, to }: InlinedCall) => from === label?.name || to === next?.name;
  // nvcc leaves the jump into an inner call just outside the outer one.
  const entered = next && calls.get(next.name)?.find(({ at }) => isSamePosition(at, position))?.outer;
  const sure = chainOf(entered ?? open.find((call) => call.isDescribed || isAtEnd(call)));
  if (sure.length > 0) return sure.map(({ at }) => ({ ...at, isGuess: false }));

  const chain = chainOf(open[0]);
  const likeliest = chain.slice(chain.findLastIndex(({ at }) => at.fileIndex === position.fileIndex) + 1);
  const isGuess = open.some((call) => !chain.includes(call));
  return likeliest.map(({ at }) => ({ ...at, isGuess }));
}
