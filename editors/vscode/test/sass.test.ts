// One session, from an untrusted folder to a build, with the real ptxas and nvdisasm.
import assert from "node:assert/strict";
import { chmodSync } from "node:fs";
import { after, afterEach, before, test } from "node:test";
import { nvdisasmProgram, ptxasProgram } from "../../../scripts/tools.ts";
import { CROWDED, lineOf, SOURCE } from "../../../service/test/machine/samples.ts";
import { retry, VsCode } from "./code-server.ts";

const [PTX, SASS, CUDA] = [
  '[data-uri$="/k.ptx"]',
  '[data-uri^="ptx-sass:"]',
  '[data-uri$="/crowded.cu"]',
].map((uri) => `.monaco-editor${uri}`);
const NOTICE = ".notification-list-item";

const code = new VsCode("workspace");
const { home } = code;

function script(path, body) {
  const file = home.write(path, `#!/bin/sh\n${body}\n`);
  chmodSync(file, 0o755);
  return file;
}

/** Waits until the line that has an editor's cursor is on screen, and is the expected one. */
function hasCursorOn(editor, expected) {
  return retry(async () => {
    const text = await code.page.$eval(editor, (element) => {
      const { top } = element.querySelector(".current-line").parentElement.style;
      return [...element.querySelectorAll(".view-line")].find((line) => line.style.top === top).textContent;
    });
    assert.match(text.replaceAll("\u00a0", " "), expected);
  });
}

const marks = () =>
  code.page.$$eval(`${PTX} .view-line span`, (spans) =>
    spans.map((span) => getComputedStyle(span, "::after").content).join(),
  );

before(async () => {
  const ptxas = script("tools/ptxas", `echo run >> "$HOME/runs"; exec '${ptxasProgram()}' "$@"`);
  const own = { "ptx.ptxasPath": ptxas, "ptx.nvdisasmPath": nvdisasmProgram() };
  home.write("data/Machine/settings.json", JSON.stringify(own));
  const projects = { "ptx.ptxasPath": script("work/ptxas", 'echo project >> "$HOME/runs"') };
  const files = { "crowded.cu": SOURCE, "k.ptx": CROWDED, ".vscode/settings.json": JSON.stringify(projects) };
  await code.start(files, { asksForTrust: true });
});
after(() => code.stop());
afterEach(({ name }) => code.takeScreenshot(name));

test("an untrusted folder runs nothing", async () => {
  await code.open("k.ptx");
  await code.ask(5, 1, () => code.run("PTX: Show SASS"), NOTICE, /Restricted Mode/);
  assert.equal(home.read("runs"), "");
  await code.page.locator("#status\\.workspaceTrust").click();
  await code.page
    .locator(".workspace-trust-editor")
    .getByRole("button", { name: /^Trust\b/ })
    .first()
    .click();
  await code.countOf("#status\\.workspaceTrust", 0);
  await code.run("View: Close All Editors");
});

test("the SASS opens beside the PTX, in colour, from the user's ptxas and not the project's", async () => {
  await code.open("k.ptx");
  await code.ask(5, 1, () => code.run("PTX: Show SASS"), `${SASS} .view-line`, /kernel\scrowded/);
  assert.equal(home.read("runs"), "run\n");
  await code.shows(`${PTX} .codelens-decoration`, /24 registers \| spills: .*100% occupancy/);
  await code.hasColours(["«MOV"], ["MOV «R1"], ["[«0x0]"], ["«// addr"]);
});

test("spills are marked, and the cursors follow both ways", async () => {
  await code.goTo(lineOf(CROWDED, "bar.sync") - 8, 1);
  await retry(async () => assert.match(await marks(), /\d spill/));
  await code.goTo(lineOf(CROWDED, "bar.sync"), 1);
  await hasCursorOn(SASS, /BAR\.SYNC/);
  await code.page
    .locator(`${SASS} .view-line`)
    .filter({ hasText: /\sLDS\s/ })
    .click();
  await hasCursorOn(PTX, /ld\.volatile\.shared/);
});

test("an edit takes the figures away, and a save builds again", async () => {
  await code.page.keyboard.press("Control+1");
  await code.goTo(lineOf(CROWDED, ".entry"), 1);
  await hasCursorOn(SASS, /kernel crowded/);
  await code.goTo(lineOf(CROWDED, ".maxnreg"), ".maxnreg 1".length);
  await code.page.keyboard.type("1");
  await code.shows(`${SASS} .view-line`, /The\sPTX\shas\schanged/);
  await code.countOf(`${PTX} .codelens-decoration`, 0);
  await code.page.keyboard.press("Control+s");
  await code.shows(`${PTX} .codelens-decoration`, /no spills/);
  await code.shows(`${SASS} .view-line`, /no\sspills/);
});

test("a compiler's write builds again, and so does another architecture", async () => {
  home.write("work/k.ptx", CROWDED);
  await code.shows(`${PTX} .codelens-decoration`, /24 registers/);
  await code.run("PTX: Build SASS for Architecture...");
  await code.shows(".quick-input-message", /architecture to build for/);
  await code.page.keyboard.type("sm_90\n");
  await code.shows(`${PTX} .codelens-decoration`, /sm_90/);
});

test("it works from a line of the source", async () => {
  await code.run("PTX: Hide SASS");
  await code.countOf(`${SASS}, .codelens-decoration`, 0);
  await code.open("crowded.cu");
  await code.goTo(3, 1);
  await code.run("PTX: Show SASS");
  await hasCursorOn(SASS, /crowded\.cu:3/);
  await code.goTo(4, 1);
  await hasCursorOn(SASS, /crowded\.cu:4/);
  await code.page.keyboard.press("Control+2");
  await code.goTo(20, 1);
  await hasCursorOn(CUDA, /load_all/);
});

test("a long build shows progress, and Cancel ends it", async () => {
  const endless = script("tools/endless", 'echo $$ > "$HOME/pid"; exec sleep 600');
  await code.page.keyboard.press("Control+1");
  await code.configure({ "ptx.ptxasPath": endless }, "Remote");
  const progress = code.page.locator(NOTICE).filter({ hasText: "Building k.ptx with ptxas" });
  await retry(() => assert.notEqual(home.read("pid"), ""));
  await progress.getByRole("button", { name: "Cancel" }).click();
  await retry(() => assert.throws(() => process.kill(Number(home.read("pid")), 0), /ESRCH/));
});
