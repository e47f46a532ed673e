/** A text that the browser keeps. Where site storage is blocked or full, it lasts as long as the page. */
export class StoredText {
  readonly #area: "localStorage" | "sessionStorage";
  readonly #key: string;
  #unstored: string | undefined;

  constructor(area: "localStorage" | "sessionStorage", name: string) {
    this.#area = area;
    this.#key = `ptx-playground-${name}`;
  }

  /** Whether a reload would lose the text. */
  get isUnstored(): boolean {
    return this.#unstored !== undefined;
  }

  read(): string | undefined {
    try {
      return this.#unstored ?? window[this.#area].getItem(this.#key) ?? undefined;
    } catch {
      return undefined;
    }
  }

  write(text: string): void {
    try {
      window[this.#area].setItem(this.#key, text);
      this.#unstored = undefined;
    } catch {
      this.#unstored = text;
    }
  }
}
