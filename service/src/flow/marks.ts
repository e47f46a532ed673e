// The labels and jumps of a segment, which are all that its function's graph is built from.

import { finish, type Span, sameItems } from "../document/index.ts";
import { type Effects, effectsOf, opcodesThat } from "../isa/index.ts";
import {
  Declaration,
  type Instruction,
  labelsOfRange,
  type Model,
  type Segment,
  type Statement,
} from "../model/index.ts";

type Jump = Exclude<Effects["control"], "call" | undefined>;

/** Its span counts from the start of its segment. */
export interface Mark extends Span {
  /** A `list` is a `.branchtargets` directive. */
  readonly kind: "label" | "list" | Jump;
  /** Only a jump with a guard can fall through. */
  readonly isGuarded: boolean;
  /** The label or list itself, or the one that a jump goes to. `ret`, `exit` and `trap` have none. */
  readonly declaration: Declaration | undefined;
  /** Those of a list. */
  readonly labels: readonly Declaration[];
  /** How many instructions of the segment end before it does, or with it. */
  readonly instructions: number;
}

type Meaning = Pick<Mark, "kind" | "isGuarded" | "declaration" | "labels">;

export interface Marks {
  readonly all: readonly Mark[];
  readonly instructions: number;
}

const NO_LABELS: readonly Declaration[] = [];
const JUMPS = opcodesThat("jump", "return", "exit", "abort", "call");
const MAY_BE_MARK = new RegExp(String.raw`\b(?:${JUMPS.join("|")}|branchtargets)\b`, "g");

export function isJump({ kind }: Mark): boolean {
  return kind !== "label" && kind !== "list";
}

/** How an instruction leaves its block. A call that never returns is taken for a trap, since it mostly leads to one. */
export function jumpOf(instruction: Instruction): Jump | undefined {
  const { control } = effectsOf(instruction);
  if (control !== "call") return control;
  const { callee, prototype } = instruction.syntax;
  return (prototype ?? callee)?.declaration?.signature?.directives.includes(".noreturn")
    ? "abort"
    : undefined;
}

function meaningOf(model: Model, statement: Statement): Meaning | undefined {
  if (statement.kind === "instruction") {
    const { guard, syntax } = statement;
    const control = jumpOf(statement);
    if (!control) return undefined;
    return {
      kind: control,
      isGuarded: guard !== undefined,
      declaration: syntax.target?.declaration,
      labels: NO_LABELS,
    };
  }
  if (statement.kind !== "branch_targets_directive" || !statement.name?.declaration) return undefined;
  const labels = statement.target.flatMap((target) =>
    target.kind === "label_range" ? labelsOfRange(model, target).found : (target.declaration ?? []),
  );
  return { kind: "list", isGuarded: false, declaration: statement.name.declaration, labels };
}

export function marksOf(segment: Segment, model: Model): Marks {
  const meanings = new Map<number, Meaning | undefined>();
  for (const statement of finish(model.read(segment, segment.extentsMatching(MAY_BE_MARK))))
    meanings.set(statement.start, meaningOf(model, statement));
  for (const declaration of segment.landmarks) {
    if (declaration instanceof Declaration && declaration.kind === "label")
      meanings.set(declaration.statement.start, {
        kind: "label",
        isGuarded: false,
        declaration,
        labels: NO_LABELS,
      });
  }

  const all: Mark[] = [];
  let instructions = 0;
  for (const { kind, start, end } of segment.extents()) {
    if (kind === "instruction") instructions++;
    const meaning = meanings.get(start);
    if (!meaning) continue;
    const { isGuarded, declaration, labels } = meaning;
    all.push({
      kind: meaning.kind,
      isGuarded,
      declaration,
      labels,
      start: start - segment.start,
      end: end - segment.start,
      instructions,
    });
  }
  return { all, instructions };
}

function meansTheSame(a: Mark, b: Mark): boolean {
  return (
    a.kind === b.kind &&
    a.isGuarded === b.isGuarded &&
    a.declaration === b.declaration &&
    sameItems(a.labels, b.labels)
  );
}

/** How the marks of a function's segments differ from what they were. */
export function compareMarks(
  old: readonly Marks[],
  now: readonly Marks[],
): "untouched" | "moved" | "changed" {
  if (sameItems(old, now)) return "untouched";
  const most = Math.min(old.length, now.length);
  let [leading, trailing] = [0, 0];
  while (leading < most && old[leading] === now[leading]) leading++;
  while (leading + trailing < most && old.at(-1 - trailing) === now.at(-1 - trailing)) trailing++;
  const differing = (marks: readonly Marks[]) =>
    marks.slice(leading, marks.length - trailing).flatMap(({ all }) => all);
  return sameItems(differing(old), differing(now), meansTheSame) ? "moved" : "changed";
}
