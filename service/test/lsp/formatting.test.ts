import assert from "node:assert/strict";
import { after, test } from "node:test";
import { Client, range } from "./client.ts";

const client = new Client();
await client.initialize();
after(async () => assert.equal(await client.stop(), 0));

const TEXT = "{\r\nret;\r\n/* 😀 */ exit ;\r\n}\r\n";
const options = { insertSpaces: true, tabSize: 2 };

test("a document is formatted with the editor's indent", async () => {
  assert.deepEqual(await client.open("untitled:whole", TEXT)("formatting", { options }), [
    { range: range(1, 0), newText: "  " },
    { range: range(2, 0), newText: "  " },
    { range: range(2, 8, 9), newText: "\r\n  " },
    { range: range(2, 13, 14), newText: "" },
  ]);
});

test("a range is formatted by whole lines", async () => {
  const params = { range: range(1, 1, 0, 2), options: { insertSpaces: false, tabSize: 8 } };
  assert.deepEqual(await client.open("untitled:range", TEXT)("rangeFormatting", params), [
    { range: range(1, 0), newText: "\t" },
  ]);
});

test("a file in another language is left to its own formatter", async () => {
  const ask = client.open("file:///k.cu", 'void f() { asm("ret ;"); }', "cuda");
  assert.equal(await ask("formatting", { options }), null);
});
