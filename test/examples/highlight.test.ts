import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, test } from "node:test";
import { stripVTControlCharacters } from "node:util";
import { ROOT } from "../../scripts/tools.ts";
import { EXAMPLE } from "../parser/samples.ts";

const folder = mkdtempSync(join(tmpdir(), "ptx-highlight-"));
after(() => rmSync(folder, { recursive: true }));

function highlight(name?: string, contents?: string) {
  if (contents !== undefined) writeFileSync(join(folder, name), contents);
  const args = ["--import", "tsx", "examples/highlight.ts", ...(name ? [name] : [])];
  return spawnSync(process.execPath, args, {
    cwd: ROOT,
    encoding: "utf8",
    env: { ...process.env, INIT_CWD: folder },
  });
}

test("with no file it shows the example in colour", () => {
  const { status, stdout } = highlight();
  assert.equal(status, 0);
  assert.equal(stripVTControlCharacters(stdout), EXAMPLE);
  assert.ok(stdout.includes("\x1b[34mld\x1b[0m\x1b[95m.param\x1b[0m\x1b[33m.u64\x1b[0m %rd1"));
});

test("a BOM and CRLF change nothing", () => {
  assert.equal(
    highlight("saved.ptx", `\uFEFF${EXAMPLE.replaceAll("\n", "\r\n")}`).stdout,
    highlight().stdout,
  );
});

test("syntax errors are located, with status 1", () => {
  const { status, stderr } = highlight("broken.ptx", "mov.u32 a, 1\n  add.s32 a,\nbra DONE;\n");
  assert.equal(status, 1);
  assert.equal(stderr, "broken.ptx:1:13: syntax error: missing ;\nbroken.ptx:2:3: syntax error\n");
});

test("a missing file gets a plain message", () => {
  const { status, stderr } = highlight("absent.ptx");
  assert.deepEqual([status, stderr], [2, "Cannot read absent.ptx: no such file or directory\n"]);
});

test("control characters are spelled out", () => {
  const { stdout } = highlight("loud.ptx", "// \x1b]0;title\x07 \x9b2J \u202e \r café\n");
  assert.equal(stdout, "\x1b[90m// <U+001B>]0;title<U+0007> <U+009B>2J <U+202E> <U+000D> café\x1b[0m\n");
});
