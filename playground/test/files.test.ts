import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { pageTest } from "./page-test.ts";
import { drop, openFile, shows, text } from "./screen.ts";

const MINE = "#files > option";

/** Does something that must bring up a dialog, and answers it. Gives the dialog. */
async function answering(page, answer, act) {
  const answered = page.waitForEvent("dialog").then(async (dialog) => {
    await dialog[answer]();
    return dialog;
  });
  return (await Promise.all([answered, act()]))[0];
}

async function saved(page, act = () => page.keyboard.press("Control+s")) {
  const [download] = await Promise.all([page.waitForEvent("download"), act()]);
  return [download.suggestedFilename(), readFileSync(await download.path(), "utf8")];
}

const tryToReload = (page) => answering(page, "dismiss", () => page.evaluate("location.reload()"));

async function reloadUnasked(page) {
  const asked = [];
  page.on("dialog", (dialog) => {
    asked.push(dialog.type());
    return dialog.accept();
  });
  await page.reload();
  assert.deepEqual(asked, []);
}

pageTest("leaving asks first while any file has unsaved edits, and the query lasts", async (page) => {
  await page.fill("#query", "(label) @mine");
  await openFile(page, "mine.ptx", "ret;\n");
  await page.keyboard.type("// mine\n");
  await shows(page, MINE, "● mine.ptx");
  await page.selectOption("#files", "broken.ptx");
  assert.equal((await tryToReload(page)).type(), "beforeunload");

  await page.selectOption("#files", "mine.ptx");
  assert.ok(await page.isVisible("#unsaved"));
  assert.deepEqual(await saved(page, () => page.click("#save")), ["mine.ptx", "// mine\nret;\n"]);
  await shows(page, MINE, "mine.ptx");
  await reloadUnasked(page);
  await shows(page, "#query-result", "@mine 2");
});

pageTest("Ctrl+S keeps a file's name, byte order mark and line ends", async (page) => {
  for (const [name, start, rest] of [
    ["windows.ptx", "\uFEFF", "// é😀\r\nret;\r\n"],
    ["plain", "", "// é😀\nret;"],
  ]) {
    await openFile(page, name, start + rest);
    await page.keyboard.type("//");
    assert.deepEqual(await saved(page), [name, `${start}//${rest}`]);
    await page.keyboard.type("/");
    assert.ok(await page.isVisible("#unsaved"));
    await page.keyboard.press("Control+z");
    assert.ok(await page.isHidden("#unsaved"));
  }
});

pageTest("saving asks first where it would change more than the edits", async (page) => {
  await openFile(page, "old.ptx", Buffer.from("// caf\xe9\nret;\r\nret;\n", "latin1"));
  await page.keyboard.type(" ");
  const save = () => page.keyboard.press("Control+s");
  assert.match((await answering(page, "dismiss", save)).message(), /not UTF-8.*end alike/s);
  assert.ok(await page.isVisible("#unsaved"));
  const [, copy] = await saved(page, () => answering(page, "accept", save));
  assert.equal(copy, " // caf\uFFFD\nret;\nret;\n");
});

pageTest("every opened file stays in the menu with its edits, until it is closed", async (page) => {
  await openFile(page, "a.ptx", ".global .u32 first;");
  await page.keyboard.type("  ");
  await drop(page, ["b.ptx", ".global .u32 second;"], ["a.ptx", ".global .u32 third;"]);
  await shows(page, MINE, "● a.ptx\nb.ptx\na.ptx (2)");
  await shows(page, "#notice-text", /Opened 2 files/);
  await shows(page, "#outline .name", "second");
  const parsed = "playground.monaco.editor.getModels().filter(playground.ptx.documentOf).length";
  assert.equal(await page.evaluate(parsed), 1);

  await page.selectOption("#files", { label: "● a.ptx" });
  assert.equal(await text(page), "  .global .u32 first;");
  await answering(page, "dismiss", () => page.click("#close"));
  await shows(page, "#outline .name", "first");
  await answering(page, "accept", () => page.click("#close"));
  await page.click("#close");
  await shows(page, MINE, "a.ptx (2)");
  await shows(page, "#outline .name", "third");
  await page.click("#close");
  assert.ok(await page.isHidden("#close"));
  await reloadUnasked(page);
});

pageTest("a file that is too large is refused, and Escape closes the notice", async (page) => {
  await drop(page, ["huge.ptx", "ret;", 9 << 20], ["small.ptx", ".global .u32 counter;"]);
  await shows(page, "#notice-text", "huge.ptx is too large: 36 MiB, and the limit is 32 MiB.");
  await shows(page, "#outline .name", "counter");
  await page.keyboard.press("Escape");
  assert.ok(await page.isHidden("#notice"));
});

pageTest("with site storage blocked, the page works and guards the query", async (page) => {
  await page.addInitScript(() => {
    const get = () => {
      throw new DOMException("Access is denied for this document.", "SecurityError");
    };
    for (const area of ["localStorage", "sessionStorage"]) Object.defineProperty(window, area, { get });
  });
  await page.reload();
  await shows(page, "#outline .name", "saxpy");
  await page.click("#theme");
  assert.equal(await page.getAttribute("html", "data-theme"), "dark");
  await page.fill("#query", "(label) @mine");
  assert.equal((await tryToReload(page)).type(), "beforeunload");
});
