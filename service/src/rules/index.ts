// The checker: a list of rules, and the one path that runs them. docs/reference/rules.md explains each code.
export { type CheckOptions, type CheckResult, checkText } from "./check.ts";
export { explanationText, similarCodes } from "./explain.ts";
export { checkHostFile } from "./inline/check-host.ts";
export { UNCHECKED_REASONS, type Unchecked, type UncheckedReason } from "./inline/unchecked.ts";
export { type DiagnosticCode, EXPLANATIONS, WARNING_CODES } from "./list.ts";
export { check, checkInSteps, type Diagnostic, publicSource } from "./public.ts";
export type { Explanation } from "./rule.ts";
export { type CheckSettings, isArchitecture, readThreads, type Settings } from "./settings.ts";
export { describeCopies, type SourceLine, type TracedFinding } from "./source-lines.ts";
