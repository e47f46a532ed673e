import { readFileSync } from "node:fs";
import { check, loadGrammar, PtxDocument } from "./src/index.ts";

const g = await loadGrammar();
const cpu = (f) => {
  const a = process.cpuUsage();
  f();
  const b = process.cpuUsage(a);
  return ((b.user + b.system) / 1000).toFixed(2);
};
const k =
  ".version 8.0\n.target sm_80\n.entry k(){\n.reg .b32 %r<100000>;\n" +
  Array.from({ length: 100000 }, (_, i) => `\tadd.s32 \t%r${i}, %r${i >> 1}, ${i};\n`).join("") +
  "}\n";
const f =
  ".version 8.0\n.target sm_80\n" +
  Array.from(
    { length: 5000 },
    (_, i) =>
      `.func f${i}(.param .b32 a){\n.reg .b32 %r<3>;\n ld.param.b32 %r1,[a];\nadd.s32 %r2, %r1, 1;\nret;}\n`,
  ).join("");
for (const text of [k, f, readFileSync("/work/shared/corpus/compiled/nvcc-sort-debug.ptx", "utf8")]) {
  const d = new PtxDocument(g, text);
  console.log(
    text.length,
    "parse",
    cpu(() => d.tree),
    "rss",
    process.memoryUsage().rss >> 20,
  );
  console.log(
    "check",
    cpu(() => check(d)),
  );
  const at = text.indexOf(";", text.length >> 2);
  for (const t of [" ", "x ", "["]) {
    d.applyEdits([{ span: { start: at, end: at }, text: t }]);
    console.log(
      "reparse",
      cpu(() => d.tree),
      "changed",
      cpu(() => console.log(JSON.stringify(d.changedRanges()))),
      "desc",
      cpu(() => {
        for (let i = 0; i < 100; i++) d.tree.rootNode.descendantForIndex(at + i * 100);
      }),
      "goto",
      cpu(() => {
        const c = d.tree.walk();
        while (c.gotoFirstChildForIndex(at) && c.startIndex < at);
        console.log(c.nodeType, c.startIndex - at);
      }),
    );
  }
}
