// Looks up the directives of table/directives.ts.
import { availability, parseRequirement, type Requirement } from "./platform.ts";
import { DIRECTIVE_ROWS, type DirectiveRow } from "./table/directives.ts";
import type { Availability } from "./types.ts";

export interface Directive extends Omit<DirectiveRow, "needs"> {
  readonly need: Requirement | undefined;
  readonly availability: Availability;
}

export const DIRECTIVES: readonly Directive[] = DIRECTIVE_ROWS.map(({ needs, ...row }) => {
  const need = needs === undefined ? undefined : parseRequirement(needs);
  return { ...row, need, availability: availability(need ? [need] : []) };
});

const BY_NAME = new Map(DIRECTIVES.map((directive) => [directive.name, directive]));
const BY_STATEMENT = new Map<string | undefined, Directive>(DIRECTIVES.map((each) => [each.statement, each]));

export function findDirective(name: string): Directive | undefined {
  return BY_NAME.get(name);
}

/** The directive that makes a kind of statement, such as `file_directive`. */
export function directiveOfStatement(kind: string): Directive | undefined {
  return BY_STATEMENT.get(kind);
}
