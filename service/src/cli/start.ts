// Runs the bundle of `main.ts` with the bytecode that the build saved, which spares a third of a short run.
// Node's own compile cache would need version 22, and a folder to write in.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { Script } from "node:vm";

const BUNDLE = join(__dirname, "bundle.cjs");
const BYTECODE = join(__dirname, "bundle.bytecode");
/** The bundle starts with its digest, and so does its bytecode: V8 would take that of any source of the same length. */
const STAMP_LENGTH = 80;

/** Returns a function that gives the bytecode of all that has run so far. */
export function start(): () => Buffer {
  const [source, saved] = [readFileSync(BUNDLE, "utf8"), readFileSync(BYTECODE)];
  const stamp = Buffer.from(source.slice(0, STAMP_LENGTH));
  const isCurrent = stamp.equals(saved.subarray(0, STAMP_LENGTH));
  // Another version of V8 refuses the bytecode, and compiles the source as usual.
  const cachedData = isCurrent ? saved.subarray(STAMP_LENGTH) : undefined;
  const script = new Script(source, { filename: BUNDLE, cachedData });
  script.runInThisContext()(require, BUNDLE, __dirname);
  return () => Buffer.concat([stamp, script.createCachedData()]);
}

// As a thread of the pool.
if (require.main === module) start();
