import { List } from "./list.ts";

/** A list of modest length whose rows all exist, so that each can be as tall as its text. */
export class WrappingList extends List {
  #rows: HTMLElement[] = [];

  show(rows: HTMLElement[]): void {
    this.#rows = rows;
    this.host.replaceChildren(...rows);
    this.update(rows.length, -1);
  }

  protected draw(revealsSelected: boolean): void {
    this.label(this.#rows, 0);
    if (revealsSelected) this.#rows[this.selected]?.scrollIntoView({ block: "nearest" });
  }
}
