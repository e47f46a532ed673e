/** The index of the first item that passes a test which, once passed, every later item passes too. */
export function firstIndex<Item>(items: readonly Item[], test: (item: Item) => boolean): number {
  let low = 0;
  let high = items.length;
  while (low < high) {
    const middle = (low + high) >> 1;
    if (test(items[middle] as Item)) high = middle;
    else low = middle + 1;
  }
  return low;
}

/** The last of some ordered spans that starts at or before `offset`. */
export function lastStarted<Item extends { readonly start: number }>(
  items: readonly Item[],
  offset: number,
): Item | undefined {
  return items[firstIndex(items, ({ start }) => start > offset) - 1];
}
