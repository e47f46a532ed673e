// V8's defaults suit a page that stays open. Here its optimizer takes longer than a run, and the process waits for it to end.
import { setFlagsFromString } from "node:v8";

/** These only weigh when to optimize and to collect. They hold for all threads, and V8 then takes only bytecode that was made with them. */
export function tuneEngine(): void {
  // By default a file of one page already has the parser optimized, which takes 200 ms.
  setFlagsFromString("--wasm-tiering-budget=500000000");
  // Only small functions are then inlined. Our work is spread over too many for more to pay.
  setFlagsFromString("--max-inlined-bytecode-size-cumulative=0");
  // A function must be four times as hot, or the optimizer takes a core for itself. V8 has renamed this since Node 20.
  const isNode20 = process.version.startsWith("v20.");
  setFlagsFromString(isNode20 ? "--interrupt-budget=270000" : "--invocation-count-for-turbofan=12000");
  // What lasts for one kernel would be taken for lasting, and its garbage would double the peak of memory.
  setFlagsFromString("--no-allocation-site-pretenuring");
}
