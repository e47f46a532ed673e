import { after, before, test } from "node:test";
import { eventually } from "../../../playground/test/screen.ts";
import { TYPED_KERNEL, typeInto, withoutIndents } from "../../../test/support/typing.ts";
import { VsCode } from "./code-server.ts";

const FOCUSED = ".suggest-widget .focused";

const code = new VsCode("workspace");
// Its tab makes VS Code indent with tabs.
before(() => code.start({ "typed.ptx": "{\n\tld.glboal.f32\n}" }));
after(() => code.stop());

async function saved(expected) {
  await code.page.keyboard.press("Control+s");
  await eventually(() => withoutIndents(code.home.read("work/typed.ptx")), expected);
}

test("an item replaces the whole word, and the list narrows through colons and digits", async () => {
  const { keyboard } = code.page;
  await code.open("typed.ptx");
  await code.ask(2, 10, ["Control+Space"], FOCUSED, /\.global/);
  await keyboard.press("Enter");
  await keyboard.type(".");
  await code.shows(".suggest-widget .monaco-list-row", /\.L1::/);
  await keyboard.type("L2::12", { delay: 100 });
  await code.shows(FOCUSED, /\.L2::128B/);
  await keyboard.press("Tab");
  await saved("{\nld.global.L2::128B.f32\n}");
});

test("a kernel that is typed key by key comes out as it was meant", async () => {
  await code.page.keyboard.press("Control+a");
  await code.page.keyboard.press("Delete");
  await typeInto(code.page, TYPED_KERNEL, 200);
  await saved(TYPED_KERNEL);
});

test("Tab after a whole word goes to a snippet's next stop, and signature help follows", async () => {
  const { keyboard } = code.page;
  await keyboard.press("ArrowUp");
  await keyboard.press("End");
  await keyboard.type("\nld.v2.u32 ");
  await keyboard.press("Control+Space");
  await code.shows(FOCUSED, /\{d0, d1\}/);
  await keyboard.press("Tab");
  await typeInto(code.page, "%r1\t%r2\t%rd1", 400);
  await code.shows(".parameter-hints-widget .parameter.active", /address/);
  await saved(TYPED_KERNEL.replace(/\}$/, "ld.v2.u32 {%r1, %r2}, [%rd1];\n}"));
});
