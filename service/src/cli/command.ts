// What `main` and each command know of one another.

import { readFileSync } from "node:fs";

export const VERSION: string = JSON.parse(
  readFileSync(new URL("../../package.json", import.meta.url), "utf8"),
).version;

/** The argument of a thread of the pool. No command line can hold it. */
export const AS_WORKER = "\0worker";

export const OPTIONS = {
  format: { type: "string" },
  target: { type: "string" },
  threads: { type: "string" },
  kernel: { type: "string" },
  ptxas: { type: "boolean" },
  "dynamic-shared": { type: "string" },
  by: { type: "string" },
  compare: { type: "boolean" },
  "fail-on": { type: "string", multiple: true },
  ignore: { type: "string", multiple: true },
  language: { type: "string" },
  "force-exclude": { type: "boolean" },
  fix: { type: "boolean" },
  diff: { type: "boolean" },
  write: { type: "boolean" },
  check: { type: "boolean" },
  normalize: { type: "boolean" },
  stdio: { type: "boolean" },
  // LSP asks servers to take this; vscode-languageserver acts on it.
  clientProcessId: { type: "string" },
  help: { type: "boolean", short: "h" },
  version: { type: "boolean" },
} as const;

export type Options = {
  readonly [Name in keyof typeof OPTIONS]?: (typeof OPTIONS)[Name] extends { multiple: true }
    ? string[]
    : (typeof OPTIONS)[Name]["type"] extends "string"
      ? string
      : boolean;
};

export interface Command {
  /** Returns the exit status, or throws a `UsageError`. */
  run(paths: readonly string[], options: Options): Promise<number>;
}

export class UsageError extends Error {}

/** A `ptx-ls.toml` has mistakes. */
export class SettingsError extends Error {
  readonly lines: readonly string[];

  constructor(lines: readonly string[]) {
    super(lines.join("\n"));
    this.lines = lines;
  }
}
