// Retakes docs/images/playground.png.
import { fileURLToPath } from "node:url";
import type {} from "../src/main.ts";
import { launchChromium, openPage, servePlayground } from "../test/browser.ts";

const QUERY = `; What the tensor cores read and write
((instruction
  opcode: (opcode) @_opcode
  operand: (vector) @fragment)
 (#eq? @_opcode "mma"))`;

const [server, browser] = await Promise.all([servePlayground(), launchChromium()]);
try {
  const { page } = await openPage(browser, server.url);
  await page.waitForFunction("globalThis.playground");
  await page.emulateMedia({ colorScheme: "dark" });
  await page.selectOption("#files", "tensor-cores.ptx");
  await page.fill("#query", QUERY);
  await page.waitForSelector("#query-result .chip:has-text('@fragment')");
  await page.evaluate(() => {
    const { editor } = playground;
    const position = editor.getModel()?.getPositionAt(editor.getValue().indexOf("mma.sync") + 1);
    if (!position) throw new Error("The sample has no mma.");
    editor.setPosition(position);
    editor.revealPositionInCenter(position, 1);
    editor.focus();
    editor.trigger("screenshot", "editor.action.showHover", undefined);
  });
  await page.waitForSelector(".monaco-hover:visible code");
  await page.waitForSelector("#problem-count:text('0')");
  const path = fileURLToPath(new URL("../../docs/images/playground.png", import.meta.url));
  await page.screenshot({ path, animations: "disabled" });
} finally {
  await Promise.all([browser.close(), server.close()]);
}
