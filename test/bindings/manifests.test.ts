import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import manifest from "../../package.json" with { type: "json" };
import lock from "../../package-lock.json" with { type: "json" };
import { VERSION_PLACES } from "../../scripts/packaging/version-places.ts";
import { ROOT } from "../../scripts/tools.ts";
import grammarManifest from "../../tree-sitter.json" with { type: "json" };

test("every package has the same version", () => {
  for (const [file, pattern] of VERSION_PLACES) {
    assert.equal(readFileSync(join(ROOT, file), "utf8").match(pattern)?.[0], manifest.version, file);
  }
});

test("the lock file names no registry", () => {
  const located = Object.entries(lock.packages).filter(([, entry]) => entry.resolved && !entry.link);
  assert.deepEqual(located, []);
});

// npm 10 ignores allowScripts, but it too runs no script of a package that the lock file says has none.
test("npm ci does not run tree-sitter-cli's download from GitHub", () => {
  assert.equal(
    lock.packages["node_modules/tree-sitter-cli"].hasInstallScript,
    undefined,
    "Delete tree-sitter-cli's hasInstallScript line from package-lock.json",
  );
});

// The CLI recompiles its cached parser only when a file that it knows of has changed.
test("tree-sitter.json lists the scanner's headers", () => {
  const headers = readdirSync(join(ROOT, "src", "scanner")).map((file) => `src/scanner/${file}`);
  assert.deepEqual(grammarManifest.grammars[0]["external-files"], headers);
});
