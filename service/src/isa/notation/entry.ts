// The shape of the files in table/. docs/contributing/isa-table.md explains the notation of the strings.
import type { InstructionClass } from "../types.ts";

/** The modifiers of one mnemonic. */
export interface Chosen {
  /** All of them, with the dotted words of the instruction's name. */
  readonly modifiers: readonly string[];
  /** The types among them, in order. */
  readonly types: readonly string[];
}

export interface Entry {
  /** The words that ptxas wants first and unspaced: `add`, `mul.wide`, `cp.async.bulk`. */
  readonly name: string;
  /** One sentence, in our own words. */
  readonly summary: string;
  /** What every form requires, as in `@7.8/90`. */
  readonly needs?: string;
  /** What it does besides computing its results: `waits=bulk`, `setsCarry if .cc`. */
  readonly effects?: string;
  /** Each is `modifiers ; operands`, then `; summary` if the form has its own. */
  readonly forms: readonly string[];
  /** Limits on combinations: `.v8 .shared -> never`, `.v4 .b64 -> @8.8/100`. */
  readonly rules?: readonly string[];
  /** Modifiers that mean nothing here and that ptxas lets pass. */
  readonly tolerates?: string;
  /** Values for the `<name>` placeholders among the operands. */
  readonly computed?: (chosen: Chosen) => Record<string, string | number>;
}

export interface Family {
  readonly class: InstructionClass;
  /** Those of every entry. */
  readonly effects?: string;
  /** Groups of modifiers that the forms and rules call `$name`. */
  readonly sets?: Readonly<Record<string, string>>;
  readonly entries: readonly Entry[];
}

/** The numbers that `pattern` captures in the first modifier it matches: 16, 8 and 4 of `.m16n8k4`. */
export function numbersIn(modifiers: readonly string[], pattern: RegExp): number[] {
  return (
    modifiers
      .map((modifier) => pattern.exec(modifier))
      .find(Boolean)
      ?.slice(1)
      .map(Number) ?? []
  );
}
