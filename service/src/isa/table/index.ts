import type { Family } from "../notation/entry.ts";
import { arithmetic } from "./arithmetic.ts";
import { asyncCopy } from "./async-copy.ts";
import { atomics } from "./atomics.ts";
import { bits } from "./bits.ts";
import { comparison } from "./comparison.ts";
import { controlFlow } from "./control-flow.ts";
import { conversion } from "./conversion.ts";
import { fabric } from "./fabric.ts";
import { mbarrier } from "./mbarrier.ts";
import { memory } from "./memory.ts";
import { miscellaneous } from "./miscellaneous.ts";
import { mma } from "./mma.ts";
import { synchronization } from "./synchronization.ts";
import { tcgen05 } from "./tcgen05.ts";
import { textures } from "./textures.ts";
import { video } from "./video.ts";
import { wgmma } from "./wgmma.ts";
import { wmma } from "./wmma.ts";

export const families: readonly Family[] = [
  arithmetic,
  bits,
  comparison,
  conversion,
  memory,
  atomics,
  asyncCopy,
  fabric,
  textures,
  controlFlow,
  synchronization,
  mbarrier,
  wmma,
  mma,
  wgmma,
  tcgen05,
  video,
  miscellaneous,
];
