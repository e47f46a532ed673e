// The address of a tile in a tensor, which copies, prefetches and fabric operations share.
import { type Chosen, numbersIn } from "../notation/entry.ts";

const OVERRIDES_SIZES = ".override::global_dim|.override::global_dim_stride";

/** `base` is the parts that say where the tensor is, if the tensor map does not. */
export function tileAddress(base: string): string {
  const parts = [
    "tensorMap:u64 unchecked",
    base,
    `sizes:b16/b8*<dimensions> if ${OVERRIDES_SIZES}`,
    "lowerStrides:b32*<strides> if .override::global_dim_stride",
    "upperStrides:b16 if .override::global_dim_stride",
    "coordinates:s32*<coordinates>",
  ];
  return `[${parts.join(", ")}]`;
}

export function tileSizes({ modifiers }: Chosen): Record<string, number> {
  const [dimensions = 0] = numbersIn(modifiers, /^\.(\d)d$/);
  return {
    dimensions,
    strides: dimensions - 1,
    coordinates: modifiers.some((modifier) => modifier.startsWith(".tile::")) ? 5 : dimensions,
    offsets: modifiers.includes(".im2col") ? dimensions - 2 : 2,
  };
}

const UNROLLED = ".im2col|.im2col::w|.im2col::w::128|.im2col_no_offs|.im2col_no_offs::w";
const BY_ROWS = ".tile::gather4|.tile::scatter4";

export const TILE_RULES: readonly string[] = [
  `${UNROLLED} .1d|.2d -> never`,
  `${BY_ROWS} !.2d -> never`,
  ".override::global_dim .2d|.3d|.4d|.5d -> never",
  ".override::global_dim_stride .1d -> never",
  `${OVERRIDES_SIZES} !.override::global_address -> never`,
  `${OVERRIDES_SIZES} ${UNROLLED}|${BY_ROWS}|.multicast::cluster|.multicast::cluster::16b -> never`,
];
