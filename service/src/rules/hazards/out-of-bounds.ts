// Warns of a thread whose access leaves its variable.
import type { Finding } from "../../findings/index.ts";
import type { MemoryAccess } from "../../isa/index.ts";
import { type Declaration, sizeOf } from "../../model/index.ts";
import { type Act, type Decision, hasDecision, type Trial } from "../../trial/index.ts";
import { Spread, spreadOf } from "../../values/index.ts";
import { inBlock } from "../examples.ts";
import { defineRule, type Findings } from "../rule.ts";
import { bytesOf, hazard, inBlockOf, threadName, VERBS } from "./witness.ts";

const MBARRIER_BYTES = 8;

/** `cp.async` may be told to read less than it writes. */
function lengthOf({ bytes, effects }: Act, { of, space }: MemoryAccess): number | undefined {
  if (of === "mbarrier") return MBARRIER_BYTES;
  return of === "data" && !(effects.starts === "cp.async" && space === ".global") ? bytes : undefined;
}

function check(
  trial: Trial,
  act: Act,
  access: MemoryAccess,
  size: number,
  length: number,
): Finding | undefined {
  const place = act.place(access);
  const { offsets } = place;
  const isOutside = (offset: number) => offset < 0 || offset + length > size;
  const thread = act.givers.find((each) => isOutside(offsets.at(each)));
  if (thread === undefined) return undefined;
  const offset = offsets.at(thread);
  const { basis, isShapeRead } = trial.launch;
  // Only thread 0 is in every block.
  const isOwn = !isShapeRead || (offset < 0 && spreadOf(place.value) === Spread.thread);
  if (basis === "guessed" && (thread > 0 || !isOwn)) return undefined;
  const where = `${bytesOf(place, offset, length)}, which has ${size}${thread > 0 ? inBlockOf(trial) : ""}`;
  return hazard(trial, "out-of-bounds", act, `${threadName(trial, thread)} ${VERBS[access.access]} ${where}`);
}

const isUnsure = ({ isGuess, isPerThread }: Decision): boolean => isGuess || isPerThread;

function* checkBounds(trial: Trial): Findings {
  /** By variable, the kinds of access that have run under a decision. */
  const tried = new Map<Declaration, Set<string>>();
  for (const act of trial.acts) {
    for (const access of act.effects.accesses) {
      const length = lengthOf(act, access);
      if (!length) continue;
      const { variable, isExact, isChosen, offsets } = act.place(access);
      const size = variable && variable.space !== ".param" && isExact && !isChosen ? sizeOf(variable) : 0;
      if (!variable || !size || hasDecision(act, isUnsure)) continue;
      // An input may limit how far a loop goes, unrolled or not. Its first access is there whatever the input.
      if (act.decision) {
        const kinds = tried.get(variable) ?? new Set();
        if (kinds.has(access.access)) continue;
        tried.set(variable, kinds.add(access.access));
      }
      const finding =
        (offsets.min < 0 || offsets.max + length > size) && check(trial, act, access, size, length);
      if (finding) yield finding;
    }
    yield 0;
  }
}

const example = (bytes: number) =>
  inBlock(
    64,
    `.shared .align 4 .b8 s[${bytes}];`,
    "mov.u32 a, s;\nmad.lo.u32 a, t, 4, a;\nst.shared.u32 [a], t;",
  );

export const OUT_OF_BOUNDS = defineRule({
  explains: {
    "out-of-bounds": {
      severity: "warning",
      summary: "A thread's access leaves its shared, local, constant or global variable.",
      details:
        "It then reads or overwrites another variable, or the kernel faults. `.maxntid` is taken to mean that the block may be that large; with no bound on the block, only thread 0 is judged. An address or a condition that rests on a parameter or on data is not judged, and neither is dynamic shared memory. nvcc puts all of a function's local arrays into one variable.",
      wrong: example(128),
      right: example(256),
    },
  },
  trial: checkBounds,
});
