import assert from "node:assert/strict";
import { TYPED_KERNEL, typeInto, withoutIndents } from "../../test/support/typing.ts";
import { pageTest } from "./page-test.ts";
import { cursorLine, eventually, goTo, HEADER, openFile, shows, text } from "./screen.ts";

const focuses = (page, label) => shows(page, ".suggest-widget.visible .focused .label-name", label);

async function start(page, content, at = content) {
  await openFile(page, "typed.ptx", content);
  await page.evaluate(() => playground.editor.getModel().updateOptions({ insertSpaces: false }));
  await goTo(page, at, at.length);
}

for (const [pace, pause] of [
  ["with pauses", 150],
  ["in a rush", 0],
]) {
  pageTest(`a kernel that is typed ${pace} comes out as it was meant`, async (page) => {
    await start(page, " ");
    // Monaco's default, which the playground turns off: words of the text, where we offer none.
    await page.evaluate(() => playground.editor.updateOptions({ wordBasedSuggestions: "currentDocument" }));
    await typeInto(page, TYPED_KERNEL, pause);
    assert.equal(withoutIndents(await text(page)), TYPED_KERNEL);
  });
}

pageTest("an item replaces the whole word, and the list narrows through colons and digits", async (page) => {
  await start(page, "ld.glboal.f32", "ld.gl");
  await page.keyboard.press("Control+Space");
  await focuses(page, ".global");
  await page.keyboard.press("Enter");
  await page.keyboard.type(".L2::12", { delay: 100 });
  await focuses(page, ".L2::128B");
  await page.keyboard.press("Tab");
  assert.equal(await text(page), "ld.global.L2::128B.f32");
});

pageTest("a label keeps its dollar", async (page) => {
  await start(page, "$L__1: bra ");
  await page.keyboard.type("$");
  await focuses(page, "$L__1");
  await page.keyboard.press("Tab");
  assert.equal(await text(page), "$L__1: bra $L__1");
});

pageTest("snippets make a kernel, and signature help follows the operands", async (page) => {
  await start(page, HEADER);
  await page.keyboard.type("kern");
  await focuses(page, "kernel");
  await page.keyboard.press("Tab");
  await typeInto(page, "copy\tfrom\t", 150);
  await page.keyboard.type("ld.global.v2.f32");
  await focuses(page, ".f32");
  await page.keyboard.press("ArrowDown");
  await page.keyboard.press("Enter");
  await typeInto(page, "%f0\t%f1\t%rd1", 150);
  assert.equal(await cursorLine(page), "ld.global.v2.f32 {%f0, %f1}, [%rd1];");
  assert.match(await text(page), /\.entry copy\(\n\t\.param \.u64 from\n.*\[from\]/s);

  await page.keyboard.press("End");
  await page.keyboard.type("\nadd.f32 %f2, ");
  await shows(page, ".parameter-hints-widget.visible .parameter.active", "a: .f32");
  await page.keyboard.type("%f0, %f1;");
  await eventually(() => page.locator(".parameter-hints-widget.visible").count(), 0);
});
