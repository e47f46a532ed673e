import type {} from "../../playground/src/main.ts";

/** Milliseconds from the key's own timestamp. */
export interface KeyTimes {
  /** Until the editor has been given the new colours. */
  readonly set: number;
  /** Until the end of the first frame in which the line has them. */
  readonly drawn: number;
}

/** Times the next key. It is sent to the page, so it uses nothing else of this module. */
export function timeNextKey(): { time: Promise<KeyTimes> } {
  const { editor, ptx, highlights } = playground;
  const model = editor.getModel();
  const parsed = model && ptx.documentOf(model);
  const isColoured = () => {
    if (!parsed) return model?.getLanguageId() === "plaintext";
    if (!parsed.isParsed) return false;
    const line = (editor.getPosition()?.lineNumber ?? 0) - 1;
    const compact = (text: string | null) => text?.replace(/\s/g, "");
    const span = parsed.spanOf({ start: { line, character: 0 }, end: { line, character: 999 } });
    const words = highlights(parsed, span).filter(
      ({ capture }) => !/^(punctuation.delimiter|operator)/.test(capture),
    );
    const row = [...document.querySelectorAll(".view-line")].find(
      (row) => compact(row.textContent) === compact(parsed.getText(span)),
    );
    const drawn = [...(row?.querySelectorAll('[class*="ptx-"]') ?? [])].map((part) => part.textContent);
    return compact(drawn.join("")) === compact(words.map((word) => parsed.getText(word)).join("")) && !!row;
  };
  const endOfFrame = () =>
    new Promise<number>((resolve) => {
      const { port1, port2 } = new MessageChannel();
      port1.onmessage = () => resolve(performance.now());
      requestAnimationFrame(() => port2.postMessage(undefined));
    });
  let set: number | undefined;
  // The adapter paints in a microtask that is queued before this one.
  const parsing = ptx.onDidParse(() =>
    queueMicrotask(() => {
      set = performance.now();
    }),
  );
  const time = async () => {
    const key = await new Promise<Event>((resolve) =>
      addEventListener("keydown", resolve, { capture: true, once: true }),
    );
    await new Promise((resolve) => {
      const listener = editor.onDidChangeCursorPosition(() => resolve(listener.dispose()));
    });
    for (let frames = 0; frames < 300; frames++) {
      const end = await endOfFrame();
      if (isColoured()) return { set: (set ?? end) - key.timeStamp, drawn: end - key.timeStamp };
    }
    throw new Error("The typed line never got its colours.");
  };
  return { time: time().finally(() => parsing.dispose()) };
}
