// What the rules see while one segment is checked.

import { MAX_TEXT_LENGTH, type Span } from "../document/index.ts";
import { error, type Finding, warning } from "../findings/index.ts";
import type { Declaration, Model, Name, Unit } from "../model/index.ts";
import { type ModuleSubject, type NoteType, SegmentResult, type Setting, type Tally } from "./results.ts";

export class Context {
  readonly result = new SegmentResult();
  readonly model: Model;
  readonly setting: Setting;
  readonly unit: Unit | undefined;
  /** Of the instruction at hand: it fits a form, its names can be trusted, and it has had no error. */
  isSound = false;
  /** How many have been seen. */
  #instructions = 0;
  readonly #unitStart: number;
  readonly #distrusted: Set<Declaration>;
  readonly #noted: ModuleSubject["noted"];

  constructor({ model, setting, distrusted, noted }: ModuleSubject, unit: Unit | undefined) {
    this.model = model;
    this.setting = setting;
    this.unit = unit;
    this.#unitStart = unit?.start ?? MAX_TEXT_LENGTH;
    this.#distrusted = distrusted;
    this.#noted = noted;
  }

  /** Grows with each fault, so that a rule can stay quiet after another has spoken. */
  get faults(): number {
    return this.result.findings.length + this.result.undeclared.length;
  }

  /** Whether a name that nothing declares may still be a macro or an operand of inline assembly. */
  get mayLackDeclarations(): boolean {
    return this.setting.isFragment || this.setting.hasMacros;
  }

  isInBody({ start }: Span): boolean {
    return start > this.#unitStart;
  }

  /** A rule's notes on this segment. `notesIn` reads them later. */
  notes<Note>(type: NoteType<Note>): Note {
    const known = this.result.notes.find(type);
    if (!known) this.#noted.add(type);
    return known ?? this.result.notes.of(type);
  }

  /** It is kept with the segment, so its fixes and related places must lie within that. */
  report(finding: Finding): void {
    this.result.findings.push(finding);
  }

  error(code: string, span: Span, message: string, suggestion?: string): void {
    this.report(error(code, span, message, suggestion));
  }

  warn(code: string, span: Span, message: string): void {
    this.report(warning(code, span, message));
  }

  /** An error, unless a newer ISA than the table's may have added the thing. */
  unknown(code: string, span: Span, message: string, suggestion?: string): void {
    if (!this.setting.platform.newerThanTable) this.error(code, span, message, suggestion);
  }

  /** Whether a declaration is fit to judge its uses by. The answer is noted, as the findings depend on it. */
  trusts(declaration: Declaration): boolean {
    this.#tallyOf(declaration);
    return !declaration.isBroken && !this.#distrusted.has(declaration);
  }

  /** The same for an instruction's names, which also counts it once among the uses of each declaration. */
  trustsAll(names: readonly Name[]): boolean {
    const instruction = ++this.#instructions;
    let isTrusted = true;
    for (let index = 0; index < names.length; index++) {
      const { declaration } = names[index] as Name;
      if (!declaration) continue;
      const tally = this.#tallyOf(declaration);
      if (tally.latest !== instruction) tally.instructions++;
      tally.latest = instruction;
      // A broken declaration makes an operand that fits anywhere, so the others can still be judged.
      if (this.#distrusted.size > 0 && !declaration.isBroken && this.#distrusted.has(declaration))
        isTrusted = false;
    }
    return isTrusted;
  }

  distrust(declaration: Declaration): void {
    this.result.faulty.push(declaration);
    this.#distrusted.add(declaration);
  }

  /** Reports a name that is missing, and gives only declarations that can be trusted. */
  use(name: Name, isBranchTarget = false): Declaration | undefined {
    const { declaration } = name;
    if (!declaration) this.undeclared(name, name.text, isBranchTarget);
    return declaration && this.trusts(declaration) ? declaration : undefined;
  }

  undeclared({ start, end }: Span, name: string, isBranchTarget = false): void {
    this.result.undeclared.push({ start, end, name, isBranchTarget });
  }

  #tallyOf(declaration: Declaration): Tally {
    const { uses } = this.result;
    let tally = uses.get(declaration);
    if (!tally) {
      tally = { instructions: 0, latest: 0 };
      uses.set(declaration, tally);
    }
    return tally;
  }
}
