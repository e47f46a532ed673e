// Follows docs/monaco.md word for word, in a folder outside the checkout.
import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import { ROOT } from "../../../scripts/tools.ts";
import { codeBlocks } from "../../../test/support/markdown.ts";
import { run, scratchFolder } from "../../../test/support/scratch.ts";
import { launchChromium, openPage } from "../browser.ts";
import { eventually, shows } from "../screen.ts";
import { serve } from "./serve.ts";

const project = join(scratchFolder(), "my-ide");
const inProject = { cwd: project };
const [pack, install] = codeBlocks("docs/monaco.md", "sh");
run(["sh", "-ec", pack.replaceAll("../my-ide", '"$0"'), project], { cwd: ROOT });
run(["sh", "-ec", install], inProject);
writeFileSync(join(project, "index.html"), codeBlocks("docs/monaco.md", "html")[0]);
writeFileSync(join(project, "main.ts"), codeBlocks("docs/monaco.md", "ts")[0]);
writeFileSync(join(project, "options.html"), readFileSync(new URL("options.html", import.meta.url)));

const browser = await launchChromium();
after(() => browser.close());

const vite = (command) => serve(["npx", "vite", command, "--host", "127.0.0.1", "--port", "0"], project);

async function useEditor(viteCommand) {
  const server = await vite(viteCommand);
  try {
    const { page, complaints } = await openPage(browser, server.url);
    await shows(page, ".ptx-variable-builtin", /%tid/);
    await eventually(() => page.locator(".squiggly-error").count(), 1);
    await page.click(".ptx-keyword-control");
    await page.keyboard.press("End");
    await page.keyboard.type(";");
    await eventually(() => page.locator(".squiggly-error").count(), 0);
    await page.close();
    assert.deepEqual(complaints, []);
  } finally {
    server.stop();
  }
}

test("the Monaco snippet works in Vite's development server", () => useEditor("dev"));

test("the options say where the worker and the WASM are, and a wrong one is an error", async (t) => {
  const server = await vite("dev");
  t.after(server.stop);
  const { page } = await openPage(browser, `${server.url}options.html`);
  await page.waitForFunction("globalThis.register");
  await assert.rejects(page.evaluate("register({ grammar: '/options.html' })"), /WebAssembly|magic/);
  await assert.rejects(
    page.evaluate("register({ worker: '/nowhere.js' })"),
    /The PTX worker failed to start/,
  );
  assert.equal(await page.evaluate("register({})"), "hello");
  await page.close();
});

test("the Monaco snippet works when built", async () => {
  run(["npx", "vite", "build"], inProject);
  await useEditor("preview");
});

test("the Monaco snippet type-checks against the packed types", () => {
  writeFileSync(join(project, "main.mts"), readFileSync(join(project, "main.ts")));
  const options = [
    "--noEmit",
    "--strict",
    "--skipLibCheck",
    "--module",
    "preserve",
    "--types",
    "vite/client",
  ];
  run([join(ROOT, "node_modules/.bin/tsc"), ...options, "main.mts"], inProject);
});

for (const page of ["docs/service.md", "service/README.md"]) {
  test(`the snippet of ${page} prints what its comments say`, () => {
    const [snippet] = codeBlocks(page, "js");
    const expected = [...snippet.matchAll(/; \/\/ (.*)/g)].map((comment) => comment[1]);
    assert.deepEqual(run(["node", "--input-type=module", "-e", snippet], inProject).split("\n"), expected);
  });
}

test("the script of docs/service.md counts a kernel's instructions by full name", () => {
  const script = codeBlocks("docs/service.md", "js")[1];
  assert.ok(script.trim().split("\n").length <= 10);
  writeFileSync(join(project, "count.mjs"), script);
  const body = "wmma.load.a.sync; wmma.mma.sync; { wmma.mma.sync; }";
  writeFileSync(join(project, "k.ptx"), `.func f() { ret; }\n.entry k() { ${body} }`);
  const output = run(["node", "count.mjs", "k.ptx"], inProject);
  assert.equal(output, "k Map(2) { 'wmma.load.a' => 1, 'wmma.mma' => 2 }");
});

test("the package holds its README and licence", () => {
  for (const name of ["README.md", "LICENSE"]) {
    const original = readFileSync(join(ROOT, name === "LICENSE" ? "" : "service", name), "utf8");
    assert.equal(readFileSync(join(project, "node_modules/ptx-language-service", name), "utf8"), original);
  }
});
