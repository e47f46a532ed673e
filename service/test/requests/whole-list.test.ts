import assert from "node:assert/strict";
import { test } from "node:test";
import { HEADER, times } from "../../../test/support/large-texts.ts";
import { seeded } from "../../../test/support/random.ts";
import { documentSymbols, folds } from "../../src/index.ts";
import { open } from "../document/support.ts";

const looping = (n) => `.global .b32 g${n}[2] = {\n1, 2 }; /* two\nlines */
.entry k${n}(\n.param .b32 a\n) {\n.reg .pred p;\nL:\n.loc 1 ${n + 1} 1\n{\n@p bra L;\n}\n@p bra L;\n}${n % 3 ? "\n" : " "}`;
const TEXT = `${HEADER}${times(8, looping).join("")}\n.file 1 "a.cu"\n`;
const lists = (document) => [folds(document), documentSymbols(document)];

test("edits that change no declaration give the lists of a fresh open", () => {
  for (let seed = 1; seed <= 10; seed++) {
    const { pick } = seeded(seed);
    const document = open(TEXT);
    for (let round = 0; round < 40; round++) {
      for (let count = pick([1, 1, 2]); count > 0; count--) {
        const [pattern, text] = pick([
          [/(?<=[;{}])\s*/g, pick([" ", "\n", "\r\n\n", "\n\t", " /*\n\n*/ "])],
          [/(?<=bra L;)/g, "\nnanosleep.u32 1;\n@p bra L;"],
          [/@p bra L;|$/g, ""],
        ]);
        const { index: start, 0: old } = pick([...document.getText().matchAll(pattern)]);
        document.applyEdits([{ span: { start, end: start + old.length }, text }]);
      }
      const fresh = open(document.getText());
      assert.deepEqual(lists(document), lists(fresh), `seed ${seed}, round ${round}`);
      fresh.dispose();
    }
    document.dispose();
  }
});

test("a key lists again only the functions beside it", () => {
  const document = open(TEXT);
  const before = documentSymbols(document);
  const start = TEXT.indexOf(".loc 1 5");
  document.applyEdits([{ span: { start, end: start }, text: "nanosleep.u32 1; " }]);
  const again = documentSymbols(document).filter((symbol) => !before.includes(symbol));
  assert.deepEqual(
    again.map(({ name }) => name),
    ["k4", "g5"],
  );
});
