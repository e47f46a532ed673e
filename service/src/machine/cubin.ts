// Reads from a cubin what neither tool prints: which functions have code of their own, which instructions spill,
// and whether any jumps through a table.
import { notUnderstood } from "./types.ts";

/** `\x7fELF`, and then the marks of 64 bits and of little-endian. */
const MAGIC = [0x7f, 0x45, 0x4c, 0x46, 2, 1];
/** In a function's `.nv.info`, an attribute of this format has a length and then that many bytes. */
const SIZED_FORMAT = 4;
/** `cuobjdump -elf` calls them `EIATTR_ANNOTATIONS` and `SpillRefill`. */
const [ANNOTATIONS, SPILL_OR_REFILL] = [0x55, 1];
const INDIRECT_BRANCH_TARGETS = 0x34;

export interface CubinContents {
  /** For each function with code of its own, the addresses of its spills and refills. */
  readonly spills: ReadonlyMap<string, ReadonlySet<number>>;
  readonly hasJumpTable: boolean;
}

function sectionsOf(cubin: Uint8Array): Map<string, DataView> {
  const view = new DataView(cubin.buffer, cubin.byteOffset, cubin.length);
  const wide = (at: number) => Number(view.getBigUint64(at, true));
  const headerOf = (index: number) => wide(0x28) + index * view.getUint16(0x3a, true);
  const names = wide(headerOf(view.getUint16(0x3e, true)) + 0x18);
  const sections = new Map<string, DataView>();
  for (let index = 0; index < view.getUint16(0x3c, true); index++) {
    const header = headerOf(index);
    let name = "";
    for (let at = names + view.getUint32(header, true); view.getUint8(at) !== 0; at++)
      name += String.fromCharCode(view.getUint8(at));
    if (name.startsWith(".text.") || name.startsWith(".nv.info."))
      sections.set(
        name,
        new DataView(cubin.buffer, cubin.byteOffset + wide(header + 0x18), wide(header + 0x20)),
      );
  }
  return sections;
}

function* attributesIn(
  info: DataView,
): Generator<{ readonly kind: number; readonly start: number; readonly end: number }> {
  for (let at = 0, end = 0; at < info.byteLength; at = end) {
    end = at + 4 + (info.getUint8(at) === SIZED_FORMAT ? info.getUint16(at + 2, true) : 0);
    yield { kind: info.getUint8(at + 1), start: at + 4, end };
  }
}

function spillsIn(info: DataView): Set<number> {
  const addresses = new Set<number>();
  for (const { kind, start, end } of attributesIn(info)) {
    if (kind !== ANNOTATIONS) continue;
    for (let entry = start; entry < end; entry += 8) {
      if (info.getUint32(entry, true) === SPILL_OR_REFILL) addresses.add(info.getUint32(entry + 4, true));
    }
  }
  return addresses;
}

export function readCubin(cubin: Uint8Array): CubinContents {
  if (MAGIC.some((byte, index) => cubin[index] !== byte)) throw notUnderstood("ptxas", "it wrote no cubin");
  try {
    const sections = sectionsOf(cubin);
    const spills = new Map<string, ReadonlySet<number>>();
    let hasJumpTable = false;
    for (const section of sections.keys()) {
      if (!section.startsWith(".text.")) continue;
      const name = section.slice(".text.".length);
      const info = sections.get(`.nv.info.${name}`);
      spills.set(name, info ? spillsIn(info) : new Set());
      if (info) hasJumpTable ||= [...attributesIn(info)].some(({ kind }) => kind === INDIRECT_BRANCH_TARGETS);
    }
    return { spills, hasJumpTable };
  } catch (error) {
    throw error instanceof RangeError ? notUnderstood("ptxas", "its cubin is cut short") : error;
  }
}
