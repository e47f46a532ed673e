import { test } from "node:test";
import { longKernel } from "../support/large-texts.ts";
import { Helix } from "./support/helix.ts";
import { NEOVIM_VERSIONS, Neovim } from "./support/neovim.ts";

/** `instructions` is small for Helix, which drops its colours if a busy machine takes half a second to parse. */
async function typeInTheMiddle(t, editor, instructions, insertMark) {
  editor.home.write("large.ptx", longKernel(instructions));
  const terminal = editor.open("large.ptx");
  t.after(terminal.close);
  await terminal.assertColours({ "«.version»": "keyword.directive" });
  terminal.type(`:${instructions / 2}\r`);
  await terminal.until(({ text }) => text.includes(` ${instructions / 2}`) && !text.includes(".version"));
  terminal.type("omul.wide.u32 %typed, %r1, 12345;");
  await terminal.assertColours({ "«.u32» %typed": "type" });
  await terminal.leaveInsertMode(insertMark);
  terminal.type("\x06\x06");
  await terminal.until(
    (screen) => !screen.text.includes("%typed") && screen.colourOf("add«.s32»") === "type",
  );
}

for (const version of NEOVIM_VERSIONS) {
  test(`Neovim ${version} colours a line typed in a long kernel, and the pages below it`, (t) =>
    typeInTheMiddle(t, Neovim.withPlugin(version), 60_000, "-- INSERT --"));
}

test("Helix colours a line typed in a long kernel, and the pages below it", (t) => {
  const helix = new Helix();
  helix.install();
  return typeInTheMiddle(t, helix, 10_000, "INS");
});
