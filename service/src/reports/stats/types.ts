// The summary of a function, as the library and `ptx-ls stats --format json` give it.
import type { InstructionGroup } from "../../isa/index.ts";
import type { Frame, PtxasNote } from "../../machine/index.ts";
import type { Assumption } from "../../values/index.ts";
import type { Occupancy } from "../occupancy.ts";

/** How often each thing is written, the most frequent first. What is never written is left out. */
export type Tally<Key extends string = string> = Readonly<Partial<Record<Key, number>>>;

/** By state space (`global`, `generic`), and then by the bits that one thread moves (`128`). */
export type Accesses = Readonly<Record<string, Tally>>;

export interface Counts {
  readonly instructions: number;
  /**
   * `floating-point`, `integer`, `comparison`, `conversion`, `move`, `memory`, `tensor-core` (with `ldmatrix` and its like),
   * `synchronization`, `control-flow` and `other`.
   */
  readonly classes: Tally<InstructionGroup>;
  /** `ld` and `ldu`. */
  readonly loads: Accesses;
  /** `st`. */
  readonly stores: Accesses;
  /** `atom` and `red`. */
  readonly atomics: Accesses;
  /** `cp.async`, by the space that it reads. */
  readonly copies: Accesses;
  /** Whatever else moves data in memory, by instruction: `ldmatrix.x4`, `cp.async.bulk.tensor`, `tex`. */
  readonly otherAccesses: Tally;
  /** `mma.m16n8k16`. */
  readonly tensorShapes: Tally;
  /** By instruction: `bar.sync`, `mbarrier.try_wait`. */
  readonly barriers: Tally;
  /** By the callee's C++ name, or `(indirect)`. */
  readonly calls: Tally;
}

/**
 * Of all that nvdisasm lists, padding included. Those of a loop are within it in the machine code, so they hold what
 * ptxas unrolled and not what it moved out. A loop that it unrolled altogether has the instructions of its lines.
 */
export interface SassCounts {
  readonly instructions: number;
  /** By the first word of the mnemonic: `LDS`. */
  readonly opcodes: Tally;
  /** Those that move data in memory, other than constants, by the whole mnemonic: `LDS.128`. */
  readonly accesses: Tally;
  /** Left out where ptxas does not mark which instructions spill, as in debug code. */
  readonly spillStoreBytes?: number;
  readonly spillLoadBytes?: number;
}

export interface MachineNote extends PtxasNote {
  readonly source?: LoopStats["source"];
}

/** What ptxas made of a function that it did not inline. Without nvdisasm, its instructions are not counted. */
export interface MachineStats extends Partial<SassCounts> {
  readonly target: string;
  /** Linking may still change its figures. */
  readonly isRelocatable: boolean;
  /** ptxas tells these two of kernels only. */
  readonly registers?: number;
  readonly sharedBytes?: number;
  readonly spillStoreBytes: number;
  readonly spillLoadBytes: number;
  readonly stackBytes: number;
  readonly occupancy: Occupancy | null;
  /** The functions of which ptxas put a copy after its own code. Their instructions are counted with its own. */
  readonly callees: readonly Frame[];
  readonly notes: readonly MachineNote[];
}

/** Of a loop, or of a part of one. */
export interface LoopCounts extends Counts {
  /** Only from `--ptxas`. */
  readonly machine?: SassCounts;
}

/** Its counts include those of its inner loops. */
export interface LoopStats extends LoopCounts {
  readonly label: string;
  /** That of the label, from 1. */
  readonly line: number;
  /** 1 for a loop that is in no other. */
  readonly depth: number;
  readonly source?: { readonly path: string; readonly line: number };
  /** If a round can branch past some of its instructions: the counts of the others, and those of these. */
  readonly everyRound?: LoopCounts;
  readonly conditional?: LoopCounts;
}

interface AccessPlace {
  /** From 1. */
  readonly line: number;
  readonly source?: LoopStats["source"];
  /** As written: `ld.shared.f32`. */
  readonly instruction: string;
  /** How many loops it is in. */
  readonly depth: number;
  /** It has a bank conflict, or touches at least twice the sectors that it needs. */
  readonly isCostly: boolean;
  /** What its figures rest on. */
  readonly assumptions: readonly Assumption[];
}

/**
 * The figures are for one warp, and null when unknown. `sectors` and `ways` hold if what the code leaves open, such as
 * the alignment of a row, falls best; `mostSectors` and `mostWays` if it falls worst. Ways are counted in each half of
 * a warp for 64 bits, and in each quarter for 128 bits, `ldmatrix` and `stmatrix`.
 */
export type AccessStats = AccessPlace &
  (
    | {
        readonly space: "global";
        readonly sectors: number | null;
        readonly mostSectors: number | null;
        /** Those that would hold its bytes. */
        readonly fewestSectors: number | null;
      }
    | { readonly space: "shared"; readonly ways: number | null; readonly mostWays: number | null }
  );

export interface FunctionCounts extends Counts {
  /** As written, so a C++ name is mangled. */
  readonly name: string;
  readonly demangled: string;
  readonly kind: "kernel" | "function";
  /** That of the name, from 1. */
  readonly line: number;
  readonly target?: string;
  /** The virtual registers that it declares, by type. */
  readonly registers: Tally;
  /** Of the variables that it declares or names, with padding; for a kernel, its callees' too. ptxas may drop some. */
  readonly sharedBytes: number;
  /** It also uses shared memory whose size is set at launch. */
  readonly hasDynamicShared: boolean;
  /** Of its own `.local` variables. */
  readonly localBytes: number;
  /** In the order of the text, each just before its inner loops. */
  readonly loops: readonly LoopStats[];
  /** Only from `--ptxas`. */
  readonly machine?: MachineStats;
}

/** What one line of the source became. Code with no line has neither `source` nor `line`. */
export interface LineStats {
  readonly source?: LoopStats["source"];
  /** That of its first instruction in the PTX. */
  readonly line?: number;
  readonly text?: string;
  readonly instructions: number;
  /** The instructions that move data in memory, other than parameters. */
  readonly accesses: number;
  readonly machine?: SassCounts;
}

export interface FunctionStats extends FunctionCounts {
  /**
   * Those to global or shared memory for which each lane gives an address, in the order of the text. So `cp.async` has
   * two, and bulk copies, `wmma` and generic addresses of an unknown space have none.
   */
  readonly accesses: readonly AccessStats[];
  /** Only from `--by line`. The costliest come first. */
  readonly lines?: readonly LineStats[];
  /** Only from `--by opcode`. */
  readonly opcodes?: Tally;
}

export interface StatsOptions {
  /** The one to three sizes of the block, for a kernel with no `.reqntid`. */
  readonly threads?: readonly number[];
}
