import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { chmodSync, linkSync, lstatSync, readdirSync, readFileSync, statSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { documentedSteps } from "../../../test/support/markdown.ts";
import { rewriteFile } from "../../src/cli/rewrite.ts";
import { formatted } from "../format/support.ts";
import { bin, folderWith, module, run } from "./command.ts";

const MESSY = module("mov.b32  %r1,1;\nL: bra L;");
const TIDY = formatted(MESSY);
const POSIX = { skip: process.platform === "win32" };

function outcome(args, options) {
  const { status, stdout, stderr } = run(["format", ...args], options);
  return [status, stdout, stderr];
}

function shell(script, cwd) {
  const command = `'${process.execPath}' '${bin}'`;
  const text = script.replace(/'ptx-ls (.*)'/, '"ptx-ls $1"').replaceAll("ptx-ls", command);
  return spawnSync("bash", ["-ec", text], { cwd, encoding: "utf8" });
}

test("it prints files and standard input, and changes nothing", (t) => {
  const cwd = folderWith(t, { "a.ptx": MESSY });
  const example = `.visible .entry scale(
\t.param .u64 data,
\t.param .f32 gain
)
{
\tld.param.u64  %rd1, [data];
\tld.global.f32 %f2, [%rd1+4]; // the second element
\tmul.f32       %f2, %f2, %f1; // scaled
}
`;
  assert.deepEqual(outcome(["a.ptx", "-"], { cwd, input: example }), [0, TIDY + example, ""]);
  assert.equal(readFileSync(join(cwd, "a.ptx"), "utf8"), MESSY);
});

test("--check lists what --write then changes, and a tidy file is not touched", (t) => {
  const cwd = folderWith(t, { "k/a.ptx": MESSY, "k/b.ptx": TIDY, "k/c.cu": "int  x;", "k/empty.ptx": "" });
  const identity = () => (({ ino, mtimeMs }) => [ino, mtimeMs])(statSync(join(cwd, "k/b.ptx")));
  const before = identity();
  assert.deepEqual(outcome(["--check", "k"], { cwd }), [1, `${join("k", "a.ptx")}\n`, ""]);
  assert.deepEqual(outcome(["--write", "k"], { cwd }), [0, "", ""]);
  assert.deepEqual(outcome(["--check", "k"], { cwd }), [0, "", ""]);
  assert.equal(readFileSync(join(cwd, "k/a.ptx"), "utf8"), TIDY);
  assert.deepEqual(identity(), before);
});

test("--write keeps a byte order mark, CRLF, and bytes that are not UTF-8", (t) => {
  const saved = (text) =>
    Buffer.from(`\xEF\xBB\xBF// \xE9\xA0\x85\xFF \xC3\xA9\xC3\n${text}`.replaceAll("\n", "\r\n"), "latin1");
  const cwd = folderWith(t, { "a.ptx": saved(MESSY) });
  assert.deepEqual(outcome(["--write", "a.ptx"], { cwd }), [0, "", ""]);
  assert.deepEqual(readFileSync(join(cwd, "a.ptx")), saved(TIDY));
});

test("a dump is formatted a module at a time, just as in an editor", () => {
  const dump = `\n${`Fatbin ptx code:\n====\narch = sm_80\n\n\n${MESSY}\n\n`.repeat(3)}`;
  assert.deepEqual(outcome(["-"], { input: dump }), [0, formatted(dump), ""]);
});

test("--write keeps modes and links, and refuses a read-only file", POSIX, (t) => {
  const cwd = folderWith(t, { "real.ptx": MESSY, "locked.ptx": MESSY });
  symlinkSync("real.ptx", join(cwd, "link.ptx"));
  chmodSync(join(cwd, "real.ptx"), 0o766);
  chmodSync(join(cwd, "locked.ptx"), 0o444);
  assert.deepEqual(outcome(["--write", "locked.ptx", "link.ptx"], { cwd }), [
    2,
    "",
    "ptx-ls: locked.ptx: cannot write: it is read-only\n",
  ]);
  assert.equal(readFileSync(join(cwd, "locked.ptx"), "utf8"), MESSY);
  assert.equal(readFileSync(join(cwd, "real.ptx"), "utf8"), TIDY);
  assert.ok(lstatSync(join(cwd, "link.ptx")).isSymbolicLink());
  assert.equal(statSync(join(cwd, "real.ptx")).mode & 0o777, 0o766);
});

test("a write that runs out of room leaves the file whole, and nothing beside it", POSIX, (t) => {
  const long = module("mov.b32  %r1,1;\n".repeat(1000));
  const cwd = folderWith(t, { "a.ptx": long });
  const { status, stderr } = shell("ulimit -f 4; ptx-ls format --write a.ptx", cwd);
  assert.deepEqual([status, stderr], [2, "ptx-ls: a.ptx: cannot write: file too large\n"]);
  assert.equal(readFileSync(join(cwd, "a.ptx"), "utf8"), long);
  assert.deepEqual(readdirSync(cwd), ["a.ptx"]);
});

test("a write that runs out of room halfway is undone", POSIX, (t) => {
  const dense = module("mov.b32 %r1,1;\n".repeat(250));
  assert.ok(dense.length < 4096 && formatted(dense).length > 4096);
  const cwd = folderWith(t, { "a.ptx": dense });
  const { status, stderr } = shell("ulimit -f 4; ptx-ls format --write a.ptx", cwd);
  assert.deepEqual([status, stderr], [2, "ptx-ls: a.ptx: cannot write: file too large\n"]);
  assert.deepEqual([readFileSync(join(cwd, "a.ptx"), "utf8"), readdirSync(cwd)], [dense, ["a.ptx"]]);
});

// The owner, the ACL and extended attributes belong to the inode.
test("--write keeps the inode, so hard links have the new text too", POSIX, (t) => {
  const cwd = folderWith(t, { "a.ptx": `${MESSY}\n\n\n\n\n\n` });
  linkSync(join(cwd, "a.ptx"), join(cwd, "twin"));
  assert.deepEqual(outcome(["--write", "a.ptx"], { cwd }), [0, "", ""]);
  assert.equal(statSync(join(cwd, "a.ptx")).ino, statSync(join(cwd, "twin")).ino);
  assert.deepEqual([readFileSync(join(cwd, "twin"), "utf8"), readdirSync(cwd)], [TIDY, ["a.ptx", "twin"]]);
});

test("a file that has changed since it was read is left alone", async (t) => {
  const cwd = folderWith(t, { "a.ptx": "saved" });
  const rewriting = rewriteFile(join(cwd, "a.ptx"), Buffer.from("older"), Buffer.from("tidy"));
  await assert.rejects(rewriting, /it has changed since it was read/);
  assert.deepEqual([readFileSync(join(cwd, "a.ptx"), "utf8"), readdirSync(cwd)], ["saved", ["a.ptx"]]);
});

test("on a folder, it changes nothing outside it or in others' folders", POSIX, (t) => {
  const cwd = folderWith(t, {
    "d/a.ptx": MESSY,
    "d/.git/a.ptx": MESSY,
    "d/node_modules/a.ptx": MESSY,
    "out/a.ptx": MESSY,
  });
  symlinkSync("../out", join(cwd, "d/out"));
  symlinkSync("../out/a.ptx", join(cwd, "d/b.ptx"));
  assert.deepEqual(outcome(["--check", "d"], { cwd }), [1, "d/a.ptx\n", ""]);
});

test("what is not PTX is refused and left untouched, and the other files are done", (t) => {
  const others = {
    "k.cu": MESSY,
    "book.ptx": "<?xml version='1.0'?>\n  <pretext/>",
    "texture.ptx": "Ptex\u0001\0\0\0  \u0002",
    "notes.txt": "Dear reader,\n   this is  prose.\n",
  };
  const cwd = folderWith(t, { ...others, "a.ptx": MESSY });
  const [status, stdout, stderr] = outcome(["--write", ...Object.keys(others), "lost.ptx", "a.ptx"], { cwd });
  assert.deepEqual([status, stdout], [2, ""]);
  assert.equal(stderr.match(/^ptx-ls: .*not.* PTX/gm).length, 4);
  assert.match(stderr, /lost.ptx: no such file/);
  for (const [name, text] of Object.entries({ ...others, "a.ptx": TIDY }))
    assert.equal(readFileSync(join(cwd, name), "utf8"), text);
});

test("options that do not go together are bad usage", () => {
  for (const [args, message] of [
    [["--normalize", "--write", "a.ptx"], "--normalize cannot be used with --write"],
    [["--normalize", "--check", "a.ptx"], "--normalize cannot be used with --check"],
    [["--check", "--write", "a.ptx"], "--write cannot be used with --check"],
    [["--write", "-"], "--write cannot change standard input"],
  ]) {
    const [status, stdout, stderr] = outcome(args);
    assert.deepEqual([status, stdout, stderr.split("\n")[0]], [2, "", `ptx-ls: ${message}`]);
  }
});

test("the documented diff and textconv show only the real change, even beside an error", POSIX, (t) => {
  const cwd = folderWith(t, {
    "old.ptx": module("mov.b32 %r1, 1;\nst.b32 [%r1] 0;\nA: bra A;"),
    "new.ptx": module("// c\nmov.b32 %r2, 1;\nst.b32 [%r2] 0;\nmembar.gl;\nB: bra B;"),
  });
  assert.match(shell(documentedSteps("formatting.md", "diff <("), cwd).stdout, /^\d+a\d+\n> \tmembar.gl;\n$/);
  const setUp = documentedSteps("formatting.md", "diff.ptx.textconv");
  const { stdout } = shell(`git init -q; ${setUp} git add old.ptx; cp new.ptx old.ptx; git diff`, cwd);
  assert.deepEqual(stdout.match(/^[-+](?![-+]).*/gm), ["+\tmembar.gl;"]);
});
