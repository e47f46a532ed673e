import assert from "node:assert/strict";
import { pageTest } from "./page-test.ts";
import { eventually, goTo, HEADER, openFile, text } from "./screen.ts";

const kernel = (body) => `${HEADER}.entry k()\n{\n${body}\n}\n`;

pageTest(
  "a selection and then the document are formatted, and the cursor stays on its word",
  async (page) => {
    const run = (action) => page.evaluate((action) => playground.editor.getAction(action).run(), action);
    await openFile(page, "k.ptx", kernel(".reg.b32 %r<3>;\nmov.b32 %r1,1;\nL: mul.lo.s32 %r2,%r1,%r1;"));
    await page.evaluate(
      "playground.editor.getModel().updateOptions({ insertSpaces: true, indentSize: 2, tabSize: 2 })",
    );

    await goTo(page, "mov");
    await page.keyboard.press("Shift+End");
    await run("editor.action.formatSelection");
    await eventually(
      () => text(page),
      kernel(".reg.b32 %r<3>;\n  mov.b32 %r1, 1;\nL: mul.lo.s32 %r2,%r1,%r1;"),
    );

    await goTo(page, "%r2", 2);
    await run("editor.action.formatDocument");
    await eventually(
      () => text(page),
      kernel("  .reg .b32 %r<3>;\n  mov.b32 %r1, 1;\nL:\n  mul.lo.s32 %r2, %r1, %r1;"),
    );
    assert.deepEqual(await page.evaluate("({ ...playground.editor.getPosition() })"), {
      lineNumber: 9,
      column: 16,
    });
  },
);
