// What the rules see while one unit is checked, and what they leave behind.
import type { Declaration } from "../analysis/declarations.ts";
import type { Scope } from "../analysis/scopes.ts";
import type { Syntax } from "../analysis/syntax.ts";
import type { Span } from "../document/index.ts";
import type { Platform } from "../isa/index.ts";
import { describeShortfall, parseRequirement, type Requirement, shortfall } from "../isa/platform.ts";
import type { Diagnostic, DiagnosticCode } from "./types.ts";

/** All that a unit's check depends on, apart from its text and the module's names that it uses. */
export interface Setting {
  readonly platform: Platform;
  readonly isFragment: boolean;
  readonly isFromGcc: boolean;
  /** Has `#define`, `#include` or `#if` lines, so names may stand for anything. */
  readonly hasMacros: boolean;
  readonly hasIndependentSamplers: boolean;
  readonly addressSize: number | undefined;
}

export interface NamedSpan extends Span {
  readonly name: string;
}

/** Offsets count from the start of the unit. The lists are for rules that span the module. */
export class Findings {
  readonly diagnostics: Diagnostic[] = [];
  readonly undeclared: NamedSpan[] = [];
  /** Words that another error has explained, such as a label with no colon. */
  readonly explained: string[] = [];
  readonly debugLabels: NamedSpan[] = [];
  /** The places of `.loc` directives, and those of `inlined_at` that no earlier `.loc` of the unit gave. */
  readonly places = new Set<string>();
  readonly unseenPlaces: NamedSpan[] = [];
  /** The labels named by `function_name`. */
  readonly inlinedNames = new Map<string, NamedSpan>();
}

const PLATFORM_CODES = new Set(["version-too-old", "unsupported-target", "removed-instruction"]);

export class Context {
  readonly findings = new Findings();
  readonly setting: Setting;
  readonly scopes: readonly Scope[];
  /** Names declared twice: which declaration was meant is not known. */
  readonly contested = new Set<Declaration>();
  /** The names of the declaration being checked, which its initializers cannot use yet. */
  declaring: ReadonlySet<string> = new Set();
  isInKernel = false;
  /** Finds a name of the module that is visible at an offset. */
  readonly global: (name: string, offset: number) => Declaration | undefined;
  readonly #platformMessages = new Set<string>();

  constructor(setting: Setting, scopes: readonly Scope[], global: Context["global"]) {
    this.setting = setting;
    this.scopes = scopes;
    this.global = global;
  }

  /** Grows with each fault, so that a rule can stay quiet after another has spoken. */
  get faults(): number {
    return this.findings.diagnostics.length + this.findings.undeclared.length;
  }

  /** Whether a name that nothing declares may still be a macro or an operand of inline assembly. */
  get mayLackDeclarations(): boolean {
    return this.setting.isFragment || this.setting.hasMacros;
  }

  error(code: DiagnosticCode, { start, end }: Span, message: string, suggestion?: string): void {
    // A wrong header would otherwise be reported on every use of an instruction.
    if (PLATFORM_CODES.has(code)) {
      if (this.#platformMessages.has(message)) return;
      this.#platformMessages.add(message);
    }
    this.findings.diagnostics.push({
      start,
      end,
      severity: "error",
      code,
      message,
      ...(suggestion && { suggestion }),
    });
  }

  warn(code: DiagnosticCode, { start, end }: Span, message: string): void {
    this.findings.diagnostics.push({ start, end, severity: "warning", code, message });
  }

  /** An error, unless a newer ISA than the table's may have added the thing. */
  unknown(code: DiagnosticCode, span: Span, message: string, suggestion?: string): void {
    if (!this.setting.platform.newerThanTable) this.error(code, span, message, suggestion);
  }

  /** `requirement` is in the ISA table's notation, as in `@7.8/90`. */
  require(subject: string, span: Span, requirement: string | undefined): void {
    if (requirement !== undefined) this.meet(subject, span, parseRequirement(requirement));
  }

  meet(subject: string, span: Span, need: Requirement | undefined): void {
    const code = need && shortfall(need, this.setting.platform);
    if (code) this.error(code, span, describeShortfall(subject, need, this.setting.platform));
  }

  resolve(name: Syntax): Declaration | undefined {
    const local = name.declaration;
    if (local?.kind !== "label" || local.start < name.start)
      return local ?? this.global(name.text, name.start);
    // A label that is still to come does not hide a name of the module.
    return (this.setting.isFragment ? undefined : this.global(name.text, name.start)) ?? local;
  }

  /** Like `resolve`, but reports a name that is missing, and gives only declarations that can be trusted. */
  use(name: Syntax): Declaration | undefined {
    const declaration = this.resolve(name);
    if (!declaration) this.undeclared(name);
    return declaration && !declaration.isBroken && !this.contested.has(declaration) ? declaration : undefined;
  }

  undeclared(node: Syntax, name = node.text): void {
    this.findings.undeclared.push({ start: node.start, end: node.end, name });
  }
}
