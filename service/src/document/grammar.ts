import { FOLDS_QUERY, HIGHLIGHTS_QUERY, wasmUrl } from "tree-sitter-ptx/web";
import { Language, Parser, Query } from "web-tree-sitter";

/** The PTX language and its compiled queries, shared by any number of documents. */
export interface Grammar {
  readonly language: Language;
  readonly highlightsQuery: Query;
  readonly foldsQuery: Query;
}

/** Where the two WASM files are served, for a bundler that does not follow `new URL(…, import.meta.url)`. */
export interface WasmLocations {
  /** `tree-sitter-ptx/tree-sitter-ptx.wasm` */
  readonly grammar?: string;
  /** `web-tree-sitter/web-tree-sitter.wasm` */
  readonly runtime?: string;
}

let loading: Promise<Grammar> | undefined;

/** Loads the grammar once, since WASM modules cannot be unloaded. A load that failed is tried again. */
export function loadGrammar(locations: WasmLocations = {}): Promise<Grammar> {
  loading ??= load(locations).catch((error) => {
    loading = undefined;
    throw error;
  });
  return loading;
}

async function load({ grammar, runtime }: WasmLocations): Promise<Grammar> {
  await Parser.init(runtime ? { locateFile: () => runtime } : undefined);
  const language = await Language.load(grammar ?? wasmUrl);
  let highlightsQuery: Query | undefined;
  let foldsQuery: Query | undefined;
  // Compiled on first use, so that a checker does not wait for them.
  return {
    language,
    get highlightsQuery() {
      highlightsQuery ??= new Query(language, HIGHLIGHTS_QUERY);
      return highlightsQuery;
    },
    get foldsQuery() {
      foldsQuery ??= new Query(language, FOLDS_QUERY);
      return foldsQuery;
    },
  };
}
