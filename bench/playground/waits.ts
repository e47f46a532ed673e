// Times what a user waits for in the playground besides a key: the page, a file, and each pane.
import type { Page } from "playwright-core";
import type {} from "../../playground/src/main.ts";

export type Times = [what: string, milliseconds: number][];

const SIGNS_OF_A_FILE = {
  text: "#editor .view-line",
  colours: '#editor .view-line [class*="ptx-"]',
  tree: "#tree .row",
  outline: "#outline .row",
  problems: "#problem-count:not(:empty)",
};

/** From `start`, on the page's clock, to the first frame that has each element. */
function timesUntil(
  page: Page,
  start: number,
  selectors: Record<string, string>,
  title = "",
): Promise<Times> {
  const isShown = ([selector = "", title = ""]: string[]) =>
    document.title.startsWith(title) && document.querySelector(selector) && performance.now();
  return Promise.all(
    Object.entries(selectors).map(async ([what, selector]): Promise<Times[number]> => {
      const time = await page.waitForFunction(isShown, [selector, title]);
      return [what, Number(await time.jsonValue()) - start];
    }),
  );
}

export function loadPage(page: Page): Promise<Times> {
  return timesUntil(page, 0, SIGNS_OF_A_FILE);
}

export async function openFile(page: Page, text: string): Promise<Times> {
  const file = await page.evaluateHandle((text) => new File([text], "input.ptx"), text);
  const longestTask = await page.evaluateHandle(() => {
    const longest = { duration: 0 };
    new PerformanceObserver((list) => {
      longest.duration = Math.max(longest.duration, ...list.getEntries().map(({ duration }) => duration));
    }).observe({ type: "longtask" });
    return longest;
  });
  const start = await file.evaluate((file) => {
    const dataTransfer = new DataTransfer();
    dataTransfer.items.add(file);
    window.dispatchEvent(new DragEvent("drop", { dataTransfer }));
    return performance.now();
  });
  const times = await timesUntil(page, start, SIGNS_OF_A_FILE, "input.ptx");
  return [...times, ["the longest task", (await longestTask.jsonValue()).duration]];
}

/** Each for the first time, with the cursor on the middle one of the loads. */
export async function openPanes(page: Page, text: string): Promise<Times> {
  const loads = text.match(/\b(?:ld|st)\.(?:global|shared)\b.*|\bld\.[uf]\d.*\[%rd.*/g) ?? [];
  await page.evaluate(
    (offset) => {
      const { editor } = playground;
      const position = editor.getModel()?.getPositionAt(offset);
      if (!position) return;
      editor.setPosition(position);
      editor.revealPositionInCenter(position, 1);
    },
    text.indexOf(loads[loads.length >> 1] ?? ""),
  );
  const after = async (action: () => Promise<unknown>, selectors: Record<string, string>) => {
    const start = await page.evaluate(() => performance.now());
    await action();
    return timesUntil(page, start, selectors);
  };
  const choose = (pane: string) => () => page.dispatchEvent(`#side-tabs [value="${pane}"]`, "click");
  const times = [
    ...(await after(choose("graph"), { flow: "#graph-boxes > *" })),
    ...(await after(choose("memory"), { memory: "#memory .access" })),
  ];
  await choose("tree")();
  const query = () => page.fill("#query", "(instruction) @each");
  const found = await after(query, {
    "a query's marks": "#editor .capture",
    "its count": "#query-result .chip",
  });
  await page.fill("#query", "");
  return [...times, ...found];
}
