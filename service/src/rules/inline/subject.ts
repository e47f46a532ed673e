// What the rules of inline PTX are given.
import { addTo, type Span } from "../../document/index.ts";
import { type Edit, type Finding, type Fix, warning, withFix } from "../../findings/index.ts";
import type { Fragment, HostOperand, HostStatement } from "../../inline/index.ts";
import { accessTo, type Instruction, type Model, type Name } from "../../model/index.ts";
import type { Notes } from "../results.ts";

/** Its places count from the start of the statement's source. */
export interface InlineFinding extends Finding {
  /** Those of a statement that have the same are reported once, and mended at once. */
  readonly mistake?: string;
}

export interface NotedStatement {
  readonly source: HostStatement["source"];
  readonly notes: Notes;
}

export interface Mention {
  readonly name: Name;
  readonly instruction: Instruction;
}

export function isWrite({ name, instruction }: Mention): boolean {
  return accessTo(name, instruction) !== "read";
}

/** A statement of the host, with a fragment for each branch of its `#if`s. */
export interface ReadStatement {
  readonly source: string;
  readonly fragments: readonly Fragment[];
  readonly notes: Notes;
}

/** One fragment that is being checked. Spans are those of its document. */
export class Subject {
  readonly statement: ReadStatement;
  readonly fragment: Fragment;
  readonly model: Model;
  readonly instructions: readonly Instruction[];
  /** What the rules of PTX itself find in it. */
  readonly ptxFindings: readonly Finding[];
  /** What the rules of inline PTX have found so far. */
  readonly findings: InlineFinding[] = [];
  /** By the offset in the PTX of each placeholder. */
  #operands: Map<number, HostOperand> | undefined;
  #mentions: Map<HostOperand | undefined, Mention[]> | undefined;

  constructor(statement: ReadStatement, fragment: Fragment, model: Model, ptxFindings: readonly Finding[]) {
    this.statement = statement;
    this.fragment = fragment;
    this.model = model;
    this.ptxFindings = ptxFindings;
    const statements = [...model.statementsIn({ start: 0, end: model.document.length })];
    this.instructions = statements.filter((each) => each.kind === "instruction");
  }

  hasError(code?: string): boolean {
    return this.findings.some((each) => each.severity === "error" && each.code === (code ?? each.code));
  }

  /** The operand whose placeholder begins where a span does. */
  operandAt({ start }: Span): HostOperand | undefined {
    if (!this.#operands) {
      this.#operands = new Map();
      for (const use of this.fragment.expansion.uses) this.#operands.set(use.start, use.operand);
    }
    return this.#operands.get(start - this.fragment.margin);
  }

  /** In the order of the text. */
  mentionsOf(operand: HostOperand): readonly Mention[] {
    if (!this.#mentions) {
      this.#mentions = new Map();
      for (const instruction of this.instructions)
        for (const name of instruction.names)
          addTo(this.#mentions, this.operandAt(name), { name, instruction });
    }
    return this.#mentions.get(operand) ?? [];
  }

  inHost(span: Span): Span {
    return this.fragment.inHost(this.fragment.inPtx(span));
  }

  /** The edit of the host's statement that puts PTX in place of a span, if there is one. */
  edit(span: Span, ptx: string): Edit | undefined {
    return this.fragment.edit(this.statement.source, this.fragment.inPtx(span), ptx);
  }

  /** How the host spells a span. */
  spelling(span: Span): string {
    const { start, end } = this.inHost(span);
    return this.statement.source.slice(start, end);
  }

  warning(code: string, span: Span, message: string, fix?: Fix): InlineFinding {
    return withFix(warning(code, this.inHost(span), message), fix);
  }
}
