// Whether the server's memory stays level, and its start short, through a long day in a large repository.
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { pathToFileURL } from "node:url";
import { manyFunctions } from "../../test/support/large-modules.ts";
import { times } from "../../test/support/large-texts.ts";
import { seeded } from "../../test/support/random.ts";
import { Editor } from "../support/server.ts";
import { timedAsync } from "../support/timing.ts";
import { cudaHeader } from "./inputs.ts";

const FILES = 10_000;
const FILES_TO_A_FOLDER = 10;
const ROUNDS = 8;
const EDITS_IN_A_ROUND = 500;
const OPENS_IN_A_ROUND = 100;
const HEADER = cudaHeader(10);
const PTX = manyFunctions(10);
const EDITED = manyFunctions(100);

function writeRepository(root: string): string[] {
  return times(FILES, (index) => {
    const path = join(root, `folder${Math.floor(index / FILES_TO_A_FOLDER)}`, `file${index}.cuh`);
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(path, HEADER);
    return pathToFileURL(path).href;
  });
}

export async function longSession(scale: number): Promise<void> {
  const root = mkdtempSync(join(tmpdir(), "ptx-repository-"));
  const uris = writeRepository(root);
  const { pick } = seeded(1);
  const megabytes = (editor: Editor) => `${(editor.residentBytes / 1e6).toFixed(0)} MB`;
  console.log("A long session");
  for (const rootUri of [null, pathToFileURL(root).href]) {
    const [editor, time] = await timedAsync(async () => {
      const editor = await Editor.start(rootUri);
      await editor.open(pick(uris), HEADER);
      return editor;
    });
    const where = rootUri ? `in a workspace of ${FILES} files` : "with no workspace";
    console.log(
      `  a start and a header's diagnostics, ${where}: ${time.toFixed(0)} ms, ${megabytes(editor)}`,
    );
    await editor.stop();
  }

  const editor = await Editor.start(pathToFileURL(root).href);
  const edited = pathToFileURL(join(root, "edited.ptx")).href;
  await editor.open(edited, EDITED);
  const lines = EDITED.split("\n").flatMap((text, line) => (text.startsWith("\tadd.s32") ? line : []));
  for (let round = 1; round <= ROUNDS * scale; round++) {
    for (let edit = 0; edit < EDITS_IN_A_ROUND; edit++) {
      const line = pick(lines);
      const range = { start: { line, character: 0 }, end: { line, character: 99 } };
      void editor.change(edited, [
        { range, text: `\tadd.s32 %r${edit % 7}, %r1, ${round}${pick([";", ""])}` },
      ]);
      const method = pick([
        "hover",
        "documentSymbol",
        "foldingRange",
        "codeAction",
        "inlayHint",
        "completion",
      ]);
      const params = { position: { line, character: 11 }, range, context: { diagnostics: [] } };
      await editor.ask(edited, `textDocument/${method}`, params);
    }
    for (let open = 0; open < OPENS_IN_A_ROUND; open++) {
      const [uri, text] = open % 2 ? [pick(uris), HEADER] : [`${pick(uris)}.ptx`, PTX];
      await editor.open(uri, text);
      editor.close(uri);
    }
    const done = `${round * EDITS_IN_A_ROUND} edits and ${round * OPENS_IN_A_ROUND} files opened and closed`;
    console.log(`  after ${done}: ${megabytes(editor)}`);
  }
  await editor.stop();
  rmSync(root, { recursive: true });
}
