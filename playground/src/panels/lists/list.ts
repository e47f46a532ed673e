export interface ListListener {
  /** The user moved to a row. */
  onSelect(index: number, event: Event): void;
  onEnter(): void;
}

/** A list with one selected row, which the mouse and the keyboard move. Subclasses draw it. */
export abstract class List {
  selected = -1;
  protected count = 0;
  protected readonly host: HTMLElement;
  readonly #listener: ListListener;

  constructor(host: HTMLElement, listener: ListListener) {
    this.host = host;
    this.#listener = listener;
    host.classList.add("list");
    host.addEventListener("keydown", (event) => this.#onKey(event));
    // Not `click`: the row under the pointer can be replaced before the button is released.
    host.addEventListener("mousedown", (event) => {
      const index = (event.target as Element).closest<HTMLElement>(".row")?.dataset.index;
      if (index) this.choose(Number(index), event);
    });
  }

  /** Draws the list anew, and brings `selected` into sight if it is given. */
  update(count: number, selected?: number): void {
    this.count = count;
    this.host.classList.toggle("empty", count === 0);
    this.selected = Math.min(selected ?? this.selected, count - 1);
    this.draw(selected !== undefined && this.selected >= 0);
  }

  choose(index: number, event: Event): void {
    if (this.count === 0) return;
    this.update(this.count, Math.max(0, Math.min(index, this.count - 1)));
    this.#listener.onSelect(this.selected, event);
  }

  protected abstract draw(revealsSelected: boolean): void;

  /** Tells the mouse and screen readers which rows these are. */
  protected label(rows: HTMLElement[], first: number): void {
    this.host.removeAttribute("aria-activedescendant");
    rows.forEach((row, offset) => {
      const index = first + offset;
      row.id = `${this.host.id}-${index}`;
      row.role = this.host.role === "tree" ? "treeitem" : "option";
      row.dataset.index = String(index);
      row.ariaSelected = String(index === this.selected);
      if (index === this.selected) this.host.setAttribute("aria-activedescendant", row.id);
    });
  }

  #onKey(event: KeyboardEvent): void {
    const { clientHeight } = this.host;
    const page = Math.floor(clientHeight / (this.host.querySelector(".row")?.clientHeight ?? 1)) || 1;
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
    if (event.key === "Enter") this.#listener.onEnter();
  }
}
