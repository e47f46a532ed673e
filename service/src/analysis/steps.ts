/** Work that pauses now and then, so that its caller can answer other requests in between. */
export type Steps<Result> = Generator<void, Result, void>;

/** How many nodes or statements to handle between pauses: a millisecond or two. */
export const STEP_SIZE = 2048;

export function finish<Result>(steps: Generator<unknown, Result, void>): Result {
  for (;;) {
    const step = steps.next();
    if (step.done) return step.value;
  }
}
