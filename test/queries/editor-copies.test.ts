import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { generatedFiles } from "../../scripts/editor-queries/files.ts";
import { HELIX } from "../../scripts/editor-queries/helix.ts";
import { NEOVIM } from "../../scripts/editor-queries/neovim.ts";
import { translate } from "../../scripts/editor-queries/translate.ts";
import { ROOT } from "../../scripts/tools.ts";
import { HELIX_CAPTURES, NEOVIM_CAPTURES, OPCODE_CLASSES } from "./documented-captures.ts";
import { querySource, runtimes } from "./runtimes.ts";

const { compile } = runtimes.find(({ name }) => name === "WASM");
const read = (...path) => readFileSync(join(ROOT, ...path), "utf8");

test("the generated files are fresh", () => {
  for (const [path, text] of generatedFiles()) {
    assert.equal(read(path), text, `${path} is stale: run npm run generate -- editors`);
  }
});

for (const [{ folder, queries }, documented] of [
  [NEOVIM, NEOVIM_CAPTURES],
  [HELIX, HELIX_CAPTURES],
]) {
  test(`${folder} holds generated queries alone, with documented captures`, () => {
    const names = Object.keys(queries);
    assert.deepEqual(readdirSync(join(ROOT, folder)).sort(), names.map((name) => `${name}.scm`).sort());
    for (const name of names) {
      const allowed = name === "highlights" ? [...documented[name], ...OPCODE_CLASSES] : documented[name];
      const used = compile(read(folder, `${name}.scm`)).captureNames;
      assert.deepEqual(
        used.filter((capture) => !allowed.includes(capture)),
        [],
        name,
      );
    }
  });
}

test("docs/queries.md names every capture", () => {
  const page = read("docs", "queries.md");
  for (const file of readdirSync(join(ROOT, "queries"))) {
    for (const capture of compile(querySource(file.replace(".scm", ""))).captureNames) {
      assert.ok(page.includes(`\`${capture}\``), `${capture} of ${file}`);
    }
  }
});

test("a translation renames whole captures, outside strings and comments", () => {
  const source = '; @a\n"@a" @a @a.b';
  assert.equal(translate(source, { captures: { a: "@c" } }), '; @a\n"@a" @c @a.b\n');
});

test("a translation with a rule that no longer applies is refused", () => {
  assert.throws(() => translate("(block) @fold", { captures: { gone: "@x" } }), /has no gone/);
});
