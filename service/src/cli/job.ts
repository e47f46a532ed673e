// What a task is given.
import type { Input } from "./inputs.ts";

export interface Job<Request> extends Omit<Input, "open"> {
  readonly text: string;
  /** How many lines of the input come before the text. */
  readonly line: number;
  readonly isLast: boolean;
  /** What the command line asks for. */
  readonly request: Request;
}

/** `state` says what is being waited for. Only a job in the main thread can give one. */
export type OnProgress = (fraction: number, state?: string) => void;
