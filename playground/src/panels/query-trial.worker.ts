import { loadGrammar } from "ptx-language-service";
import { Query } from "web-tree-sitter";
import { explainQueryError } from "./query-errors.ts";

export type TrialMessage = "started" | { readonly complaint: string | undefined };

const say = (message: TrialMessage) => postMessage(message);

addEventListener("message", async ({ data: source }: MessageEvent<string>) => {
  try {
    const { language } = await loadGrammar();
    say("started");
    try {
      new Query(language, source).delete();
      say({ complaint: undefined });
    } catch (error) {
      say({ complaint: explainQueryError(error as Error, source, language) });
    }
  } catch (error) {
    reportError(error);
  }
});
