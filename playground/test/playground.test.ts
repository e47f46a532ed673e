import assert from "node:assert/strict";
import { pageTest } from "./page-test.ts";
import { colours, cursorLine, eventually, goTo, openFile, selectedText, shows } from "./screen.ts";

const HEADER = ".version 8.0\n.target sm_80\n.address_size 64\n";
const SELECTED_NODE = '#tree [aria-selected="true"] > :not(.place, :empty)';

pageTest("typing makes an error come and go", async (page) => {
  await shows(page, "#problem-count", "0");
  await goTo(page, "ret;", 4);
  await page.keyboard.type("\nadd.u32 %r1, %r2, 7");
  await shows(page, "#problems .name", "missing ; after this instruction");
  await page.waitForSelector(".squiggly-error", { state: "attached" });
  await shows(page, "#tree .error", 'MISSING ";"');
  await page.keyboard.type(";");
  await shows(page, "#problem-count", "0");
  await page.waitForSelector(".squiggly-error", { state: "detached" });
  await shows(page, "#parse-time", /^Last parse: (under )?[\d.]+ ms$/);
});

pageTest("only the broken sample has problems, and each leads to its line", async (page) => {
  for (const [name, outline] of Object.entries({
    "tensor-cores.ptx": "tile_a\ntile_b\nmma_strip",
    "debug-build.ptx": /ceiling\n.*clamp<float>\n.*brighten$/,
  })) {
    await page.selectOption("#files", name);
    await shows(page, "#outline .name", outline);
    await shows(page, "#problem-count", "0");
  }
  await page.click("#outline .row >> nth=2");
  assert.equal(await selectedText(page), "_ZN5image8brightenEPff");
  await page.selectOption("#files", "broken.ptx");
  await shows(page, "#problem-count", "6");
  await page.click("#problems .row >> nth=1");
  assert.equal(await selectedText(page), ".glboal");
});

pageTest("F8 goes round the problems of the file in sight", async (page) => {
  await openFile(page, "mine.ptx", `${HEADER}.global .u32 a\n.global .u32 b\n`);
  await shows(page, "#problem-count", "2");
  for (const name of ["a", "b", "a"]) {
    await page.keyboard.press("F8");
    await eventually(() => cursorLine(page), `.global .u32 ${name}`);
  }
  await shows(page, ".marker-widget, .peekview-title", /mine\.ptx.*1 of 2/);
});

pageTest("a click in the margin folds a kernel", async (page) => {
  await page.click(".codicon-folding-expanded");
  await shows(page, "#editor .line-numbers", /^(\d+\n){8}\d+$/);
  assert.doesNotMatch(await page.innerText("#editor .view-lines"), /param/);
  await page.click(".codicon-folding-collapsed");
  await shows(page, "#editor .ptx-function-builtin-memory", /^ld\nld\nld\nld/);
});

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

pageTest("the query box marks captures, and explains a bad query", async (page) => {
  await page.fill("#query", "(parameter name: (_) @name)");
  await shows(page, "#query-result", "@name 4");
  await eventually(() => page.locator("#editor .capture").count(), 4);
  await page.click("#next-capture");
  await page.click("#next-capture");
  assert.equal(await selectedText(page), "a");
  for (const [query, explanation] of [
    ["\n(instrution) @i", /Line 2, column 2: there is no node “instrution”. Did you mean “instruction”/],
    ["(instruction opcod: (_))", /no field “opcod”. Did you mean “opcode”/],
    ["(instruction", /ends too soon/],
    ["(label (block))", /can never match/],
    ['((opcode) @a (#eq? @b "ld"))', /no capture “@b”/],
    ['((opcode) @a (#match? @a "("))', /regular expression/],
    ["(opcode) <img src=x>", /did not expect “<img src=x>”/],
  ]) {
    await page.fill("#query", query);
    await shows(page, "#query-result", explanation);
    await eventually(() => page.locator("#editor .capture").count(), 0);
  }
  await page.fill("#query", "(_ (_) @a (_) @b (_) @c (_) @d)");
  await shows(page, "#query-result", /Stopped early/);
});

pageTest("a query that is too slow to compile is given up, and the next one works", async (page) => {
  await shows(page, "#query-result", /@target 1/);
  // No query is slow on every machine, so the worker is made to keep its verdict to itself.
  const worker = page.workers().find((worker) => worker.url().includes("query-trial"));
  await worker.evaluate(
    "{ const say = postMessage; postMessage = (data) => data === 'started' && say(data); } undefined",
  );
  await page.fill("#query", "(block) @block");
  await shows(page, "#query-result", /did not finish compiling/);
  await page.fill("#query", "(label) @label");
  await shows(page, "#query-result", "@label 2");
});

pageTest("a file's name and contents stay text", async (page) => {
  const markup = "<img src=x onerror=alert(1)>";
  await openFile(
    page,
    `${markup}.ptx`,
    `\uFEFF${HEADER}// ${markup} é😀\n.file 1 "${markup} ![a](x)"\n.entry k()\n{\n.loc 1 2 3\nret;\n"${markup}"\n}\n`.replaceAll(
      "\n",
      "\r\n",
    ),
  );
  await shows(page, "#file-name", `${markup}.ptx`);
  await shows(page, "#tree .detail", /\/\/ <img src=x onerror=alert\(1\)> é😀/);
  await shows(page, "#problems .name", /<img src=x/);
  await goTo(page, "ret;", 1);
  await page.evaluate("playground.editor.trigger('test', 'editor.action.showHover')");
  await shows(page, ".monaco-hover:visible", /<img src=x onerror=alert\(1\)> !\[a\]\(x\)/);
  assert.equal(await page.locator('img[src="x"], .monaco-hover img').count(), 0);
});

pageTest("a 4 MB file opens with progress, and its far end has colours and a tree", async (page) => {
  const body = "\tld.global.u32 %r1, [%rd1+4]; // a load, then a sum\n\tadd.u32 %r1, %r1, 1;\n".repeat(
    55_000,
  );
  const sawProgress = page.waitForFunction(
    () => document.querySelector("#progress:not([hidden])")?.value > 0,
  );
  await openFile(
    page,
    "big.ptx",
    `${HEADER}.entry big()\n{\n.reg .b32 %r1;\n.reg .b64 %rd1;\n${body}\ttrap;\n}\n`,
  );
  await sawProgress;
  await shows(page, "#node-count", /^1,\d{3},\d{3} nodes$/);
  await goTo(page, "trap", 1);
  await shows(page, SELECTED_NODE, "opcode:\nopcode\ntrap");
  await shows(page, "#editor .ptx-keyword-control", "trap");
  await page.focus("#tree");
  await page.keyboard.press("End");
  assert.equal(await cursorLine(page), "}");
  assert.ok((await page.locator("#tree .row").count()) < 50);
  assert.ok((await page.evaluate("playground.editor.getModel().getAllDecorations().length")) < 1000);
  await shows(page, "#problem-count", "0");
});

pageTest("the theme switches, and is remembered", async (page) => {
  const state = async () => [
    (await colours(page))[2]?.[0],
    await page.$eval("html", (root) => getComputedStyle(root).backgroundColor),
  ];
  await eventually(state, [[".version", "rgb(0, 0, 255)"], "rgb(255, 255, 254)"]);
  await page.click("#theme");
  await page.reload();
  await eventually(state, [[".version", "rgb(86, 156, 214)"], "rgb(30, 30, 30)"]);
});

pageTest("F6 visits every pane, and Ctrl+O opens a file", async (page) => {
  // Early, since the browser takes a moment to start reporting these.
  const choosing = page.waitForEvent("filechooser");
  const visited = [];
  for (let count = 0; count < 6; count++) {
    await page.keyboard.press("F6");
    visited.push(await page.evaluate(() => document.activeElement.closest("[id]").id));
  }
  assert.deepEqual(visited, ["problems", "tree", "query", "files", "outline", "editor"]);
  await page.keyboard.press("Control+o");
  const chooser = await choosing;
  await chooser.setFiles({ name: "empty.ptx", mimeType: "text/plain", buffer: Buffer.alloc(0) });
  await shows(page, "#file-name", "empty.ptx");
  await shows(page, "#outline-count", "0");
});
