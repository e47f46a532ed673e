// The tree-sitter runtime's C sources, which its npm package carries.
import { join } from "node:path";
import { ROOT } from "../../scripts/tools.ts";

const LIB = join(ROOT, "node_modules", "tree-sitter", "vendor", "tree-sitter", "lib");

/** Compiler arguments that build the runtime into a program. */
export const RUNTIME_ARGUMENTS: string[] = [`-I${LIB}/include`, `-I${LIB}/src`, `${LIB}/src/lib.c`];
