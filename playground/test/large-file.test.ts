import assert from "node:assert/strict";
import { dwarf, longKernel } from "../../test/support/large-texts.ts";
import { pageTest } from "./page-test.ts";
import { goTo, openFile, shows } from "./screen.ts";

pageTest("lines typed deep in a large file get their colours, in code and in DWARF", async (page) => {
  const data = dwarf(100_000)
    .replace(/^.*(?=\.section)/s, "")
    .replace(/}\n$/, "// In data\n}\n");
  await openFile(page, "large.ptx", longKernel(40_000).replace("\tret;", "// In code\n\tret;") + data);
  for (const [place, typed, colour, word] of [
    ["// In code", "mov.u32 %r1, %envreg9;", ".ptx-variable-builtin", /%envreg9/],
    ["// In data", ".b32 123456", ".ptx-number", /123456/],
  ]) {
    await goTo(page, place, place.length);
    await page.keyboard.type(`\n${typed}`);
    await shows(page, `#editor ${colour}`, word);
  }
});

pageTest("the first screen of a large file has its colours before the parse ends", async (page) => {
  const isEarly = await page.evaluate(async (text) => {
    const { monaco, editor, ptx } = playground;
    const model = monaco.editor.createModel(text, "ptx");
    editor.setModel(model);
    await Promise.resolve();
    const classes = model.getAllDecorations().map(({ options }) => options.inlineClassName);
    return classes.includes("ptx-type") && !ptx.documentOf(model).isParsed;
  }, longKernel(40_000));
  assert.ok(isEarly);
});
