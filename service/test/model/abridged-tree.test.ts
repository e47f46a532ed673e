// A document that is read once is parsed only in part, and must get the same answers as any other.
import assert from "node:assert/strict";
import { test } from "node:test";
import { seeded } from "../../../test/support/random.ts";
import { finish, PtxDocument } from "../../src/document/index.ts";
import { modelOf, parseWhole } from "../../src/model/index.ts";
import { checkText } from "../../src/rules/index.ts";
import { example, kernel, open } from "../document/support.ts";
import { assertStatementsAgree } from "./plain-text.ts";

const { grammar } = open("");
const openOnce = (text) => new PtxDocument(grammar, text, { isReadOnce: true });
const findingsOf = (document) => finish(checkText({ document }, {}, { isQuick: true })).findings;

const CODE = "mov.b32 %r1, %r2; // A copy\n".repeat(6);
const DATA = ".b8 1\n".repeat(20);
const DEBUG = `${example}\n.section .debug_info {\n${DATA}.b32 a-b\n${DATA}$L__end:\n.b8 300\n}\n`;

test("compiled code is checked with no parse of the whole", () => {
  for (const text of [DEBUG, DEBUG.replaceAll("\n", "\r\n"), kernel(CODE.repeat(500))]) {
    const document = openOnce(text);
    assert.deepEqual(findingsOf(document), findingsOf(open(text)));
    assert.equal(document.isParsed, false);
    assertStatementsAgree(open(text));
  }
});

test("its tree is whole when asked for", () => {
  const document = openOnce(example);
  findingsOf(document);
  assert.equal(document.tree.rootNode.toString(), open(example).tree.rootNode.toString());
});

test("plain statements count only between those of a body that can hold them", () => {
  const texts = [
    kernel(DATA),
    `.section .debug_info {\n${CODE}}`,
    kernel(`mov.b64 a, {\n${CODE} b};`),
    `.global .b8 a[] = {\n${CODE} 1};`,
    kernel(`.pragma "a\n;${CODE}";`),
    kernel(`#define A ;${CODE.replaceAll("\n", " ")}\nret;`),
    kernel(`a: /*;*/ #pragma ;\n${CODE}.branchtargets a;`),
    `.nv_intermediate_source_section { .code_block { .source_begin {\n${CODE}} .source_end } }`,
    `.section .debug_info {\n.b32 a\n${DATA}, 2\n}`,
    `.section .debug_info {\n.b32 a\n\f${DATA}}`,
  ];
  for (const text of texts) {
    assertStatementsAgree(open(text));
    assert.deepEqual(findingsOf(openOnce(text)), findingsOf(open(text)));
  }
});

test("damaged text gets the same findings, and so does an edit", () => {
  const { upTo, pick } = seeded(1);
  const pieces = [
    "",
    "",
    ";",
    "{",
    "}",
    ",",
    "\n",
    "\r",
    "\0",
    "é",
    "// é",
    "/*",
    "*/",
    '"',
    "#if 1\n",
    "\\n",
    "ret",
    ":",
  ];
  for (let turn = 0; turn < 80; turn++) {
    const start = upTo(DEBUG.length - 4);
    const edit = { span: { start, end: start + upTo(3) }, text: pick(pieces) };
    const text = DEBUG.slice(0, start) + edit.text + DEBUG.slice(edit.span.end);
    const documents = [open(text), openOnce(text), openOnce(DEBUG)];
    findingsOf(documents[2]);
    documents[2].applyEdits([edit]);
    const [whole, ...others] = documents.map(findingsOf);
    for (const findings of others) assert.deepEqual(findings, whole, JSON.stringify(edit));
    for (const document of documents) document.dispose();
  }
});

test("once it is parsed whole, it has every token, and an edit keeps the other segments", () => {
  const text = kernel(CODE.repeat(200));
  const document = openOnce(text);
  const before = new Set(modelOf(document).segments);
  finish(parseWhole(document));
  const start = text.indexOf("// A", text.length / 2);
  assert.equal(modelOf(document).tokenAt(start).type, "comment");
  document.applyEdits([{ span: { start, end: start }, text: "ret; " }]);
  assert.ok(before.size > 5);
  assert.equal(modelOf(document).segments.filter((segment) => !before.has(segment)).length, 1);
});
