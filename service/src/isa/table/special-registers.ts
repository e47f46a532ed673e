// The special registers. `%pm0..3` stands for `%pm0` to `%pm3`.

/** The last column is the fewest bits that `mov` may read, where an early ISA had the register narrower. */
type Row = readonly [names: string, type: string, needs: string, summary: string, narrowest?: number];

export const SPECIAL_REGISTER_ROWS: readonly Row[] = [
  ["%tid", ".v4.u32", "@1.0", "This thread's position in its CTA.", 16],
  ["%ntid", ".v4.u32", "@1.0", "The CTA's size, in threads.", 16],
  ["%ctaid", ".v4.u32", "@1.0", "This CTA's position in the grid.", 16],
  ["%nctaid", ".v4.u32", "@1.0", "The grid's size, in CTAs.", 16],
  ["%gridid", ".u64", "@1.0", "A number that tells this launch from others in the context.", 16],
  ["%laneid", ".u32", "@1.3", "This thread's lane in its warp."],
  ["%warpid", ".u32", "@1.3", "This warp's number in its CTA at the moment; it may change."],
  ["%nwarpid", ".u32", "@2.0/20", "A bound on %warpid."],
  ["%smid", ".u32", "@1.3", "The multiprocessor that runs this thread now; it may change."],
  ["%nsmid", ".u32", "@2.0/20", "A bound on %smid, which may exceed the number of multiprocessors."],
  ["%is_explicit_cluster", ".pred", "@7.8/90", "Whether the launch asked for clusters."],
  ["%clusterid", ".v4.u32", "@7.8/90", "This cluster's position in the grid."],
  ["%nclusterid", ".v4.u32", "@7.8/90", "The grid's size, in clusters."],
  ["%cluster_ctaid", ".v4.u32", "@7.8/90", "This CTA's position in its cluster."],
  ["%cluster_nctaid", ".v4.u32", "@7.8/90", "The cluster's size, in CTAs along each axis."],
  ["%cluster_ctarank", ".u32", "@7.8/90", "This CTA's linear index in its cluster."],
  ["%cluster_nctarank", ".u32", "@7.8/90", "The number of CTAs in the cluster."],
  ["%lanemask_eq", ".u32", "@2.0/20", "A mask of this lane alone."],
  ["%lanemask_le", ".u32", "@2.0/20", "A mask of this lane and those below it."],
  ["%lanemask_lt", ".u32", "@2.0/20", "A mask of the lanes below this one."],
  ["%lanemask_ge", ".u32", "@2.0/20", "A mask of this lane and those above it."],
  ["%lanemask_gt", ".u32", "@2.0/20", "A mask of the lanes above this one."],
  ["%clock", ".u32", "@1.0", "The low word of the cycle counter."],
  ["%clock_hi", ".u32", "@5.0/20", "The high word of the cycle counter."],
  ["%clock64", ".u64", "@2.0/20", "The cycle counter."],
  ["%pm0..3", ".u32", "@1.3", "A performance-monitor counter, whose meaning is undefined."],
  ["%pm4..7", ".u32", "@3.0/20", "A performance-monitor counter, whose meaning is undefined."],
  ["%pm0..7_64", ".u64", "@4.0/50", "A 64-bit performance-monitor counter, whose meaning is undefined."],
  ["%envreg0..31", ".b32", "@~2.1", "A value that the driver sets before the launch."],
  [
    "%globaltimer",
    ".u64",
    "@3.1/30",
    "A global timer in nanoseconds, meant for NVIDIA's tools; it differs between targets.",
  ],
  ["%globaltimer_lo", ".u32", "@3.1/30", "The low word of %globaltimer."],
  ["%globaltimer_hi", ".u32", "@3.1/30", "The high word of %globaltimer."],
  ["%reserved_smem_offset_begin", ".b32", "@7.6/80", "Where the shared memory kept for the system starts."],
  ["%reserved_smem_offset_end", ".b32", "@7.6/80", "Where the shared memory kept for the system ends."],
  ["%reserved_smem_offset_cap", ".b32", "@7.6/80", "The size of the shared memory kept for the system."],
  ["%reserved_smem_offset_0..1", ".b32", "@7.6/80", "An offset into the shared memory kept for the system."],
  [
    "%total_smem_size",
    ".u32",
    "@4.1/20",
    "The bytes of static and dynamic shared memory that this CTA has, rounded up to whole allocation units.",
  ],
  [
    "%aggr_smem_size",
    ".u32",
    "@8.1/90",
    "The bytes of shared memory that this CTA has, the system's part included.",
  ],
  [
    "%dynamic_smem_size",
    ".u32",
    "@4.1/20",
    "The bytes of dynamic shared memory that the launch gave this CTA.",
  ],
  ["%current_graph_exec", ".u64", "@8.0/50", "The device graph that is running, or zero."],
  ["%perctamemoryoffset", ".u64", "@9.4/80", "Where this CTA's slice of the per-CTA global memory starts."],
  ["%perctamemorysize", ".u32", "@9.4/80", "The bytes in each CTA's slice of the per-CTA global memory."],
];

/** ptxas has these and the manual does not, so they are accepted and never offered. */
export const UNDOCUMENTED_ROWS: readonly Row[] = [
  ["%stackend", ".u32", "@6.4/50", "An undocumented special register."],
  ["%stackinit_entry", ".u32", "@6.4/50", "An undocumented special register."],
];
