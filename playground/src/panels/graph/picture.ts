import type { ControlFlow } from "ptx-language-service";
import { byId } from "../../dom.ts";
import { List, type ListListener } from "../lists/list.ts";
import { type Drawing, draw } from "./drawing.ts";
import type { Layout } from "./layout.ts";
import { LayoutQueue } from "./layout-queue.ts";
import { isWhole, type Part, partAround } from "./part.ts";
import { centreOf, Viewport } from "./viewport.ts";

interface Plan {
  readonly part: Part;
  /** The same for equal parts. */
  readonly key: string;
  layout?: Layout;
}

/** A function's blocks as a list, which is drawn as the graph of the part around the selected one. */
export class Picture extends List {
  readonly #viewport = new Viewport();
  readonly #layouts = new LayoutQueue();
  readonly #surface = byId("graph-picture");
  #flow: ControlFlow | undefined;
  #plan: Plan | undefined;
  #drawn: { readonly flow: ControlFlow; readonly plan: Plan; readonly drawing: Drawing } | undefined;
  #marked: HTMLElement | undefined;
  #isAnotherFunction = true;
  #owesReveal = false;

  constructor(listener: ListListener) {
    super(byId("graph"), listener);
    const page = (id: string, block: (part: Part) => number) =>
      byId(id).addEventListener("click", (event) => this.#plan && this.choose(block(this.#plan.part), event));
    page("graph-earlier", ({ first }) => first - 1);
    page("graph-later", ({ end }) => end);
    this.host.addEventListener("keydown", (event) => this.#followEdge(event));
  }

  /** The same object for as long as each box stands for the same block. */
  get part(): Part | undefined {
    return this.#plan?.part;
  }

  /** `block` is the one at the cursor, or -1. */
  show(flow: ControlFlow, block: number, isAnotherFunction: boolean): void {
    const old = isAnotherFunction ? undefined : this.#plan;
    const hasMoved = isAnotherFunction || block !== this.selected;
    this.#isAnotherFunction ||= isAnotherFunction;
    this.#flow = flow;
    this.#plan = old;
    this.#planFor(partAround(flow, block < 0 ? (old?.part.first ?? 0) : block, old?.part));
    this.update(flow.blocks.length, hasMoved ? block : undefined);
  }

  select(block: number): void {
    this.update(this.count, block);
  }

  clear(reason: string): void {
    this.#flow = this.#plan = this.#drawn = this.#marked = undefined;
    this.#isAnotherFunction = true;
    this.host.dataset.empty = reason;
    this.host.ariaBusy = null;
    for (const id of ["graph-frames", "graph-edges", "graph-boxes"]) byId(id).replaceChildren();
    byId("graph-part").hidden = true;
    this.label([], 0);
    this.update(0);
  }

  protected draw(revealsSelected: boolean): void {
    const [flow, { selected }] = [this.#flow, this];
    if (!flow || !this.#plan) return;
    this.#owesReveal ||= revealsSelected;
    const { first, end } = this.#plan.part;
    if (selected >= 0 && (selected < first || selected >= end)) this.#planFor(partAround(flow, selected));
    const plan = this.#plan;
    // Until the layout comes, the old picture stays, to be seen but not clicked.
    this.#surface.inert = !plan.layout;
    this.host.ariaBusy = String(!plan.layout);
    if (!plan.layout) return;

    const isNewLayout = this.#drawn?.plan !== plan;
    const anchor = isNewLayout ? this.#anchor() : undefined;
    if (isNewLayout || this.#drawn?.flow !== flow) this.#replaceElements(flow, plan, plan.layout);
    if (isNewLayout) this.#viewport.resize(plan.layout, this.#isAnotherFunction);
    this.#mark();
    const target = this.#marked ?? this.#drawn?.drawing.boxes[0];
    if (target && isNewLayout) this.#viewport.bring(target, anchor);
    if (target && this.#owesReveal && !this.#viewport.isInSight(target)) this.#viewport.bring(target);
    this.#owesReveal = this.#isAnotherFunction = false;
  }

  #planFor(part: Part): void {
    const key = JSON.stringify(part);
    if (key === this.#plan?.key) return;
    const plan: Plan = { part, key };
    this.#plan = plan;
    showExtent(part);
    const isWanted = () => plan === this.#plan;
    void this.#layouts.layOut(part, isWanted).then((layout) => {
      if (!isWanted()) return;
      if (!layout) return this.clear("This function could not be laid out");
      plan.layout = layout;
      this.draw(false);
    });
  }

  /** Where the selected block should be in a new layout: where the user last saw it, or its link. */
  #anchor() {
    if (!this.#drawn || this.#isAnotherFunction) return undefined;
    const { plan, drawing, flow } = this.#drawn;
    const box = drawing.boxes[plan.part.boxes.findIndex(({ block }) => block === this.selected)];
    const seen = flow === this.#flow ? box : this.#marked;
    return seen && this.#viewport.isInSight(seen) ? centreOf(seen) : undefined;
  }

  #replaceElements(flow: ControlFlow, plan: Plan, layout: Layout): void {
    const drawing = draw(flow, plan.part, layout);
    this.#drawn = { flow, plan, drawing };
    byId("graph-frames").replaceChildren(...drawing.frames);
    byId("graph-edges").replaceChildren(...drawing.edges);
    byId("graph-boxes").replaceChildren(...drawing.boxes, ...drawing.titles);
  }

  #mark(): void {
    if (!this.#drawn) return;
    const { plan, drawing } = this.#drawn;
    const { first, end, edges } = plan.part;
    const box = this.selected - first;
    this.#marked = drawing.boxes[box];
    this.label(drawing.boxes.slice(0, end - first), first);
    for (const [index, { from, to }] of edges.entries())
      drawing.edges[index]?.classList.toggle("near", from === box || to === box);
  }

  /** → takes the selected block's branch, and ← goes to the nearest block that leads here. */
  #followEdge(event: KeyboardEvent): void {
    const { selected } = this;
    const blocks = this.#flow?.blocks;
    if (!blocks || event.altKey || (event.key !== "ArrowLeft" && event.key !== "ArrowRight")) return;
    event.preventDefault();
    const neighbours =
      event.key === "ArrowRight"
        ? (blocks[selected]?.successors ?? [])
        : [...blocks.keys()].filter((from) => blocks[from]?.successors.includes(selected));
    // ↑ and ↓ already reach the blocks next to it in the text.
    const next = selected + (event.key === "ArrowRight" ? 1 : -1);
    const distance = (block: number) =>
      block === next || block === selected ? blocks.length : Math.abs(block - selected);
    const [nearest] = neighbours.toSorted((a, b) => distance(a) - distance(b));
    if (nearest !== undefined) this.choose(nearest, event);
  }
}

function showExtent(part: Part): void {
  const { first, end, count } = part;
  const [from, to, all] = [first + 1, end, count].map((number) => number.toLocaleString("en-US"));
  byId("graph-part").hidden = isWhole(part);
  byId("graph-place").textContent = `${from}–${to} of ${all}`;
  byId<HTMLButtonElement>("graph-earlier").disabled = first === 0;
  byId<HTMLButtonElement>("graph-later").disabled = end === count;
}
