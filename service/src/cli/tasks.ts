// The work that a command does on one piece of an input. It takes and gives plain data, so any thread can do it.
import type { Job, OnProgress } from "./job.ts";

const TASKS = {
  check: async () => (await import("./check-task.ts")).checkPiece,
  format: async () => (await import("./format-task.ts")).formatPiece,
  stats: async () => (await import("./stats-task.ts")).statsOfPiece,
  sass: async () => (await import("./sass-task.ts")).listPiece,
};

export type TaskName = keyof typeof TASKS;
type Task<Name extends TaskName> = Awaited<ReturnType<(typeof TASKS)[Name]>>;
export type RequestOf<Name extends TaskName> = Parameters<Task<Name>>[0]["request"];
export type ResultOf<Name extends TaskName> = Awaited<ReturnType<Task<Name>>>;

export type RunTask = <Name extends TaskName>(
  name: Name,
  job: Job<RequestOf<Name>>,
  onProgress: OnProgress,
) => Promise<ResultOf<Name>>;

/** In this thread. */
export const runTask: RunTask = async (name, job, onProgress) => {
  const task: (job: never, onProgress: OnProgress) => Promise<unknown> = await TASKS[name]();
  return task(job as never, onProgress) as never;
};
