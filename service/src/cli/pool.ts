// Runs tasks on other threads, each of which loads this same bundle.

import { fileURLToPath } from "node:url";
import workerpool from "workerpool";
import { AS_WORKER } from "./command.ts";
import type { Job } from "./job.ts";
import { type RunTask, runTask, type TaskName } from "./tasks.ts";

export interface Pool {
  readonly run: RunTask;
  /** Drops what is still under way. */
  end(): Promise<void>;
}

export function startPool(size: number): Pool {
  const script = fileURLToPath(new URL("start.cjs", import.meta.url));
  const pool = workerpool.pool(script, {
    maxWorkers: size,
    workerType: "thread",
    workerThreadOpts: { argv: [AS_WORKER] },
  });
  return {
    run: async (name, job, onProgress) => pool.exec("run", [name, job], { on: onProgress }),
    end: async () => void (await pool.terminate(true)),
  };
}

export function serveTasks(): void {
  workerpool.worker({ run: (name: TaskName, job: Job<never>) => runTask(name, job, workerpool.workerEmit) });
}
