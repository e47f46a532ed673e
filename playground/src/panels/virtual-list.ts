import { element } from "../dom.ts";

const ROW_HEIGHT = 22;
// Browsers cap an element's height. A longer list scrolls faster than its scroll bar.
const TALLEST = 8_000_000;

export interface ListSource {
  /** The rows from `first` up to `end`, or undefined to keep the present ones for now. */
  rows(first: number, end: number): HTMLElement[] | undefined;
  /** The user moved to a row. */
  onSelect(index: number, event: Event): void;
  onEnter(): void;
}

/** A list of any length, of which only the rows in sight exist. It takes the mouse and the keyboard. */
export class VirtualList {
  selected = -1;
  #count = 0;
  readonly #host: HTMLElement;
  readonly #source: ListSource;
  readonly #rows = element("div", "rows");
  readonly #shifted = element("div", "");
  readonly #track = element("div", "");

  constructor(host: HTMLElement, source: ListSource) {
    this.#host = host;
    this.#source = source;
    for (const wrapper of [this.#rows, this.#shifted, this.#track]) wrapper.role = "none";
    this.#rows.append(this.#shifted);
    this.#track.append(this.#rows);
    host.append(this.#track);
    host.classList.add("list");
    host.style.setProperty("--row-height", `${ROW_HEIGHT}px`);
    host.addEventListener("scroll", () => this.#render());
    host.addEventListener("keydown", (event) => this.#onKey(event));
    // Not `click`: the row under the pointer can be replaced before the button is released.
    host.addEventListener("mousedown", (event) => {
      const index = (event.target as Element).closest<HTMLElement>(".row")?.dataset.index;
      if (index) this.choose(Number(index), event);
    });
    new ResizeObserver(() => this.#render()).observe(host);
  }

  /** Draws the list anew, and brings `selected` into sight if it is given. */
  update(count: number, selected?: number): void {
    this.#count = count;
    this.#host.classList.toggle("empty", count === 0);
    this.#track.style.height = `${Math.min(count * ROW_HEIGHT, TALLEST)}px`;
    this.selected = Math.min(selected ?? this.selected, count - 1);
    if (selected !== undefined && selected >= 0) this.#reveal(selected);
    this.#render();
  }

  choose(index: number, event: Event): void {
    if (this.#count === 0) return;
    this.update(this.#count, Math.max(0, Math.min(index, this.#count - 1)));
    this.#source.onSelect(this.selected, event);
  }

  /** Pixels of rows to one pixel of scrolling. */
  get #scale(): number {
    const height = this.#count * ROW_HEIGHT;
    const { clientHeight } = this.#host;
    return height > TALLEST ? (height - clientHeight) / (TALLEST - clientHeight) : 1;
  }

  #reveal(index: number): void {
    const { clientHeight, scrollTop } = this.#host;
    const top = index * ROW_HEIGHT;
    const offset = top - scrollTop * this.#scale;
    if (offset < 0 || offset + ROW_HEIGHT > clientHeight)
      this.#host.scrollTop = (top - clientHeight / 2) / this.#scale;
  }

  #render(): void {
    const { clientHeight, scrollTop } = this.#host;
    const top = scrollTop * this.#scale;
    const first = Math.floor(top / ROW_HEIGHT);
    const end = Math.min(Math.ceil((top + clientHeight) / ROW_HEIGHT), this.#count);
    const rows = first < end ? this.#source.rows(first, end) : [];
    if (!rows) return;
    this.#host.removeAttribute("aria-activedescendant");
    rows.forEach((row, offset) => {
      const index = first + offset;
      row.id = `${this.#host.id}-${index}`;
      row.role = this.#host.role === "tree" ? "treeitem" : "option";
      row.dataset.index = String(index);
      row.ariaSelected = String(index === this.selected);
      if (index === this.selected) this.#host.setAttribute("aria-activedescendant", row.id);
    });
    this.#rows.style.height = `${Math.min(clientHeight, this.#count * ROW_HEIGHT)}px`;
    this.#shifted.style.translate = `0 ${first * ROW_HEIGHT - top}px`;
    this.#shifted.replaceChildren(...rows);
  }

  #onKey(event: KeyboardEvent): void {
    const page = Math.floor(this.#host.clientHeight / ROW_HEIGHT);
    const steps: Record<string, number> = {
      ArrowDown: 1,
      ArrowUp: -1,
      PageDown: page,
      PageUp: -page,
      End: Infinity,
      Home: -Infinity,
      Enter: 0,
    };
    const step = steps[event.key];
    if (step === undefined) return;
    event.preventDefault();
    this.choose(this.selected + step, event);
    if (event.key === "Enter") this.#source.onEnter();
  }
}
