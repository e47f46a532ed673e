// Has a task done for each piece of each input: on all cores if there is enough to do, and always given in order.

import { availableParallelism } from "node:os";
import { MAX_TEXT_LENGTH, type Piece } from "../document/index.ts";
import type { Input } from "./inputs.ts";
import type { Job } from "./job.ts";
import type { Pool } from "./pool.ts";
import type { Progress } from "./progress.ts";
import { nextTurn } from "./scheduler.ts";
import { type RequestOf, type ResultOf, type RunTask, runTask, type TaskName } from "./tasks.ts";

/** Each thread has a heap of its own, and compiles the code for itself. */
const MAX_THREADS = 8;
/** With less text than this beside the largest piece, threads cost more than they save. */
const LENGTH_FOR_THREADS = 2 ** 21;
/** Reading stays this far ahead of the output, so that all threads together hold about what one large file needs. */
const MAX_LENGTH_AHEAD = MAX_TEXT_LENGTH;

export interface Work<Name extends TaskName> {
  readonly task: Name;
  readonly request: RequestOf<Name>;
  /** Its jobs mostly wait for other programs, which only this thread can end. So a few overlap here. */
  readonly runsTools?: boolean;
  piecesOf(input: Input): AsyncIterable<Piece>;
  /** A piece that fails this has no result, and neither has one that is too large. */
  isWanted?(text: string, input: Input): boolean;
}

export interface Outcome<Result> extends Piece {
  readonly result: Result | undefined;
}

export interface Turn<Result> {
  readonly input: Input;
  /** Throws if the input cannot be read, or the task fails. What is not taken before the next turn is dropped. */
  readonly outcomes: AsyncIterable<Outcome<Result>>;
}

type Inputs = AsyncIterable<Input> | Iterable<Input>;

/** A piece that has been read, or else the error that ended the reading. */
interface Entry<Name extends TaskName> {
  readonly input: Input;
  readonly index: number;
  readonly piece?: Piece;
  readonly error?: unknown;
  readonly job?: Job<RequestOf<Name>>;
  result?: Promise<ResultOf<Name>>;
  isDone: boolean;
}

async function* entriesOf<Name extends TaskName>(
  inputs: Inputs,
  { request, piecesOf, isWanted = () => true }: Work<Name>,
): AsyncGenerator<Entry<Name>> {
  let index = 0;
  for await (const input of inputs) {
    const { name, language, settings } = input;
    try {
      for await (const piece of piecesOf(input)) {
        const { text, line, isLast } = piece;
        const isJob = text !== undefined && isWanted(text, input);
        const job = isJob ? { name, language, settings, text, line, isLast, request } : undefined;
        yield { input, index, piece, job, isDone: !job };
      }
    } catch (error) {
      yield { input, index, error, isDone: true };
    }
    index++;
  }
}

class Queue<Name extends TaskName> {
  readonly #task: Name;
  readonly #runsTools: boolean;
  readonly #progress: Progress | undefined;
  readonly #unread: AsyncGenerator<Entry<Name>>;
  readonly #threads = Math.min(availableParallelism(), MAX_THREADS);
  /** Read, and not yet taken. */
  readonly #entries: Entry<Name>[] = [];
  #lengthAhead = 0;
  /** Of all the jobs so far. */
  readonly #lengths = { total: 0, largest: 0 };
  #pool: Pool | undefined;

  constructor(inputs: Inputs, work: Work<Name>, progress?: Progress) {
    this.#task = work.task;
    this.#runsTools = work.runsTools ?? false;
    this.#progress = progress;
    this.#unread = entriesOf(inputs, work);
  }

  /** The first entry stays until it is dropped. */
  async first(): Promise<Entry<Name> | undefined> {
    while (this.#shouldRead()) {
      const { value, done } = await this.#unread.next();
      if (done) break;
      await this.#add(value);
    }
    return this.#entries[0];
  }

  drop(): void {
    this.#lengthAhead -= this.#entries.shift()?.piece?.text?.length ?? 0;
  }

  /** The first entry's. */
  async outcome(entry: Entry<Name>): Promise<Outcome<ResultOf<Name>>> {
    this.#progress?.show(entry.index, entry.input.name, 0);
    if (!entry.piece) throw entry.error;
    this.#start(entry, runTask);
    return { ...entry.piece, result: await entry.result };
  }

  async end(): Promise<void> {
    await this.#pool?.end();
    await this.#unread.return(undefined);
  }

  /** We read on while the first job is not done, to find work for other threads. */
  #shouldRead(): boolean {
    const [first] = this.#entries;
    const hasRoom = this.#runsTools ? this.#entries.length <= this.#threads : this.#threads > 1;
    return !first || (!first.isDone && hasRoom && this.#lengthAhead < MAX_LENGTH_AHEAD);
  }

  async #add(entry: Entry<Name>): Promise<void> {
    this.#entries.push(entry);
    this.#lengthAhead += entry.piece?.text?.length ?? 0;
    const length = entry.job?.text.length ?? 0;
    const lengths = this.#lengths;
    lengths.total += length;
    lengths.largest = Math.max(lengths.largest, length);
    if (this.#runsTools) this.#start(entry, runTask);
    else if (this.#pool) {
      this.#start(entry, this.#pool.run);
      // Files are read without waiting, and a thread gets its next job only between turns.
      await nextTurn();
    } else if (this.#threads > 1 && lengths.total - lengths.largest > LENGTH_FOR_THREADS) {
      this.#pool = (await import("./pool.ts")).startPool(this.#threads);
      for (const each of this.#entries) this.#start(each, this.#pool.run);
    }
  }

  #start(entry: Entry<Name>, run: RunTask): void {
    if (!entry.job || entry.result) return;
    entry.result = run(this.#task, entry.job, (fraction, state) => {
      const name = entry.input.name + (state ? ` (${state})` : "");
      if (entry === this.#entries[0]) this.#progress?.show(entry.index, name, fraction);
    });
    // A failure is thrown when its turn comes.
    const settle = () => (entry.isDone = true);
    entry.result.then(settle, settle);
  }
}

async function* outcomesOf<Name extends TaskName>(
  input: Input,
  queue: Queue<Name>,
): AsyncGenerator<Outcome<ResultOf<Name>>> {
  for (let entry = await queue.first(); entry?.input === input; entry = await queue.first()) {
    yield await queue.outcome(entry);
    queue.drop();
    if (entry.piece?.isLast) return;
  }
}

export async function* inOrder<Name extends TaskName>(
  inputs: Inputs,
  work: Work<Name>,
  progress?: Progress,
): AsyncGenerator<Turn<ResultOf<Name>>> {
  const queue = new Queue(inputs, work, progress);
  try {
    let last: Input | undefined;
    for (let entry = await queue.first(); entry; entry = await queue.first()) {
      if (entry.input === last) queue.drop();
      else yield { input: entry.input, outcomes: outcomesOf(entry.input, queue) };
      last = entry.input;
    }
  } finally {
    await queue.end();
  }
}
