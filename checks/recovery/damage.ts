// Damages one line of a valid file, and finds how far the damage spreads in the tree.
import type Parser from "tree-sitter";
import type { Random } from "../../test/support/random.ts";

export interface Span {
  start: number;
  end: number;
}

export interface Damage extends Span {
  inserted: string;
}

export interface Outcome {
  /** Every node that neither starts nor ends on the damaged line is unchanged. */
  staysOnLine: boolean;
  /** No node changes but those up to the end of the next statement. */
  staysWithinNext: boolean;
  showsError: boolean;
}

const PUNCTUATION = ",;:.@!|+-*/%()[]{}<>=#\"'`\\?";

/** Each takes the part of the target that is on its first line, and that line. */
export const DAMAGES: Record<
  string,
  (text: string, target: Span, line: Span, random: Random) => Damage | undefined
> = {
  "drop the ;": (text, { end }) =>
    text[end - 1] === ";" ? { start: end - 1, end, inserted: "" } : undefined,
  "cut the line": (_text, { start, end }, line, random) =>
    end - start > 1 ? { start: random.between(start + 1, end), end: line.end, inserted: "" } : undefined,
  "delete a comma or bracket": (text, { start, end }, _line, random) => {
    const found = [...text.slice(start, end).matchAll(/[,()[\]{}]/g)];
    if (found.length === 0) return undefined;
    const at = start + random.pick(found).index;
    return { start: at, end: at + 1, inserted: "" };
  },
  "insert punctuation": (_text, { start, end }, _line, random) => {
    if (end - start < 2) return undefined;
    const at = random.between(start + 1, end);
    return { start: at, end: at, inserted: random.pick(PUNCTUATION) };
  },
};

export function lineAround(text: string, index: number): Span {
  const lineEnd = /\r?\n|$/g;
  lineEnd.lastIndex = index;
  return { start: text.lastIndexOf("\n", index) + 1, end: lineEnd.exec(text)?.index ?? text.length };
}

interface Summary extends Span {
  /** What must be equal, beside the span, for the node to count as unchanged. */
  shape: string;
  isError: boolean;
}

/** The nodes that touch `focus`, and the largest ones that don't, each standing for its descendants. */
function summarize(tree: Parser.Tree, focus: Span): Summary[] {
  const summaries: Summary[] = [];
  const cursor = tree.walk();
  for (let more = cursor.gotoFirstChild(); more; ) {
    const { startIndex: start, endIndex: end, nodeType } = cursor;
    const isNear = start <= focus.end && end >= focus.start;
    const { descendantCount, hasError } = isNear
      ? { descendantCount: 0, hasError: false }
      : cursor.currentNode;
    const shape = `${cursor.currentFieldName}:${nodeType} ${descendantCount} ${hasError}`;
    summaries.push({ start, end, shape, isError: nodeType === "ERROR" || cursor.nodeIsMissing });
    if (isNear && cursor.gotoFirstChild()) continue;
    while (more && !cursor.gotoNextSibling()) more = cursor.gotoParent();
  }
  return summaries;
}

/** `line` and `throughNext`, which runs from it to the end of the next statement, are in the old text. */
export function compare(
  before: Parser.Tree,
  after: Parser.Tree,
  damage: Damage,
  line: Span,
  throughNext: Span,
): Outcome {
  const growth = damage.inserted.length - (damage.end - damage.start);
  const grown = ({ start, end }: Span): Span => ({ start, end: end + growth });
  const [old, current] = [summarize(before, throughNext), summarize(after, grown(throughNext))];
  const outside = (nodes: Summary[], zone: Span, shift: number): string => {
    const isInZone = (index: number): boolean => index >= zone.start && index <= zone.end;
    const moved = (index: number): number => (index > zone.end ? index + shift : index);
    return nodes
      .filter(({ start, end }) => !isInZone(start) && !isInZone(end))
      .map(({ shape, start, end }) => `${shape} ${moved(start)} ${moved(end)}`)
      .join("\n");
  };
  const staysIn = (zone: Span): boolean => outside(old, zone, growth) === outside(current, grown(zone), 0);
  return {
    staysOnLine: staysIn(line),
    staysWithinNext: staysIn(throughNext),
    showsError: current.some(
      ({ isError, start, end }) => isError && start <= grown(line).end && end >= line.start,
    ),
  };
}
