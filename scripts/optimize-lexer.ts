// For any lexer of over 300 states, `tree-sitter generate` turns the C optimizer off to save build time.
// This turns it on again for GCC and Clang: two more seconds of building buy a smaller, faster parser.
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { root } from "./tools.ts";

const OPTIMIZER_OFF = `#elif defined(__clang__)
#pragma clang optimize off
#elif defined(__GNUC__)
#pragma GCC optimize ("O0")
`;

const path = join(root, "src", "parser.c");
writeFileSync(path, readFileSync(path, "utf8").replace(OPTIMIZER_OFF, ""));
