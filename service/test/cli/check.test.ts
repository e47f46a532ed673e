import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { closeSync, openSync, symlinkSync, truncateSync } from "node:fs";
import { join, sep } from "node:path";
import { text } from "node:stream/consumers";
import { test } from "node:test";
import { bin, folderWith, module, run } from "./command.ts";

const good = module("\tret;");
const bad = module("\tmov.u32\t%r1, %r9;");
const notOnWindows = { skip: process.platform === "win32" && "Windows has no such files" };

test("a clean file gives status 0", (t) => {
  const { status, stdout, stderr } = run(["check", "a.ptx"], { cwd: folderWith(t, { "a.ptx": good }) });
  assert.deepEqual({ status, stdout, stderr }, { status: 0, stdout: "", stderr: "No problems in 1 file.\n" });
});

test("an error is shown with its line and a caret, and gives status 1", () => {
  const { status, stdout, stderr } = run(["check", "-"], { input: bad });
  const [message, ...excerpt] = stdout.split("\n");
  assert.match(message, /^<stdin>:7:15: error: .*`%r9`.* \[undeclared-name\]$/);
  assert.deepEqual(excerpt, ["    7 |     mov.u32 %r1, %r9;", "      |                  ^~~", ""]);
  assert.deepEqual({ status, stderr }, { status: 1, stderr: "1 error in 1 file.\n" });
});

test("warnings alone give status 0", () => {
  const { status, stdout } = run(["check", "-"], { input: good.replace("8.0", "12.0") });
  assert.match(stdout, /^<stdin>:1:\d+: warning: /);
  assert.equal(status, 0);
});

test("JSON is one array over all files, the same however a file's lines end", (t) => {
  const cwd = folderWith(t, {
    "d/LF.PTX": bad,
    "d/cr.ptx": bad.replaceAll("\n", "\r"),
    "d/good.ptx": good,
    "d/notes.txt": "not PTX",
    "d/sub/crlf.ptx": bad.trimEnd().replaceAll("\n", "\r\n"),
  });
  const { status, stdout, stderr } = run(["check", "--format", "json", "d"], { cwd });
  const problems = JSON.parse(stdout);
  const place = { line: 7, column: 15, endLine: 7, endColumn: 18 };
  const rest = { severity: "error", code: "undeclared-name", message: problems[0].message };
  assert.deepEqual(
    problems,
    ["d/LF.PTX", "d/cr.ptx", "d/sub/crlf.ptx"].map((file) => ({
      file: file.replaceAll("/", sep),
      ...place,
      ...rest,
    })),
  );
  assert.deepEqual({ status, stderr }, { status: 1, stderr: "" });
});

test("a byte order mark, which ptxas refuses, is named and hides nothing else", () => {
  const problems = JSON.parse(run(["check", "--format=json", "-"], { input: `\ufeff${bad}` }).stdout);
  assert.deepEqual(
    problems.map(({ line, code }) => [line, code]),
    [
      [1, "invalid-character"],
      [7, "undeclared-name"],
    ],
  );
  assert.match(problems[0].message, /byte order mark/);
});

test("JSON for clean input is an empty array", () => {
  assert.equal(run(["check", "--format=json", "-"], { input: good }).stdout, "[]\n");
});

test("input that cannot be checked gives status 2, and the rest is checked", (t) => {
  const cwd = folderWith(t, { "huge.ptx": "", "bad.ptx": bad, "empty/a.txt": "" });
  truncateSync(join(cwd, "huge.ptx"), 33 * 2 ** 20);
  const { status, stdout, stderr } = run(["check", "gone.ptx", "huge.ptx", "empty", "bad.ptx"], { cwd });
  assert.deepEqual(stderr.split("\n"), [
    "ptx-ls: gone.ptx: no such file or directory",
    "ptx-ls: huge.ptx: larger than the limit of 32 MiB",
    "ptx-ls: empty: no .ptx or source files in this folder, apart from any that are ignored or excluded",
    "1 error in 1 file; 3 not checked.",
    "",
  ]);
  assert.match(stdout, /^bad\.ptx:7:15: /);
  assert.equal(status, 2);
});

const banner = (kind) => `\nFatbin ${kind} code:\n================\narch = sm_80\n\n`;

test("a dump past the limit is checked a module at a time, with the lines of the whole", () => {
  const padded = (text, size) => `${banner("ptx")}/*${" ".repeat(size * 2 ** 20)}*/\r\n${text}`;
  const input = `\nmember a b.o:\n${banner("elf")}${padded(bad, 17)}${padded(bad, 33)}${padded(bad, 17)}`;
  const { status, stdout, stderr } = run(["check", "--format=json", "-"], { input });
  const linesWith = (word) =>
    input.split("\n").flatMap((line, index) => (line.includes(word) ? index + 1 : []));
  assert.deepEqual(
    JSON.parse(stdout).map(({ line }) => line),
    linesWith("%r9").toSpliced(1, 1),
  );
  const message = `ptx-ls: <stdin>: the module at line ${linesWith("ptx code")[1]} is larger than the limit of 32 MiB\n`;
  assert.deepEqual({ status, stderr: stderr.replace(/^\[.*\n/gm, "") }, { status: 2, stderr: message });
});

test("input with no PTX in it could not be checked", () => {
  for (const input of ["", "\n// nothing\n", banner("elf") + banner("elf")]) {
    const { status, stderr } = run(["check", "-"], { input });
    assert.deepEqual({ status, stderr }, { status: 2, stderr: "ptx-ls: <stdin>: there is no PTX in it\n" });
  }
});

test("the summary says that a file was only a fragment, and counts a file that is named twice once", (t) => {
  const cwd = folderWith(t, { "d/a.ptx": "ret;", "d/b.ptx": banner("elf") + banner("ptx") + good });
  assert.equal(
    run(["check", "d/a.ptx", "./d/a.ptx", "d", join(cwd, "d/b.ptx")], { cwd }).stderr,
    "No problems in 2 files; 1 checked only as a fragment, for lack of `.version` and `.target`.\n",
  );
});

test(
  "a walk follows no link and leaves out others' folders, which are read when named",
  notOnWindows,
  (t) => {
    const others = [".git", ".venv", "node_modules", "env/site-packages"].map((folder) => [
      `d/${folder}/a.ptx`,
      good,
    ]);
    const cwd = folderWith(t, { "d/a.ptx": good, "elsewhere/b.ptx": good, ...Object.fromEntries(others) });
    const links = { loop: ".", out: "../elsewhere", "b.ptx": "../elsewhere/b.ptx", "z.ptx": "gone" };
    for (const [name, target] of Object.entries(links)) symlinkSync(target, join(cwd, "d", name));
    assert.equal(run(["check", "d"], { cwd }).stderr, "No problems in 1 file.\n");
    assert.equal(run(["check", "d/out", "d/.venv"], { cwd }).stderr, "No problems in 2 files.\n");
  },
);

test("control characters never reach the terminal", notOnWindows, (t) => {
  const cwd = folderWith(t, {
    "a\x1b[2J\n.ptx": module("mov.u32 %r9, 0; // \x1b]0;x\x07 \x9b \u202e\n\x1b[31m ret;"),
  });
  for (const format of ["text", "json"]) {
    const { stdout, stderr } = run(["check", "--format", format, ".", "gone\x1b"], { cwd });
    assert.doesNotMatch(stdout + stderr, /(?!\n)[\p{Cc}\u202e]/u);
    if (format === "json") assert.equal(JSON.parse(stdout)[0].file, "./a\x1b[2J\n.ptx");
    else assert.match(stdout, /^\.\/a\\x1b\[2J\\x0a\.ptx:7:9: .*\n.*\\x1b\]0;x\\x07 \\x9b \\u202e\n/);
  }
});

test("a closed pipe ends the run quietly, with the status of what was found", async (t) => {
  const cwd = folderWith(t, { "a.ptx": module("mov.u32 %r9, 0;\nfrob;\n".repeat(3000)), "b.ptx": good });
  const child = spawn(process.execPath, [bin, "check", "."], { cwd });
  child.stdout.destroy();
  const [stderr, [status]] = await Promise.all([text(child.stderr), once(child, "close")]);
  assert.deepEqual({ status, stderr: stderr.replace(/^\[.*\n/gm, "") }, { status: 1, stderr: "" });
});

test("output that cannot be written gives status 2", (t) => {
  const readOnly = openSync(join(folderWith(t, { out: "" }), "out"), "r");
  const { status, stderr } = run(["check", "--format=json", "-"], {
    input: good,
    stdio: ["pipe", readOnly, "pipe"],
  });
  closeSync(readOnly);
  assert.match(stderr, /^ptx-ls: cannot write: /);
  assert.equal(status, 2);
});

test("bad usage gives status 2 and the usage", () => {
  for (const args of [
    [],
    ["a.ptx"],
    ["check"],
    ["check", "--format", "xml", "-"],
    ["--frob"],
    ["--stdio", "check"],
  ]) {
    const { status, stdout, stderr } = run(args);
    assert.match(stderr, /^ptx-ls: .+\n\nUsage: /);
    assert.deepEqual({ status, stdout }, { status: 2, stdout: "" });
  }
});

test("--help and --version", () => {
  assert.match(run(["--help"]).stdout, /^Usage: ptx-ls check/);
  const { stdout: own } = run(["sass", "--help"]);
  assert.deepEqual(
    [/^Usage: ptx-ls sass/.test(own), own.includes("--kernel"), own.includes("--fix")],
    [true, true, false],
  );
  assert.match(run(["--version"]).stdout, /^ptx-ls \d+\.\d+\.\d+\S*\n$/);
});
