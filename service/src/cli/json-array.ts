import { printableJson } from "./terminal.ts";

/** Gives the text of one array piece by piece, with an item on each line. */
export function jsonArray(): { add(item: unknown): string; end(): string } {
  let isEmpty = true;
  return {
    add(item) {
      const separator = isEmpty ? "[" : ",";
      isEmpty = false;
      return `${separator}\n  ${printableJson(item)}`;
    },
    end: () => (isEmpty ? "[]\n" : "\n]\n"),
  };
}
