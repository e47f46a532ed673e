import assert from "node:assert/strict";
import { test } from "node:test";
import { setImmediate } from "node:timers/promises";
import { loadGrammar, MAX_TEXT_LENGTH, Scheduler } from "../../src/document/index.ts";
import { Workspace } from "../../src/workspace/index.ts";
import { module } from "../cli/command.ts";

const grammar = await loadGrammar();

function workspaceFor(t) {
  const workspace = new Workspace(grammar);
  t.after(() => workspace.closeAll());
  return workspace;
}

test("however many jobs there are, input is handled between any two slices, and a new job goes first", async () => {
  const log = [];
  const scheduler = new Scheduler(() => setImmediate().then(() => void log.push("input")));
  // Each step outlasts a slice.
  function* job(name, steps) {
    for (let step = 0; step < steps; step++) {
      log.push(name);
      for (const until = performance.now() + 13; performance.now() < until; );
      yield 0;
    }
  }
  let small: Promise<void> | undefined;
  const onProgress = () => {
    if (log.length > 8) small ??= scheduler.run(job("small", 3));
  };
  await Promise.all([scheduler.run(job("a", 6), { onProgress }), scheduler.run(job("b", 6))]);
  await small;
  assert.match(log.join(" "), /^a b (input [ab] )+small input small input small input/);
});

test("the file that passes the budget is refused, and the others go on", async (t) => {
  const workspace = workspaceFor(t);
  const large = " ".repeat(MAX_TEXT_LENGTH - 10);
  const codeOf = async (key) => (await workspace.diagnose(key)).diagnostics[0]?.code;
  workspace.open("small", "frob;");
  for (const key of ["a", "b", "c"]) workspace.open(key, large);
  assert.equal(await codeOf("c"), "too-large");
  assert.equal(await codeOf("small"), "unknown-opcode");

  workspace.edit("small", [{ span: { start: 0, end: 0 }, text: " ".repeat(100) }]);
  assert.equal(await codeOf("small"), "too-large");
  workspace.close("a");
  workspace.open("small", `${" ".repeat(100)}frob;`);
  assert.equal(await codeOf("small"), "unknown-opcode");
});

test("highlights and references are the nearest few, and a rename is whole", async (t) => {
  const workspace = workspaceFor(t);
  workspace.open("a", module(`.reg .b32 x;\n${"not.b32 x, x;\n".repeat(6000)}`));
  const position = { line: 5000, character: 8 };
  const lines = (await workspace.ask("a", "documentHighlights", [position])).map(
    ({ range }) => range.start.line,
  );
  assert.deepEqual([lines.length, lines[0], lines.at(-1)], [1000, 4750, 5249]);
  const { ranges, notice } = await workspace.ask("a", "references", [position, true]);
  assert.deepEqual([ranges.length, notice], [10_000, "Only the nearest 10,000 references are shown."]);
  assert.equal((await workspace.ask("a", "rename", [position, "y"])).length, 12_001);
});
