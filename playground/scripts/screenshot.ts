// Retakes docs/images/playground.png.
import { fileURLToPath } from "node:url";
import type {} from "../src/main.ts";
import { launchChromium, openPage, servePlayground } from "../test/browser.ts";

const [server, browser] = await Promise.all([servePlayground(), launchChromium()]);
try {
  const { page } = await openPage(browser, server.url);
  await page.waitForFunction("globalThis.playground");
  await page.emulateMedia({ colorScheme: "dark" });
  await page.selectOption("#files", "debug-build.ptx");
  await page.fill("#query", "");
  await page.click("#side-tabs [value=graph]");
  await page.evaluate(() => {
    const { editor } = playground;
    const position = editor.getModel()?.getPositionAt(editor.getValue().indexOf("ld.global.f32 %f2") + 1);
    if (!position) throw new Error("The sample has no such load.");
    editor.setPosition(position);
    editor.revealPositionInCenter(position, 1);
    editor.focus();
  });
  await page.waitForSelector('#graph [aria-selected="true"]');
  await page.waitForSelector('#editor .view-line:has-text("if (pixel > 0)")');
  await page.waitForSelector("#problem-count:text('0')");
  const path = fileURLToPath(new URL("../../docs/images/playground.png", import.meta.url));
  await page.screenshot({ path, animations: "disabled" });
} finally {
  await Promise.all([browser.close(), server.close()]);
}
