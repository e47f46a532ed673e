// Runs the real ptxas and nvdisasm. Needs micromamba.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { before, describe, test } from "node:test";
import { NODE_HOST } from "../../../src/cli/host.ts";
import { finish, loadGrammar, PtxDocument } from "../../../src/document/index.ts";
import { assemble, ptxasInputs } from "../../../src/machine/index.ts";
import { folderWith } from "../../cli/command.ts";
import { CROWDED, HEADER, lineOf, toolkits } from "../samples.ts";

const grammar = await loadGrammar();

function built(text, options = {}, host = NODE_HOST) {
  const inputs = finish(ptxasInputs(new PtxDocument(grammar, text)));
  return Promise.all(inputs.map((input) => assemble(input, host, options)));
}

const functionsOf = async (...rest) => (await built(...rest)).flatMap(({ functions }) => functions);
const lineOfFirst = ({ sass }, wanted) => sass.find(({ mnemonic }) => mnemonic === wanted).line;
const bytesOf = (sass, opcode) =>
  sass
    .filter(({ isSpill, mnemonic }) => isSpill && mnemonic.startsWith(opcode))
    .reduce((sum, { mnemonic }) => sum + Number(/\.(64|128)/.exec(mnemonic)?.[1] ?? 32) / 8, 0);

/** Gives what a real run gave, with its log or its lines changed. */
function garbling(tool, change) {
  return {
    ...NODE_HOST,
    async runTool(run) {
      if (run.tool !== tool) return NODE_HOST.runTool(run);
      const result = await NODE_HOST.runTool({ ...run, onLine: (line) => run.onLine?.(change(line)) });
      return { ...result, log: change(result.log) };
    },
  };
}

const WGMMA = `.version 8.0\n.target sm_90a\n.address_size 64
.visible .entry k(.param .u64 p) {
.reg .f32 %f<5>; .reg .b64 %rd1;
ld.param.u64 %rd1, [p];
ld.global.v4.f32 {%f1, %f2, %f3, %f4}, [%rd1];
wgmma.fence.sync.aligned;
wgmma.mma_async.sync.aligned.m64n8k16.f32.f16.f16 {%f1, %f2, %f3, %f4}, %rd1, %rd1, 1, 1, 1, 0, 0;
wgmma.commit_group.sync.aligned;
st.global.v4.f32 [%rd1], {%f1, %f2, %f3, %f4};
ret;
}
`;
const BANNER = "\nFatbin ptx code:\n================\narch = sm_90\nptxasOptions = -O0\n\n";

for (const [release, variables] of Object.entries(toolkits())) {
  describe(`ptxas ${release}`, () => {
    before(() => Object.assign(process.env, variables));

    test("the figures are those of the tools, run by hand", async (t) => {
      const cwd = folderWith(t, { "k.ptx": CROWDED });
      const run = (program, ...words) => spawnSync(program, words, { cwd, encoding: "utf8" });
      const log = run(variables.PTX_LS_PTXAS, "-v", "-arch=sm_80", "k.ptx", "-o", "k.cubin").stderr;
      const listed = run(variables.PTX_LS_NVDISASM, "-c", "k.cubin").stdout.match(/^\s*\/\*\w+\*\//gm);
      const functions = await functionsOf(CROWDED);
      assert.deepEqual(
        functions.map(({ name }) => name),
        ["crowded", "indexed"],
      );
      for (const { name, stackBytes, spillStoreBytes, spillLoadBytes, registers, barriers } of functions) {
        const frame = `${stackBytes} bytes stack frame, ${spillStoreBytes} bytes spill stores, ${spillLoadBytes} bytes spill loads`;
        assert.match(
          log,
          new RegExp(`for ${name}\\n +${frame}\\n.*Used ${registers} registers, used ${barriers} barriers`),
        );
      }
      assert.deepEqual(
        functions.map(({ sharedBytes }) => sharedBytes),
        [256, 0],
      );
      assert.equal(functions.flatMap(({ sass }) => sass).length, listed.length);
    });

    for (const target of ["sm_80", "sm_90", "sm_120"]) {
      test(`spills are marked on ${target}, and a local array's accesses are not`, async () => {
        const [crowded, indexed] = await functionsOf(CROWDED, { target, withLiveRegisters: true });
        assert.ok(crowded.spillStoreBytes > 0);
        assert.equal(bytesOf(crowded.sass, "STL"), crowded.spillStoreBytes);
        assert.equal(bytesOf(crowded.sass, "LDL"), crowded.spillLoadBytes);
        const most = Math.max(...crowded.sass.map(({ liveRegisters = 0 }) => liveRegisters));
        assert.ok(most > 16 && most <= crowded.registers, `${most} are live`);
        assert.equal(lineOfFirst(indexed, "LDL"), lineOf(CROWDED, "ld.local"));
        assert.deepEqual(
          indexed.sass.filter(({ isSpill }) => isSpill),
          [],
        );
        assert.equal(indexed.sass.at(-1).line, undefined);
      });
    }

    test("lines are the file's own, whatever comes before them", async () => {
      const odd = CROWDED.replace("ret;\n}\n", 'ret; /* déjà\n vu */\n}\n# 900 "other.ptx"\n');
      for (const text of [`// é\n\n${odd}`, CROWDED.trimEnd()]) {
        for (const spelled of [`\ufeff${text.replaceAll("\n", "\r\n")}`, text.replaceAll("\n", "\r")]) {
          const [, indexed] = await functionsOf(spelled);
          assert.equal(lineOfFirst(indexed, "POPC"), lineOf(text, "popc"));
        }
      }
    });

    test("each module of a dump is built, and notes stand at their lines", async () => {
      const dump = `${BANNER}${CROWDED}\nFatbin elf code:\n================\narch = sm_90\n${BANNER}${WGMMA}`;
      const modules = await built(dump);
      assert.deepEqual(
        modules.map(({ target }) => target),
        ["sm_80", "sm_90a"],
      );
      const [kernel] = modules[1].functions;
      const [note] = kernel.notes;
      const line = lineOf(dump, "st.global.v4");
      assert.deepEqual([note.code, note.line, lineOfFirst(kernel, "STG.E.128")], ["C7517", line, line]);
      assert.match(note.message, new RegExp(`around line ${line} `));
    });

    test("code that needs linking, or has no kernel, is built as relocatable", async () => {
      const texts = [
        `${HEADER}.extern .func f();\n.entry k() { call f; }`,
        `${HEADER}.visible .func g() { ret; }`,
      ];
      for (const text of texts) {
        const [{ isRelocatable, functions }] = await built(text);
        assert.deepEqual([isRelocatable, functions.length, functions[0].sass.length > 0], [true, 1, true]);
      }
    });

    test("a function that is copied into a kernel is its callee, and ptxas's own routines have no line", async () => {
      const text = `${HEADER}.func f(.param .u64 p) {
.reg .f32 %f<2>; .reg .b64 %rd1;
ld.param.u64 %rd1, [p]; ld.global.v2.f32 {%f0, %f1}, [%rd1];
div.rn.f32 %f0, %f0, %f1;
st.global.f32 [%rd1], %f0; ret; }
.entry k(.param .u64 p) { .reg .b64 %rd1; .param .u64 a; ld.param.u64 %rd1, [p]; st.param.u64 [a], %rd1; call f, (a); }`;
      const [kernel, ...others] = await functionsOf(text);
      assert.deepEqual([kernel.callees.map(({ name }) => name), others], [["f"], []]);
      assert.equal(lineOfFirst(kernel, "FCHK"), lineOf(text, "div.rn"));
      const slowPath = kernel.sass.findIndex(({ labels }) =>
        labels.some((label) => label.includes("slowpath")),
      );
      assert.deepEqual(
        new Set(kernel.sass.slice(slowPath, slowPath + 20).map(({ line }) => line)),
        new Set([undefined]),
      );
    });

    test("only the wanted kernels are built, unless a function or the linker ties them to the rest", async () => {
      const withoutLabels = ({ sass, ...rest }) => ({ ...rest, sass: sass.map(({ mnemonic }) => mnemonic) });
      const call = ".visible .entry third() { call f; ret; }\n";
      for (const [more, entries] of [
        ["", ["--entry=indexed"]],
        [".extern .shared .b8 dynamic[];\n", ["--entry=indexed"]],
        [`.func f() { ret; }\n${call}`, []],
        [`.extern .func f();\n${call}`, []],
      ]) {
        const flags = [];
        const runTool = (run) => flags.push(...run.argumentsFor("in", "out")) && NODE_HOST.runTool(run);
        const isWanted = ({ name }) => name === "indexed";
        const [some, all] = await Promise.all([
          functionsOf(CROWDED + more, { isWanted }, { ...NODE_HOST, runTool }),
          functionsOf(CROWDED + more),
        ]);
        assert.deepEqual(some.map(withoutLabels), all.filter(isWanted).map(withoutLabels));
        assert.deepEqual(
          flags.filter((flag) => flag.startsWith("--entry")),
          entries,
        );
      }
    });

    test("a jump through a table names its targets", async () => {
      const cases = [0, 1, 2, 3, 4, 5].map((index) => `L${index}`);
      const [{ sass }] = await functionsOf(`${HEADER}.entry k(.param .u64 p) {
.reg .b32 %r1; .reg .b64 %rd1;
ld.param.u64 %rd1, [p];
ld.global.u32 %r1, [%rd1];
table: .branchtargets ${cases.join(", ")};
brx.idx %r1, table;
${cases.map((label, index) => `${label}: st.volatile.global.u32 [%rd1+${4 * index}], %r1;`).join("\n")}
}`);
      assert.match(sass.find(({ mnemonic }) => mnemonic.startsWith("BRX")).text, /BRANCH_TARGETS \.L/);
    });

    test("old PTX is built for the oldest target, with spills although it has no ABI", async () => {
      const old = CROWDED.replace(
        HEADER,
        ".version 2.3\n.target sm_20\n.address_size 64\n.reg .b32 %shared;\n",
      );
      const [{ target, functions }] = await built(old);
      const [crowded, indexed] = functions;
      assert.deepEqual([target, indexed.stackBytes, indexed.spillStoreBytes], ["sm_75", 64, 0]);
      assert.ok(crowded.spillStoreBytes > 0);
      assert.equal(bytesOf(crowded.sass, "STL"), crowded.spillStoreBytes);
      await assert.rejects(
        built(
          old,
          {},
          garbling("ptxas", (log) => log.replace("are spilled", "spill")),
        ),
        /not understood/,
      );
    });

    test("a refusal is one line that says what to do", async () => {
      const refusals = [
        [
          CROWDED.replace("8.0", "99.0"),
          {},
          /^this ptxas reads PTX up to 9\.\d, and the module is 99\.0\. Install a newer/,
        ],
        [CROWDED, { target: "sm_75" }, /^PTX for sm_80 cannot be built for sm_75$/],
        [CROWDED, { target: "sm_52" }, /cannot build for sm_52\. Install an older/],
        [CROWDED, { target: "sm_80 -O0" }, /is no architecture/],
        [
          `\n\n${CROWDED.replace("popc.b32", "popc.f32")}`,
          {},
          new RegExp(`^ptxas refuses line ${lineOf(CROWDED, "popc") + 2}: .*popc`),
        ],
      ];
      for (const [text, options, message] of refusals)
        await assert.rejects(built(text, options), { message });
    });

    test("output that is not understood is an error", async () => {
      for (const [tool, said, unknown] of [
        ["ptxas", /bytes spill stores/g, "B spilled"],
        ["ptxas", /Used/g, "Uses"],
        ["ptxas", /bytes smem/g, "KiB smem"],
        ["ptxas", /Function properties/g, "Frame"],
        ["nvdisasm", /\/\*(\w+)\*\//, "$1:"],
        ["nvdisasm", /\.section/, ".part"],
        ["nvdisasm", /## File/, "## In"],
        ["nvdisasm", /\/\/ \|/, "//"],
      ]) {
        const host = garbling(tool, (text) => text.replace(said, unknown));
        await assert.rejects(built(CROWDED, { withLiveRegisters: true }, host), /not understood/, `${said}`);
      }
    });
  });
}
