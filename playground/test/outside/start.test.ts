import assert from "node:assert/strict";
import { test } from "node:test";
import { copyOfCheckout, run } from "../../../test/support/scratch.ts";
import { launchChromium, openPage } from "../browser.ts";
import { shows } from "../screen.ts";
import { serve } from "./serve.ts";

test("`npm ci && npm start` serves the playground on loopback from a fresh copy", async (t) => {
  const cwd = copyOfCheckout();
  run(["npm", "ci"], { cwd });
  const server = await serve(["npm", "start", "--", "--port", "0"], cwd);
  t.after(server.stop);
  assert.equal(new URL(server.url).hostname, "127.0.0.1");
  const browser = await launchChromium();
  t.after(() => browser.close());
  const { page, complaints } = await openPage(browser, server.url);
  await shows(page, "#outline .name", "saxpy");
  await shows(page, "#editor .ptx-function", "saxpy");
  assert.deepEqual(complaints, []);
});
