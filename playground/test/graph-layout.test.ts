import assert from "node:assert/strict";
import { test } from "node:test";
import { controlFlow, loadGrammar, PtxDocument } from "ptx-language-service";
import { blockAt, inTextOrder } from "../src/panels/graph/blocks.ts";
import { layOut } from "../src/panels/graph/layout.ts";
import { framesAround, partAround } from "../src/panels/graph/part.ts";
import { diamonds, jumpTable, nest, tangle } from "./functions.ts";

const grammar = await loadGrammar();

function flowOf(text) {
  const document = new PtxDocument(grammar, text);
  const flow = inTextOrder(controlFlow(document, { line: 5, character: 0 }));
  document.dispose();
  return flow;
}

const overlap = (a, b) =>
  a.left < b.left + b.width &&
  b.left < a.left + a.width &&
  a.top < b.top + b.height &&
  b.top < a.top + a.height;

function checkPart(flow, block) {
  const part = partAround(flow, block);
  const { first, end, boxes, frames, edges } = part;
  assert.ok(first <= block && block < end && end - first <= 120 && edges.length <= 220);
  assert.deepEqual(partAround(flow, first, part), part, "the part stays while the cursor is in it");

  const isInside = (one) => first <= one && one < end;
  const branches = flow.blocks.flatMap(({ successors }, from) =>
    successors.filter((to) => isInside(from) || isInside(to)).map((to) => `${from} ${to}`),
  );
  const standsFor = ({ from, to }) => boxes[from].elsewhere ?? boxes[to].elsewhere ?? 1;
  assert.equal(
    edges.reduce((sum, edge) => sum + standsFor(edge), 0),
    branches.length,
  );

  const layout = layOut(part);
  for (const { from, to, isBack } of edges) {
    assert.ok(branches.includes(`${boxes[from].block} ${boxes[to].block}`));
    assert.equal(layout.boxes[to].top <= layout.boxes[from].top, isBack, "only back edges go up");
  }
  for (const [index, place] of layout.boxes.entries()) {
    assert.equal(layout.boxes.filter((other) => overlap(place, other)).length, 1);
    const over = [...frames.keys()].filter((frame) => overlap(place, layout.frames[frame]));
    assert.deepEqual(over, framesAround(frames, boxes[index].frame).reverse());
  }
}

for (const [name, text] of Object.entries({
  diamonds: diamonds(1000),
  "nested loops": nest(1000),
  "a jump table": jumpTable(1000),
  "a tangle": tangle(2000, 2000),
})) {
  test(`a part of ${name} is bounded, loses no branch and keeps each box in its loops`, () => {
    const flow = flowOf(text);
    for (const block of [0, flow.blocks.length >> 1, flow.blocks.length - 1]) checkPart(flow, block);
  });
}

test("so does one of any small irreducible function", () => {
  for (let seed = 0; seed < 20; seed++) checkPart(flowOf(tangle(3 + seed, 2 + (seed % 7), seed)), seed);
});

test("a list of targets is a block at its own place in the text", () => {
  const flow = flowOf(jumpTable(2));
  const names = flow.blocks.map(({ label = "entry" }) => label);
  assert.deepEqual(names, ["entry", "TABLE", "CASE0", "CASE1", "END"]);
  const atLines = [0, 8, 9, 10, 11].map((line) => names[blockAt(flow, { line, character: 3 })]);
  assert.deepEqual(atLines, [undefined, "entry", "TABLE", "entry", "CASE0"]);
});
