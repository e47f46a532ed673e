import assert from "node:assert/strict";
import { after, test } from "node:test";
import { launchChromium, openPage, servePlayground } from "./browser.ts";

const [server, browser] = await Promise.all([servePlayground(), launchChromium()]);
after(() => Promise.all([browser.close(), server.close()]));

/** A test on a fresh playground, which also fails on anything in the console or any outside request. */
export function pageTest(name, run) {
  test(name, { timeout: 180_000 }, async () => {
    const { page, complaints } = await openPage(browser, server.url);
    try {
      await page.waitForFunction("globalThis.playground");
      await run(page);
    } finally {
      await page.close();
      assert.deepEqual(complaints, []);
    }
  });
}
