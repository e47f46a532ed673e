import assert from "node:assert/strict";
import { mkdtempSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { test } from "node:test";
import { build, preview } from "vite";
import { ROOT } from "../../scripts/tools.ts";
import { printingSnippets } from "../../test/support/markdown.ts";
import { launchChromium } from "./browser.ts";

test("the manual's browser snippet prints what its comment says", async (t) => {
  const { code, prints } = printingSnippets("docs/bindings.md")[1];
  const root = mkdtempSync(join(tmpdir(), "ptx-snippet-"));
  t.after(() => rmSync(root, { recursive: true }));
  symlinkSync(join(ROOT, "node_modules"), join(root, "node_modules"));
  writeFileSync(join(root, "main.js"), code);
  writeFileSync(
    join(root, "index.html"),
    '<link rel="icon" href="data:,"><script type="module" src="main.js"></script>',
  );
  await build({ root, logLevel: "silent" });
  const server = await preview({ root, logLevel: "silent", preview: { port: 0 } });
  t.after(() => server.close());
  const browser = await launchChromium();
  t.after(() => browser.close());

  const page = await browser.newPage();
  const message = page.waitForEvent("console", { timeout: 120_000 });
  await page.goto(server.resolvedUrls.local[0]);
  assert.equal((await message).text(), prints);
});
