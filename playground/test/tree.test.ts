import assert from "node:assert/strict";
import { pageTest } from "./page-test.ts";
import { eventually, goTo, openFile, SELECTED_NODE, selectedText, shows } from "./screen.ts";

pageTest("the tree follows the cursor, selects on a click and works from the keyboard", async (page) => {
  await goTo(page, "%tid.x", 5);
  await shows(page, SELECTED_NODE, "selector:\nselector\n.x");
  await page.click('#tree .row:has-text("%tid")');
  assert.equal(await selectedText(page), "%tid");
  await page.keyboard.press("ArrowLeft");
  assert.equal(await selectedText(page), "%tid.x");
  await page.keyboard.press("ArrowLeft");
  await page.keyboard.press("ArrowDown");
  assert.equal(await selectedText(page), ";");
  for (const key of ["ArrowUp", "ArrowRight", "ArrowRight", "Enter"]) await page.keyboard.press(key);
  assert.equal(await selectedText(page), "%tid");
  assert.ok(await page.evaluate("playground.editor.hasTextFocus()"));
});

pageTest("the tree marks the smallest node that covers the selection", async (page) => {
  await openFile(page, "load.ptx", "ld.global.f32 %f0, [%rd0];\n");
  await page.dblclick('#editor .view-line :text-is("ld")');
  await shows(page, SELECTED_NODE, "opcode:\nopcode\nld");
  await page.dblclick('#editor .view-line :text-is("%f0")');
  await shows(page, SELECTED_NODE, "operand:\nregister\n%f0");
  await goTo(page, "[");
  for (const key of ["Shift+ArrowRight", "Shift+ArrowRight"]) await page.keyboard.press(key);
  await shows(page, SELECTED_NODE, "operand:\naddress");
  await page.keyboard.press("Shift+End");
  await shows(page, SELECTED_NODE, "instruction");
});

pageTest("collapsed nodes stay so through edits and other files, until their text goes", async (page) => {
  const collapsed = '#tree [aria-expanded="false"] > :is(.type, .place)';
  await openFile(page, "two.ptx", ".entry a() { ret; }\n.entry b() { { exit; } trap; }\n");
  await page.click('#tree .row:has-text("kernel_definition") .twisty');
  await page.click('#tree .row:has-text("block"):has-text("2:14") .twisty');
  await shows(page, collapsed, "kernel_definition\n1:1\nblock\n2:14");
  await goTo(page, ".entry a");
  await page.keyboard.insertText("// above\n.visible ");
  await goTo(page, "exit;");
  await page.keyboard.insertText("brkpt; ");
  const moved = "kernel_definition\n2:1\nblock\n3:14";
  await shows(page, collapsed, moved);

  await page.selectOption("#files", "saxpy.ptx");
  await shows(page, "#tree .detail", /sm_\d+/);
  await shows(page, collapsed, "");
  await page.selectOption("#files", "two.ptx");
  await shows(page, collapsed, moved);

  await goTo(page, "{ brkpt");
  for (const _ of "{ brkpt; exit; }") await page.keyboard.press("Delete");
  await eventually(() => page.locator('#tree .row:has-text("opcode")').count(), 1);
  await shows(page, collapsed, "kernel_definition\n2:1");
});
