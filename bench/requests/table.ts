/** The server's wait for typing to stop, which no figure counts. */
export const QUIET_MILLISECONDS = 150;

/** Prints times as shares of a parse. */
export class Table {
  readonly #parse: number;
  readonly #only: RegExp;

  constructor(parse: number, only: RegExp) {
    this.#parse = parse;
    this.#only = only;
  }

  wants(name: string): boolean {
    return this.#only.test(name);
  }

  row(name: string, milliseconds: number, note = ""): void {
    const parses = milliseconds / this.#parse;
    const share = parses < 2 / 3 ? `1/${(1 / parses).toFixed(0)}` : parses.toFixed(1);
    const time = `${milliseconds.toFixed(1).padStart(9)} ms`;
    console.log(`  ${name.padEnd(44)}${time}${share.padStart(8)}  ${note}`.trimEnd());
  }
}
