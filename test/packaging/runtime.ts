// The tree-sitter runtime's C sources, which its npm package carries.
import { join } from "node:path";
import { ROOT } from "../../scripts/tools.ts";

const lib = join(ROOT, "node_modules", "tree-sitter", "vendor", "tree-sitter", "lib");

/** Compiler arguments that build the runtime into a program. */
export const runtimeArguments: string[] = [`-I${lib}/include`, `-I${lib}/src`, `${lib}/src/lib.c`];
