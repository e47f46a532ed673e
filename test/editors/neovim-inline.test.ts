import assert from "node:assert/strict";
import { before, describe, test } from "node:test";
import { documentedSteps } from "./support/home.ts";
import { NEOVIM_VERSIONS, Neovim } from "./support/neovim.ts";
import { sample } from "./support/samples.ts";

const CUDA_COLOURS = {
  '"«mov».u32 %0': "function.builtin",
  "mov.u32 «%0»": "variable.parameter",
  "«%%laneid»": "variable.builtin",
  '"«{»\\n\\t"': "punctuation.bracket",
  '"{«\\n\\t»"': "string.escape",
  "«.reg» .pred": "keyword.modifier",
  "«@q»": "keyword.conditional",
  "«ld».global": "function.builtin.memory",
  '"«.v2».u32': "attribute",
  '".v2«.u32»': "type",
  "[«%2»]": "variable.parameter",
  "«// first a note»": "comment",
  "«bar».sync 7": "function.builtin.synchronization",
  "«fence».acq_rel": "function.builtin.synchronization",
  "mov«.b32»{": "type",
  "mov.b32{«%0»": "variable.parameter",
  "«cp».async.ca": "function.builtin.memory",
  "cp.async«.wait_all»": "attribute",
  "«membar».gl": "function.builtin.synchronization",
  "«sub».s32": "function.builtin",
  "«rcp».approx": "function.builtin",
  "%0, «77»;": "number",
  '«"=r"»(a));': "string",
  '«"l"»(p)': "string",
  '«"memory"»': "string",
  '«"neg.s32 %r1, %r2;"»': "string",
  '«"movl %1, %%eax\\n\\taddl $1, %%eax"»': "string",
  '«"mfence"»': "string",
  '«"vadd.f32 s0, s1, s2"»': "string",
};

const TRITON_COLOURS = {
  "«ex2».approx": "function.builtin",
  ".f32 «$0», $1;": "variable.parameter",
  "«.reg» .b8": "keyword.modifier",
  "«// unpack»": "comment",
  "«mov».b32 {": "function.builtin",
  "«// first a note»": "comment",
  "«%smid»": "variable.builtin",
  "«bar».sync 7": "function.builtin.synchronization",
  "«cvt».{rounding}": "function.builtin",
  "{rounding}«.s32»": "type",
  '«"=f,f"»': "string",
  '«"=r,r"»': "string",
  '«"v_add_f32 $0, $1, $2"»': "string",
  '«"neg.s32 %r1, %r2;"»': "string",
};

const START = documentedSteps("neovim.md", "vim.treesitter.start", "");

const PTX_TREES = `local parser = vim.treesitter.get_parser()
  parser:parse(true)
  local roots = vim.tbl_map(function(tree) return tree:root() end, vim.tbl_values(parser:children().ptx:trees()))
  table.sort(roots, function(a, b) return a:start() < b:start() end)
  return vim.tbl_map(function(root) return { root:start() + 1, root:has_error() } end, roots)`;

for (const version of NEOVIM_VERSIONS) {
  describe(`inline PTX in Neovim ${version}`, () => {
    let neovim: Neovim;
    before(() => {
      neovim = Neovim.withPlugin(version);
      neovim.installHostLanguages();
      for (const name of ["inline.cu", "triton.py", "fenced.md"]) neovim.home.write(name, sample(name));
      neovim.home.write("inline.cpp", sample("inline.cu"));
    });

    // Markdown comes first, so that it meets a parser that is not yet built.
    const cases = {
      "fenced.md": {
        "«ld».global": "function.builtin.memory",
        "«@%p1»": "keyword.conditional",
        "«neg.s32»": "none",
      },
      "inline.cu": CUDA_COLOURS,
      "inline.cpp": CUDA_COLOURS,
      "triton.py": TRITON_COLOURS,
    };
    for (const [file, colours] of Object.entries(cases)) {
      test(`colours of ${file}`, async (t) => {
        const terminal = neovim.open(file, undefined, START);
        t.after(terminal.close);
        await terminal.assertColours(colours);
      });
    }

    test("each asm statement of PTX has one tree of its own", () => {
      assert.deepEqual(neovim.evaluate("inline.cu", PTX_TREES, START), [
        [2, false],
        [4, false],
        [14, false],
        [17, false],
        [19, false],
        // A macro stands for the last operand.
        [20, true],
        [25, true],
        [26, false],
        [27, true],
      ]);
    });

    test("colours follow an edit of the assembly", async (t) => {
      const terminal = neovim.open("inline.cu", undefined, START);
      t.after(terminal.close);
      await terminal.assertColours({ "«sub».s32": "function.builtin" });
      terminal.type(':%s/mfence/atom.add.u32 %0, [%1], 1;/ | %s/sub.s32 .*;"/pause"/ | nohlsearch\r');
      await terminal.assertColours({ "«atom».add": "function.builtin.memory", '«"pause"»': "string" });
    });
  });
}
