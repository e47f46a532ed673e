import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { ROOT } from "../../scripts/tools.ts";
import { run, scratchFolder } from "../support/scratch.ts";

function releaseNotes(version: string, tag: string): string {
  const cwd = scratchFolder();
  writeFileSync(join(cwd, "package.json"), JSON.stringify({ version }));
  writeFileSync(join(cwd, "CHANGELOG.md"), "# Changelog\n\n## 1.1.0\n\n- New.\n\n## 1.0.0\n\n- Old.\n");
  return run(["bash", join(ROOT, "scripts", "packaging", "release-notes.sh"), tag], { cwd });
}

test("the notes are the version's own section", () => {
  assert.equal(releaseNotes("1.1.0", "v1.1.0"), "- New.");
});

test("a release needs the right tag and a section in the changelog", () => {
  assert.throws(() => releaseNotes("1.1.0", "v1.0.0"), /must be v1\.1\.0/);
  assert.throws(() => releaseNotes("1.2.0", "v1.2.0"), /no section/);
});
