import assert from "node:assert/strict";
import { diamonds, jumpTable, kernel } from "./functions.ts";
import { pageTest } from "./page-test.ts";
import { cursorLine, eventually, goTo, HEADER, openFile, shows } from "./screen.ts";

const MARKED = '#graph [aria-selected="true"]';
const box = (name) => `#graph .block:has(.name:text-is("${name}"))`;
const showGraph = (page) => page.click("#side-tabs [value=graph]");

/** From now on, counts the requests for a graph and the parts that are sent to be laid out. */
const countWork = (page) =>
  page.evaluate(() => {
    const work = { requests: 0, layouts: 0 };
    const [{ controlFlowOf }, { postMessage }] = [playground.ptx, Worker.prototype];
    playground.ptx.controlFlowOf = (...rest) => {
      work.requests++;
      return controlFlowOf(...rest);
    };
    Worker.prototype.postMessage = function (message, ...rest) {
      if (message.boxes) work.layouts++;
      postMessage.call(this, message, ...rest);
    };
    globalThis.work = work;
  });

pageTest("the graph marks loops and the cursor, and a click or a key goes to a block", async (page) => {
  await showGraph(page);
  await page.selectOption("#files", "debug-build.ptx");
  await shows(page, "#graph .loop > *", "$L__BB1_1\n22 instructions\n$L__BB1_2\n16 instructions");
  await shows(page, "#graph-size", "9 blocks, 2 loops");
  assert.equal(await page.locator("#graph-edges .back").count(), 2);
  await goTo(page, "add.s32 %r3");
  await shows(page, `${MARKED} .name`, "$L__BB1_3");
  assert.match(await page.getAttribute(MARKED, "title"), /in the loop \$L__BB1_2, goes to \$L__BB1_2$/);

  await page.click(box("$L__BB1_1"));
  assert.equal(await cursorLine(page), "$L__BB1_1:");
  for (const [key, line] of [
    ["ArrowRight", "$L__BB1_5:"],
    ["ArrowUp", "$L__BB1_4:"],
    ["ArrowLeft", "$L__BB1_2:"],
    ["Enter", "$L__BB1_2:"],
  ]) {
    await page.keyboard.press(key);
    assert.equal(await cursorLine(page), line);
  }
  await page.keyboard.press("F6");
  await page.keyboard.press("F6");
  assert.equal(await page.evaluate("document.activeElement.id"), "graph");

  await goTo(page, "max.f32");
  await shows(page, "#graph-name", "image::clamp<float>");
  await goTo(page, ".file 1");
  await shows(page, MARKED, "");
  await shows(page, "#graph-name", "image::clamp<float>");
  await page.reload();
  await shows(page, "#graph .loop .name", "NEXT");
});

pageTest("a hidden graph costs nothing, and only a changed branch lays it out again", async (page) => {
  await countWork(page);
  await openFile(page, "chain.ptx", diamonds(100));
  await goTo(page, "ELSE50:", "ELSE50:".length);
  await page.keyboard.type(" ");
  await shows(page, "#problem-count", "0");
  await shows(page, "#outline .name", "k");
  assert.deepEqual(await page.evaluate("work"), { requests: 0, layouts: 0 });

  await showGraph(page);
  await shows(page, `${MARKED} > *`, "ELSE50\n1 instruction");
  await page.$eval("#graph", (graph) => graph.scrollBy(0, 100));
  const place = await page.locator(MARKED).boundingBox();
  await page.evaluate("playground.editor.focus()");
  await page.keyboard.type("\nneg.s32 %r, %r;");
  await shows(page, `${MARKED} > *`, "ELSE50\n2 instructions");
  assert.deepEqual(await page.locator(MARKED).boundingBox(), place);
  assert.equal(await page.evaluate("work.layouts"), 1);

  await page.keyboard.insertText("\n@%p bra ELSE50;");
  await shows(page, "#graph .loop .name", "ELSE50");
  assert.equal(await page.evaluate("work.layouts"), 2);
});

pageTest("a click just after an edit goes to the block's new place, or nowhere", async (page) => {
  await showGraph(page);
  await openFile(page, "k.ptx", HEADER + kernel("@%p bra A;\n@%p bra B;\nA: exit;\nB: trap;\n"));
  const editAndClick = async (text) => {
    await goTo(page, "@%p bra A");
    await page.waitForSelector(box("B"));
    await page.locator(box("B")).evaluate((target, text) => {
      const { editor } = playground;
      editor.executeEdits("test", [{ range: editor.getSelection(), text }]);
      target.dispatchEvent(new MouseEvent("mousedown", { bubbles: true }));
    }, text);
  };
  await editAndClick("\n\n\n");
  await eventually(() => cursorLine(page), "B: trap;");
  await editAndClick("C: @%p bra C;\n");
  await shows(page, "#graph .loop .name", "C");
  assert.equal(await cursorLine(page), "@%p bra A;");
});

pageTest("a large function is drawn around the cursor, with ways to move on", async (page) => {
  await showGraph(page);
  await openFile(page, "table.ptx", jumpTable(1000));
  await goTo(page, "CASE500:");
  await shows(page, `${MARKED} .name`, "CASE500");
  await shows(page, "#graph-place", "461–544 of 1,003");
  await shows(page, "#graph .link .name", "TABLE\nEND");
  await page.click("#graph-later");
  await shows(page, `${MARKED} .name`, "CASE542");
  await page.click('#graph .link:has-text("TABLE")');
  await shows(page, `${MARKED} > *`, "TABLE\n1,000 targets");
  await page.keyboard.press("End");
  await shows(page, `${MARKED} .name`, "END");
  assert.equal(await cursorLine(page), "END:");
  assert.ok(await page.isDisabled("#graph-later"));
  const [pane, marked] = await Promise.all(["#graph", MARKED].map((one) => page.locator(one).boundingBox()));
  assert.ok(pane.x <= marked.x && marked.x + marked.width <= pane.x + pane.width);
});

pageTest("the graph pans and zooms by mouse and by keyboard", async (page) => {
  await showGraph(page);
  await openFile(page, "chain.ptx", diamonds(30));
  await goTo(page, "JOIN15:");
  await shows(page, `${MARKED} .name`, "JOIN15");
  const marked = () => page.locator(MARKED).boundingBox();
  const start = await marked();
  await page.mouse.move(1050, 500);
  await page.mouse.down();
  await page.mouse.move(1050, 400);
  await page.mouse.up();
  assert.equal((await marked()).y, start.y - 100);
  await page.keyboard.press("Shift+ArrowUp");
  assert.equal((await marked()).y, start.y - 20);

  await page.mouse.move(1050, Math.round(start.y) - 20);
  await page.keyboard.down("Control");
  await page.mouse.wheel(0, -100);
  await page.keyboard.up("Control");
  await eventually(async () => (await marked()).width, start.width * 1.25);
  assert.ok(Math.abs((await marked()).y - (start.y - 20)) < 2);
  await page.keyboard.press("-");
  assert.equal((await marked()).width, start.width);
  await page.click("#graph-fit");
  assert.ok(await page.$eval("#graph", (graph) => graph.scrollHeight === graph.clientHeight));
  await page.click("#graph-fit");
  assert.equal((await marked()).width, start.width);
  assert.equal(await cursorLine(page), "JOIN15:");
});
