import type { Family } from "../notation/entry.ts";
import { ARITHMETIC } from "./arithmetic.ts";
import { ASYNC_COPY } from "./async-copy.ts";
import { ATOMICS } from "./atomics.ts";
import { BITS } from "./bits.ts";
import { COMPARISON } from "./comparison.ts";
import { CONTROL_FLOW } from "./control-flow.ts";
import { CONVERSION } from "./conversion.ts";
import { FABRIC } from "./fabric.ts";
import { MBARRIER } from "./mbarrier.ts";
import { MEMORY } from "./memory.ts";
import { MISCELLANEOUS } from "./miscellaneous.ts";
import { MMA } from "./mma.ts";
import { SYNCHRONIZATION } from "./synchronization.ts";
import { TCGEN05 } from "./tcgen05.ts";
import { TEXTURES } from "./textures.ts";
import { VIDEO } from "./video.ts";
import { WGMMA } from "./wgmma.ts";
import { WMMA } from "./wmma.ts";

export const FAMILIES: readonly Family[] = [
  ARITHMETIC,
  BITS,
  COMPARISON,
  CONVERSION,
  MEMORY,
  ATOMICS,
  ASYNC_COPY,
  FABRIC,
  TEXTURES,
  CONTROL_FLOW,
  SYNCHRONIZATION,
  MBARRIER,
  WMMA,
  MMA,
  WGMMA,
  TCGEN05,
  VIDEO,
  MISCELLANEOUS,
];
