import type { editor } from "monaco-editor";
import type { Position } from "../document/index.ts";
import { LANGUAGE_ID, type Monaco } from "./api.ts";
import type { ModelSession } from "./session.ts";
import type { SourceTexts } from "./worker/sources.ts";

/** The open models that hold the source files behind a position. */
export async function sourcesAt(
  monaco: Monaco,
  session: ModelSession,
  position: Position,
): Promise<SourceTexts> {
  const others = () => monaco.editor.getModels().filter((model) => model.getLanguageId() !== LANGUAGE_ID);
  const paths = others().length > 0 ? await session.ask("sourcePaths", position) : undefined;
  return new Map(
    [...(paths ?? [])].flatMap((path) => {
      const model = closestModel(others(), path);
      return model ? [[path, { uri: model.uri.toString(), text: model.getValue() }]] : [];
    }),
  );
}

/** The compiler ran in some other folder, so the model whose path shares the longest end wins, if only one does. */
function closestModel(models: editor.ITextModel[], path: string): editor.ITextModel | undefined {
  const wanted = path.split(/[\\/]+/).reverse();
  const [best, next] = models
    .map((model) => {
      const parts = model.uri.path.split("/").reverse();
      const firstDifference = wanted.findIndex((part, index) => part !== parts[index]);
      return { model, shared: firstDifference < 0 ? wanted.length : firstDifference };
    })
    .sort((a, b) => b.shared - a.shared);
  return best && best.shared > (next?.shared ?? 0) ? best.model : undefined;
}
