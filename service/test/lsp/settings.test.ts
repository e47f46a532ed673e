import assert from "node:assert/strict";
import { test } from "node:test";
import { readSettings } from "../../src/lsp/settings.ts";

test("the complaint about a target holds no link for a notification to show", () => {
  const complaints = [];
  readSettings({ ptx: { target: "[sm_90](https://example.com)" } }, (message) => complaints.push(message));
  assert.deepEqual(complaints, [
    'ptx.target is "[sm_90] (https://example.com)", which is no architecture such as "sm_90".',
  ]);
});
