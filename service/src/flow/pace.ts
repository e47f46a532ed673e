/** About a millisecond's work on a graph. */
const ITEMS_IN_A_STEP = 4096;

export function isTimeToPause(done: number): boolean {
  return done % ITEMS_IN_A_STEP === ITEMS_IN_A_STEP - 1;
}
