// Runs the rules on a segment, unless its text, its setting and the declarations that it uses are all as they were.
import { type Steps, sameItems } from "../document/index.ts";
import { keepUses } from "../flow/index.ts";
import type { Declaration, Extent, Segment, Statement, Unit } from "../model/index.ts";
import { Context } from "./context.ts";
import { RULES } from "./list.ts";
import { reportIfMisplaced } from "./ptxas/placement.ts";
import type { Checked, ModuleSubject, SegmentResult, Setting } from "./results.ts";

interface Check {
  readonly run: (context: Context, statement: Statement) => void;
  readonly isForSound: boolean;
}

/** What is done with one kind of statement. */
interface Plan {
  readonly checks: readonly Check[];
  /** If every check has one: a statement in a body that they all pass is not read. */
  readonly passes: readonly ((context: Context, text: string) => boolean)[] | undefined;
}

const COMMON_KINDS = new Set(["instruction", "location_directive", "data_directive", "label"]);
const plansByKind = new Map<Statement["kind"], Plan>();

function makePlan(kind: Statement["kind"]): Plan {
  const checks = RULES.flatMap(({ rareStatement, statements, soundInstruction }) => [
    { run: !COMMON_KINDS.has(kind) && rareStatement, isForSound: false },
    { run: statements?.[kind], isForSound: false },
    { run: kind === "instruction" && soundInstruction, isForSound: true },
  ]).filter(({ run }) => run) as Check[];
  if (kind !== "label" && kind !== "data_directive") return { checks, passes: undefined };
  const passes = RULES.flatMap((rule) => rule.passes?.[kind] ?? []);
  return { checks, passes: passes.length === checks.length ? passes : undefined };
}

function planFor(kind: Statement["kind"]): Plan {
  return plansByKind.get(kind) ?? (plansByKind.set(kind, makePlan(kind)).get(kind) as Plan);
}

function isPassed(context: Context, segment: Segment, extent: Extent): boolean {
  const { passes } = planFor(extent.kind);
  if (!passes || !context.isInBody(extent)) return false;
  const text = segment.textOf(extent);
  for (let index = 0; index < passes.length; index++) if (!passes[index]?.(context, text)) return false;
  return true;
}

function checkStatement(context: Context, statement: Statement): void {
  const { kind } = statement;
  if (reportIfMisplaced(context, statement) || statement.isBroken) return;
  const { checks } = planFor(kind);
  for (let index = 0; index < checks.length; index++) {
    const { run, isForSound } = checks[index] as Check;
    if (!isForSound || context.isSound) run(context, statement);
  }
}

interface Kept {
  readonly result: SegmentResult;
  readonly start: number;
  readonly isClean: boolean;
  readonly setting: Setting;
  /** Those of the declarations that it uses that were not trusted. */
  readonly distrusted: readonly Declaration[];
}

function emptySlot(): { kept?: Kept } {
  return {};
}

const NO_DECLARATIONS: readonly Declaration[] = [];

function distrustedUses(result: SegmentResult, distrusted: ReadonlySet<Declaration>): readonly Declaration[] {
  if (distrusted.size === 0) return NO_DECLARATIONS;
  return [...result.uses.keys()].filter((each) => distrusted.has(each) && !result.faulty.includes(each));
}

export function keptResult(segment: Segment, { distrusted, setting }: ModuleSubject): Checked | undefined {
  const { kept } = segment.resolvedFact(emptySlot, undefined);
  if (kept?.setting !== setting) return undefined;
  const { result, isClean } = kept;
  if (!sameItems(distrustedUses(result, distrusted), kept.distrusted)) return undefined;
  if (!isClean) for (const declaration of result.faulty) distrusted.add(declaration);
  return { result, shift: segment.start - kept.start, isClean };
}

export function* checkSegment(
  segment: Segment,
  unit: Unit | undefined,
  subject: ModuleSubject,
): Steps<Checked> {
  const context = new Context(subject, unit);
  const extents = segment.extents().filter((extent) => !isPassed(context, segment, extent));
  const statements = yield* subject.model.read(segment, extents);
  for (const statement of statements) checkStatement(context, statement);
  if (!subject.setting.isFragment) keepUses(segment, statements);
  const { result } = context;
  const { start } = segment;
  const { setting } = subject;
  const isClean = context.faults + result.faulty.length === 0;
  const distrusted = distrustedUses(result, subject.distrusted);
  segment.resolvedFact(emptySlot, undefined).kept = { result, start, isClean, setting, distrusted };
  return { result, shift: 0, isClean };
}
