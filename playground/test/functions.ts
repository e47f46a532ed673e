// Functions whose graphs are hard to draw.
import { seeded } from "../../test/support/random.ts";
import { HEADER } from "./screen.ts";

const WORK = "  add.u32 %r, %r, 1;\n";
const each = (count, text) => Array.from({ length: count }, (_, at) => text(at)).join("");

export const kernel = (body, name = "k") =>
  `.entry ${name}()\n{\n  .reg .pred %p;\n  .reg .u32 %r;\n  mov.u32 %r, %tid.x;\n  setp.eq.u32 %p, %r, 0;\n${body}  ret;\n}\n`;

export const diamonds = (count) =>
  HEADER +
  kernel(
    each(count, (at) => `  @%p bra ELSE${at};\n${WORK}  bra JOIN${at};\nELSE${at}:\n${WORK}JOIN${at}:\n`),
  );

export const nest = (depth) =>
  HEADER +
  kernel(
    each(depth, (at) => `LOOP${at}:\n${WORK}`) + each(depth, (at) => `  @%p bra LOOP${depth - 1 - at};\n`),
  );

export function jumpTable(count) {
  const targets = each(count, (at) => `${at ? ", " : ""}CASE${at}`);
  const cases = each(count, (at) => `CASE${at}:\n${WORK}  bra END;\n`);
  return HEADER + kernel(`TABLE: .branchtargets ${targets};\n  brx.idx %r, TABLE;\n${cases}END:\n`);
}

/** Each block branches to a random one at most `reach` away, so loops have many entries. */
export function tangle(count, reach, seed = 1) {
  const { between } = seeded(seed);
  const near = (at) => between(Math.max(0, at - reach), Math.min(count, at + reach + 1));
  return HEADER + kernel(each(count, (at) => `B${at}:\n${WORK}  @%p bra B${near(at)};\n`));
}
