import assert from "node:assert/strict";
import { before, describe, test } from "node:test";
import { NEOVIM_HIGHLIGHTS } from "../queries/documented-captures.ts";
import { NEOVIM_VERSIONS, Neovim } from "./support/neovim.ts";
import { FALLBACK_COLOURS, MODULE_COLOURS, sample, savedOnWindows } from "./support/samples.ts";

const ptx = sample("module.ptx");
// A digit for each line, grouped by the file's paragraphs.
const FOLD_LEVELS = "0000 11110 111110 11 1222 111111111 222222 11111110 011111".replaceAll(" ", "");

// Where the cursor stands, the keys, and what they select.
const OBJECTS = [
  ["add.s32", "af", ".func (.reg .b32 out) twice(.reg .b32 in)\n{\n\tadd.s32 out, in, in;\n\tret;\n}\n"],
  ["add.s32", "if", "\tadd.s32 out, in, in;\n\tret;\n"],
  ["twice(", "if", "\tadd.s32 out, in, in;\n\tret;\n"],
  ["twice,", "ak", "\t{\n\t\t.reg .b32 %r10;\n\t\tcall (%r10),\n\t\t\ttwice,\n\t\t\t(%r1);\n\t}\n"],
  ["107", "ik", "$L__BB0_22:\n\t.b8 107, 0\n"],
  ["data,", "ia", ".param .u64 data"],
  ["data,", "aa", ".param .u64 data,"],
  ["count", "aa", ",\n\t.param .u32 count"],
  ["+4", "ia", "[%rd1+4]"],
  ["%tid", "aa", ", %tid.x"],
  ["setp", "ia", "%p1"],
  ["%tid", "ai", "mov.u32 %r1, %tid.x;"],
  ["twice,", "ii", "\t\tcall (%r10),\n\t\t\ttwice,\n\t\t\t(%r1);\n"],
  ["lane", "ac", "// the lane"],
  ["lane", "ic", "the lane"],
  ["two lines", "ic", "A comment\n   of two lines."],
  [".target", "af", ""],
];

for (const version of NEOVIM_VERSIONS) {
  describe(`editing in Neovim ${version}`, () => {
    let neovim: Neovim;
    before(() => {
      neovim = Neovim.withPlugin(version);
      neovim.home.write("a.ptx", ptx);
      neovim.home.write("windows.ptx", savedOnWindows(ptx));
    });
    const afterKeys = (file, keys, init) =>
      neovim.evaluate(
        file,
        `press([==[${keys}]==]) return table.concat(vim.fn.getline(1, "$"), "\\n")`,
        init,
      );

    for (const file of ["a.ptx", "windows.ptx"]) {
      test(`colours of ${file}`, async (t) => {
        const terminal = neovim.open(file);
        t.after(terminal.close);
        await terminal.assertColours(MODULE_COLOURS.neovim);
      });

      test(`fold levels of ${file}`, () => {
        assert.equal(neovim.evaluate(file, "return fold_levels()"), FOLD_LEVELS);
      });
    }

    test("the opcode classes fall back to the opcode's colour", async (t) => {
      const terminal = neovim.open("a.ptx", NEOVIM_HIGHLIGHTS);
      t.after(terminal.close);
      await terminal.assertColours(FALLBACK_COLOURS);
    });

    test("a file opens unfolded, and zM closes its functions and sections", async (t) => {
      const terminal = neovim.open("a.ptx");
      t.after(terminal.close);
      await terminal.until(({ text }) => text.includes(".b8 107"));
      terminal.type("zM");
      const { text } = await terminal.until((screen) => screen.text.includes("lines: .section"));
      assert.deepEqual(text.match(/\d+ lines: \S+/g), [
        "4 lines: .const",
        "5 lines: .func",
        "2 lines: A",
        "26 lines: .visible",
        "5 lines: .section",
      ]);
    });

    test("colours and folds follow what is typed", async (t) => {
      const terminal = neovim.open("a.ptx");
      t.after(terminal.close);
      await terminal.assertColours({ "«.version»": "keyword.directive" });
      terminal.type("12GO{\rld.shared.u32 %r3, [");
      await terminal.assertColours({ "«add».s32 out": "function.builtin", ".entry «scale»": "function" });
      terminal.type("in];\r}");
      await terminal.leaveInsertMode("-- INSERT --");
      await terminal.assertColours({ "ld«.shared»": "keyword.modifier" });
      terminal.type(":call wait(-1, 'foldlevel(\".\") == 2') | normal! zc\r");
      await terminal.until(({ text }) => text.includes("3 lines: {"));
    });

    test("a file of some thousand lines has its folds at once", () => {
      neovim.home.write("medium.ptx", `${ptx}.section .debug_info\n{\n${".b8 1\n".repeat(15_000)}}\n`);
      assert.equal(neovim.evaluate("medium.ptx", "return vim.fn.foldlevel(10000)"), 1);
    });

    test("a long file gets its folds after its colours", () => {
      neovim.home.write("long.ptx", `${ptx}.section .debug_info\n{\n${".b8 1\n".repeat(30_000)}}\n`);
      const body = `vim.wait(60000, function() return vim.fn.foldlevel(20000) > 0 end)
        return { fold_levels():sub(1, ${FOLD_LEVELS.length}), vim.fn.foldlevel(20000) }`;
      assert.deepEqual(neovim.evaluate("long.ptx", body), [FOLD_LEVELS, 1]);

      const hidden = `vim.cmd("edit long.ptx | edit a.ptx")
        local parser = vim.treesitter.get_parser(vim.fn.bufnr("long.ptx"))
        vim.wait(60000, function() return parser:is_valid(true) end)
        vim.wait(100)
        vim.cmd("buffer long.ptx")`;
      assert.deepEqual(neovim.evaluate("a.ptx", `${hidden} ${body}`), [FOLD_LEVELS, 1]);
    });

    test("a file that takes longer than 'redrawtime' to parse still gets colours and folds", async (t) => {
      neovim.home.write("slow.ptx", `${ptx}.section .debug_info\n{\n${".b8 1\n".repeat(100_000)}}\n`);
      const terminal = neovim.open("slow.ptx", undefined, "vim.o.redrawtime = 5");
      t.after(terminal.close);
      await terminal.assertColours(MODULE_COLOURS.neovim);
      terminal.type(":call wait(-1, 'foldlevel(99)') | normal! zM\r");
      await terminal.until(({ text }) => text.includes("100003 lines: .section"));
    });

    test("the lines after a long table have their colours", async (t) => {
      neovim.home.write("table.ptx", `.global .b8 t[] = {${"1, ".repeat(100_000)}1};\n${ptx}`);
      const terminal = neovim.open("table.ptx", undefined, "vim.o.wrap = false");
      t.after(terminal.close);
      await terminal.assertColours({ "t[] = {«1»": "number", ...MODULE_COLOURS.neovim });
    });

    test("= restores the indentation of a file that lost it", () => {
      neovim.home.write("flat.ptx", ptx.replace(/^\t+/gm, ""));
      assert.equal(afterKeys("flat.ptx", "gg=G"), ptx.trimEnd());
    });

    test("= keeps the statements after a forgotten semicolon in their place", () => {
      const text = ".func f()\n{\n\tmov.u32 %r1, 0\n\tadd.s32 %r1, %r1, 1;\n\tret;\n}";
      neovim.home.write("broken.ptx", text.replaceAll("\t", ""));
      assert.equal(afterKeys("broken.ptx", "gg=G"), text);
    });

    test("a kernel is indented as it is typed, with the user's width", () => {
      const kernel = [
        ".entry k(",
        "  .param .u32 a,",
        "  .param .u32 b",
        ")",
        "{",
        "  mov.u32 %r1, 0;",
        "again:",
        "  ld.shared::cta.v2.u32",
        "    {%r1, %r2},",
        "    [a];",
        "  {",
        "    @%p1 bra again;",
        "  }",
        "#if LAST",
        "  ret;",
        "}",
        ".func f();",
      ];
      const keys = `i${kernel.map((line) => line.trim()).join("<CR>")}<Esc>`;
      const init = "vim.o.shiftwidth = 2 vim.o.expandtab = true";
      assert.deepEqual(afterKeys("new.ptx", keys, init).split("\n"), kernel);
    });

    test("text objects", () => {
      const rows = OBJECTS.map(([place, keys]) => `{ [[${place}]], "${keys}" }`).join(", ");
      const body = `return vim.tbl_map(function(row)
          vim.fn.setreg('"', "")
          press("gg")
          assert(vim.fn.search("\\\\V" .. row[1], "c") > 0)
          press("y" .. row[2])
          return { row[1], row[2], vim.fn.getreg('"') }
        end, { ${rows} })`;
      assert.deepEqual(neovim.evaluate("a.ptx", body), OBJECTS);
    });

    test("a text object works in Visual mode, and repeats with a dot", () => {
      neovim.home.write("two.ptx", "add.s32 a, [b+4], c;\nsub.s32 d, e, f;\nmul.s32 g, h, i;\n");
      assert.equal(
        afterKeys("two.ptx", "fbviacx<Esc>j0fedaaj0fh."),
        "add.s32 a, x, c;\nsub.s32 d,  f;\nmul.s32 g,  i;",
      );
    });

    test("* takes a register or a label as one word", () => {
      const body = `return vim.tbl_map(function(place)
          press("gg")
          vim.fn.search("\\\\V" .. place)
          press("*")
          return { vim.fn.expand("<cword>"), vim.fn.searchcount().total }
        end, { "r1, %tid", "BB0_2;" })`;
      assert.deepEqual(neovim.evaluate("a.ptx", body), [
        ["%r1", 4],
        ["$L__BB0_2", 2],
      ]);
    });

    test("gcc comments a line", () => {
      assert.equal(afterKeys("a.ptx", "gcc").split("\n")[0], "// .version 8.0");
    });
  });
}
