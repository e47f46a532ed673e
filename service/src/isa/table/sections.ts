// The anchors of the sections in NVIDIA's manual. Each was seen in the manual: add none by analogy.

/**
 * A `*` in the anchor stands for the name, with hyphens. A name covers the longer ones that begin with it, and the
 * longest wins; among equals, the first whose condition fits the mnemonic.
 */
type Row = readonly [anchor: string, names: string, condition?: RegExp];

const HALF = /\.b?f16/;
const FLOAT = /\.f(32|64)/;
const DATA = "data-movement-and-conversion-instructions";
const PARALLEL = "parallel-synchronization-and-communication-instructions";
const WARP = "warp-level-matrix-instructions";
const WARPGROUP = "asynchronous-warpgroup-level-matrix-instructions";
const SPARSE = /\.sp\b/;

const numbered = (count: number, name: (index: number) => string) =>
  Array.from({ length: count }, (_, index) => name(index)).join(" ");

export const SECTIONS: readonly Row[] = [
  ["extended-precision-arithmetic-instructions-*-cc", "add sub mad", /\.cc\b/],
  ["extended-precision-arithmetic-instructions-*", "addc subc madc"],
  ["alternate-floating-point-instructions-*", "add mul", /\.e\dm\dx4/],
  ["alternate-floating-point-data-formats", "sub fma", /\.e\dm\dx4/],
  ["mixed-precision-floating-point-instructions-*", "add sub fma", /^(?=.*\.f32).*\.b?f16/],
  ["mixed-precision-floating-point-instructions", "mul", /(\.b?f\d+x2.*){3}/],
  ["half-precision-floating-point-instructions-*", "add sub mul fma neg abs min max tanh ex2", HALF],
  ["floating-point-instructions-*-approx-ftz-f64", "rcp rsqrt", /^(?=.*\.approx)(?=.*\.ftz).*\.f64/],
  ["floating-point-instructions-*", "add sub mul mad div abs neg min max", FLOAT],
  ["floating-point-instructions-*", "fma testp copysign rcp sqrt rsqrt sin cos lg2 ex2 tanh"],
  [
    "integer-arithmetic-instructions-*",
    "add sub mul mad clmad mul24 mad24 sad div rem abs neg min max popc clz bfind fns brev bfe bfi szext bmsk dp4a dp2a",
  ],
  ["half-precision-comparison-instructions-*", "set setp", HALF],
  ["comparison-and-selection-instructions-*", "set setp selp slct"],
  ["logic-and-shift-instructions-*", "and or xor not cnot lop3 shf shl shr"],

  [`${DATA}-ld-global-nc`, "ld", /\.nc\b/],
  [`${DATA}-shfl-sync`, "shfl", /\.sync\b/],
  [
    `${DATA}-*`,
    `mov shfl prmt ld ldu st st.async st.bulk applypriority applypriority.async.bulk applypriority.async.bulk.tensor
    discard createpolicy isspacep cvta cvt cvt.pack mapa getctarank spcompress spdecompress tensormap.replace
    multimem multimem.st.async multimem.cp.async.bulk multimem.cp.reduce.async.bulk
    cp.async cp.async.commit_group cp.async.wait_group cp.async.bulk cp.async.bulk.prefetch cp.async.bulk.tensor
    cp.async.bulk.prefetch.tensor cp.async.bulk.commit_group cp.async.bulk.wait_group
    cp.reduce.async.bulk cp.reduce.async.bulk.tensor`,
  ],
  [`${DATA}-cp-async-wait-group`, "cp.async.wait_all"],
  [`${DATA}-prefetch-prefetchu`, "prefetch prefetchu"],
  ["fabric-instructions-try-get-async-tensor", "fabric.try_get", /\.tensor\b/],
  ["fabric-instructions-try-put-async-tensor", "fabric.try_put", /\.tensor\b/],
  ["fabric-instructions-try-red-async-tensor", "fabric.try_red", /\.tensor\b/],
  ["fabric-instructions-try-get", "fabric.try_get"],
  ["fabric-instructions-try-put", "fabric.try_put"],
  ["fabric-instructions-try-red", "fabric.try_red"],
  ["fabric-instructions-try-pullred", "fabric.try_pullred"],
  ["fabric-instructions-try-atom", "fabric.try_atom"],
  ["fabric-instructions-submit", "fabric.submit"],
  ["fabric-instructions-wait", "fabric.wait"],
  ["texture-instructions-*", "tex tld4 txq istypep"],
  ["surface-instructions-*", "suld sust sured suq"],
  ["control-flow-instructions-*", "bra brx.idx call ret exit"],

  [`${PARALLEL}-bar`, "bar barrier"],
  [`${PARALLEL}-membar`, "membar fence"],
  [`${PARALLEL}-*-sync`, "vote", /\.sync\b/],
  [`${PARALLEL}-*-sync`, "bar.warp match redux elect"],
  [`${PARALLEL}-mbarrier-test-wait-try-wait`, "mbarrier.test_wait mbarrier.try_wait"],
  [
    `${PARALLEL}-*`,
    `barrier.cluster atom red red.async multimem.red.async vote activemask griddepcontrol cp.async.mbarrier.arrive
    mbarrier.init mbarrier.inval mbarrier.expect_tx mbarrier.complete_tx mbarrier.arrive mbarrier.arrive_drop
    mbarrier.pending_count mbarrier.check_layout tensormap.cp_fenceproxy
    clusterlaunchcontrol.try_cancel clusterlaunchcontrol.query_cancel`,
  ],

  [`${WARP}-wmma-ld`, "wmma.load"],
  [`${WARP}-wmma-st`, "wmma.store"],
  [`${WARP}-sparse-mma`, "mma", SPARSE],
  [`${WARP}-*`, "wmma.mma mma ldmatrix stmatrix movmatrix"],
  [`${WARPGROUP}-wgmma-mma-sp`, "wgmma.mma_async", SPARSE],
  [`${WARPGROUP}-wgmma-mma`, "wgmma.mma_async"],
  [`${WARPGROUP}-*`, "wgmma.fence wgmma.commit_group wgmma.wait_group"],
  [
    "tcgen05-instructions-tcgen05-alloc-dealloc-relinquish-alloc-permit",
    "tcgen05.alloc tcgen05.dealloc tcgen05.relinquish_alloc_permit",
  ],
  ["tcgen05-instructions-*", "tcgen05.ld tcgen05.st tcgen05.cp tcgen05.shift"],
  ["tcgen05-instructions-tcgen05-wait", "tcgen05.wait::ld tcgen05.wait::st"],
  ["tcgen05-mma-instructions-mma-sp", "tcgen05.mma", SPARSE],
  ["tcgen05-mma-instructions-mma", "tcgen05.mma"],
  ["tcgen05-mma-instructions-mma-ws-sp", "tcgen05.mma.ws", SPARSE],
  ["tcgen05-mma-instructions-mma-ws", "tcgen05.mma.ws"],
  [
    "tcgen05-special-sync-operations-fence",
    "tcgen05.fence::before_thread_sync tcgen05.fence::after_thread_sync",
  ],
  ["tcgen-async-sync-operations-commit", "tcgen05.commit"],

  ["stack-manipulation-instructions-*", "stacksave stackrestore alloca"],
  ["scalar-video-instructions-vadd-vsub-vabsdiff-vmin-vmax", "vadd vsub vabsdiff vmin vmax"],
  ["scalar-video-instructions-vshl-vshr", "vshl vshr"],
  ["scalar-video-instructions-*", "vmad vset"],
  [
    "simd-video-instructions-vadd2-vsub2-vavrg2-vabsdiff2-vmin2-vmax2",
    "vadd2 vsub2 vavrg2 vabsdiff2 vmin2 vmax2",
  ],
  [
    "simd-video-instructions-vadd4-vsub4-vavrg4-vabsdiff4-vmin4-vmax4",
    "vadd4 vsub4 vavrg4 vabsdiff4 vmin4 vmax4",
  ],
  ["simd-video-instructions-*", "vset2 vset4"],
  ["miscellaneous-instructions-*", "brkpt nanosleep pmevent trap setmaxnreg"],

  [
    "special-registers-*",
    `%tid %ntid %ctaid %nctaid %gridid %laneid %warpid %nwarpid %smid %nsmid %is_explicit_cluster %clusterid
    %nclusterid %cluster_ctaid %cluster_nctaid %cluster_ctarank %cluster_nctarank %lanemask_eq %lanemask_le
    %lanemask_lt %lanemask_ge %lanemask_gt %clock64 %total_smem_size %aggr_smem_size %dynamic_smem_size
    %current_graph_exec %perctamemoryoffset %perctamemorysize`,
  ],
  ["special-registers-clock", "%clock %clock_hi"],
  ["special-registers-pm0-pm7", numbered(8, (index) => `%pm${index}`)],
  ["special-registers-pm0-64-pm7-64", numbered(8, (index) => `%pm${index}_64`)],
  ["special-registers-envreg-32", numbered(32, (index) => `%envreg${index}`)],
  ["special-registers-globaltimer", "%globaltimer %globaltimer_lo %globaltimer_hi"],
  [
    "special-registers-reserved-smem",
    `%reserved_smem_offset_begin %reserved_smem_offset_end %reserved_smem_offset_cap
    %reserved_smem_offset_0 %reserved_smem_offset_1`,
  ],

  ["ptx-module-directives-*", ".version .target .address_size"],
  ["kernel-and-function-directives-*", ".entry .func .alias"],
  ["control-flow-directives-*", ".branchtargets .calltargets .callprototype"],
  [
    "performance-tuning-directives-*",
    `.maxnreg .maxntid .reqntid .minnctapersm .maxnctapersm .noreturn .pragma .abi_preserve .abi_preserve_control
    .minperctamemory`,
  ],
  ["debugging-directives-*", ".section .file .loc"],
  ["debugging-directives-atatdwarf", "@@DWARF"],
  [
    "debugging-directives",
    ".loc_intermediate .nv_intermediate_source_section .code_block .ir_name .sourceFileName .source_begin .source_end",
  ],
  ["linking-directives-*", ".extern .visible .weak .common"],
  ["cluster-dimension-directives-*", ".reqnctapercluster .explicitcluster .maxclusterrank"],
  ["miscellaneous-directives-*", ".blocksareclusters"],
  ["miscellaneous-directives", ".language"],
  ["texture-state-space-deprecated", ".tex"],
  ["alignment", ".align"],
  ["variable-and-function-attribute-directive-attribute", ".attribute"],
  ["kernel-parameter-attribute-ptr", ".ptr"],
];
