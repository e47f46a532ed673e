import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { join, posix } from "node:path";
import { test } from "node:test";
import { ROOT } from "../../scripts/tools.ts";
import { readProjectFile } from "../support/files.ts";
import { pages } from "../support/markdown.ts";

const prose = (page) => readProjectFile(page).replace(/^ *```.*?^ *```/gms, "");

/** As GitHub makes them. */
const anchorsOf = (page) =>
  [...prose(page).matchAll(/^#+ (.*)/gm)].map(([, heading]) =>
    heading
      .toLowerCase()
      .replace(/[^\w -]/g, "")
      .replaceAll(" ", "-"),
  );

const LINKS = pages().flatMap((page) =>
  [...prose(page).matchAll(/\]\((?!https?:)([^)#]*)#?([^)]*)\)/g)].map(([, path, anchor]) => ({
    page,
    target: path ? posix.join(posix.dirname(page), path) : page,
    anchor,
  })),
);

test("every link of the manual leads to a file, and to a heading that it has", () => {
  const broken = LINKS.filter(
    ({ target, anchor }) =>
      !existsSync(join(ROOT, target)) || (anchor && !anchorsOf(target).includes(anchor)),
  );
  assert.deepEqual(broken, []);
});

test("every page is linked from another", () => {
  const linked = new Set(LINKS.filter(({ page, target }) => page !== target).map(({ target }) => target));
  assert.deepEqual(
    pages().filter((page) => !linked.has(page)),
    [],
  );
});
