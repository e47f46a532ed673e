// Shows how `stats` grows with a shared chain of calls, and the graph and a search for writes with a kernel.
//
//   npm run bench -- flow

import type { Steps } from "../service/src/document/index.ts";
import { loadGrammar, PtxDocument, stats } from "../service/src/index.ts";
import { modelOf } from "../service/src/model/index.ts";
import { controlFlowInSteps } from "../service/src/reports/index.ts";
import { definitionInSteps } from "../service/src/requests/index.ts";
import { longKernel } from "../test/support/large-modules.ts";
import { HEADER, times } from "../test/support/large-texts.ts";
import { cpuTimed, median, timed } from "./support/timing.ts";

const ROUNDS = 5;
const grammar = await loadGrammar();

function timeOn(text: string, work: (document: PtxDocument) => unknown): number {
  const document = new PtxDocument(grammar, text);
  const [, time] = cpuTimed(() => work(document));
  document.dispose();
  return time;
}

/** The time of all the steps, and of the longest. */
function timeSteps(steps: Steps<unknown>): [whole: number, longest: number] {
  let longest = 0;
  const [, whole] = cpuTimed(() => {
    for (let isDone = false; !isDone; ) {
      const [{ done = false }, time] = timed(() => steps.next());
      [isDone, longest] = [done, Math.max(longest, time)];
    }
  });
  return [whole, longest];
}

/** Each link has a shared variable, and each kernel enters the chain at another link. */
function sharedChain(length: number): string {
  const link = (index: number) =>
    `.func f${index}() { .shared .b8 s[${1 + (index % 7)}]; ${index > 0 ? `call f${index - 1};` : ""} }\n` +
    `.entry k${index}() { call f${index}; }\n`;
  return HEADER + times(length, link).join("");
}

console.log("stats of kernels that share a chain of calls");
for (const length of [1000, 2000, 4000, 8000]) {
  const text = sharedChain(length);
  const time = median([1, 2, 3].map(() => timeOn(text, stats)));
  console.log(`  ${`${length} kernels and links`.padEnd(36)}${time.toFixed(0).padStart(6)} ms`);
}

console.log(
  "Once the model is there: the graph, then a search of all of it for writes, then that again after a key",
);
for (const size of [12_500, 25_000, 50_000, 100_000]) {
  // Nothing writes the last register, so no path ends early.
  const text = longKernel(size).replace("\tret;\n}", ".reg .b32 last; not.b32 last, last;}");
  const rounds = Array.from({ length: ROUNDS }, () => {
    const document = new PtxDocument(grammar, text);
    const position = document.positionAt(text.lastIndexOf("last"));
    const search = () => timeSteps(definitionInSteps(document, position, { uri: "" }));
    modelOf(document);
    const first = [timeSteps(controlFlowInSteps(document, position)), search()];
    const start = text.indexOf(";", text.length / 2);
    document.applyEdits([{ span: { start, end: start }, text: " " }]);
    modelOf(document);
    const all = [...first, search()];
    document.dispose();
    return [...all.map(([whole]) => whole), Math.max(...all.map(([, longest]) => longest))];
  });
  const [graph, search, again, longest] = [0, 1, 2, 3].map((column) =>
    median(rounds.map((round) => round[column] as number))
      .toFixed(1)
      .padStart(7),
  );
  console.log(
    `  ${`${size} instructions`.padEnd(22)}${graph} ms${search} ms${again} ms   longest step${longest} ms`,
  );
}
