import type { Layout } from "./layout.ts";
import type { Part } from "./part.ts";

/** Lays parts out in a worker, which starts with the first of them. */
export class LayoutQueue {
  #worker: Worker | undefined;
  #queue: Promise<unknown> = Promise.resolve();

  /** Undefined if the layout fails. A part that is no longer wanted when its turn comes is passed over. */
  layOut(part: Part, isWanted: () => boolean): Promise<Layout | undefined> {
    const layout = this.#queue.then(() => (isWanted() ? this.#run(part) : undefined));
    this.#queue = layout;
    return layout;
  }

  #run(part: Part): Promise<Layout | undefined> {
    this.#worker ??= new Worker(new URL("./layout.worker.ts", import.meta.url), { type: "module" });
    const worker = this.#worker;
    return new Promise((resolve) => {
      worker.onmessage = ({ data }: MessageEvent<Layout>) => resolve(data);
      worker.onerror = () => {
        worker.terminate();
        this.#worker = undefined;
        resolve(undefined);
      };
      worker.postMessage(part);
    });
  }
}
