// What a rule is. docs/contributing/architecture.md walks through adding one.
import type { Finding } from "../findings/index.ts";
import type { Fragment, HostLanguage } from "../inline/index.ts";
import type { Instruction, Statement, Syntax, Unit } from "../model/index.ts";
import type { Trial } from "../trial/index.ts";
import type { Context } from "./context.ts";
import type { InlineFinding, NotedStatement, Subject } from "./inline/subject.ts";
import type { Checked, CheckedModule, ModuleSubject, Notes } from "./results.ts";

/** What `ptx-ls explain` and the manual say of a code. Text is Markdown, with code in backquotes. */
export interface Explanation {
  readonly severity: Finding["severity"];
  /** One line. */
  readonly summary: string;
  /** Why it matters, and where the rule stops. */
  readonly details?: string;
  /** For an error: the cases that are only warnings. */
  readonly warnsOf?: string;
  /** Of the examples, unless they are PTX. */
  readonly language?: HostLanguage;
  /** A whole text that gets this code, and no other. Only a limit, which no short text passes, has none. */
  readonly wrong?: string;
  /** Its twin, which gets no finding. */
  readonly right?: string;
}

/** A number among them is a pause, with the offset reached. So a check can `yield*` any work in steps. */
export type Findings = Iterable<Finding | number>;

type StatementChecks = {
  readonly [Kind in Statement["kind"]]?: (context: Context, statement: Statement & { kind: Kind }) => void;
};

export interface CheckedFunction extends Pick<ModuleSubject, "model" | "module"> {
  readonly unit: Unit;
  readonly checked: readonly Checked[];
  /** Call it before reading another function: undefined if that has an error. What is found is then kept until either changes. */
  enter(callee: Unit): readonly Checked[] | undefined;
}

/** For a host file. What is found and noted in a statement is kept until its text changes. */
export interface InlineChecks {
  /** For each `#if` branch of a statement of PTX. */
  statement?(subject: Subject): Iterable<InlineFinding>;
  /** For one that has had no error. */
  soundStatement?(subject: Subject): Iterable<InlineFinding | number>;
  /** For one that is not known to be PTX. It can only take notes. */
  otherAssembly?(fragment: Fragment, notes: Notes): void;
  /** It runs at every check, so it should read notes. */
  file?(statements: readonly NotedStatement[]): Finding[];
}

/** The checks run in the order in which they stand here, and each kind in the order of the list of rules. */
export interface Rule<Code extends string = string> {
  /** By code. A rule may also raise a code that another explains. */
  readonly explains?: Readonly<Record<Code, Explanation>>;
  /** Before any statement is read. It may distrust declarations, so that their uses are not judged. */
  declarations?(subject: ModuleSubject): Findings;
  /** For any statement but an instruction, a `.loc`, debug data or a label, which are many and take a shorter way. */
  rareStatement?(context: Context, statement: Syntax): void;
  /** By kind, for those with no syntax error. What they find and note is kept until their segment changes. */
  readonly statements?: StatementChecks;
  /** For a kind that comes by the thousand: whether its text alone shows that the check above has nothing to do. */
  readonly passes?: {
    readonly [Kind in "label" | "data_directive"]?: (context: Context, text: string) => boolean;
  };
  /** For an instruction that fits a form of the ISA table, and has had no error. */
  soundInstruction?(context: Context, instruction: Instruction): void;
  /** For a module with no macros, which could stand for anything. It runs at every check, so it should read notes. */
  module?(module: CheckedModule): Findings;
  /** For a function with no error. What it finds is kept until the function changes. An editor shows the rest first. */
  soundFunction?(subject: CheckedFunction): Findings;
  /** For each trial run of a kernel with no error. It is kept and shown like the one before. */
  trial?(trial: Trial): Findings;
  /** For any module. It gives the findings back, less those that its own explain, or with more added. */
  review?(findings: Finding[], module: CheckedModule): Finding[];
  readonly inline?: InlineChecks;
}

export function defineRule<Code extends string = never>(rule: Rule<Code>): Rule<Code> {
  return rule;
}
