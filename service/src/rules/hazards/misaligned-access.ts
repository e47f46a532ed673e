// Warns of an address that, for some thread, is no multiple of what its access needs.
import { counted } from "../../document/index.ts";
import type { MemoryAccess } from "../../isa/index.ts";
import { type Act, hasDecision, type Place, type Trial } from "../../trial/index.ts";
import { isLaneAccess, WARP_SIZE, withTerms, zerosOf } from "../../values/index.ts";
import { inBlock } from "../examples.ts";
import { defineRule, type Findings } from "../rule.ts";
import { hazard, inBlockOf, threadName, variableName } from "./witness.ts";

interface Need {
  readonly bytes: number;
  /** What needs it. */
  readonly what: string;
}

function needOf({ effects, template, bytes }: Act, access: MemoryAccess): Need | undefined {
  if (access.of === "mbarrier") return { bytes: 8, what: "an mbarrier" };
  if (access.of !== "data" || access.space === "any") return undefined;
  if (effects.proxy === "async" && template.name.endsWith(".tensor"))
    return { bytes: 128, what: "a tensor copy" };
  if (effects.proxy === "async") return { bytes: 16, what: "a bulk copy" };
  if (!bytes || !isLaneAccess(effects, access) || !(effects.kind ?? effects.aligned)) return undefined;
  return { bytes, what: effects.aligned ? "a row of a matrix" : `an access of ${bytes} bytes` };
}

/** Tests of single instructions run one thread. A block's size, a variable or a vector shows that there are more. */
function mayRunAlone({ launch }: Trial, { template }: Act, { variable }: Place): boolean {
  const isVector = template.operands.some(({ value }) => value.kind === "vector");
  return launch.basis === "guessed" && !launch.isShapeRead && !variable && !isVector;
}

/** Undefined if some value of the address's unknowns could align all the threads. */
function witnessOf(trial: Trial, act: Act, place: Place, need: Need): string | undefined {
  const { value, offsets, variable, isExact, region } = place;
  if (2 ** offsets.zeros >= need.bytes && offsets.at(0) % need.bytes === 0) return undefined;
  const threads = act.givers;
  const known = Math.min(need.bytes, 2 ** zerosOf(withTerms(value, ({ key }) => key !== "")));
  const wanted = `${need.what} must be aligned to ${need.bytes}`;
  const thread = threads.find((each) => offsets.at(each) % known !== 0);
  if (thread !== undefined) {
    const offset = offsets.at(thread);
    const past = `${offset & (known - 1)} past a multiple of ${known}`;
    const address = variable && isExact ? `byte ${offset} of ${variableName(variable)}` : past;
    const shape = thread === 0 ? "" : inBlockOf(trial);
    return `${threadName(trial, thread)}'s address is ${address}${shape}, and ${wanted}`;
  }
  const [first = 0] = threads;
  const distanceTo = (each: number) => Math.abs(offsets.at(each) - offsets.at(first));
  const other =
    region === undefined || mayRunAlone(trial, act, place)
      ? undefined
      : threads.find((each) => distanceTo(each) % need.bytes !== 0);
  if (other === undefined) return undefined;
  const pair = `${threadName(trial, first)} and ${threadName(trial, other)}`;
  return `the addresses of ${pair} are ${counted(distanceTo(other), "byte")} apart, and ${wanted}`;
}

function* checkAlignment(trial: Trial): Findings {
  const { basis, isShapeRead, dimensions, input } = trial.launch;
  // An offset may be a multiple of the block's size.
  if (basis === "guessed" && isShapeRead && dimensions[0] * dimensions[1] < WARP_SIZE) return;
  for (const act of trial.acts) {
    for (const access of act.effects.accesses) {
      const need = needOf(act, access);
      if (!need || need.bytes === 1) continue;
      const place = act.place(access);
      const message = place.isChosen ? undefined : witnessOf(trial, act, place, need);
      if (!message) continue;
      // A test of data, or of an input that is not round, may be what picks the aligned threads.
      const mayPick = hasDecision(
        act,
        ({ isGuess, isPerThread }) => isPerThread && (isGuess || input % need.bytes !== 0),
      );
      if (!mayPick) yield hazard(trial, "misaligned-access", act, message);
    }
    yield 0;
  }
}

const example = (pitch: number) =>
  inBlock(
    32,
    ".shared .align 16 .b8 s[1024];",
    `mov.u32 a, s;\nmad.lo.u32 a, t, ${pitch}, a;\nst.shared.v4.u32 [a], {t, t, t, t};`,
  );

export const MISALIGNED_ACCESS = defineRule({
  explains: {
    "misaligned-access": {
      severity: "warning",
      summary: "A thread's address is not aligned as its access needs.",
      details:
        "An access needs a multiple of its whole size, a row of `ldmatrix` or `stmatrix` and a bulk copy 16 bytes, an mbarrier 8, and a tensor copy 128 in shared memory. The kernel faults, or the low bits are dropped. Nothing is assumed of a pointer parameter, nor of a variable beyond its `.align`: there the warning needs two threads that cannot both be aligned.",
      wrong: example(20),
      right: example(32),
    },
  },
  trial: checkAlignment,
});
