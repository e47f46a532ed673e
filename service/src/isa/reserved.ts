// Names that a module cannot declare.

/** ptxas declares this in every module, so nothing else there can have the name. A function's own names can. */
export const PREDEFINED_NAME = "A7";

/** Keywords that are spelled like names. */
export const RESERVED_WORDS: ReadonlySet<string> = new Set(["WARP_SZ", "function_name", "inlined_at"]);
