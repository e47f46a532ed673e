// `check --fix` and `--diff`: applies the fixes that their rules call certain.
import { isUtf8 } from "node:buffer";
import { sep } from "node:path";
import { readWhole } from "../document/index.ts";
import { type Fix, joinedFix, reachOf } from "../findings/index.ts";
import type { TracedFinding } from "../rules/index.ts";
import { mayHaveFindings, piecesOf, withFindings } from "./checker.ts";
import { type Input, unreadable } from "./inputs.ts";
import { fromWorkingFolder } from "./places.ts";
import { printable } from "./terminal.ts";

/** One fix may bring the next mistake to light. */
const MAX_PASSES = 100;

export interface Fixed {
  readonly before: Buffer;
  readonly after: Buffer;
  /** How many fixes there were. */
  readonly count: number;
}

/** None in PTX that was compiled from a source, as the next build would undo it. */
export function certainFixOf({ fixes, source }: TracedFinding): Fix | undefined {
  return source ? undefined : fixes?.find(({ isCertain }) => isCertain);
}

/** Of fixes that overlap or touch, only the first is applied. The next pass tells whether the others are still wanted. */
export function applied(text: string, fixes: readonly Fix[]): { text: string; count: number } {
  let [result, done, count] = ["", 0, 0];
  for (const fix of fixes.toSorted((a, b) => reachOf(a).start - reachOf(b).start)) {
    if (count > 0 && reachOf(fix).start <= done) continue;
    const edit = joinedFix(fix, ({ start, end }) => text.slice(start, end));
    result += text.slice(done, edit.start) + edit.text;
    done = edit.end;
    count++;
  }
  return { text: result + text.slice(done), count };
}

/** An input whose contents are in memory, since a pipe can be read only once. */
export function holding(input: Input, bytes: Buffer): Input {
  return {
    ...input,
    async *open(encoding = "utf8") {
      yield bytes.toString(encoding);
    },
  };
}

async function bytesOf({ open }: Input): Promise<Buffer> {
  return Buffer.from(await readWhole(open("latin1")), "latin1");
}

/** Reads each input when it is asked for. */
export async function* held(inputs: readonly Input[]): AsyncGenerator<Input> {
  for (const input of inputs)
    yield await bytesOf(input).then(
      (bytes) => holding(input, bytes),
      (error: unknown) => unreadable(input.name, error),
    );
}

export async function fixedInput(input: Input, ignored: ReadonlySet<string>): Promise<Fixed> {
  const before = await bytesOf(input);
  let [whole, count] = ["", 0];
  for await (const piece of piecesOf(input)) {
    // The whole is within the limit.
    let text = piece.text as string;
    for (let pass = 0; pass < MAX_PASSES && mayHaveFindings(text, input); pass++) {
      const fixes = await withFindings({ ...input, text }, ignored, undefined, ({ findings }) =>
        findings.flatMap((each) => certainFixOf(each) ?? []),
      );
      const next = applied(text, fixes);
      if (next.text === text) break;
      text = next.text;
      count += next.count;
    }
    whole += (piece.mark ?? "") + text;
  }
  return { before, after: count > 0 ? Buffer.from(whole) : before, count };
}

/** Bytes of another encoding have been read as U+FFFD, and would be written so. */
export function assertLossless({ before }: Fixed): void {
  if (!isUtf8(before)) throw new Error("it is not in UTF-8");
}

/** For `git apply` and `patch -p0`. On a terminal, what would drive that is spelled out. */
export async function patchOf(name: string, { before, after }: Fixed): Promise<string> {
  const { createTwoFilesPatch, FILE_HEADERS_ONLY } = await import("diff");
  const near = fromWorkingFolder(name);
  // git drops the first part of a path, and `patch -p0` does not.
  const path = near === undefined ? name : `./${near.replaceAll(sep, "/")}`;
  const patch = createTwoFilesPatch(path, path, before.toString(), after.toString(), undefined, undefined, {
    context: 3,
    headerOptions: FILE_HEADERS_ONLY,
  });
  return process.stdout.isTTY ? patch.replaceAll("\r\n", "\n").replace(/[^\t\n]+/g, printable) : patch;
}
