import type { NodeTypeInfo } from "../types/node-type-info.cjs";

export type * from "../types/names.cjs";
export type * from "../types/node-type-info.cjs";
export * from "../types/queries.cjs";

export declare const name: "ptx";

/** The native parser. Give `setLanguage` the whole module (the default import), not this property. */
export declare const language: unknown;

/** The content of src/node-types.json. */
// biome-ignore lint/suspicious/noExplicitAny: `setLanguage` declares a shape that no real node-types.json has.
export declare const nodeTypeInfo: NodeTypeInfo[] & any[];

/** The absolute path of tree-sitter-ptx.wasm, for web-tree-sitter's `Language.load`. */
export declare const wasmPath: string;
