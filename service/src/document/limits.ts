// How large a text may be. All trees share one WASM memory of 2 GB, and the parser aborts for good if that runs out.
import { withCommas } from "./counted.ts";
import { RUNTIME } from "./grammar.ts";
import type { Text } from "./text.ts";

/** The longest text that a document holds, in UTF-16 code units: a 32 MiB file. */
export const MAX_TEXT_LENGTH = 32 * 1024 * 1024;

/** Items of one initializer, other than decimal integers with no sign. `-1` takes 310 bytes of tree, and 500 to check. */
const MAX_COSTLY_ITEMS = 3_000_000;

const MIB = 2 ** 20;
/** While the memory is smaller than this, it has room to grow. */
const ROOMY_HEAP = 1024 * MIB;
/** What is kept free for one step of a parse, such as doubling an array, and for reading the tree. */
const [SPARE_BYTES, SPARE_BYTES_PER_UNIT, MAX_SPARE_BYTES] = [32 * MIB, 200, 384 * MIB];

export const OUT_OF_ROOM =
  "The text is too large: its syntax tree does not fit in the 2 GB of memory that all open files share.";

export class TextTooLargeError extends RangeError {
  override readonly name = "TextTooLargeError";

  constructor(lengthOrReason: number | string) {
    super(
      typeof lengthOrReason === "string"
        ? lengthOrReason
        : `The text is too large: ${withCommas(lengthOrReason)} characters, and the limit is ${withCommas(MAX_TEXT_LENGTH)} (32 MiB).`,
    );
  }
}

function hasTooCostlyList(text: string): boolean {
  const costly = /,\s*\d*[^\d\s,}]/g;
  for (let start = 0, end = 0; end < text.length; start = end) {
    end = text.indexOf(";", start) + 1 || text.length;
    if (end - start < ",a".length * MAX_COSTLY_ITEMS) continue;
    costly.lastIndex = start;
    for (let found = 1; costly.test(text) && costly.lastIndex <= end; found++)
      if (found > MAX_COSTLY_ITEMS) return true;
  }
  return false;
}

/** A refusal that needs no parse. */
export function whyNoParse(text: Text): string | undefined {
  if (!hasRoomToParse(text.length)) return OUT_OF_ROOM;
  if (text.length < MAX_COSTLY_ITEMS || !hasTooCostlyList(text.slice(0, text.length))) return undefined;
  return `The text is too large: an initializer has more than ${withCommas(MAX_COSTLY_ITEMS)} items that are not plain positive integers.`;
}

export function hasRoomToParse(length: number): boolean {
  if ((RUNTIME.HEAP8?.length ?? 0) < ROOMY_HEAP) return true;
  const address = RUNTIME._malloc?.(Math.min(SPARE_BYTES + SPARE_BYTES_PER_UNIT * length, MAX_SPARE_BYTES));
  if (address) RUNTIME._free?.(address);
  return address !== 0;
}
