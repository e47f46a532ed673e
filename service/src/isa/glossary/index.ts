import type { Passage } from "../notation/glossary.ts";
import { ARITHMETIC } from "./arithmetic.ts";
import { ASYNC_COPY } from "./async-copy.ts";
import { BITS } from "./bits.ts";
import { CONVERSION } from "./conversion.ts";
import { MATRICES } from "./matrices.ts";
import { MEMORY } from "./memory.ts";
import { SYNCHRONIZATION } from "./synchronization.ts";
import { TCGEN05 } from "./tcgen05.ts";
import { TEXTURES } from "./textures.ts";

export const PASSAGES: readonly Passage[] = [
  ARITHMETIC,
  BITS,
  CONVERSION,
  MEMORY,
  ASYNC_COPY,
  SYNCHRONIZATION,
  TEXTURES,
  MATRICES,
  TCGEN05,
].flat();
