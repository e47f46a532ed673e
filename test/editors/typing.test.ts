// Types a kernel key by key in the terminal editors, with ptx-ls and its completion list live.
import assert from "node:assert/strict";
import { describe, test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { documentedSteps } from "../support/markdown.ts";
import { TYPED_KERNEL, withoutIndents } from "../support/typing.ts";
import { Helix } from "./support/helix.ts";
import { languageServer } from "./support/home.ts";
import { NEOVIM_VERSIONS, Neovim } from "./support/neovim.ts";

/** Its error shows that the server is ready, and it is then deleted. */
const START = "addd.s32;\n";

/** The pauses let the list open, after a trigger and before the last letter of a word that Tab follows. */
async function typeSlowly(terminal, text, pressTab = () => terminal.type("\t")) {
  for (const piece of text.split(/(?=\n|\w?\t)|(?<=[.%$@\t])/)) {
    await sleep(/^(\n|[\w\t]$)/.test(piece) ? 300 : 60);
    if (piece === "\t") await pressTab();
    else terminal.type(piece.replace("\n", "\r"));
  }
}

async function saved(terminal, home, insertMark) {
  await terminal.leaveInsertMode(insertMark);
  terminal.type(":w\r");
  await terminal.until(({ text }) => text.includes("written"));
  return withoutIndents(home.read("a.ptx"));
}

describe("completion eats no key", { concurrency: true }, () => {
  for (const version of NEOVIM_VERSIONS) {
    test(`in Neovim ${version}, where an item replaces the whole word`, async (t) => {
      const neovim = Neovim.withPlugin(version);
      neovim.home.env.PATH = `${languageServer()}:${neovim.home.env.PATH}`;
      neovim.home.write("a.ptx", START);
      const settings = `vim.diagnostic.config({ virtual_text = true })\n${documentedSteps("neovim.md", "autotrigger")}`;
      const terminal = neovim.open("a.ptx", [], settings);
      t.after(terminal.close);
      await terminal.until(({ text }) => text.includes("did you mean"));
      terminal.type("C");
      await typeSlowly(terminal, TYPED_KERNEL);
      terminal.type("\r.entry k() { ld.gxbal.f32");
      await terminal.leaveInsertMode("INSERT");
      terminal.type("Fxs\x18\x0f");
      await terminal.until(({ text }) => /\.global .*memory/.test(text));
      terminal.type("\x0e\x19");
      assert.equal(
        await saved(terminal, neovim.home, "INSERT"),
        `${TYPED_KERNEL}\n.entry k() { ld.global.f32`,
      );
    });
  }

  test("in Helix", async (t) => {
    const helix = new Helix();
    helix.install();
    helix.home.env.PATH = `${languageServer()}:${helix.home.env.PATH}`;
    helix.home.write("a.ptx", START);
    const terminal = helix.open("a.ptx", []);
    t.after(terminal.close);
    await terminal.until(({ text }) => text.includes("● 1"));
    terminal.type("%c");
    // After a comma, Helix may open a list just as Ctrl+X does, and that one is not for the server to close.
    const kernel = TYPED_KERNEL.replaceAll(",\t", ", ");
    // Delete takes the bracket that Helix adds. Shift+Tab types a tab, once the server has closed the list.
    await typeSlowly(terminal, kernel.replace(/[([{]/g, "$&\x1b[3~"), async () => {
      await terminal.until(({ text }) => !/ (enum_member|keyword|variable|constant|snippet)\b/.test(text));
      terminal.type("\x1b[Z");
    });
    assert.equal(await saved(terminal, helix.home, "INS"), kernel);
  });
});
