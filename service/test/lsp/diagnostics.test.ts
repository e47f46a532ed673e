import assert from "node:assert/strict";
import { utimesSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { folderWith } from "../cli/command.ts";
import { compiled, kernel, unwritten } from "../rules/compiled.ts";
import { Client, range } from "./client.ts";

const CUDA = 'void k() {\n  use(garbage); \n  asm("frob.b32 %0, %%tid.x;" : "=r"(x));\n}\n';
const PTX = compiled(kernel(`${unwritten(1, "1 2 3")}\n${unwritten(2, "1 2 3")}`), ["/ci/k@1.cu"]);
const [HAZARD, INLINE] = ["2 unwritten-register", "3 unknown-opcode"];
const SOURCE = "k@1.cu";

async function session(t) {
  const root = folderWith(t, { [SOURCE]: CUDA, "a.ptx": PTX, "b.ptx": PTX });
  const uri = (name) => pathToFileURL(join(root, name)).href;
  const client = new Client();
  t.after(() => client.stop());
  await client.initialize({}, { rootUri: uri("") });
  const brief = ({ params }) =>
    params.diagnostics.map(({ range, code }) => `${range.start.line + 1} ${code}`);
  const isFor = (address) => (message) => message.params?.diagnostics && message.params.uri === address;
  return {
    client,
    uri,
    /** Writes a file, as if some seconds from now. */
    write(name, text, seconds) {
      writeFileSync(join(root, name), text);
      utimesSync(join(root, name), new Date(), Date.now() / 1000 + seconds);
    },
    notify: (method, address) =>
      client.send({ method: `textDocument/${method}`, params: { textDocument: { uri: address } } }),
    history: (address) => client.received.filter(isFor(address)).map(brief),
    /** Waits until the latest diagnostics of a file are these, and returns them. */
    async shows(address, ...expected) {
      const isLatest = (message) => message === client.received.findLast(isFor(address));
      const found = await client.message((each) => isLatest(each) && `${brief(each)}` === `${expected}`);
      return found.params.diagnostics;
    },
  };
}

test("a warning is in its source, once, while any PTX that has it is open", async (t) => {
  const { client, uri, shows, notify } = await session(t);
  client.open(uri("a.ptx"), PTX);
  const [inSource] = await shows(uri(SOURCE), HAZARD);
  const [inPtx] = await shows(uri("a.ptx"), "8 unwritten-register");
  assert.deepEqual(inSource.range, range(1, 2, 15));
  assert.deepEqual(inSource.relatedInformation, [
    {
      location: { uri: uri("a.ptx"), range: inPtx.range },
      message: "compiled to this and 1 more place, in `k`",
    },
  ]);
  assert.deepEqual(inPtx.relatedInformation[0].location, { uri: uri(SOURCE), range: inSource.range });

  client.open(uri("b.ptx"), PTX);
  await shows(uri("b.ptx"), "8 unwritten-register");
  // As VS Code spells it.
  const opened = uri(SOURCE).replace("@", "%40");
  client.open(opened, CUDA, "cuda");
  await shows(opened, INLINE, HAZARD);
  notify("didClose", uri("a.ptx"));
  await shows(uri("a.ptx"));
  await shows(opened, INLINE, HAZARD);
  notify("didClose", uri("b.ptx"));
  await shows(opened, INLINE);
});

test("a mistake that is found in an inline statement is not shown again from its PTX", async (t) => {
  const { client, uri, shows, write } = await session(t);
  const copy = (to, from) => `cp.async.ca.shared.global [${to}], [${from}], 4; cp.async.wait_group 0;`;
  const cuda = `asm volatile("${copy("%0", "%1")}"\n  :: "r"(a), "l"(b));\nuse(garbage);\n`;
  write("inline.cu", cuda, -60);
  client.open(uri("inline.cu"), cuda, "cuda");
  await shows(uri("inline.cu"), "1 missing-commit");
  const body = `.reg .b64 a;\nmov.b64 a, 0;\n${unwritten(1, "1 3 1")}\n.loc 1 2 3\n${copy("%r0", "a")}`;
  client.open(uri("a.ptx"), compiled(kernel(body), ["inline.cu"]));
  await shows(uri("a.ptx"), "10 unwritten-register", "12 missing-commit");
  await shows(uri("inline.cu"), "1 missing-commit", "3 unwritten-register");
});

test("any edit of the source takes the warning away, and undoing it brings it back", async (t) => {
  const { client, uri, shows, history } = await session(t);
  client.open(uri(SOURCE), CUDA, "cuda");
  client.open(uri("a.ptx"), PTX);
  for (const text of [CUDA.replace("}", "sync();\n}"), `${CUDA}more();\n`]) {
    await shows(uri(SOURCE), INLINE, HAZARD);
    client.send(client.change(uri(SOURCE), { text }));
    assert.equal((await client.diagnostics(uri(SOURCE))).length, 1);
    // The PTX is then checked against the new text.
    await client.message((each) => each === client.received.at(-1) && each.params?.uri === uri("a.ptx"));
    assert.deepEqual(history(uri(SOURCE)).at(-1), [INLINE]);
    client.send(client.change(uri(SOURCE), { text: CUDA }));
  }
  await shows(uri(SOURCE), INLINE, HAZARD);
});

test("a source is checked once for each of its own edits, and not for another's", async (t) => {
  const { client, uri, history } = await session(t);
  const [still, edited] = [uri("still.cu"), uri(SOURCE)];
  for (const address of [still, edited]) {
    client.open(address, CUDA, "cuda");
    await client.diagnostics(address);
  }
  for (const text of [`${CUDA}\n`, CUDA]) {
    client.send(client.change(edited, { text }));
    await client.diagnostics(edited);
  }
  assert.deepEqual([history(still).length, history(edited).length], [1, 3]);
});

test("a saved source has no warning until the PTX that is open has been built from it", async (t) => {
  const { client, uri, shows, write, notify } = await session(t);
  const reportBuild = () =>
    client.send({
      method: "workspace/didChangeWatchedFiles",
      params: { changes: [{ uri: uri("a.ptx"), type: 2 }] },
    });
  client.open(uri("a.ptx"), PTX);
  await shows(uri(SOURCE), HAZARD);
  write(SOURCE, `${CUDA}// A comment.\n`, 60);
  notify("didSave", uri(SOURCE));
  await shows(uri(SOURCE));
  write("a.ptx", PTX, 70);
  reportBuild();
  await shows(uri(SOURCE), HAZARD);
  write("a.ptx", PTX.replaceAll("1 2 3", "1 4 3"), 80);
  reportBuild();
  await shows(uri(SOURCE));
});

test("a comment that is saved in the source silences the warning in the PTX", async (t) => {
  const { client, uri, shows, write, notify } = await session(t);
  client.open(uri("a.ptx"), PTX);
  await shows(uri("a.ptx"), "8 unwritten-register");
  write(SOURCE, CUDA.replace("; ", "; // ptx-ls: ignore unwritten-register"), 60);
  notify("didSave", uri(SOURCE));
  await shows(uri("a.ptx"));
});

test("a half-typed statement gets its error at once, and the hazards of its function stay until it is left so", async (t) => {
  const { client, uri, shows, history } = await session(t);
  const ptx = uri("a.ptx");
  const type = (text, end) => client.send(client.change(ptx, { range: range(6, 0, end), text }));
  client.open(ptx, PTX);
  await shows(uri(SOURCE), HAZARD);
  type("frob;\n", 0);
  await shows(ptx, "7 unknown-opcode", "9 unwritten-register");
  type("mov.b32 %r9, 0;", 5);
  await shows(ptx, "9 unwritten-register");
  assert.ok(history(ptx).every((codes) => codes.at(-1)?.endsWith("unwritten-register")));
  assert.ok(history(uri(SOURCE)).every((codes) => `${codes}` === HAZARD));

  type("frob;", 15);
  await shows(ptx, "7 unknown-opcode");
  await shows(uri(SOURCE));
});

test("the cells of a notebook each keep their own diagnostics", async (t) => {
  const { client, shows } = await session(t);
  const [one, two] = ["#1", "#2"].map((cell) => `cell:/n.ipynb${cell}`);
  client.open(one, "frob;");
  client.open(two, "\nfrob;");
  await shows(one, "1 unknown-opcode");
  await shows(two, "2 unknown-opcode");
});
