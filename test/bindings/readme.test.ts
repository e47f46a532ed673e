import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { test } from "node:test";
import { ROOT } from "../../scripts/tools.ts";
import { printingSnippets } from "../support/markdown.ts";

// playground/test/readme.test.ts runs the second in a browser too.
test("the README's snippets print what their comments say", () => {
  const snippets = printingSnippets("README.md");
  assert.equal(snippets.length, 2);
  for (const { code, prints } of snippets) {
    const output = execFileSync(process.execPath, ["--input-type=module"], {
      cwd: ROOT,
      input: code,
      encoding: "utf8",
    });
    assert.equal(output.trim(), prints);
  }
});
