// Notices a change to a `ptx-ls.toml`, and shows the mistakes in one.
import { DiagnosticSeverity } from "vscode-languageserver";
import { type Project, SETTINGS_FILE } from "../settings/index.ts";
import { pathOfUri } from "../sources/index.ts";
import type { Session } from "./session.ts";
import { showWarning } from "./settings.ts";

export class ProjectFiles {
  readonly #session: Session;
  readonly #onChange: () => void;
  /** The problems that the client has, by the address of their file. */
  #shown = new Map<string, Project["problems"]>();

  constructor(session: Session, onChange: () => void) {
    this.#session = session;
    this.#onChange = onChange;
  }

  noteChanges(changes: readonly { readonly uri: string }[]): void {
    if (changes.some(({ uri }) => uri.endsWith(`/${SETTINGS_FILE}`))) this.reload();
  }

  /** For the settings of these documents, and no others. */
  async showProblems(uris: readonly string[]): Promise<void> {
    const { connection, workspace } = this.#session;
    const { projects } = workspace;
    const found = await Promise.all(uris.map((uri) => projects.of(uri)));
    if (projects !== workspace.projects) return;
    const before = this.#shown;
    this.#shown = new Map(found.flatMap((each) => (each?.problems[0] ? [[each.uri, each.problems]] : [])));
    for (const uri of new Set([...before.keys(), ...this.#shown.keys()])) {
      const problems = this.#shown.get(uri) ?? [];
      if (JSON.stringify(problems) === JSON.stringify(before.get(uri))) continue;
      const diagnostics = problems.map((each) => ({
        ...each,
        severity: DiagnosticSeverity.Error,
        source: "ptx",
      }));
      void connection.sendDiagnostics({ uri, diagnostics });
      // Some editors show nothing of a file that is not open.
      const [first] = problems;
      if (first) showWarning(connection, `${pathOfUri(uri)}:${first.range.start.line + 1}: ${first.message}`);
    }
  }

  reload(): void {
    this.#session.workspace.forgetProjects();
    this.#onChange();
  }
}
