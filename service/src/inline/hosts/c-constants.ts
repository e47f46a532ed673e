// The object-like macros and string constants of a C file that have one value.

import { MAX_TEXT_LENGTH } from "../../document/index.ts";
import type { Branch } from "./c-conditions.ts";
import { Bindings, Constant, type Lookup } from "./constants.ts";
import type { Token } from "./tokens.ts";

/** Its groups are the name, and the parameters if it has any. */
export const DEFINITION: RegExp = /^#\s*(?:define|undef)\s+(\w+)(\([^()]*\))?/;

export class CConstants {
  readonly #names = new Bindings();
  /** Where each is known to hold. Elsewhere, another file or the command line may give it another value. */
  readonly #reaches = new Map<string, { start: number; end: number; branch: Branch | undefined }>();

  /** Without `tokens`, its value is not known. */
  define(name: string, start: number, branch: Branch | undefined, tokens?: readonly Token[]): void {
    this.#names.bind(name, tokens && new Constant(tokens));
    this.#reaches.set(name, { start, end: MAX_TEXT_LENGTH, branch });
  }

  undefine(name: string, offset: number): void {
    const reach = this.#reaches.get(name);
    if (reach) reach.end = Math.min(reach.end, offset);
  }

  /** For the statement at an offset. It has `parameters` if it is in a macro's body. */
  lookupAt(offset: number, parameters: readonly string[] | undefined): Lookup {
    return {
      constantAt: (tokens, index) => {
        const name = tokens[index]?.text ?? "";
        const reach = this.#reaches.get(name);
        const isPasted = [tokens[index - 1], tokens[index + 1]].some((token) => token?.text === "#");
        if (!reach || isPasted || parameters?.includes(name)) return undefined;
        // A macro's body is read where the macro is used, which may be after the definition.
        const hasBegun = reach.start < offset || (parameters && !reach.branch?.isConditional);
        const end = Math.min(reach.end, reach.branch?.isConditional ? reach.branch.end : MAX_TEXT_LENGTH);
        return hasBegun && offset < end ? this.#names.get(name) : undefined;
      },
    };
  }
}
