import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { test } from "node:test";
import { root } from "../../scripts/tools.ts";
import { readmeSnippets } from "./samples.ts";

// playground/test/readme.test.ts runs the second in a browser too.
test("the README's snippets print what their comments say", () => {
  assert.equal(readmeSnippets.length, 2);
  for (const { code, prints } of readmeSnippets) {
    const output = execFileSync(process.execPath, ["--input-type=module"], {
      cwd: root,
      input: code,
      encoding: "utf8",
    });
    assert.equal(output.trim(), prints);
  }
});
