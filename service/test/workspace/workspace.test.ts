import assert from "node:assert/strict";
import { test } from "node:test";
import { setImmediate } from "node:timers/promises";
import { loadGrammar, MAX_TEXT_LENGTH, PtxDocument, Scheduler } from "../../src/document/index.ts";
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

test("a file that has just been opened gets the answers of one that has been edited", async (t) => {
  const workspace = workspaceFor(t);
  const code = "mov.b32 x, 0x10; /* x\n1 */ add.s32 x,\n x, 1; // x\n".repeat(5);
  const text = module(`${".reg .b32 unused;\n".repeat(5)}.reg .b32 x;\nL:\n${code}bra L;`);
  workspace.open("edited", "");
  workspace.edit("edited", [{ text }]);
  const range = { start: { line: 0, character: 0 }, end: { line: 99, character: 0 } };
  const line = text.split("\n").findIndex((each) => each.startsWith("mov"));
  const places = [1, 8, 12, 21].map((character) => ({ line: line + 3, character }));
  for (const [name, ...rest] of [
    ["hover", { line: line - 2, character: 1 }],
    ["definition", places[1], { uri: "" }],
    ["references", places[1], true],
    ["folds"],
    ["documentSymbols"],
    ["inlayHints", range],
    ["semanticTokens", range, false],
    ["formatting", undefined, { tabSize: 4, insertSpaces: true }],
    ...places.flatMap((place) =>
      ["hover", "completion", "signatureHelp", "documentHighlights"].map((name) => [name, place]),
    ),
  ]) {
    workspace.open("new", text);
    await workspace.diagnose("new");
    assert.deepEqual(await workspace.ask("new", name, rest), await workspace.ask("edited", name, rest), name);
  }
});

test("diagnostics come before the whole parse, and the parse before a key", async (t) => {
  const workspace = workspaceFor(t);
  const text = module(`.reg .b32 x;\n${"mov.b32 x, 1;\n".repeat(100)}`);
  const parse = t.mock.method(PtxDocument.prototype, "parseInSteps");
  const isParsed = () => parse.mock.calls.some((call) => call.this.length === text.length);
  workspace.open("a", text);
  await workspace.diagnose("a");
  assert.equal(isParsed(), false);
  await workspace.prepareForEdits("a");
  assert.equal(isParsed(), true);
});
