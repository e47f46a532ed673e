import { pageTest } from "./page-test.ts";
import { eventually, HEADER, openFile, useDefaultAdapter } from "./screen.ts";

const BUILD = `${HEADER}.file 1 "/ci/halve.cu"\n.entry k()\n{\n.reg .f32 %f1;\n.loc 1 2 3\nmov.f32 %f1, 0f3F000000;\n}\n`;
// The space before a hint is drawn, and is not in the text.
const FLOAT = "mov.f32 %f1, 0f3F0000000.5;";

const hinted = (page) => async () => {
  const lines = await page.locator("#editor .view-line").allTextContents();
  return lines
    .map((line) => line.replace(/\s+/g, " "))
    .filter((line) => /^(\.loc|mov)/.test(line))
    .sort();
};

pageTest("hints decode a float, and quote a source for as long as a model holds it", async (page) => {
  await openFile(page, "build.ptx", BUILD);
  await useDefaultAdapter(page);
  await eventually(hinted(page), [".loc 1 2 3", FLOAT]);
  await page.evaluate(() => {
    const { monaco } = playground;
    globalThis.source = monaco.editor.createModel(
      "\n  <b>x</b> /= 2;",
      "plaintext",
      monaco.Uri.file("/halve.cu"),
    );
  });
  await eventually(hinted(page), [".loc 1 2 3<b>x</b> /= 2;", FLOAT]);
  await page.evaluate('source.setValue("\\nx *= 0.5f;")');
  await eventually(hinted(page), [".loc 1 2 3x *= 0.5f;", FLOAT]);
  await page.evaluate("source.dispose()");
  await eventually(hinted(page), [".loc 1 2 3", FLOAT]);
});

pageTest("hints quote a source that comes while they are being asked for", async (page) => {
  await openFile(page, "build.ptx", BUILD);
  await page.evaluate(async () => {
    const { monaco, ptx, registerPtx } = playground;
    let source: { uri: object } | undefined;
    const host = {
      async sourceUris() {
        if (source) return [`${source.uri}`];
        source = monaco.editor.createModel("", "plaintext", monaco.Uri.file("/halve.cu"));
        return [];
      },
      stat: async (uri) => (uri === `${source?.uri}` ? { kind: "file", realUri: uri } : undefined),
      readText: async () => "\nx /= 2;",
    };
    ptx.dispose();
    await registerPtx(monaco, { host });
  });
  await eventually(hinted(page), [".loc 1 2 3x /= 2;", FLOAT]);
});
