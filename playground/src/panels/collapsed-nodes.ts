import type { PtxDocument } from "ptx-language-service";
import { fromMonacoRange, toMonacoRange } from "ptx-language-service/monaco";
import * as monaco from "../monaco.ts";
import type { NodePlace } from "./tree-rows.ts";

const OPTIONS = { stickiness: monaco.editor.TrackedRangeStickiness.NeverGrowsWhenTypingAtEdges };

/** Where the collapsed nodes of each file are. Each edit makes a new tree, but a decoration moves with its text. */
export class CollapsedNodes {
  /** The type of the node under each decoration. */
  readonly #types = new WeakMap<monaco.editor.ITextModel, Map<string, string | undefined>>();

  remember(model: monaco.editor.ITextModel, document: PtxDocument, places: NodePlace[]): void {
    const ids = model.deltaDecorations(
      [...(this.#types.get(model)?.keys() ?? [])],
      places.map((place) => ({ range: toMonacoRange(document.rangeOf(place)), options: OPTIONS })),
    );
    this.#types.set(model, new Map(ids.map((id, index) => [id, places[index]?.type])));
  }

  recall(model: monaco.editor.ITextModel, document: PtxDocument): NodePlace[] {
    return [...(this.#types.get(model) ?? [])].flatMap(([id, type]) => {
      const range = model.getDecorationRange(id);
      return range && !range.isEmpty() && type ? { type, ...document.spanOf(fromMonacoRange(range)) } : [];
    });
  }
}
