// Links to the sections of NVIDIA's manual.
import { leadingName } from "./notation/glossary.ts";
import { SECTIONS } from "./table/sections.ts";

const MANUAL = "https://docs.nvidia.com/cuda/parallel-thread-execution/index.html";

export function manualAt(anchor: string): string {
  return `${MANUAL}#${anchor}`;
}

/** The address of the section on a mnemonic, a directive or a special register, if its anchor is known. */
export function manualOn(text: string): string | undefined {
  const fitting = SECTIONS.flatMap(([anchor, names, condition]) => {
    const name = leadingName(names, text);
    return name && (condition?.test(text) ?? true) ? { anchor, name } : [];
  });
  const [best] = fitting.sort((a, b) => b.name.length - a.name.length);
  return best && manualAt(best.anchor.replace("*", best.name.replace(/^[.%]/, "").replace(/[._]/g, "-")));
}
