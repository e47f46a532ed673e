// Finds kernels, functions and variables by their C++ or Rust names or their symbols.
import type { DocumentSymbol } from "vscode-languageserver-types";
import type { PtxDocument, Steps } from "../document/index.ts";
import { type Declaration, withModel } from "../model/index.ts";
import { listedNames, qualifiedName } from "../symbols/index.ts";
import { symbolOf } from "./outline.ts";
import { isScatteredIn } from "./scattered.ts";

interface Match {
  readonly declaration: Declaration;
  /** Editors filter the answer by its names again, so each gets the spelling that matched. */
  readonly spelling: string;
  readonly rank: number;
}

/** Lowest if the query is the whole of the name, apart from scopes and template arguments. */
function distanceOf(wanted: string, spelling: string): number {
  let bare = spelling.toLowerCase();
  for (let last = ""; bare !== last; bare = bare.replace(/<[^<>]*>/g, "")) last = bare;
  // What tells namesakes apart.
  bare = bare.replace(/ \(.*/, "");
  const query = wanted.replace(/<.*/, "");
  if (`::${bare}`.endsWith(`::${query}`)) return 0;
  const own = bare.slice(bare.lastIndexOf(":") + 1);
  return own.startsWith(query) ? 1 : own.includes(query) ? 2 : 3;
}

function qualified({ name, isCode }: Declaration): string {
  return qualifiedName(name, { isVariable: !isCode });
}

function matchOf(wanted: string, declaration: Declaration, name: string): Match | undefined {
  const { name: symbol, kind, isCode } = declaration;
  const spells = (text: string) => text.toLowerCase().includes(wanted);
  const spelling = spells(name)
    ? name
    : [declaration.fact(qualified, undefined), /^_[zr]/.test(wanted) ? symbol : ""].find(spells);
  if (!spelling && !isScatteredIn(wanted, name)) return undefined;
  const distance = spelling ? distanceOf(wanted, spelling) : 4;
  return {
    declaration,
    spelling: spelling ?? name,
    rank: 3 * distance + (kind === "kernel" ? 0 : isCode ? 1 : 2),
  };
}

/** The nearest to the query come first, and among equals kernels, then functions, then variables. */
export function findSymbolsInSteps(
  document: PtxDocument,
  query: string,
  most: number,
): Steps<DocumentSymbol[]> {
  const wanted = query.trim().toLowerCase();
  return withModel(document, function* (model) {
    const matches: Match[] = [];
    for (const module of model.modules) {
      for (const [declaration, name] of yield* listedNames(module)) {
        const match = matchOf(wanted, declaration, name);
        if (match) matches.push(match);
        yield declaration.start;
      }
    }
    const best = matches.sort((a, b) => a.rank - b.rank).slice(0, most);
    return best.map(({ declaration, spelling }) => symbolOf(model, declaration, spelling));
  });
}
