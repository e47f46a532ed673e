// Turns a query of queries/ into an editor's dialect.

export interface Translation {
  /** The query that it is made from, if that has another name. */
  readonly source?: string;
  /** What stands for a capture. A capture followed by `(#set! kind K)` is looked up as `name:K`. */
  readonly captures?: Readonly<Record<string, string>>;
  /** A paragraph of the source that holds the key gives way to the value, which may be empty. */
  readonly paragraphs?: Readonly<Record<string, string>>;
}

export interface Editor {
  /** Where the copies go, from the repository's root. */
  readonly folder: string;
  readonly queries: Readonly<Record<string, Translation>>;
}

// Strings and comments are matched so that an `@` inside them is passed over.
const TOKEN = /"(?:[^"\\]|\\.)*"|;.*|@([\w.]+)(?: \(#set! kind (\w+)\))?/g;

/** Throws if a rule applies nowhere, so that a change to the source cannot silently disable it. */
export function translate(source: string, { captures = {}, paragraphs = {} }: Translation): string {
  const unused = new Set([...Object.keys(captures), ...Object.keys(paragraphs)]);

  const rename = (token: string, capture?: string, kind?: string): string => {
    const key = kind ? `${capture}:${kind}` : (capture ?? "");
    unused.delete(key);
    return captures[key] ?? token;
  };
  const translated = source
    .trim()
    .split("\n\n")
    .map((paragraph) => {
      const replacement = Object.entries(paragraphs).find(([key]) => paragraph.includes(key));
      if (!replacement) return paragraph.replace(TOKEN, rename);
      unused.delete(replacement[0]);
      return replacement[1];
    });

  if (unused.size > 0) throw new Error(`The query has no ${[...unused].join(", ")}`);
  return `${translated.filter(Boolean).join("\n\n")}\n`;
}
