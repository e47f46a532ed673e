import leven from "leven";
import type { Language } from "web-tree-sitter";

/** What web-tree-sitter's QueryError holds. It does not export the class. */
interface QueryError extends Error {
  readonly kind?: number;
  readonly index?: number;
  readonly info?: { readonly word?: string };
}

const KINDS = { syntax: 1, nodeName: 2, fieldName: 3, captureName: 4, structure: 5 };

/** Why a query does not compile, and where. */
export function explainQueryError(error: QueryError, source: string, language: Language): string {
  const { kind, index, info } = error;
  if (index === undefined) return error.message;
  const word = info?.word ?? "";
  const rest = source.slice(index).trim().split("\n")[0]?.slice(0, 30);
  const lines = source.slice(0, index).split("\n");
  const place = `Line ${lines.length}, column ${(lines.at(-1)?.length ?? 0) + 1}`;
  switch (kind) {
    case KINDS.nodeName: {
      const visible = language.types.filter((_, id) => language.nodeTypeIsVisible(id));
      return `${place}: there is no node “${word}”.${suggestion(word, visible)}`;
    }
    case KINDS.fieldName:
      return `${place}: there is no field “${word}”.${suggestion(word, language.fields)}`;
    case KINDS.captureName:
      return `${place}: the pattern has no capture “@${word}” for its predicate to test.`;
    case KINDS.structure:
      return `${place}: this can never match, since the grammar does not put “${rest}” there.`;
    default:
      return rest
        ? `${place}: did not expect “${rest}”.`
        : "The query ends too soon. Is a bracket or a quote left open?";
  }
}

function suggestion(word: string, names: readonly (string | null)[]): string {
  const [nearest] = names
    .filter((name) => name !== null && name !== word)
    .map((name) => ({
      name,
      distance: word.length > 3 && name?.startsWith(word) ? 1 : leven(word, name as string),
    }))
    .filter(({ distance }) => distance <= Math.ceil(word.length / 4))
    .sort((a, b) => a.distance - b.distance);
  return nearest ? ` Did you mean “${nearest.name}”?` : "";
}
