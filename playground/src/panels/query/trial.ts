import type { Complaint } from "./complaint.ts";
import type { TrialMessage } from "./trial.worker.ts";

const SECONDS_ALLOWED = 4;

/**
 * Compiles a query in a worker before the page does. tree-sitter can take minutes over a short pattern, and
 * only ending its thread stops it.
 */
export class QueryTrial {
  #worker: Worker | undefined;
  #queue: Promise<unknown> = Promise.resolve();

  /** Why the query cannot be used, or undefined if it can. One that is aborted while it waits is not tried. */
  complaintAbout(source: string, signal: AbortSignal): Promise<Complaint | undefined> {
    const complaint = this.#queue.then(() => (signal.aborted ? undefined : this.#run(source)));
    this.#queue = complaint;
    return complaint;
  }

  #run(source: string): Promise<Complaint | undefined> {
    this.#worker ??= new Worker(new URL("./trial.worker.ts", import.meta.url), { type: "module" });
    const worker = this.#worker;
    return new Promise((resolve) => {
      let timer: number | undefined;
      const giveUp = (reason: string) => {
        worker.terminate();
        this.#worker = undefined;
        resolve({ reason });
      };
      const tooSlow = `tree-sitter did not finish compiling this query in ${SECONDS_ALLOWED} seconds.`;
      worker.onerror = () => giveUp("The query could not be compiled, since a worker failed to load.");
      worker.onmessage = ({ data }: MessageEvent<TrialMessage>) => {
        clearTimeout(timer);
        if (data === "started") timer = window.setTimeout(() => giveUp(tooSlow), SECONDS_ALLOWED * 1000);
        else resolve(data.complaint);
      };
      worker.postMessage(source);
    });
  }
}
