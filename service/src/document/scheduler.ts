// Runs long work in slices, so that one thread can also take input.
import type { Steps } from "./steps.ts";

// Node, pages and workers all have these; the core is checked without the types of any of them.
declare function setTimeout(callback: () => void): unknown;
declare const performance: { now(): number };

const SLICE_MILLISECONDS = 12;
/** Work that nobody waits for gets one slice to this many of the rest. */
const BACKGROUND_COST = 8;

export interface ParseOptions {
  /** An `AbortSignal`. Later work goes on from where the cancelled work stopped. */
  readonly signal?: { throwIfAborted(): void };
  /** Called between slices of work, with a fraction from 0 to 1. */
  readonly onProgress?: (fraction: number) => void;
}

interface Job {
  /** Returns whether the job has ended, well or badly. */
  runSlice(): boolean;
  readonly cost: number;
  spent: number;
}

/**
 * Only one slice runs between two pauses, however many jobs there are. The job that has had the least goes
 * next, so a small request does not wait for a large one.
 */
export class Scheduler {
  /** Resolves once the input that is waiting has been handled. */
  readonly pause: () => Promise<void>;
  readonly #jobs = new Set<Job>();

  constructor(pause: () => Promise<void> = () => new Promise((resolve) => setTimeout(resolve))) {
    this.pause = pause;
  }

  /** The first slice runs at once. */
  run<Result>(
    steps: Steps<Result>,
    { signal, onProgress }: ParseOptions = {},
    isBackground = false,
  ): Promise<Result> {
    return new Promise((resolve, reject) => {
      const runSlice = () => {
        try {
          signal?.throwIfAborted();
          const deadline = performance.now() + SLICE_MILLISECONDS;
          let step = steps.next();
          while (!step.done && performance.now() < deadline) step = steps.next();
          if (step.done) resolve(step.value);
          else onProgress?.(step.value);
          return step.done === true;
        } catch (error) {
          reject(error);
          return true;
        }
      };
      if (runSlice()) return;
      const cost = isBackground ? BACKGROUND_COST : 1;
      this.#jobs.add({ runSlice, cost, spent: cost });
      if (this.#jobs.size === 1) void this.#runAll();
    });
  }

  async #runAll(): Promise<void> {
    while (this.#jobs.size > 0) {
      await this.pause();
      const job = [...this.#jobs].reduce((next, other) => (other.spent < next.spent ? other : next));
      job.spent += job.cost;
      if (job.runSlice()) this.#jobs.delete(job);
    }
  }
}

/** For callers that bring none of their own. */
export const sharedScheduler: Scheduler = new Scheduler();
