// Looks up the directives of table/directives.ts.
import { availability, parseRequirement, type Requirement } from "./platform.ts";
import { type DirectiveRow, directiveRows } from "./table/directives.ts";
import type { Availability } from "./types.ts";

export interface Directive extends Omit<DirectiveRow, "needs"> {
  readonly need: Requirement | undefined;
  readonly availability: Availability;
}

export const directives: readonly Directive[] = directiveRows.map(({ needs, ...row }) => {
  const need = needs === undefined ? undefined : parseRequirement(needs);
  return { ...row, need, availability: availability(need ? [need] : []) };
});

const byName = new Map(directives.map((directive) => [directive.name, directive]));
const byStatement = new Map<string | undefined, Directive>(directives.map((each) => [each.statement, each]));

export function findDirective(name: string): Directive | undefined {
  return byName.get(name);
}

/** The directive that makes a kind of statement, such as `file_directive`. */
export function directiveOfStatement(kind: string): Directive | undefined {
  return byStatement.get(kind);
}
