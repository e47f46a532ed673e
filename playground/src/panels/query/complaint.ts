import leven from "leven";
import type { Span } from "ptx-language-service";

/** Why a query cannot be used, and the part of it that is at fault. */
export interface Complaint {
  readonly reason: string;
  readonly span?: Span;
}

/** A question to add to a reason, if one of the names is close to the word. */
export function suggestion(word: string, names: readonly (string | null)[]): string {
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
