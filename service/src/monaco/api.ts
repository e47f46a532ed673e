import type * as monaco from "monaco-editor";

/** The parts of Monaco that the adapter uses. It is handed them, and so never bundles a second copy. */
export type Monaco = Pick<typeof monaco, "editor" | "languages" | "Emitter" | "MarkerSeverity" | "Uri">;

export const LANGUAGE_ID = "ptx";
