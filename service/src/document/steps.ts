/** Work that pauses every millisecond or so, and each time says how far it has come. */
export type Steps<Result> = Generator<number, Result, void>;

export function finish<Result>(steps: Steps<Result>): Result {
  for (;;) {
    const step = steps.next();
    if (step.done) return step.value;
  }
}

/** The same work, with its progress on another scale. */
export function* scaled<Result>(steps: Steps<Result>, scale: (progress: number) => number): Steps<Result> {
  for (;;) {
    const step = steps.next();
    if (step.done) return step.value;
    yield scale(step.value);
  }
}
