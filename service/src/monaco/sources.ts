import type { editor } from "monaco-editor";
import type { LocateSource } from "../workspace/index.ts";
import { LANGUAGE_ID, type Monaco } from "./api.ts";

/** The page's other models stand in for files. */
export function sourcesAmongModels(monaco: Monaco): LocateSource {
  return async (path, wantsText) => {
    const others = monaco.editor.getModels().filter((model) => model.getLanguageId() !== LANGUAGE_ID);
    const model = closestModel(others, path);
    return model && { uri: model.uri.toString(), text: wantsText ? model.getValue() : undefined };
  };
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
