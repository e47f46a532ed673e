import assert from "node:assert/strict";
import { pageTest } from "./page-test.ts";
import { cursorLine, drop, eventually, goTo, HEADER, openFile, shows, text } from "./screen.ts";

const SOURCES = "#sources option";
const buildOf = (path) => `${HEADER}.file 1 "${path}"\n.entry k()\n{\n.loc 1 2 1\nret;\n}\n`;

async function quotes(page, expected) {
  await goTo(page, ".loc 1", 1);
  await page.evaluate("playground.editor.trigger('test', 'editor.action.showHover')");
  await shows(page, ".monaco-hover:visible", expected);
  await page.keyboard.press("Escape");
}

pageTest("the debug build brings its source, which F12 shows and Escape leaves", async (page) => {
  await page.selectOption("#files", "debug-build.ptx");
  await shows(page, SOURCES, "brighten.cu\nscale.cuh");
  await goTo(page, ".loc 1 15 17", 1);
  await shows(page, "#editor .view-line", /\.loc 1 15 17.*if \(pixel > 0\)/);
  await page.evaluate("globalThis.parsed = playground.ptx.documentOf(playground.editor.getModel())");
  for (const goBack of [() => page.keyboard.press("Escape"), () => page.click("#back")]) {
    await page.keyboard.press("F12");
    await shows(page, "#file-name", "brighten.cu");
    await page.keyboard.type("x");
    assert.equal(await cursorLine(page), "if (pixel > 0)");
    assert.equal(await page.getAttribute("#problems", "data-empty"), "This file is a source, not PTX");
    await goBack();
    await eventually(() => cursorLine(page), ".loc 1 15 17");
  }
  assert.ok(await page.evaluate("parsed === playground.ptx.documentOf(playground.editor.getModel())"));

  await openFile(page, "mine.ptx", buildOf("/home/me/brighten.cu"));
  await shows(page, SOURCES, "");
  await goTo(page, ".loc 1", 1);
  await page.keyboard.press("F12");
  await eventually(() => cursorLine(page), '.file 1 "/home/me/brighten.cu"');
});

pageTest("a source serves its PTX whether it comes before, with or after it", async (page) => {
  await drop(page, ["before.cu", "\nearly();"]);
  await shows(page, "#file-name", "before.cu");
  await shows(page, "#notice-text", /Open the PTX too/);
  await drop(page, ["before.cu", "\nearlier();"]);
  await eventually(() => text(page), "\nearlier();");
  await drop(page, ["before.ptx", buildOf("/src/before.cu")]);
  await shows(page, "#file-name", "before.ptx");
  await quotes(page, /earlier\(\);/);

  await drop(
    page,
    ["pipeline", "\uFEFF\r\ntogether();\r\n"],
    ["with.ptx", buildOf("C:\\\\cuda\\\\pipeline")],
  );
  await shows(page, "#file-name", "with.ptx");
  await quotes(page, /together\(\);/);

  await openFile(page, "after.ptx", buildOf("after.py"));
  for (const line of ["late", "rebuilt"]) {
    await drop(page, ["after.py", `\n${line}`], ["other.cu", ""]);
    await shows(page, "#notice-text", /^after.ptx now quotes after.py.*\nKept other.cu as source/);
    await shows(page, "#file-name", "after.ptx");
    await shows(page, "#editor .view-line", new RegExp(`\\.loc 1 2 1.*${line}`));
  }
  await shows(page, SOURCES, "before.cu\npipeline\nafter.py\nother.cu");
  await page.selectOption("#files", "after.py");
  await page.click("#close");
  await shows(page, "#file-name", "after.ptx");
  await shows(page, SOURCES, "before.cu\npipeline\nother.cu");
});

pageTest("a source cannot be edited in a peek view either, where the edit would be lost", async (page) => {
  await page.selectOption("#files", "debug-build.ptx");
  await goTo(page, ".loc 1 15 17", 1);
  await page.evaluate("playground.editor.trigger('test', 'editor.action.peekDefinition')");
  await shows(page, ".peekview-widget .view-line", /if \(pixel > 0\)/);
  await page.click(".peekview-widget .view-line:has-text('pixel')");
  await page.keyboard.type("x");
  await shows(page, SOURCES, "brighten.cu\nscale.cuh");
  await shows(page, ".monaco-editor-overlaymessage", /A source is here to be read/);
});
