// Connects the features to LSP's requests.
import {
  type CancellationToken,
  CodeActionKind,
  createConnection,
  DidChangeWorkspaceFoldersNotification,
  type FoldingRange,
  LSPErrorCodes,
  ResponseError,
  type TextDocumentIdentifier,
} from "vscode-languageserver/node";
import { folds, loadGrammar, type PtxDocument, type Span } from "../document/index.ts";
import * as features from "../features/index.ts";
import { Backlog } from "./backlog.ts";
import { readClient, serverCapabilities } from "./capabilities.ts";
import { OpenDocuments } from "./open-documents.ts";
import { sourceFinder } from "./sources.ts";

/** Clients ask again after every edit, so more text than this gets no semantic tokens in one request. */
const longestTokenSpan = 128 * 1024;

/** The `limit` largest folds, in their order. */
function largest(all: FoldingRange[], limit = all.length): FoldingRange[] {
  const size = ({ startLine, endLine }: FoldingRange) => endLine - startLine;
  const kept = new Set(all.toSorted((a, b) => size(b) - size(a)).slice(0, limit));
  return all.filter((fold) => kept.has(fold));
}

/** Serves one client over standard input and output, until it exits. */
export async function serve(version: string): Promise<void> {
  const grammar = await loadGrammar();
  const backlog = new Backlog();
  const { messageStrategy } = backlog;
  const connection = createConnection(process.stdin, process.stdout, { messageStrategy });
  const documents = new OpenDocuments(connection, grammar, backlog);
  let client = readClient({});
  let workspaces: string[] = [];

  /** Makes a request handler of a function of the request's document. */
  function handler<Params extends { textDocument: TextDocumentIdentifier }, Result>(
    work: (document: PtxDocument, params: Params, uri: string) => Result,
  ) {
    return async (params: Params, token: CancellationToken) => {
      const { uri } = params.textDocument;
      try {
        return await documents.answer(uri, token, (document) => work(document, params, uri));
      } catch (error) {
        if (!(error instanceof features.RenameError)) throw error;
        throw new ResponseError(LSPErrorCodes.RequestFailed, error.message);
      }
    };
  }

  function tokens(document: PtxDocument, span: Span) {
    if (span.end - span.start > longestTokenSpan) return null;
    return features.semanticTokens(document, { span, namesOnly: client.hasColours });
  }

  connection.onInitialize(({ capabilities, workspaceFolders, rootUri }) => {
    client = readClient(capabilities);
    workspaces = workspaceFolders?.map(({ uri }) => uri) ?? (rootUri ? [rootUri] : []);
    // The library puts its own handler here as it initializes, so this one cannot be set earlier.
    connection.onNotification(DidChangeWorkspaceFoldersNotification.type, ({ event: { added, removed } }) => {
      const kept = workspaces.filter((uri) => !removed.some((folder) => folder.uri === uri));
      workspaces = [...kept, ...added.map(({ uri }) => uri)];
    });
    return { capabilities: serverCapabilities(client), serverInfo: { name: "ptx-ls", version } };
  });

  connection.onHover(
    handler((document, { position }, uri) =>
      features.hover(document, position, {
        markup: client.markup,
        findSource: sourceFinder(uri, workspaces),
      }),
    ),
  );
  connection.onDefinition(
    handler((document, { position }, uri) => {
      const links = features.definition(document, position, {
        uri,
        findSource: sourceFinder(uri, workspaces),
      });
      return client.takesLinks
        ? links
        : links.map((link) => ({ uri: link.targetUri, range: link.targetSelectionRange }));
    }),
  );
  connection.onReferences(
    handler((document, { position, context }, uri) =>
      features.references(document, position, context.includeDeclaration).map((range) => ({ uri, range })),
    ),
  );
  connection.onDocumentHighlight(
    handler((document, { position }) => features.documentHighlights(document, position)),
  );
  connection.onPrepareRename(handler((document, { position }) => features.prepareRename(document, position)));
  connection.onRenameRequest(
    handler((document, { position, newName }, uri) => ({
      changes: { [uri]: features.rename(document, position, newName) },
    })),
  );
  connection.onCompletion(handler((document, { position }) => features.completion(document, position)));
  connection.onDocumentSymbol(
    handler((document, _, uri) => {
      const symbols = features.documentSymbols(document);
      if (client.takesNestedSymbols) return symbols;
      return symbols.map(({ name, kind, range }) => ({ name, kind, location: { uri, range } }));
    }),
  );
  connection.onFoldingRanges(handler((document) => largest(folds(document), client.mostFolds)));
  connection.onCodeAction(({ textDocument: { uri }, context }) =>
    features.quickFixes(context.diagnostics).map(({ title, edit, diagnostic }) => ({
      title,
      kind: CodeActionKind.QuickFix,
      diagnostics: [diagnostic],
      edit: { changes: { [uri]: [edit] } },
    })),
  );
  const { semanticTokens } = connection.languages;
  semanticTokens.on(handler((document) => tokens(document, { start: 0, end: document.length })));
  // Whole lines, because a token that the range cuts must be given whole.
  semanticTokens.onRange(
    handler((document, { range: { start, end } }) => {
      const lines = {
        start: { ...start, character: 0 },
        end: { ...end, character: end.character && document.length },
      };
      return tokens(document, document.spanOf(lines));
    }),
  );

  connection.listen();
}
