import type { ControlFlow } from "ptx-language-service";
import { fromMonacoPosition, toMonacoRange } from "ptx-language-service/monaco";
import { afterNextFrame, byId, counted } from "../../dom.ts";
import * as monaco from "../../monaco.ts";
import { whileEmpty } from "../../status.ts";
import type { Workbench } from "../../workbench.ts";
import { kindOf } from "../outline.ts";
import { blockAt, inTextOrder } from "./blocks.ts";
import type { Part } from "./part.ts";
import { Picture } from "./picture.ts";

const PAUSE_BEFORE_UPDATE = 300;
const SOURCE = "control-flow";

/** Keeps the picture in step with the editor, while its pane is in sight. */
export class GraphPanel {
  readonly #workbench: Workbench;
  readonly #picture = new Picture({
    onSelect: (block) => this.#goTo(block),
    onEnter: () => this.#workbench.editor.focus(),
  });
  /** The text of the function that is shown, followed through edits. */
  readonly #place: monaco.editor.IEditorDecorationsCollection;
  /** Undefined from an edit until the next answer, since its ranges no longer hold. */
  #flow: ControlFlow | undefined;
  /** A block that was chosen after an edit, in the old picture. It is gone to only if the new picture is the same. */
  #earlyChoice: { readonly block: number; readonly part: Part | undefined } | undefined;
  #isInSight = false;
  #pause: number | undefined;
  /** Grows with each question and edit, so that only the answer to the last question counts. */
  #turn = 0;

  constructor(workbench: Workbench) {
    const { editor } = workbench;
    this.#workbench = workbench;
    this.#place = editor.createDecorationsCollection();
    editor.onDidChangeModel(() => this.#reset());
    editor.onDidChangeModelContent(() => {
      this.#forgetFlow();
      if (this.#isInSight) this.#pause = window.setTimeout(() => this.#refresh(), PAUSE_BEFORE_UPDATE);
    });
    const followCursor = afterNextFrame(() => this.#followCursor());
    editor.onDidChangeCursorPosition(({ source }) => {
      this.#earlyChoice = undefined;
      if (this.#isInSight && source !== SOURCE) followCursor();
    });
    const pane = byId("graph").parentElement as HTMLElement;
    new ResizeObserver(() => {
      if (this.#isInSight === pane.checkVisibility()) return;
      this.#isInSight = !this.#isInSight;
      this.#reset();
    }).observe(pane);
  }

  #forgetFlow(): void {
    clearTimeout(this.#pause);
    this.#flow = this.#pause = this.#earlyChoice = undefined;
    this.#turn++;
  }

  #reset(): void {
    this.#forgetFlow();
    this.#clear("Reading…");
    if (this.#isInSight) void this.#refresh();
  }

  #clear(reason: string): void {
    this.#place.clear();
    this.#picture.clear(reason);
    byId("graph-name").textContent = byId("graph-size").textContent = "";
  }

  #blockAtCursor(flow: ControlFlow): number {
    const cursor = this.#workbench.editor.getPosition();
    return cursor ? blockAt(flow, fromMonacoPosition(cursor)) : -1;
  }

  #followCursor(): void {
    if (!this.#isInSight || this.#pause !== undefined) return;
    const block = this.#flow ? this.#blockAtCursor(this.#flow) : -1;
    if (block < 0) return void this.#refresh();
    this.#turn++;
    if (block !== this.#picture.selected) this.#picture.select(block);
  }

  async #refresh(): Promise<void> {
    clearTimeout(this.#pause);
    this.#pause = undefined;
    const turn = ++this.#turn;
    const flow = await this.#flowToShow(() => turn === this.#turn);
    if (turn !== this.#turn) return;
    this.#flow = flow;
    if (!flow) return this.#clear(whileEmpty(this.#workbench, "No kernels or functions"));
    const range = toMonacoRange(flow.range);
    const isSame = this.#place.getRanges().some((old) => monaco.Range.areIntersecting(old, range));
    this.#place.set([{ range, options: {} }]);
    const name = byId("graph-name");
    name.textContent = name.title = flow.name;
    byId("graph-size").textContent =
      `${counted(flow.blocks.length, "block")}, ${counted(flow.loops.length, "loop")}`;
    this.#picture.show(flow, this.#blockAtCursor(flow), !isSame);
    const choice = this.#earlyChoice;
    this.#earlyChoice = undefined;
    if (!choice || choice.part !== this.#picture.part) return;
    this.#picture.select(choice.block);
    this.#goTo(choice.block);
  }

  /** That of the function at the cursor. Between functions: the one already shown, or else the first kernel. */
  async #flowToShow(isWanted: () => boolean): Promise<ControlFlow | undefined> {
    const { editor, ptx } = this.#workbench;
    const model = editor.getModel();
    if (!model) return undefined;
    const flowAt = async (position: monaco.IPosition | null | undefined) => {
      const flow = position && isWanted() ? await ptx.controlFlowOf(model, position) : undefined;
      return flow && inTextOrder(flow);
    };
    const firstFunction = async () => {
      const symbols = (isWanted() && (await ptx.outlineOf(model))) || [];
      const defined = symbols.filter(({ detail }) => !detail.includes("prototype"));
      const first = (kind: string) => defined.find((symbol) => kindOf(symbol) === kind);
      const symbol = first("kernel") ?? first("function");
      return symbol && monaco.Range.getStartPosition(symbol.selectionRange);
    };
    return (
      (await flowAt(editor.getPosition())) ??
      this.#flow ??
      (await flowAt(this.#place.getRange(0)?.getStartPosition())) ??
      (await flowAt(await firstFunction()))
    );
  }

  #goTo(block: number): void {
    if (!this.#flow) {
      this.#earlyChoice = { block, part: this.#picture.part };
      return void this.#refresh();
    }
    this.#turn++;
    const range = this.#flow.blocks[block]?.range;
    if (range) this.#workbench.select(toMonacoRange(range), SOURCE);
  }
}
