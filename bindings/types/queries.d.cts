// biome-ignore-all format: generated from queries/ by `npm run generate -- bindings`. Do not edit.

/** The source of queries/folds.scm. */
export declare const FOLDS_QUERY: string;

/** The source of queries/highlights.scm. */
export declare const HIGHLIGHTS_QUERY: string;

/** The source of queries/indents.scm. */
export declare const INDENTS_QUERY: string;

/** The source of queries/injections.scm. */
export declare const INJECTIONS_QUERY: string;

/** The source of queries/locals.scm. */
export declare const LOCALS_QUERY: string;

/** The source of queries/tags.scm. */
export declare const TAGS_QUERY: string;

/** The source of queries/textobjects.scm. */
export declare const TEXTOBJECTS_QUERY: string;
