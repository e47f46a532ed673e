import { loadGrammar } from "ptx-language-service";
import type { Complaint } from "./complaint.ts";
import { findFault } from "./errors.ts";

export type TrialMessage = "started" | { readonly complaint: Complaint | undefined };

const say = (message: TrialMessage) => postMessage(message);

addEventListener("message", async ({ data: source }: MessageEvent<string>) => {
  try {
    const { language } = await loadGrammar();
    say("started");
    say({ complaint: findFault(language, source) });
  } catch (error) {
    reportError(error);
  }
});
