// The one object that holds what is known of a document. docs/contributing/architecture.md explains how it follows edits.

import type { Node } from "web-tree-sitter";
import {
  finish,
  firstIndex,
  lastStarted,
  type PtxDocument,
  type Span,
  type Steps,
  scaled,
} from "../document/index.ts";
import type { Declaration } from "./declaration.ts";
import { Environment } from "./environment.ts";
import { FactHolder, type Slot } from "./facts.ts";
import { Module, splitModules } from "./module.ts";
import { keyOf } from "./name-table.ts";
import { Reader } from "./reader.ts";
import type { Change } from "./reuse.ts";
import type { Extent, Segment } from "./segment.ts";
import { spellingsOf } from "./spelling.ts";
import { resolveStatement, type Statement } from "./statements.ts";
import type { Unit } from "./unit.ts";

/** With more changed names than this, looking for their uses saves nothing. */
const MAX_TRACED_NAMES = 50;
/** A text this short, such as a statement of inline PTX, keeps its statements until the next edit. */
const MAX_KEPT_LENGTH = 8192;
const STATEMENTS: Slot<{ readonly version: number; readonly statements: readonly Statement[] }> = {};

function touching<Item extends Span>(items: readonly Item[], { start, end }: Span): Item[] {
  return items.slice(
    firstIndex(items, (item) => item.end >= start),
    firstIndex(items, (item) => item.start > end),
  );
}

/** Tells the segments that may use one of some declarations, or all of them, that their names have changed. */
function revise(segments: readonly Segment[], declarations?: readonly Declaration[]): void {
  if (declarations?.length === 0) return;
  const isTraced = declarations && declarations.length <= MAX_TRACED_NAMES;
  const uses = isTraced ? new RegExp(declarations.map((each) => spellingsOf(each)).join("|")) : undefined;
  for (const segment of segments) if (!uses || uses.test(segment.text)) segment.revise();
}

export class Model extends FactHolder {
  readonly document: PtxDocument;
  /** At least one; together they cover the text. */
  modules: readonly Module[];
  units: readonly Unit[] = [];
  readonly #reader: Reader;
  #version: number | undefined;
  /** The latest, since statements are asked for in runs. */
  #environment: Environment | undefined;
  #updating: { readonly version: number; readonly steps: Steps<Change[]> } | undefined;

  constructor(document: PtxDocument) {
    super();
    this.document = document;
    this.#reader = new Reader(document);
    this.modules = [new Module(this.#reader)];
  }

  get segments(): readonly Segment[] {
    return this.#reader.segments;
  }

  get hasSyntaxError(): boolean {
    return this.#reader.tree.rootNode.hasError;
  }

  /** Catches up with the document. Callers that overlap share the work. It yields the offset reached. */
  *update(): Steps<void> {
    while (this.#version !== this.document.version) {
      const { version } = this.document;
      if (this.#updating?.version !== version) this.#updating = { version, steps: this.#reader.update() };
      const step = this.#updating.steps.next();
      if (step.done) {
        this.#updating = this.#environment = undefined;
        this.#version = version;
        if (step.value.length > 0) this.#restructure(step.value);
      } else yield step.value;
    }
  }

  /** For a document that was to be read once: `tokenAt` and `nodesOf` then see all, and an edit costs no more than in any other. */
  *parseWhole(): Steps<void> {
    yield* this.document.parseInSteps();
    yield* this.update();
    this.#reader.useWholeTree();
  }

  moduleAt(offset: number): Module {
    return lastStarted(this.modules, Math.max(offset, 0)) as Module;
  }

  /** A function with no closing brace goes on past its last statement, where the user may be typing. */
  unitAt(offset: number): Unit | undefined {
    const unit = lastStarted(this.units, offset);
    if (!unit || offset < unit.end) return unit;
    return unit.closing.isMissing && this.segmentAt(offset) === this.segmentAt(unit.end - 1)
      ? unit
      : undefined;
  }

  segmentAt(offset: number): Segment | undefined {
    return this.#reader.segmentAt(offset);
  }

  segmentsIn(span: Span): readonly Segment[] {
    return this.#reader.segmentsIn(span);
  }

  /** The statement that holds the character at `offset`. */
  statementAt(offset: number): Statement | undefined {
    const syntax = this.#reader.syntaxAt(offset);
    return syntax && resolveStatement(syntax, this.#environmentOf(this.segmentAt(offset) as Segment));
  }

  /** The statements that overlap a span, in order. They are read as they are asked for, and not kept. */
  *statementsIn(span: Span): Generator<Statement> {
    for (const segment of this.segmentsIn(span)) {
      const extents = segment.extents().filter(({ start, end }) => end > span.start && start < span.end);
      yield* finish(this.read(segment, extents));
    }
  }

  /** Reads some statements of one segment. */
  *read(segment: Segment, extents: readonly Extent[] = segment.extents()): Steps<readonly Statement[]> {
    const { version } = this.document;
    const isKept = this.document.length <= MAX_KEPT_LENGTH && extents.length === segment.statementCount;
    const kept = isKept && segment.kept(STATEMENTS);
    if (kept && kept.version === version) return kept.statements;
    const statements: Statement[] = [];
    for (;;) {
      this.#readPlain(segment, extents, statements);
      const extent = extents[statements.length];
      if (!extent) break;
      const syntax = yield* this.#reader.walk(segment, extent);
      statements.push(resolveStatement(syntax, this.#environmentOf(segment)));
    }
    if (isKept) segment.keep(STATEMENTS, { version, statements });
    return statements;
  }

  /** What `name` would mean if it were written at `offset`. For a name of the module, its first declaration. */
  resolve(name: string, offset: number): Declaration | undefined {
    return new Environment(this.moduleAt(offset), this.unitAt(offset)).resolve(name, offset);
  }

  /** The declarations that a name at `offset` can mean, innermost first. */
  *visibleAt(offset: number): Generator<Declaration> {
    const seen = new Set<string>();
    const isNew = (declaration: Declaration) => seen.size < seen.add(keyOf(declaration)).size;
    for (let scope = this.unitAt(offset)?.scopes.at(offset); scope; scope = scope.parent) {
      for (const local of scope.names.values()) {
        if ((local.kind === "label" || local.end <= offset) && isNew(local)) yield local;
      }
    }
    const module = this.moduleAt(offset);
    for (const first of module.globals.names.values()) {
      if (module.isVisible(first, offset) && !seen.has(keyOf(first))) yield first;
    }
  }

  /** A statement's node in the tree or, for text that the parser could not place, its tokens. */
  nodesOf(extent: Extent): Node[] {
    return this.#reader.nodesOf(extent);
  }

  /** The smallest node of the tree that holds the character at `offset`, if any does. */
  tokenAt(offset: number): Node | undefined {
    return this.#reader.tokenAt(offset);
  }

  dispose(): void {
    this.#reader.dispose();
  }

  #environmentOf(segment: Segment): Environment {
    if (this.#environment?.segment !== segment)
      this.#environment = new Environment(this.moduleAt(segment.start), this.unitAt(segment.start), segment);
    return this.#environment;
  }

  /** Adds the statements of the next extents, up to one that is not plain. */
  #readPlain(segment: Segment, extents: readonly Extent[], statements: Statement[]): void {
    const environment = this.#environmentOf(segment);
    for (let index = statements.length; index < extents.length; index++) {
      const syntax = this.#reader.plain(segment, extents[index] as Extent);
      if (!syntax) return;
      statements.push(resolveStatement(syntax, environment));
    }
  }

  #restructure(changes: readonly Change[]): void {
    const previous = new Map(this.units.map((unit) => [unit.opening, unit]));
    this.modules = splitModules(this.#reader, (unit) => {
      const old = touching(changes, unit).length === 0 && previous.get(unit.opening);
      return old && old.closing === unit.closing ? old : unit;
    });
    this.units = this.modules.flatMap(({ units }) => units);
    if (changes.some(({ movesModules }) => movesModules)) {
      revise(this.segments);
      return;
    }
    for (const change of changes) {
      const globals = change.declarations.filter(({ isModuleLevel }) => isModuleLevel);
      const locals = change.declarations.flatMap((each) => (each.isModuleLevel ? each.formals : each));
      for (const module of globals.length > 0 ? touching(this.modules, change) : [])
        revise(module.segments, globals);
      for (const unit of touching(this.units, change))
        revise(unit.segments, change.movesScopes ? undefined : locals);
    }
  }
}

/** The document's model, up to date. It holds until the next edit. */
export function modelOf(document: PtxDocument): Model {
  const model = document.cache(Model);
  finish(model.update());
  return model;
}

export function parseWhole(document: PtxDocument): Steps<void> {
  return document.cache(Model).parseWhole();
}

/** Parses, brings the model up to date and works on it, all in steps. `work` yields the offset reached. */
export function withModel<Result>(
  document: PtxDocument,
  work: (model: Model) => Steps<Result>,
): Steps<Result> {
  return document.afterParse(function* () {
    const model = document.cache(Model);
    const share = (offset: number) => offset / Math.max(document.length, 1);
    yield* scaled(model.update(), (offset) => share(offset) / 4);
    return yield* scaled(work(model), (offset) => (1 + 3 * share(offset)) / 4);
  });
}
