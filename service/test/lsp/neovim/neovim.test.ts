// Needs micromamba and a C compiler, so `npm test` leaves it to CI.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { delimiter, join } from "node:path";
import { test } from "node:test";
import { condaProgram, ROOT } from "../../../../scripts/tools.ts";
import { folderWith } from "../../cli/command.ts";

const ptx = `.version 8.0
.target sm_80
.address_size 64
.func first(.reg .b64 value)
{
    .reg .b64 %rd<60>; .reg .pred skip;
    @skip bra $L__done;
    mov.b64 %rd5, value;
    .loc 1 2 5
    ld.global.u64 %rd50, [%rd5];
    /* é😀 */ $L__done:
    ret;
}
.func second()
{
    .reg .b64 %rd<6>;
    mov.b64 %rd5, 0;
$L__done:
    ret;
}
.file 1 "src\\\\load.cu"
`;

const cuda = `__device__ int lane(int sum) {
  asm("addd.s32 %0, %0, %1;" : "+r"(sum) : "r"(threadIdx.x));
  asm volatile("griddepcontrol.wait;");
  asm("mov.u32 %0, %%laneid;" : "=r"(sum));
  return sum;
}
`;

/** Runs a script that stands beside this file, and returns what it saw. */
function session(version, cwd, script, ...files) {
  const homes = ["CONFIG", "DATA", "STATE", "CACHE"].map((kind) => [`XDG_${kind}_HOME`, join(cwd, kind)]);
  const PATH = join(ROOT, "node_modules", ".bin") + delimiter + process.env.PATH;
  const env = {
    ...process.env,
    ...Object.fromEntries(homes),
    PATH,
    PLUGIN: ROOT,
    SESSION: join(import.meta.dirname, script),
  };
  const load = "lua vim.opt.runtimepath:prepend(vim.env.PLUGIN)";
  const start = "lua vim.schedule(function() dofile(vim.env.SESSION) end)";
  execFileSync(
    condaProgram("nvim", version, "nvim"),
    ["--clean", "--headless", "--cmd", load, "-c", start, ...files],
    {
      cwd,
      env,
      stdio: "pipe",
      timeout: 200_000,
    },
  );

  return JSON.parse(readFileSync(join(cwd, "seen.json"), "utf8"));
}

for (const version of ["0.11.7", "0.12.2"]) {
  test(`Neovim ${version} navigates, renames and shows errors through the plugin`, (t) => {
    const cwd = folderWith(t, { "a.ptx": ptx, "src/load.cu": "long load(long *p) {\n    return *p;\n}\n" });
    const { hover, refusal, ...seen } = session(version, cwd, "session.lua", "a.ptx");
    assert.deepEqual(seen, {
      label: ["a.ptx", 11, 18],
      source: ["load.cu", 2, 5],
      references: [6, 8, 10],
      tokens: { parameter: ["parameter"], guard: [], opcode: [] },
      renamed: ["    @skip bra $L__end;", "    /* é😀 */ $L__end:", "$L__done:"],
      diagnostic: ["unknown-modifier", ".globl"],
      fixed: "/* é😀 */ ld.global.u64 %rd1, [%rd2];",
      completion: "%rd0",
    });
    assert.match(hover.join("\n"), /^From .*load\.cu:2:5.*\nreturn \*p;\n.*```text\nld/s);
    assert.match(refusal, /`%rd5` is one of `%rd<60>`/);
  });

  test(`Neovim ${version} serves inline PTX beside a second server`, (t) => {
    const cwd = folderWith(t, {
      "CMakeLists.txt": "",
      "src/k.cu": cuda,
      "src/plain.cu": 'void wait() { asm("pause"); }\n',
      "build/k.ptx": '.loc 1 2 3\n.file 1 "/ci/app/src/k.cu"\n',
    });
    const { inside, ...seen } = session(version, cwd, "inline.lua");
    assert.deepEqual(seen, {
      servers: 2,
      diagnostics: ["unknown-opcode", "unsupported-target"],
      gd: "",
      outside: ["from the other server"],
      completion: "%%laneid",
      without_ptx: false,
      source: "src/k.cu",
    });
    assert.match(inside, /threadIdx\.x/);
  });
}
