// Large inputs go to a pool of threads, and nothing that a user sees may show it.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { folderWith, module, run } from "./command.ts";

const PADDING = `// ${"x".repeat(400_000)}\n`;
const NAMES = ["a", "b", "c", "d", "e", "f", "g", "h"];
const BANNER = "\nFatbin ptx code:\n================\narch = sm_80\n\n";

/** Claims some number of cores, and counts the threads that start. */
const PRELOAD = `if (require("node:worker_threads").isMainThread) {
  require("node:os").availableParallelism = () => Number(process.env.CORES);
  let count = 0;
  process.on("worker", () => count++);
  process.on("exit", () => require("node:fs").writeSync(3, String(count)));
}`;

/** The first is the slowest, so that the others finish before it. */
const moduleOf = (name) =>
  module(
    `${name === "a" ? "add.s32 %r1, %r1, 1;\n".repeat(5000) : ""}mov.u32   %r1, ${name}_unknown;\nret`,
    PADDING,
  );

function project(t) {
  return folderWith(t, {
    ...Object.fromEntries(NAMES.map((name) => [`src/${name}.ptx`, moduleOf(name)])),
    "src/d.cu": 'void f(int r) { asm("add.s32 %0, %0;" : "+r"(r)); }\n',
    "src/e.py": "print(1)\n",
    "src/empty.ptx": "",
    "dump.txt": NAMES.map((name) => BANNER + moduleOf(name)).join(""),
    "preload.cjs": PRELOAD,
  });
}

function runOn(cores, cwd, args, input) {
  const env = { ...process.env, CORES: cores, NODE_OPTIONS: "--require ./preload.cjs" };
  const stdio = ["pipe", "pipe", "pipe", "pipe"];
  const { status, stdout, stderr, output } = run(args, { cwd, env, stdio, input, maxBuffer: 2 ** 26 });
  // A slow machine adds lines of progress.
  return { seen: { status, stdout, stderr: stderr.replace(/^\[\d.*\n/gm, "") }, threads: Number(output[3]) };
}

for (const args of [
  ["check", "src", "missing.ptx", "dump.txt"],
  ["check", "--format", "json", "src"],
  ["check", "--format", "sarif", "-"],
  ["check", "--diff", "src"],
  ["format", "src", "missing.ptx", "dump.txt"],
  ["format", "--check", "src"],
  ["stats", "src", "missing.ptx", "dump.txt"],
  ["stats", "--by", "line", "--kernel", "k", "--format", "json", "src"],
]) {
  test(`${args.join(" ")} says the same on three threads as on one`, (t) => {
    const folder = project(t);
    const input = args.includes("-") ? readFileSync(join(folder, "dump.txt")) : "";
    const [alone, pooled] = [runOn(1, folder, args, input), runOn(3, folder, args, input)];
    assert.deepEqual([alone.threads, pooled.threads], [0, 3]);
    assert.notEqual(alone.seen.status, 0);
    assert.notEqual(alone.seen.stdout, "");
    assert.deepEqual(pooled.seen, alone.seen);
  });
}

test("findings come in the order of the files, whichever is done first", (t) => {
  const { seen } = runOn(3, project(t), ["check", "--fix", "src"]);
  assert.deepEqual(seen.stdout.match(/(?<=^src.*`)\w(?=_unknown)/gm), NAMES);
  assert.match(seen.stderr, /Made 8 fixes in 8 files/);
});

test("a few small files start no thread, and neither does one large file", (t) => {
  const folder = folderWith(t, {
    "a.ptx": module("ret;"),
    "b.ptx": module("ret;", PADDING.repeat(10)),
    "preload.cjs": PRELOAD,
  });
  const { seen, threads } = runOn(3, folder, ["check", "."]);
  assert.deepEqual([seen.stderr, threads], ["No problems in 2 files.\n", 0]);
});
