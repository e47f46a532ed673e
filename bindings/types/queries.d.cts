// biome-ignore-all format: generated from queries/ by `npm run generate:bindings`. Do not edit.

/** The source of queries/folds.scm. */
export declare const FOLDS_QUERY: string;

/** The source of queries/highlights.scm. */
export declare const HIGHLIGHTS_QUERY: string;
