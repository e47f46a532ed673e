import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { test } from "node:test";
import { ROOT } from "../../scripts/tools.ts";
import { printingSnippets } from "../support/markdown.ts";

// playground/test/snippet.test.ts runs the second in a browser too.
test("the manual's snippets print what their comments say", () => {
  const snippets = printingSnippets("docs/bindings.md");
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
