// Playwright needs a Firefox build of its own, so Puppeteer drives the system's, through WebDriver BiDi.
import assert from "node:assert/strict";
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import { launch } from "puppeteer-core";
import { scratchFolder } from "../../../test/support/scratch.ts";
import { browserPath, servePlayground } from "../browser.ts";
import { cursorLine, eventually, goTo, SELECTED_NODE, selectedText, shows, text } from "../screen.ts";

const downloads = scratchFolder();
const server = await servePlayground();
after(() => server.close());

function firefoxTest(name, run, preferences = {}) {
  test(name, { timeout: 300_000 }, async (t) => {
    const browser = await launch({
      browser: "firefox",
      executablePath: browserPath("FIREFOX", "firefox-esr"),
      defaultViewport: { width: 1440, height: 900 },
      timeout: 120_000,
      extraPrefsFirefox: {
        "browser.download.folderList": 2,
        "browser.download.dir": downloads,
        ...preferences,
      },
    });
    t.after(() => browser.close());
    const page = await browser.newPage();
    page.setDefaultTimeout(60_000);
    const complaints = [];
    page.on("console", (message) => message.type() === "error" && complaints.push(message.text()));
    page.on("pageerror", (error) => complaints.push(error.message));
    await page.goto(server.url);
    await shows(page, "#outline .name", "saxpy");
    await run(page);
    assert.deepEqual(complaints, []);
  });
}

async function pressWithControl(page, key) {
  await page.keyboard.down("Control");
  await page.keyboard.press(key);
  await page.keyboard.up("Control");
}

async function typeQuery(page, query) {
  await page.click("#query");
  await pressWithControl(page, "a");
  await page.keyboard.type(query);
}

firefoxTest("colours, the tree, problems, a quick fix, rename and queries", async (page) => {
  await shows(page, "#editor .ptx-function", "saxpy");
  await page.click("#editor .ptx-function-builtin-memory", { count: 2 });
  await shows(page, SELECTED_NODE, "opcode:\nopcode\nld");

  await goTo(page, "%stride", 2);
  await page.keyboard.press("F2");
  await page.waitForSelector(".rename-input:focus");
  await page.keyboard.type("%step\n");
  await eventually(async () => (await text(page)).match(/%st\w+/g), ["%step", "%step", "%step"]);

  await page.select("#files", "broken.ptx");
  await shows(page, "#problem-count", "6");
  await page.click("#problems-1");
  await pressWithControl(page, ".");
  await shows(page, ".action-widget .focused .title", /\.global/);
  await page.keyboard.press("Enter");
  await eventually(() => cursorLine(page), "ld.global.f32 %f2, [%rd2];");
  await shows(page, "#problem-count", "5");

  await typeQuery(page, '((opcode) @o (#match? @o "("))');
  await shows(page, "#query-result", /^Line 1, column 14: /);
  await typeQuery(page, "(parameter name: (_) @name)");
  await shows(page, "#query-result", "@name 2");
  await page.click("#previous-capture");
  assert.equal(await selectedText(page), "factor");
  await shows(page, "#capture-place", "2 of 2");
});

firefoxTest("files open, are guarded while edited, and save with their bytes", async (page) => {
  const folder = scratchFolder();
  const paths = ["first.ptx", "second.ptx"].map((name) => join(folder, name));
  for (const path of paths) writeFileSync(path, "\uFEFF.global .u32 a; // é\r\n");
  await (await page.$("#file-input")).uploadFile(...paths);
  await shows(page, "#files > option", "first.ptx\nsecond.ptx");
  await page.keyboard.type("//");
  // WebDriver answers the browser's own question by itself.
  const isGuarded = () => page.evaluate("!dispatchEvent(new Event('beforeunload', { cancelable: true }))");
  assert.ok(await isGuarded());
  await pressWithControl(page, "s");
  const copy = join(downloads, "first.ptx");
  await eventually(() => existsSync(copy) && readFileSync(copy, "utf8"), "\uFEFF//.global .u32 a; // é\r\n");
  assert.ok(!(await isGuarded()));
});

firefoxTest("the graph is drawn, and leads to a block and on to its source", async (page) => {
  await page.click("#side-tabs [value=graph]");
  await page.select("#files", "debug-build.ptx");
  await shows(page, "#graph .loop .name", "$L__BB1_1\n$L__BB1_2");
  await page.click("#graph-2");
  await eventually(() => cursorLine(page), ".loc 1 13 22");
  for (const key of ["Enter", "F12"]) await page.keyboard.press(key);
  await eventually(() => cursorLine(page), /^for \(int x = threadIdx/);
  await page.keyboard.press("Escape");
  await shows(page, "#file-name", "debug-build.ptx");
});

const REFUSE_ALL_COOKIES = 2;
firefoxTest(
  "the page works with site storage blocked",
  async (page) => {
    await assert.rejects(page.evaluate("localStorage.length"), /insecure/);
    await page.click("#theme");
    await shows(page, "#theme", "Light theme");
  },
  { "network.cookie.cookieBehavior": REFUSE_ALL_COOKIES },
);
