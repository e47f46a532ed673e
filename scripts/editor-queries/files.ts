// Every generated file under editors/.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { OPCODES } from "../../service/src/isa/index.ts";
import { ROOT } from "../tools.ts";
import { emacsQueries } from "./emacs.ts";
import { HELIX } from "./helix.ts";
import { NEOVIM } from "./neovim.ts";
import { type Editor, translate } from "./translate.ts";
import { ZED } from "./zed.ts";

const notice = (source: string): string => `Generated from ${source} by \`npm run generate -- editors\`.`;
const read = (path: string): string => readFileSync(join(ROOT, path), "utf8");

function queryCopies({ folder, queries }: Editor): [string, string][] {
  return Object.entries(queries).map(([name, translation]) => {
    const source = `queries/${translation.source ?? name}.scm`;
    return [`${folder}/${name}.scm`, `; ${notice(source)}\n\n${translate(read(source), translation)}`];
  });
}

function opcodeModule(): string {
  const entries = [...OPCODES.keys()].sort().map((opcode) => `  ["${opcode}"] = true,\n`);
  return `-- ${notice("the ISA table")}\nreturn {\n${entries.join("")}}\n`;
}

/** What `:helptags` writes. Plugin managers run it only on a doc folder at the repository's root. */
function helpTags(): string {
  const tags = read("editors/neovim/doc/ptx.txt").match(/(?<=(^|\s)\*)[^\s*|]+(?=\*(\s|$))/g) ?? [];
  return tags
    .sort()
    .map((tag) => `${tag}\tptx.txt\t/*${tag}*\n`)
    .join("");
}

/** Contents by path from the repository's root. */
export function generatedFiles(): Map<string, string> {
  return new Map([
    ...queryCopies(NEOVIM),
    ...queryCopies(HELIX),
    ...queryCopies(ZED),
    [
      "editors/emacs/ptx-ts-queries.el",
      emacsQueries(notice("queries/"), read("queries/highlights.scm"), read("queries/indents.scm")),
    ],
    ["editors/neovim/lua/ptx/opcodes.lua", opcodeModule()],
    ["editors/neovim/doc/tags", helpTags()],
  ]);
}
