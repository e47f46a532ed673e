import assert from "node:assert/strict";
import { rmSync } from "node:fs";
import { before, describe, test } from "node:test";
import { documentedSteps } from "../support/markdown.ts";
import { languageServer } from "./support/home.ts";
import { NEOVIM_VERSIONS, Neovim } from "./support/neovim.ts";
import { sample } from "./support/samples.ts";

const SETTINGS = `return {
  vim.wo.foldmethod, vim.wo.foldexpr, vim.wo.foldlevel, vim.bo.indentexpr, vim.bo.iskeyword, vim.bo.comments,
  vim.fn.maparg("af", "o"),
}`;
const SERVERS = `return vim.tbl_map(function(client) return client.name end,
  vim.lsp.get_clients({ _uninitialized = true }))`;

for (const version of NEOVIM_VERSIONS) {
  describe(`settings in Neovim ${version}`, () => {
    let neovim: Neovim;
    before(() => {
      neovim = Neovim.withPlugin(version);
      neovim.home.write("a.ptx", sample("module.ptx"));
    });

    test("the user's options and keys stay in force", () => {
      const init = `vim.cmd([[
        set foldmethod=indent foldexpr=7 foldlevel=1 indentexpr=3 iskeyword=a-z comments=:#
        onoremap af iw
      ]])`;
      assert.deepEqual(neovim.evaluate("a.ptx", SETTINGS, init), [
        "indent",
        "7",
        1,
        "3",
        "a-z,$,%",
        ":#",
        "iw",
      ]);
    });

    test("an option that the user sets to its default stays too", () => {
      assert.equal(
        neovim.evaluate("a.ptx", "return vim.wo.foldmethod", 'vim.o.foldmethod = "manual"'),
        "manual",
      );
      assert.equal(neovim.evaluate("a.ptx", "return vim.fn.foldclosed(12)", "vim.o.foldlevelstart = 0"), 10);
    });

    test("the user's autocommands, after/ftplugin and modelines win", (t) => {
      const body = "return { vim.wo.foldmethod, vim.bo.iskeyword }";
      const autocommand = 'vim.cmd("autocmd FileType ptx setlocal foldmethod=marker iskeyword=a-z")';
      assert.deepEqual(neovim.evaluate("a.ptx", body, autocommand), ["marker", "a-z"]);

      neovim.home.write("modeline.ptx", "// vim: foldmethod=marker iskeyword=a-z\n");
      assert.deepEqual(neovim.evaluate("modeline.ptx", body, "vim.o.modeline = true"), ["marker", "a-z"]);

      for (const folder of ["ftplugin", "after/ftplugin"]) {
        const file = neovim.home.write(
          `.config/nvim/${folder}/ptx.vim`,
          "setlocal foldmethod=marker isk=a-z",
        );
        t.after(() => rmSync(file, { force: true }));
        assert.deepEqual(neovim.evaluate("a.ptx", body), ["marker", "a-z"], folder);
        rmSync(file);
      }
    });

    test("no_ptx_maps maps no keys", () => {
      const body = 'return vim.fn.maparg("af", "o") ~= ""';
      assert.equal(neovim.evaluate("a.ptx", body), true);
      assert.equal(neovim.evaluate("a.ptx", body, "vim.g.no_ptx_maps = true"), false);
    });

    test("nothing is left in the next file, or after a change of filetype", () => {
      const plain = neovim.evaluate("plain", SETTINGS);
      assert.deepEqual(neovim.evaluate("a.ptx", `vim.cmd.edit("plain") ${SETTINGS}`), plain);
      assert.deepEqual(neovim.evaluate("a.ptx", `vim.bo.filetype = "plain" ${SETTINGS}`), plain);
    });

    test("a file has its folds when it is reloaded, hidden, or shown in another window", () => {
      for (const commands of [
        "edit",
        "edit plain | buffer a.ptx",
        "new | buffer a.ptx",
        "tabedit plain | edit a.ptx",
      ]) {
        const body = `vim.cmd("${commands}") return { vim.fn.foldlevel(33), vim.fn.foldclosed(33) }`;
        assert.deepEqual(neovim.evaluate("a.ptx", body), [2, -1], commands);
      }
    });

    test("other formats named .ptx are left alone", () => {
      const body = "return { vim.bo.filetype, vim.wo.foldmethod, vim.bo.iskeyword:find('%%') ~= nil }";
      for (const [text, filetype] of [
        ['<?xml version="1.0"?>\n<pretext/>\n', "xml"],
        ["\uFEFF\r\n  <chapter>\r\n</chapter>", "xml"],
        ["640\n480\n0 0 0\n", "text"],
      ]) {
        neovim.home.write("other.ptx", text);
        assert.deepEqual(neovim.evaluate("other.ptx", body), [filetype, "manual", false]);
      }
      const own = 'vim.filetype.add({ extension = { ptx = "pretext" } })';
      assert.equal(neovim.evaluate("other.ptx", "return vim.bo.filetype", own), "pretext");
    });

    test("ptx-ls starts once, where it is installed and wanted", (t) => {
      assert.deepEqual(neovim.evaluate("a.ptx", SERVERS), []);
      const server = languageServer();
      const elsewhere = documentedSteps("neovim.md", "vim.lsp.config").replace("/opt/bin", server);
      assert.deepEqual(neovim.evaluate("a.ptx", SERVERS, elsewhere), ["ptx_ls"]);

      const { env } = neovim.home;
      const path = env.PATH;
      t.after(() => Object.assign(env, { PATH: path }));
      env.PATH = `${server}:${path}`;
      assert.deepEqual(neovim.evaluate("a.ptx", `vim.cmd.edit("b.ptx") ${SERVERS}`), ["ptx_ls"]);
      assert.deepEqual(neovim.evaluate("a.ptx", SERVERS, 'vim.lsp.enable("ptx_ls")'), ["ptx_ls"]);
      assert.deepEqual(neovim.evaluate("a.ptx", SERVERS, "vim.g.ptx_language_server = false"), []);
    });
  });
}
