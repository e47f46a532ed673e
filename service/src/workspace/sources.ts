// Features look up source files as they go, and a host may need time to find one. So a feature is first run
// to learn what it wants, and then again with that at hand.
import type { FindSource, Source } from "../features/index.ts";

/** Given a path as `.file` spells it. The text is wanted only to quote a line, and may be left out. */
export type LocateSource = (
  path: string,
  wantsText: boolean,
) => Promise<{ readonly uri: string; readonly text?: string } | undefined>;

export async function withSources<Result>(
  locate: LocateSource,
  run: (findSource: FindSource) => Promise<Result>,
): Promise<Result> {
  const wantsText = new Map<string, boolean>();
  const unsourced = await run((path) => {
    if (!wantsText.has(path)) wantsText.set(path, false);
    return { uri: "", lineText: () => void wantsText.set(path, true) };
  });
  if (wantsText.size === 0) return unsourced;
  const sources = new Map<string, Source>();
  for (const [path, isQuoted] of wantsText) {
    const found = await locate(path, isQuoted);
    if (found)
      sources.set(path, {
        uri: found.uri,
        lineText: (line) => found.text?.split(/\r\n?|\n/, line)[line - 1],
      });
  }
  return run((path) => sources.get(path));
}
