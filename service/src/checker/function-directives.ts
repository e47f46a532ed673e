// The directives between a header and its body.
import type { Declaration } from "../analysis/declarations.ts";
import { children, literalValue, type Syntax } from "../analysis/syntax.ts";
import { expectLiteral } from "./constants.ts";
import type { Context } from "./context.ts";
import { checkPragma } from "./pragmas.ts";
import { quote } from "./wording.ts";

interface Rule {
  readonly on: "kernel" | "function" | "both";
  readonly needs: string;
  readonly isPositive?: boolean;
  readonly excludes?: string;
  readonly requires?: readonly string[];
}

const RULES: ReadonlyMap<string, Rule> = new Map<string, Rule>([
  [".maxntid", { on: "kernel", needs: "@1.3", isPositive: true }],
  [".reqntid", { on: "kernel", needs: "@2.1", isPositive: true, excludes: ".maxntid" }],
  [".maxnreg", { on: "kernel", needs: "@1.3", isPositive: true }],
  [".minnctapersm", { on: "kernel", needs: "@2.0", isPositive: true }],
  [".maxnctapersm", { on: "kernel", needs: "@<2.1" }],
  [".minperctamemory", { on: "kernel", needs: "@9.4" }],
  [".pragma", { on: "kernel", needs: "@2.0" }],
  [".reqnctapercluster", { on: "kernel", needs: "@7.8/90" }],
  [".maxclusterrank", { on: "kernel", needs: "@7.8/90", excludes: ".reqnctapercluster" }],
  [".explicitcluster", { on: "kernel", needs: "@7.8/90" }],
  [".blocksareclusters", { on: "kernel", needs: "@9.0/90", requires: [".reqntid", ".reqnctapercluster"] }],
  [".noreturn", { on: "function", needs: "@6.4/30" }],
  [".abi_preserve", { on: "function", needs: "@9.0/80" }],
  [".abi_preserve_control", { on: "function", needs: "@9.0/80" }],
  [".language", { on: "both", needs: "@9.3" }],
]);

function nameOf({ text }: Syntax): string {
  return /^\.\w+/.exec(text)?.[0] ?? "";
}

/** Follows the directive's name. */
function fault(
  name: string,
  rule: Rule,
  owner: Declaration,
  all: Set<string>,
  before: Set<string>,
): string | undefined {
  const isKernel = owner.kind === "kernel";
  // After a prototype with no `;`, a pragma is the module's.
  if (name === ".pragma" && owner.kind === "function" && !owner.hasBody) return undefined;
  if (rule.on === (isKernel ? "function" : "kernel")) return `is only for a ${rule.on}`;
  if (isKernel && !owner.hasBody) return "belongs on the kernel's definition, not its prototype";
  if (name === ".language" && !owner.hasBody)
    return "belongs on the function's definition, not its prototype";
  if (!isKernel && before.has(".language")) return "cannot follow `.language`";
  if (rule.excludes && all.has(rule.excludes)) return `cannot be combined with ${quote(rule.excludes)}`;
  if (rule.requires?.some((other) => !all.has(other)))
    return `needs ${rule.requires.map(quote).join(" and ")}`;
  if (rule.on === "function" && before.has(name)) return "is repeated";
  if (name !== ".noreturn") return undefined;
  if (owner.signature?.results.length) return "is only for a function with no results";
  const abi = [...before].find((other) => other.startsWith(".abi"));
  return abi && `must come before ${quote(abi)}`;
}

function checkValues(context: Context, directive: Syntax, rule: Rule): void {
  const values = /^(tuning|cluster)/.test(directive.type) ? children(directive, "value") : [];
  for (const value of values) {
    expectLiteral(context, value);
    if (rule.isPositive && literalValue(value) === 0) {
      context.error("invalid-directive", value, `${quote(nameOf(directive))} needs a value above 0`);
    }
  }
  if (values[3]) context.error("invalid-directive", values[3], "there are only three dimensions");
}

export function checkFunctionDirectives(context: Context, statement: Syntax, owner: Declaration): void {
  const directives = children(statement, "directive");
  const all = new Set(directives.map(nameOf));
  const before = new Set<string>();
  for (const directive of directives) {
    const name = nameOf(directive);
    const rule = RULES.get(name);
    if (!rule) continue;
    const span = { start: directive.start, end: directive.start + name.length };
    const found = fault(name, rule, owner, all, before);
    if (found) context.unknown("invalid-directive", span, `${quote(name)} ${found}`);
    else context.require(quote(name), span, rule.needs);
    checkValues(context, directive, rule);
    if (name === ".pragma" && !found) checkPragma(context, directive, false);
    before.add(name);
  }
}
