// Runs the bundle of `main.ts` with the bytecode that the build saved, which spares a third of a short run.
// Node's own compile cache would need version 22, and a folder to write in.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { Script } from "node:vm";
import { tuneEngine } from "./engine.ts";

const BUNDLE = join(__dirname, "bundle.cjs");
const BYTECODE = join(__dirname, "bundle.bytecode");
/** The bundle starts with its digest, and so does its bytecode: V8 would take that of any source of the same length. */
const STAMP_LENGTH = 80;

export interface Started {
  readonly hasUsedBytecode: boolean;
  /** That of all that has run so far. */
  bytecode(): Buffer;
}

export function start(): Started {
  // Node loads these on first use, from bytecode that was made without our flags.
  void [process.stderr, performance];
  tuneEngine();
  const [source, saved] = [readFileSync(BUNDLE, "latin1"), readFileSync(BYTECODE)];
  const stamp = Buffer.from(source.slice(0, STAMP_LENGTH));
  const isCurrent = stamp.equals(saved.subarray(0, STAMP_LENGTH));
  // Another version of V8 refuses the bytecode, and compiles the source as usual.
  const cachedData = isCurrent ? saved.subarray(STAMP_LENGTH) : undefined;
  const script = new Script(source, { filename: BUNDLE, cachedData });
  script.runInThisContext()(require, BUNDLE, __dirname);
  return {
    hasUsedBytecode: script.cachedDataRejected === false,
    bytecode: () => Buffer.concat([stamp, script.createCachedData()]),
  };
}

// As a thread of the pool.
if (require.main === module) start();
