// Makes users' text safe to print.

/** Controls drive the terminal, and the rest can reorder or hide what stands beside them. */
const UNSAFE = /[\p{Cc}\p{Cs}\p{Bidi_Control}\u2028\u2029\ufeff]/gu;

function hex(character: string, digits: number): string {
  return character.charCodeAt(0).toString(16).padStart(digits, "0");
}

/** Spells out what a terminal would act on: `\x1b`, `\u202e`. */
export function printable(text: string): string {
  return text.replace(UNSAFE, (each) => (each < "\u0100" ? `\\x${hex(each, 2)}` : `\\u${hex(each, 4)}`));
}

/** JSON on one line. `JSON.stringify` alone leaves DEL, the C1 controls and the rest raw. */
export function printableJson(value: unknown): string {
  return JSON.stringify(value).replace(UNSAFE, (each) => `\\u${hex(each, 4)}`);
}
