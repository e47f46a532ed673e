import type { editor, IPosition, languages } from "monaco-editor";
import type { Monaco } from "./api.ts";
import { fromMonacoPosition, toMonacoRange, toPlainText, toWorkspaceEdit } from "./convert.ts";
import type { SessionOf } from "./session.ts";

/** The part of an editor that shows a message at the cursor. Monaco does not declare its type. */
interface MessageController extends editor.IEditorContribution {
  showMessage(message: string, position: IPosition): void;
}

export function renameProvider(monaco: Monaco, sessionOf: SessionOf): languages.RenameProvider {
  return {
    async resolveRenameLocation(model, position) {
      try {
        const found = await sessionOf(model)?.ask("prepareRename", fromMonacoPosition(position));
        return found && { range: toMonacoRange(found.range), text: found.placeholder };
      } catch (error) {
        const range = toMonacoRange({
          start: fromMonacoPosition(position),
          end: fromMonacoPosition(position),
        });
        return { range, text: "", rejectReason: reasonOf(error as Error) };
      }
    },
    async provideRenameEdits(model, position, newName) {
      try {
        const edits = await sessionOf(model)?.ask("rename", fromMonacoPosition(position), newName);
        return edits && toWorkspaceEdit(model, edits);
      } catch (error) {
        const rejectReason = reasonOf(error as Error);
        // Monaco shows why a place is refused, but only logs why a new name is.
        monaco.editor
          .getEditors()
          .find((view) => view.getModel() === model && view.hasTextFocus())
          ?.getContribution<MessageController>("editor.contrib.messageController")
          ?.showMessage(rejectReason, position);
        return { edits: [], rejectReason };
      }
    },
  };
}

function reasonOf(error: Error): string {
  // An error keeps its name on the way from the worker, but not its class.
  if (error.name !== "RenameError") throw error;
  return toPlainText(error.message);
}
