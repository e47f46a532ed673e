// Tries the requests on every PTX file under a folder.
//
//   npm run check -- requests FOLDER
import assert from "node:assert/strict";
import type { MarkupContent } from "vscode-languageserver-types";
import type { Node } from "web-tree-sitter";
import { loadGrammar, PtxDocument } from "../service/src/document/index.ts";
import { modelOf, occurrencesIn } from "../service/src/model/index.ts";
import * as requests from "../service/src/requests/index.ts";
import { assertShortcutsAgree, assertStatementsAgree } from "../service/test/model/plain-text.ts";
import { ptxFilesIn, readText } from "../test/support/files.ts";
import { seeded } from "../test/support/random.ts";

const random = seeded(7);
const counts = {
  files: 0,
  branches: 0,
  locations: 0,
  instructions: 0,
  "C++ names": 0,
  renames: 0,
  shortcuts: 0,
};
const URI = "file:///a.ptx";

const namesIn = (document: PtxDocument) =>
  occurrencesIn(modelOf(document), { start: 0, end: document.length });
const hoverText = (document: PtxDocument, offset: number): string =>
  (requests.hover(document, document.positionAt(offset))?.contents as MarkupContent | undefined)?.value ?? "";

function checkNavigation(document: PtxDocument): void {
  const nodes = (type: string) => document.tree.rootNode.descendantsOfType(type);
  const targetOf = (node: Node) => {
    const [link] = requests.definition(document, document.positionAt(node.startIndex), { uri: URI });
    assert.ok(link, `no definition on line ${node.startPosition.row + 1}`);
    return document.getText(document.spanOf(link.targetRange));
  };
  const instructions = nodes("instruction");
  for (const target of instructions.flatMap((node) => node.childForFieldName("target") ?? [])) {
    assert.ok(targetOf(target).startsWith(target.text));
    counts.branches++;
  }
  for (const location of modelOf(document).modules[0]?.files.size
    ? random.sample(nodes("location_directive"), 50)
    : []) {
    assert.equal(targetOf(location).split(/\s+/)[1], location.childForFieldName("file")?.text);
    // Where the `.loc` names the function that was inlined, every function of the chain has its name.
    const said = hoverText(document, location.startIndex);
    const frames = said.match(/^(From |Perhaps from |- ).*/gm) ?? [];
    assert.ok(frames.length > 0, said);
    if (location.text.includes("function_name"))
      assert.ok(
        frames.every((frame) => / in `[^`]+`/.test(frame)),
        said,
      );
    counts.locations++;
  }
  for (const { text, startIndex } of random
    .sample(instructions, 50)
    .map((node) => node.childForFieldName("opcode") as Node)) {
    assert.ok(hoverText(document, startIndex).includes(`\`\`\`text\n${text}`), `no hover for ${text}`);
    counts.instructions++;
  }
}

function checkOutline(document: PtxDocument): void {
  for (const { name, selectionRange } of requests.documentSymbols(document)) {
    if (!document.getText(document.spanOf(selectionRange)).startsWith("_Z")) continue;
    assert.ok(!name.startsWith("_Z"), `${name} is not demangled`);
    counts["C++ names"]++;
  }
}

/** For each name in the text, the number of the first name that means the same. */
function bindings(document: PtxDocument): unknown[] {
  const first = new Map();
  return namesIn(document).map(({ declaration, name, index: member }, index) => {
    const meaning = declaration ? `${declaration.start} ${member}` : `undeclared ${name}`;
    if (!first.has(meaning)) first.set(meaning, index);
    return first.get(meaning);
  });
}

/** Renames to names that the file has already, which is where clashes are. What is allowed must change no meaning. */
function checkRenames(document: PtxDocument): void {
  const before = bindings(document);
  for (let round = 0; round < 6; round++) {
    const names = namesIn(document);
    const declared = names.filter(({ role }) => role === "declaration");
    if (declared.length === 0) return;
    const [from, to] = [random.pick(declared), round === 0 ? "fresh_" : random.pick(names).name];
    try {
      document.applyEdits(
        requests
          .rename(document, document.positionAt(from.start), to)
          .reverse()
          .map(({ range, newText }) => ({ range, text: newText })),
      );
    } catch (error) {
      if (error instanceof requests.RenameError) continue;
      throw error;
    }
    assert.deepEqual(bindings(document), before, `renaming ${from.name} to ${to} changed a meaning`);
    counts.renames++;
  }
}

/** No request may throw, wherever the cursor is, in a line that has been cut short. */
function checkHalfTyped(document: PtxDocument): void {
  const position = document.positionAt(random.between(0, document.length + 1));
  document.applyEdits([
    { range: { start: position, end: { ...position, character: document.length } }, text: "" },
  ]);
  for (const request of [requests.hover, requests.completion, requests.references])
    request(document, position);
  requests.definition(document, position, { uri: URI });
}

const grammar = await loadGrammar();
for (const path of ptxFilesIn(process.argv[2] ?? "")) {
  const document = new PtxDocument(grammar, readText(path));
  try {
    const isSound = requests.diagnostics(document).every(({ severity }) => severity !== 1);
    if (isSound && !modelOf(document).modules.some((module) => module.header.isFragment))
      checkNavigation(document);
    checkOutline(document);
    counts.shortcuts += assertShortcutsAgree(document);
    assertStatementsAgree(document);
    if (document.length < 100_000) checkRenames(document);
    for (let round = 0; round < 5; round++) checkHalfTyped(document);
    counts.files++;
  } catch (error) {
    console.error(`${path}: ${(error as Error).stack}`);
    process.exitCode = 1;
  }
  document.dispose();
}
console.log(counts);
assert.ok(Object.values(counts).every(Boolean), "the folder does not exercise every request");
