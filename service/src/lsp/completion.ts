// The requests that help with the statement being typed.
import { CompletionTriggerKind, type SignatureInformation } from "vscode-languageserver";
import { withKnownKind } from "./capabilities.ts";
import { handler } from "./handler.ts";
import type { Session } from "./session.ts";

function withLabelsAsText(signature: SignatureInformation): SignatureInformation {
  const parameters = signature.parameters?.map(({ label, ...parameter }) => ({
    ...parameter,
    label: typeof label === "string" ? label : signature.label.slice(...label),
  }));
  return { ...signature, parameters };
}

export function serveCompletion({ connection, workspace, client }: Session): void {
  connection.onCompletion(
    handler(async (uri, { position, context }, token) => {
      const { takesSnippets, listTakesTab } = client();
      const isNarrowing = context?.triggerKind === CompletionTriggerKind.TriggerForIncompleteCompletions;
      const options = { snippets: takesSnippets, closesOnWholeWord: isNarrowing || listTakesTab };
      const list = await workspace.ask(uri, "completion", [position, options], token);
      return (
        list && {
          isIncomplete: list.isIncomplete || listTakesTab,
          items: list.items.map((item) => withKnownKind(client(), item)),
        }
      );
    }),
  );
  connection.onSignatureHelp(
    handler(async (uri, { position }, token) => {
      const { signatureMarkup, takesLabelOffsets } = client();
      const help = await workspace.ask(uri, "signatureHelp", [position, { markup: signatureMarkup }], token);
      return help && !takesLabelOffsets
        ? { ...help, signatures: help.signatures.map(withLabelsAsText) }
        : help;
    }),
  );
}
