import assert from "node:assert/strict";
import { symlinkSync, utimesSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { folderWith } from "../cli/command.ts";
import { kernel } from "../requests/fixture.ts";
import { inlined } from "../requests/source/fixture.ts";
import { at, Client, range } from "./client.ts";

async function session(t, files = {}, capabilities = {}) {
  const root = folderWith(t, files);
  const uri = (name) => pathToFileURL(join(root, name)).href;
  const client = new Client();
  t.after(() => client.stop());
  await client.initialize(capabilities, { rootUri: uri("") });
  const ask = (name, line, among) =>
    client.request("ptx/instructionsFrom", { textDocument: { uri: uri(name) }, ...at(line - 1, 0), among });
  return {
    client,
    root,
    uri,
    ask,
    open: (name, ...rest) => client.open(uri(name), ...rest),
    async made(name, line) {
      const { instructions, message } = await ask(name, line);
      return message ?? instructions.map(({ text }) => text);
    },
  };
}

test("hints quote a source file however it is saved", async (t) => {
  const text = Buffer.concat([Buffer.from("\ufefffirst();\r\n\r\nthird(); // "), Buffer.from([0xe9])]);
  const { open } = await session(t, { "k.cu": text });
  const ask = open(
    "k.ptx",
    kernel([1, 2, 3, 4].map((line) => `.loc 1 ${line} 1\r\nret;`).join("\r\n"), '.file 1 "k.cu"'),
  );
  assert.deepEqual(await ask("inlayHint", { range: range(0, 0, 0, 99) }), [
    { ...at(9, 10), label: "first();", paddingLeft: true },
    { ...at(13, 10), label: "third(); // \ufffd", paddingLeft: true },
  ]);
});

test("a line lists what it made in each open file, through inlined calls too", async (t) => {
  const { open, ask, made, uri } = await session(t, { "é #.cu": "", "t.cuh": "" });
  const files = '.file 1 "/ci/é #.cu"\n.file 2 "/ci/t.cuh"';
  open(
    "a.ptx",
    kernel(
      `.loc 1 3 1\nmov.b32\t%r1,\n 1;\nL:\n${inlined("1 3 9", "2 8 1")}\nexit;\n.loc 1 4 1\ntrap;`,
      files,
    ),
  );
  open("b.ptx", kernel(".loc 1 3 1\nret;", `.func f() { brkpt; }\n${files}`));
  assert.deepEqual(await made("é #.cu", 3), ["mov.b32 %r1, 1;", "exit;", "ret;"]);
  assert.deepEqual(await ask("t.cuh", 8), {
    instructions: [{ uri: uri("a.ptx"), range: range(15, 0, 5), text: "exit;", isGuess: false }],
  });
});

test("files of the same name are told apart", async (t) => {
  const { open, made, root } = await session(t, { "one/k.cu": "", "two/k.cu": "", "u.h": "" });
  symlinkSync(join(root, "one"), join(root, "link"));
  const path = (name) => JSON.stringify(join(root, name));
  open("a.ptx", kernel(".loc 1 3 1\nexit;", `.file 1 ${path("link/k.cu")}`));
  assert.deepEqual(await made("one/k.cu", 3), ["exit;"]);
  assert.equal(
    await made("two/k.cu", 3),
    "No open PTX file was compiled from k.cu. a.ptx names another file of that name.",
  );

  open(
    "two/b.ptx",
    kernel(
      ".loc 1 3 1\ntrap;\n.loc 2 3 1\nret;",
      '.file 1 "C:\\\\ci\\\\two\\\\k.cu"\n.file 2 "/ci/lib/k.cu"',
    ),
  );
  assert.deepEqual([await made("one/k.cu", 3), await made("two/k.cu", 3)], [["exit;"], ["trap;"]]);
});

test("an empty answer says why", async (t) => {
  const { open, made } = await session(t, { "k.cu": "" });
  open("k.cu", 'void f() { asm("exit;"); }', "cuda");
  assert.match(await made("k.cu", 3), /^No PTX file is open/);
  open("a.ptx", kernel("ret;"));
  assert.match(await made("k.cu", 3), /-lineinfo/);
  open("b.ptx", kernel(".loc 1 3 1\nret;", '.file 1 "other.cu"'));
  assert.equal(await made("k.cu", 3), "No open PTX file was compiled from k.cu.");
  open("c.ptx", kernel(".loc 1 5 1\nret;\n.loc 1 9 1\nret;", '.file 1 "k.cu"'));
  assert.match(await made("k.cu", 3), /^Line 3 of k.cu made no instruction.* nearest line that did is 5\.$/);
});

test("a long answer is cut, and says so", async (t) => {
  const { open, ask } = await session(t);
  open("a.ptx", kernel(`.loc 1 3 1\n${"ret;\n".repeat(10_001)}`, '.file 1 "k.cu"'));
  const { instructions, message } = await ask("k.cu", 3);
  assert.deepEqual(
    [instructions.length, message],
    [10_000, "Only the first 10,000 of 10,001 instructions are shown."],
  );
});

const ALL = { range: range(0, 0, 0, 99) };
const labels = async (ask) => (await ask("inlayHint", ALL)).map(({ label }) => label);

test("only a source language's files are quoted, by the name that links lead to", async (t) => {
  const files = {
    "private.env": "secret",
    cu: "secret",
    "k.CU": "code",
    "wide.cu": Buffer.from("code", "utf16le"),
  };
  const { open, root } = await session(t, files);
  symlinkSync("private.env", join(root, "disguised.cu"));
  symlinkSync("k.CU", join(root, "alias"));
  const expected = {
    "../private.env": [],
    cu: [],
    "disguised.cu": [],
    "wide.cu": [],
    "k.CU": ["code"],
    alias: ["code"],
  };
  for (const [path, quoted] of Object.entries(expected)) {
    const ask = open("build/a.ptx", kernel(".loc 1 1 1\nret;", `.file 1 "${path}"`));
    assert.deepEqual(await labels(ask), quoted, path);
    assert.doesNotMatch((await ask("hover", at(10, 1))).contents.value, /secret/);
  }
});

test("a source that was edited after the build is neither quoted nor mapped, until it is built again", async (t) => {
  const ptx = kernel(".loc 1 2 1\nret;", '.file 1 "k.cu"');
  const { open, made, root, uri } = await session(t, { "k.cu": "first\nsecond\n", "a.ptx": ptx });
  const touch = (name, seconds) => utimesSync(join(root, name), 0, Date.now() / 1000 + seconds);
  const ask = open("a.ptx", ptx);
  const jumps = async () => [
    (await ask("definition", at(9, 2)))[0].uri,
    (await ask("definition", at(10, 1)))[0].uri,
  ];
  touch("k.cu", 60);
  assert.equal((await labels(ask))[0], "(the source is newer)");
  assert.match((await ask("hover", at(10, 1))).contents.value, /^From k.cu:2:1 in k\n\nk.cu is newer than/);
  assert.deepEqual(await jumps(), [uri("a.ptx"), uri("a.ptx")]);
  assert.match(await made("k.cu", 2), /^a.ptx is left out: k.cu is newer than/);
  touch("a.ptx", 61);
  assert.deepEqual(
    [await labels(ask), await jumps(), await made("k.cu", 2)],
    [["second"], [uri("k.cu"), uri("k.cu")], ["ret;"]],
  );
});

test("an unsaved edit puts the lines from there on in doubt, and the saved ones are still quoted", async (t) => {
  const { open, made, uri } = await session(t, { "k.cu": Buffer.from("first \xe9\r\nsecond\r\n", "latin1") });
  const ask = open("a.ptx", kernel(".loc 1 1 1\nexit;\n.loc 1 2 1\nret;", '.file 1 "k.cu"'));
  open("k.cu", "first é\nsecond\n", "cuda");
  assert.deepEqual(await made("k.cu", 2), ["ret;"]);
  open("k.cu", "first é\nnew\nsecond\n", "cuda");
  assert.deepEqual(await made("k.cu", 1), ["exit;"]);
  assert.match(await made("k.cu", 2), /k.cu has unsaved changes/);
  assert.match((await ask("hover", at(12, 1))).contents.value, /\n\nsecond\n\nk.cu has unsaved changes/);
  assert.equal((await ask("definition", at(10, 1)))[0].uri, uri("k.cu"));
  assert.equal((await ask("definition", at(12, 1)))[0].uri, uri("a.ptx"));
});

test("a client can name the documents to look in", async (t) => {
  const { open, ask, uri } = await session(t, { "k.cu": "" });
  for (const name of ["a.ptx", "b.ptx"]) open(name, kernel(".loc 1 3 1\nret;", '.file 1 "k.cu"'));
  const { instructions } = await ask("k.cu", 3, [uri("b.ptx"), uri("never-opened.ptx")]);
  assert.deepEqual(
    instructions.map((each) => each.uri),
    [uri("b.ptx")],
  );
});

test("a refresh waits for the hints that are being asked for", async (t) => {
  const { client, open, uri } = await session(
    t,
    { "k.cu": "" },
    { workspace: { inlayHint: { refreshSupport: true } } },
  );
  await labels(open("a.ptx", kernel(".loc 1 1 1\nret;", '.file 1 "k.cu"')));
  const params = { textDocument: { uri: uri("a.ptx") }, range: range(0, 0, 0, 99) };
  client.send(
    { id: "hints", method: "textDocument/inlayHint", params },
    { method: "textDocument/didSave", params: { textDocument: { uri: uri("k.cu") } } },
  );
  const isRefresh = ({ method }) => method === "workspace/inlayHint/refresh";
  const messages = await Promise.all([client.response("hints"), client.message(isRefresh)]);
  assert.deepEqual(
    client.received.filter((each) => messages.includes(each)),
    messages,
  );
});

test("hints are refreshed after a build, a save and an edit of a source", async (t) => {
  const workspace = {
    inlayHint: { refreshSupport: true },
    didChangeWatchedFiles: { dynamicRegistration: true },
  };
  const { client, open, uri, root } = await session(t, { "a.ptx": "ret;" }, { workspace });
  const ask = open("a.ptx", "ret;");
  await labels(ask);
  utimesSync(join(root, "a.ptx"), 1, 1);
  await client.answer("workspace/inlayHint/refresh", null);
  assert.ok(!client.received.some(({ method }) => method === "client/registerCapability"));
  for (const event of [
    { method: "workspace/didChangeWatchedFiles", params: { changes: [{ uri: uri("a.ptx"), type: 2 }] } },
    { method: "textDocument/didSave", params: { textDocument: { uri: uri("k.cu") } } },
    client.opening(uri("k.cu"), "", "cuda"),
  ]) {
    await labels(ask);
    client.send(event);
    await client.answer("workspace/inlayHint/refresh", null);
  }
});
