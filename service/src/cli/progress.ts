// Shows on standard error how far a long run has come. A short run shows nothing.
import { printable } from "./terminal.ts";

export interface Progress {
  /** `fraction` is how much of the file is done. */
  show(index: number, name: string, fraction: number): void;
  /** Makes room for other output. */
  clear(): void;
}

interface Stream {
  readonly isTTY?: boolean;
  write(text: string): unknown;
}

/** A terminal gets one line that is rewritten; a log gets a new line now and then. */
export function progressOn(
  stream: Stream,
  total: number,
  now: () => number = () => performance.now(),
): Progress {
  const [firstDelay, interval] = stream.isTTY ? [500, 100] : [5000, 5000];
  let due = now() + firstDelay;
  let isShown = false;
  return {
    show(index, name, fraction) {
      if (now() < due) return;
      due = now() + interval;
      const line = `[${index + 1}/${total}] ${Math.floor(fraction * 100)}% ${printable(name)}`;
      // Wrapping is turned off for the line, since a wrapped one could not be rewritten.
      stream.write(stream.isTTY ? `\r\x1b[K\x1b[?7l${line}\x1b[?7h` : `${line}\n`);
      isShown = stream.isTTY ?? false;
    },
    clear() {
      if (isShown) stream.write("\r\x1b[K");
      isShown = false;
    },
  };
}
