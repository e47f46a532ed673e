import assert from "node:assert/strict";
import { appendFileSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, test } from "node:test";
import { NEOVIM_CAPTURES } from "../queries/documented-captures.ts";
import { documentedSteps } from "../support/markdown.ts";
import { pathWith, publish } from "./support/home.ts";
import { NEOVIM_VERSIONS, Neovim } from "./support/neovim.ts";
import { MODULE_COLOURS, sample } from "./support/samples.ts";

const CLONE = ".local/share/nvim/site/pack/ptx/start/tree-sitter-ptx";
const IS_HIGHLIGHTED = "return vim.treesitter.highlighter.active[1] ~= nil";
const HEALTH = `vim.cmd("checkhealth ptx")
  vim.wait(60000, function() return vim.fn.search("Language server", "nw") > 0 end)
  return table.concat(vim.fn.getline(1, "$"), "\\n")`;

function libraries({ home }: Neovim): string[] {
  const folder = join(home.folder, ".local/share/nvim/tree-sitter-ptx");
  return readdirSync(folder, { recursive: true, encoding: "utf8" })
    .filter((path) => path.includes("/"))
    .map((path) => join(folder, path));
}

test("vim.pack installs the plugin from its URL", async (t) => {
  const neovim = new Neovim("0.12.2");
  neovim.home.write("a.ptx", sample("module.ptx"));
  const terminal = neovim.open("a.ptx", undefined, documentedSteps("neovim.md", "vim.pack.add", publish()));
  t.after(terminal.close);
  await terminal.until(({ text }) => text.includes("Proceed?"));
  terminal.type("y");
  await terminal.assertColours(MODULE_COLOURS.neovim);
});

for (const version of NEOVIM_VERSIONS) {
  describe(`installing in Neovim ${version}`, () => {
    test("the parser is built once, and again when its source changes or it is damaged", () => {
      const neovim = Neovim.withPlugin(version);
      const { env, folder } = neovim.home;
      const withCompiler = env.PATH;
      assert.equal(neovim.evaluate("a.ptx", IS_HIGHLIGHTED), true);
      const first = libraries(neovim);

      env.PATH = pathWith([]);
      assert.equal(neovim.evaluate("a.ptx", IS_HIGHLIGHTED), true);
      appendFileSync(join(folder, CLONE, "src/scanner.c"), "// An update\n");
      assert.equal(neovim.evaluate("a.ptx", IS_HIGHLIGHTED), false);

      env.PATH = withCompiler;
      assert.equal(neovim.evaluate("a.ptx", IS_HIGHLIGHTED), true);
      const second = libraries(neovim);
      assert.equal(second.length, 1);
      assert.notDeepEqual(second, first);

      writeFileSync(second[0], "");
      assert.equal(neovim.evaluate("a.ptx", IS_HIGHLIGHTED), true);
    });

    test("the first build says what it is doing, and leaves no prompt", async (t) => {
      const neovim = Neovim.withPlugin(version);
      neovim.home.env.CC = `sh ${neovim.home.write("slow-cc", 'until [ -f ~/go ]; do sleep 0.1; done; exec cc "$@"')}`;
      neovim.home.write("a.ptx", sample("module.ptx"));
      const terminal = neovim.open("a.ptx");
      t.after(terminal.close);
      await terminal.until(({ text }) => text.includes("compiling the parser"));
      neovim.home.write("go", "");
      await terminal.assertColours(MODULE_COLOURS.neovim);
      await terminal.until(({ text }) => !/compiling the parser|Press ENTER/.test(text));
    });

    test("with no compiler, the file opens and a message names the cause", async (t) => {
      const neovim = Neovim.withPlugin(version);
      neovim.home.env.PATH = pathWith([]);
      neovim.home.write("a.ptx", sample("module.ptx"));
      const terminal = neovim.open("a.ptx");
      t.after(terminal.close);
      await terminal.until(({ text }) => /no C compiler was found.*:checkhealth ptx/s.test(text));
      terminal.type("\r");
      await terminal.until(({ text }) => text.includes(".address_size 64"));
      assert.match(neovim.evaluate("a.ptx", HEALTH), /ERROR Cannot build the parser: no C compiler/);
    });

    test("a wrong $CC and a failed build are named", () => {
      const neovim = Neovim.withPlugin(version);
      neovim.home.env.CC = "missing-cc -g";
      assert.match(neovim.evaluate("a.ptx", HEALTH), /\$CC is `missing-cc -g`, which is not a program/);
      neovim.home.env.CC = "cc --no-such-flag";
      assert.match(neovim.evaluate("a.ptx", HEALTH), /`cc --no-such-flag .*` failed.*\n.*no-such-flag/);
    });

    test("checkhealth and the help file", () => {
      const neovim = Neovim.withPlugin(version);
      const report = neovim.evaluate("a.txt", HEALTH);
      assert.match(report, /OK Built as.*OK highlights.*ptx-ls is not on PATH/s);
      assert.doesNotMatch(report, /ERROR|WARNING/);
      const help = 'vim.cmd.help("ptx-inline") return vim.fn.getline(".")';
      assert.match(neovim.evaluate("a.txt", help), /^Inline PTX\s+\*ptx-inline\*$/);
    });

    test("Neovim documents the groups that the query tests allow", () => {
      const help = readFileSync(join(new Neovim(version).runtime(), "doc/treesitter.txt"), "utf8");
      const undocumented = NEOVIM_CAPTURES.highlights.filter(
        (name) => !new RegExp(`@${name}[\\s\`]`).test(help),
      );
      assert.deepEqual(undocumented, []);
    });
  });
}
