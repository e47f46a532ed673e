import assert from "node:assert/strict";
import { test } from "node:test";
import { finish } from "../../src/document/index.ts";
import { bodyAt, constantIn, flowOf, Registers, reachingWrites, registerOf } from "../../src/flow/index.ts";
import { check } from "../../src/index.ts";
import { modelOf } from "../../src/model/index.ts";
import { kernel, open } from "../requests/fixture.ts";

function stepsOf(document) {
  const model = modelOf(document);
  return flowOf(model, bodyAt(model, document.getText().indexOf("{")));
}

function replace(document, old, text) {
  const start = document.getText().indexOf(old);
  assert.ok(start >= 0);
  document.applyEdits([{ span: { start, end: start + old.length }, text }]);
}

test("the graph is built again only when a label or a jump changes", () => {
  const filler = "not.b32 %r1, %r1;\n".repeat(500);
  const { document } = open(kernel(`TOP:\n${filler}add.s32 %r1, %r2, 7;\n@%p1 bra TOP;\n${filler}END: ret;`));
  const first = finish(stepsOf(document));
  assert.equal(finish(stepsOf(document)), first);
  const harmless = [
    ["%r2, 7", "%r2, 8"],
    ["add.s32 %r1", "add.s32 %r3"],
    ["@%p1", "bar.sync 0; // bra\n@%p2"],
    ["%r<20>", "%r<21>"],
    ["END:", "{ .reg .b32 t; }\nEND:"],
  ];
  for (const [old, text] of harmless) {
    replace(document, old, text);
    assert.equal(finish(stepsOf(document)).graph, first.graph, text);
  }
  assert.equal(finish(stepsOf(document)).outermostLoops[0].instructions, 503);
  replace(document, "bra TOP", "bra END");
  assert.equal(finish(stepsOf(document)).loops.size, 0);
});

test("a call of a function that never returns ends its path, unless it has a guard", () => {
  const successorsAfter = (directive, call) => {
    const { document } = open(
      `.extern .func f()${directive};\n${kernel(`P: .callprototype _ ()${directive};\n@%p1 bra L;\n${call};\nL: ret;`)}`,
    );
    return finish(stepsOf(document)).graph.blocks.map(({ successors }) => successors.join());
  };
  assert.deepEqual(successorsAfter("", "call f"), ["1,2", "2", "", ""]);
  for (const call of ["call f", "call %rd1, (), P"])
    assert.deepEqual(successorsAfter(" .noreturn", call), ["1,3", "", "3", "", ""]);
  assert.deepEqual(successorsAfter(" .noreturn", "@%p2 call f"), ["1,3", "2", "3", "", ""]);
});

test("work that is dropped halfway leaves nothing wrong behind, and no nest is too deep", () => {
  const labels = Array.from({ length: 10_000 }, (_, index) => `L${index}`);
  const { document } = open(
    kernel(
      [
        ...labels.map((label) => `${label}:`),
        ...labels.toReversed().map((label) => `@%p1 bra ${label};`),
      ].join("\n"),
    ),
  );
  const dropped = stepsOf(document);
  for (let step = 0; step < 20; step++) assert.equal(dropped.next().done, false);
  replace(document, "bra L0;", "ret;");
  const { loops, outermostLoops } = finish(stepsOf(document));
  assert.deepEqual([loops.size, outermostLoops.map(({ label }) => label.name)], [9999, ["L1"]]);
});

test("a register is a constant only where one mov of a number is sure to reach", () => {
  const constantAfter = (before) => {
    const { document, position } = open(kernel(`${before} not.b32 %r2, ‸%r1;`));
    const model = modelOf(document);
    const instruction = model.statementAt(document.offsetAt(position));
    return finish(constantIn(model, instruction, instruction.names[1]));
  };
  assert.equal(constantAfter("mov.b32 %r1, 0x1f;"), 31n);
  for (const unsure of [
    "@%p1 mov.b32 %r1, 1;",
    "mov.b32 %r1, 1; @%p1 mov.b32 %r1, 2;",
    "not.b32 %r1, 1;",
    "mov.b64 {%r1, %r3}, 1;",
    "mov.b32 %r1, %r3;",
  ])
    assert.equal(constantAfter(unsure), undefined, unsure);
});

/** The model of the kernel in a text, and the offset of some words in it. */
function modelIn(document) {
  const model = modelOf(document);
  const text = document.getText();
  const body = bodyAt(model, text.lastIndexOf("{"));
  return { model, body, at: (words) => text.indexOf(words) };
}

test("a loop's counter is a merge of its start and its step, and a guarded write lets the last one through", () => {
  const { document } = open(
    kernel("mov.b32 %r1, 0;\nTOP: add.s32 %r1, %r1, 1;\n@%p1 bra TOP;\n@%p2 not.b32 %r1, 7;\nexit;"),
  );
  const { model, body, at } = modelIn(document);
  const counter = registerOf(model.statementAt(at("mov")).names[0]);
  const definitions = finish(Registers.of(model, body).definitionsOf(counter));
  const [start, step, guarded] = definitions.writes;
  const merge = definitions.at(at("add.s32"));
  assert.deepEqual(merge, { kind: "merge", block: step.block });
  assert.deepEqual(definitions.inputsOf(merge), [start, step]);
  assert.equal(definitions.at(at("exit")), guarded);
  assert.deepEqual(
    [start, guarded].map((each) => definitions.inputsOf(each)),
    [[], [step]],
  );
  assert.equal(definitions.at(at("mov")).kind, "entry");
});

test("a trap does not keep a block from post-dominating, but a return does", () => {
  for (const [leave, expected] of [
    ["trap", true],
    ["ret", false],
    ["exit", false],
  ]) {
    const { document } = open(kernel(`@%p1 bra ON;\n${leave};\nON: bar.sync 0;`));
    const { model, body, at } = modelIn(document);
    const flow = finish(flowOf(model, body));
    assert.equal(finish(flow.postDominators()).dominates(flow.blockAt(at("bar")), 0), expected, leave);
  }
});

test("definitions are kept until their function changes, and move with its text", () => {
  const { document } = open(kernel("mov.b32 %r1, 0;"));
  const definitionsNow = () => {
    const { model, body, at } = modelIn(document);
    return finish(Registers.of(model, body).definitionsOf(registerOf(model.statementAt(at("mov")).names[0])));
  };
  replace(document, ".target", `// ${"-".repeat(9000)}\n.target`);
  const first = definitionsNow();
  replace(document, "-", "- longer ");
  assert.equal(definitionsNow(), first);
  assert.equal(document.getText(first.writes[0].use), "%r1");
  replace(document, ", 0;", ", 0; not.b32 %r1, 0;");
  assert.equal(definitionsNow().writes.length, 2);
});

test("the index of writes follows many edits", () => {
  const filler = "not.b32 %r2, 0;\n".repeat(600);
  const { document } = open(kernel(`mov.b32 %r1, 0;\n${filler}not.b32 %r2, %r1;`));
  for (let round = 0; round < 12; round++) {
    const isWritten = round % 2 === 0;
    assert.deepEqual(
      check(document).map(({ code }) => code),
      isWritten ? [] : ["unwritten-register"],
    );
    const { model, at } = modelIn(document);
    const read = model.statementAt(at("%r1;"));
    const { writes } = finish(reachingWrites(model, read, read.names[1]));
    assert.deepEqual(
      writes.map(({ start }) => start),
      isWritten ? [at("%r1, 0")] : [],
    );
    if (isWritten) replace(document, "mov.b32 %r1", "mov.b32  %r3");
    else replace(document, " %r3, 0", "%r1, 0");
  }
});

test("a check reads each instruction once", (context) => {
  const { document } = open(kernel(`mov.b32 %r1, 0;\n${"not.b32 %r2, %r1;\n".repeat(600)}`));
  const read = context.mock.method(modelOf(document), "read");
  check(document);
  const extents = read.mock.calls.flatMap(({ arguments: [segment, extents = segment.extents()] }) => extents);
  const starts = extents.filter(({ kind }) => kind === "instruction").map(({ start }) => start);
  assert.ok(starts.length > 600);
  assert.equal(new Set(starts).size, starts.length);
});
