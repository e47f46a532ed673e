// `ptx-ls sass` and the server's request, with the real ptxas and nvdisasm. Needs micromamba.
import assert from "node:assert/strict";
import { symlinkSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { folderWith, run } from "../../cli/command.ts";
import { Client } from "../../lsp/client.ts";
import { CROWDED, lineOf, SOURCE, toolkits } from "../samples.ts";

const TOOLS = toolkits()["13.3"];
Object.assign(process.env, TOOLS);
const FILES = { "crowded.cu": SOURCE, "k.ptx": CROWDED };
const POPC = lineOf(CROWDED, "popc");

test("source, PTX and SASS are interleaved, with live registers and spills", (t) => {
  const { stdout, stderr, status } = run(["sass", "k.ptx"], { cwd: folderWith(t, FILES) });
  assert.deepEqual([stderr, status], ["", 0]);
  assert.match(
    stdout,
    /^\/\/ kernel crowded, k\.ptx:5\n\/\/ 24 registers \| spills: \d+ bytes stored, \d+ loaded \| 100% occupancy \| sm_80\n/,
  );
  assert.match(stdout, /\n\/\/ crowded\.cu:3 {2}store_all\(data\);\n\/\/ +\d+ {2}st\.volatile/);
  assert.match(stdout, / STL\S* \[R1.* {2}\/\/ spill\n.* LDL\S* R.* {2}\/\/ refill\n/s);
  assert.match(
    stdout,
    new RegExp(`\n// +${POPC} {2}popc\\.b32 %r1, %r1;\n +\\w{4} +\\d+ +POPC R\\d+, R\\d+\n`),
  );
});

test("flags choose the kernel, the target and the block, and a source cannot drive the terminal", (t) => {
  const cwd = folderWith(t, { "crowded.cu": SOURCE.replace("index_", "\x1b[2J") });
  const flags = ["--kernel", "index", "--target", "sm_86", "--threads", "32"];
  const { stdout } = run(["sass", ...flags, "-"], { cwd, input: CROWDED });
  assert.match(
    stdout,
    /^\/\/ kernel indexed, <stdin>:\d+\n.*no spills \| 33% occupancy, limited by blocks per SM \| sm_86\n/,
  );
  assert.match(stdout, /\ufffd\[2Jarray/);
  assert.doesNotMatch(stdout, /kernel crowded|\/\/ (spill|refill)/);
  const { stderr, status } = run(["sass", "--kernel", "other", "-"], { input: CROWDED });
  assert.deepEqual([stderr, status], ["ptx-ls: no kernel matches 'other'\n", 2]);
});

test("without nvdisasm, there are still the figures", (t) => {
  const cwd = folderWith(t, { ...FILES, "bin/.keep": "" });
  symlinkSync(TOOLS.PTX_LS_PTXAS, join(cwd, "bin/ptxas"));
  const { stdout, stderr, status } = run(["sass", "k.ptx"], { cwd, env: { CUDA_HOME: cwd } });
  assert.match(stdout, /24 registers \| spills: /);
  assert.match(stderr, /^ptx-ls: nvdisasm was not found.*Install.*\n$/);
  assert.equal(status, 2);
});

test("on many cores, files that are built at once come in order, with no word from Node", (t) => {
  const names = [..."abcdefg"].map((name) => `${name}.ptx`);
  const cwd = folderWith(t, {
    ...Object.fromEntries(names.map((name) => [name, CROWDED])),
    "cores.cjs": 'require("node:os").availableParallelism = () => 8;',
  });
  const env = { ...process.env, NODE_OPTIONS: "--require ./cores.cjs" };
  const { stdout, stderr, status } = run(["sass", "--kernel", "indexed", ...names], { cwd, env });
  // A slow machine adds lines of progress.
  assert.deepEqual([stderr.replace(/^\[\d.*\n/gm, ""), status], ["", 0]);
  assert.deepEqual(stdout.match(/(?<=^\/\/ kernel indexed, )[\w.]+/gm), names);
});

test("the server tells each row's line, the figures and the spills, past a module that ptxas refuses", async (t) => {
  const folder = folderWith(t, FILES);
  const [uri, source] = ["k.ptx", "crowded.cu"].map((name) => pathToFileURL(join(folder, name)).href);
  const client = new Client();
  t.after(() => client.stop());
  await client.initialize();
  client.open(uri, CROWDED + CROWDED.replace("popc.b32", "popc.f32"));
  const { rows, lines, sources, figures, marks, message } = await client.request("ptx/machineCode", {
    textDocument: { uri },
    target: "sm_90",
  });
  assert.match(message, /^ptxas refuses line \d+: /);
  assert.equal(rows[0], `// ${message}`);
  assert.equal(lines[rows.findIndex((row) => row.includes("POPC"))], POPC - 1);
  assert.deepEqual(sources[POPC - 1], { uri: source, line: 3 });
  assert.deepEqual(
    figures.map(({ line }) => line + 1),
    [5, lineOf(CROWDED, ".entry indexed")],
  );
  assert.match(figures[0].text, /^24 registers \| spills: .* \| sm_90$/);
  const spilling = lines.filter((_, row) => /\/\/ (spill|refill)$/.test(rows[row]));
  assert.ok(spilling.length > 0);
  assert.deepEqual(new Set(marks.map(({ line }) => line)), new Set(spilling));
});
