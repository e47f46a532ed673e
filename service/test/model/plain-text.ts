import assert from "node:assert/strict";
import type { Node } from "web-tree-sitter";
import { finish, PtxDocument } from "../../src/document/index.ts";
import { modelOf, type Syntax } from "../../src/model/index.ts";
import { readPlain, readPlainList, readPlainParameters } from "../../src/model/syntax/plain-text.ts";
import { readSyntax } from "../../src/model/syntax/read.ts";
import { STATEMENT_KINDS } from "../../src/model/syntax/shapes.ts";
import { hasHeader } from "../../src/model/tree-walker.ts";

/** The same for equal nodes, whatever the order of their fields. */
const spelled = (node: Syntax): string =>
  JSON.stringify(node, (_, value) => {
    if (!value?.kind) return value;
    return Object.fromEntries(Object.entries({ ...value, children: value.children }).sort());
  });

/** Each statement and list that a shortcut reads must be as the tree has it. Returns how many there were. */
export function assertShortcutsAgree(document: PtxDocument): number {
  const model = modelOf(document);
  let shortcuts = 0;
  const compare = (plain: Syntax | undefined, node: () => Node) => {
    if (!plain) return;
    const source = { start: plain.start, text: plain.text };
    assert.equal(spelled(plain), spelled(finish(readSyntax(node(), source, { walksAll: true }))));
    shortcuts++;
  };
  for (const extent of model.segments.flatMap((segment) => segment.extents())) {
    if (!extent.isPlain) continue;
    compare(
      readPlain(extent.kind, extent.start, document.getText(extent)),
      () => model.nodesOf(extent)[0] as Node,
    );
  }
  for (const list of document.tree.rootNode.descendantsOfType("initializer_list")) {
    compare(readPlainList(list.startIndex, list.text), () => list);
  }
  for (const list of document.tree.rootNode.descendantsOfType("parameter_list")) {
    if (!list.hasError) compare(readPlainParameters(list.startIndex, list.text), () => list);
  }
  return shortcuts;
}

/** The statements that the model finds in a sound text must be those of the tree, whether that is abridged or not. */
export function assertStatementsAgree(document: PtxDocument): void {
  const once = new PtxDocument(document.grammar, document.getText(), { isReadOnce: true });
  const [whole, abridged] = [document, once].map((each) => {
    const { segments, hasSyntaxError } = modelOf(each);
    return { hasSyntaxError, extents: segments.flatMap((segment) => segment.extents()) };
  });
  once.dispose();
  assert.deepEqual(abridged, whole);
  if (whole?.hasSyntaxError) return;
  const nodes = document.tree.rootNode
    .descendantsOfType([...STATEMENT_KINDS])
    .filter(({ parent }) => /^(source_file|block|section_body)$/.test(parent?.type ?? ""));
  assert.deepEqual(
    whole?.extents.map(({ kind, start, end }) => [
      kind,
      start,
      kind === "block" || hasHeader(kind) ? 0 : end,
    ]),
    nodes.map(({ type, startIndex, endIndex }) => [
      type,
      startIndex,
      type === "block" || hasHeader(type) ? 0 : endIndex,
    ]),
  );
}
