// Who last touched each word of shared memory. So an access costs the same, however many came before it.
import { WARP_SIZE } from "../../values/index.ts";
import type { Party, Touch } from "./touches.ts";

const WORD_SHIFT = 2;
const PAGE_SHIFT = 8;
/** An entry holds the number of a touch, from 1, above that of a thread. */
const THREAD_SHIFT = 10;
const WORD_MASK = (1 << PAGE_SHIFT) - 1;
const THREAD_MASK = (1 << THREAD_SHIFT) - 1;
const WARP_MASK = THREAD_MASK & -WARP_SIZE;

/** Two entries for each word: the latest, and one by another thread, of another warp if there is one. */
type Pages = Map<number, Int32Array>;

interface Region {
  readonly pages: Pages;
  start: number;
  end: number;
}

/** Its loops run for each thread and word before anything is optimized, so they call nothing that they need not. */
export class Shadow {
  readonly #regions = new Map<string | undefined, Region>();
  #touches: Touch[] = [];

  clear(): void {
    this.#regions.clear();
    this.#touches = [];
  }

  add(touch: Touch): void {
    const { place, start, end, threads, bytes } = touch;
    const { entries, shift } = place.offsets;
    const region: Region = this.#regions.get(place.region) ?? { pages: new Map(), start, end };
    this.#regions.set(place.region, region);
    region.start = Math.min(region.start, start);
    region.end = Math.max(region.end, end);
    const number = this.#touches.push(touch) << THREAD_SHIFT;
    let page: Int32Array | undefined;
    let pageNumber = 0;
    for (let index = 0; index < threads.length; index++) {
      const thread = threads[index] as number;
      const offset = (entries[thread] as number) + shift;
      const lastWord = (offset + bytes - 1) >> WORD_SHIFT;
      for (let word = offset >> WORD_SHIFT; word <= lastWord; word++) {
        if (!page || pageNumber !== word >> PAGE_SHIFT) {
          pageNumber = word >> PAGE_SHIFT;
          page = region.pages.get(pageNumber) ?? new Int32Array(2 << PAGE_SHIFT);
          region.pages.set(pageNumber, page);
        }
        const slot = 2 * (word & WORD_MASK);
        const latest = page[slot] as number;
        if ((latest & THREAD_MASK) !== thread) {
          const other = page[slot + 1] as number;
          const keepsOther = other !== 0 && !((latest ^ thread) & WARP_MASK) && (other ^ thread) & WARP_MASK;
          if (!keepsOther) page[slot + 1] = latest;
        }
        page[slot] = number | thread;
      }
    }
  }

  /**
   * The first pair with a byte in common that passes a test: the earlier party, and then the later.
   * With `areTwo`, a thread makes no pair with itself.
   */
  find(
    later: Touch,
    test: (earlier: Touch, earlierThread: number, laterThread: number) => boolean,
    areTwo = false,
  ): [Party, Party] | undefined {
    const { place, start, end, threads, bytes } = later;
    const { entries, shift } = place.offsets;
    const region = this.#regions.get(place.region);
    if (!region || end <= region.start || region.end <= start) return undefined;
    let page: Int32Array | undefined;
    let pageNumber: number | undefined;
    for (let index = 0; index < threads.length; index++) {
      const thread = threads[index] as number;
      const offset = (entries[thread] as number) + shift;
      const lastWord = (offset + bytes - 1) >> WORD_SHIFT;
      let last = 0;
      for (let word = offset >> WORD_SHIFT; word <= lastWord; word++) {
        if (pageNumber !== word >> PAGE_SHIFT) {
          pageNumber = word >> PAGE_SHIFT;
          page = region.pages.get(pageNumber);
        }
        const first = 2 * (word & WORD_MASK);
        for (let slot = first; page && slot < first + 2; slot++) {
          const entry = page[slot] as number;
          const owner = entry & THREAD_MASK;
          if (entry === 0 || entry === last || (areTwo && owner === thread)) continue;
          last = entry;
          const touch = this.#touches[(entry >> THREAD_SHIFT) - 1] as Touch;
          const own = touch.place.offsets.at(owner);
          if (own < offset + bytes && offset < own + touch.bytes && test(touch, owner, thread))
            return [
              { touch, thread: owner },
              { touch: later, thread },
            ];
        }
      }
    }
    return undefined;
  }
}
