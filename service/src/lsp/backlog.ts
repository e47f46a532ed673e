// Lets the messages that piled up while the server was busy be handled before any more work begins.
import { setImmediate as nextTurn } from "node:timers/promises";
import type { MessageStrategy } from "vscode-languageserver";

/** The library takes one turn of the event loop each to read, decode and dispatch a message. */
const turnsPerMessage = 3;

export class Backlog {
  #dispatched = 0;

  readonly messageStrategy: MessageStrategy = {
    handleMessage: (message, next) => {
      this.#dispatched++;
      return next(message);
    },
  };

  /** Resolves when all that has arrived is dispatched, with any edit or cancellation that is among it. */
  async cleared(): Promise<void> {
    let before: number;
    do {
      before = this.#dispatched;
      for (let turn = 0; turn < turnsPerMessage; turn++) await nextTurn();
    } while (this.#dispatched !== before);
  }
}
