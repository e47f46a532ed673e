import assert from "node:assert/strict";
import { test } from "node:test";
import { variantsOf } from "../../src/isa/catalog.ts";
import { INSTRUCTIONS, OPCODES, resolveMnemonic, SPECIAL_REGISTERS } from "../../src/isa/index.ts";
import { match } from "./support.ts";

const words = (text) => text.trim().split(/\s+/);

/** What the index of the ISA 9.4 manual documents, by chapter. */
const documented = words(`
  add sub mul mad clmad mul24 mad24 sad div rem abs neg min max popc clz bfind fns brev bfe bfi szext bmsk
  dp4a dp2a addc subc madc testp copysign fma rcp sqrt rsqrt sin cos lg2 ex2 tanh
  set setp selp slct and or xor not cnot lop3 shf shl shr
  mov shfl prmt ld ldu st st.async multimem.st.async st.bulk multimem.ld_reduce multimem.st multimem.red
  prefetch prefetchu applypriority applypriority.async.bulk applypriority.async.bulk.tensor discard
  createpolicy isspacep cvta cvt cvt.pack mapa getctarank
  cp.async cp.async.commit_group cp.async.wait_group cp.async.wait_all cp.async.bulk cp.reduce.async.bulk
  cp.async.bulk.prefetch multimem.cp.async.bulk multimem.cp.reduce.async.bulk cp.async.bulk.tensor
  cp.reduce.async.bulk.tensor cp.async.bulk.prefetch.tensor cp.async.bulk.commit_group
  cp.async.bulk.wait_group tensormap.replace spcompress spdecompress
  fabric.try_get fabric.try_put fabric.try_red fabric.try_pullred fabric.try_atom fabric.submit fabric.wait
  tex tld4 txq istypep suld sust sured suq bra brx.idx call ret exit
  bar barrier bar.warp barrier.cluster membar fence atom red red.async multimem.red.async vote match
  activemask redux griddepcontrol elect tensormap.cp_fenceproxy clusterlaunchcontrol.try_cancel
  clusterlaunchcontrol.query_cancel mbarrier.init mbarrier.inval mbarrier.expect_tx mbarrier.complete_tx
  mbarrier.arrive mbarrier.arrive_drop cp.async.mbarrier.arrive mbarrier.test_wait mbarrier.try_wait
  mbarrier.pending_count mbarrier.check_layout
  wmma.load wmma.store wmma.mma mma ldmatrix stmatrix movmatrix
  wgmma.mma_async wgmma.fence wgmma.commit_group wgmma.wait_group
  tcgen05.alloc tcgen05.dealloc tcgen05.relinquish_alloc_permit tcgen05.ld tcgen05.st tcgen05.wait::ld
  tcgen05.wait::st tcgen05.cp tcgen05.shift tcgen05.mma tcgen05.mma.ws tcgen05.fence::before_thread_sync
  tcgen05.fence::after_thread_sync tcgen05.commit
  stacksave stackrestore alloca vadd vsub vabsdiff vmin vmax vshl vshr vmad vset
  vadd2 vsub2 vavrg2 vabsdiff2 vmin2 vmax2 vset2 vadd4 vsub4 vavrg4 vabsdiff4 vmin4 vmax4 vset4
  brkpt nanosleep pmevent trap setmaxnreg
`);

const documentedRegisters = words(`
  tid ntid laneid warpid nwarpid ctaid nctaid smid nsmid gridid is_explicit_cluster clusterid nclusterid
  cluster_ctaid cluster_nctaid cluster_ctarank cluster_nctarank lanemask_eq lanemask_le lanemask_lt
  lanemask_ge lanemask_gt clock clock_hi clock64 pm0 pm1 pm2 pm3 pm4 pm5 pm6 pm7
  pm0_64 pm1_64 pm2_64 pm3_64 pm4_64 pm5_64 pm6_64 pm7_64 globaltimer globaltimer_lo globaltimer_hi
  reserved_smem_offset_begin reserved_smem_offset_end reserved_smem_offset_cap reserved_smem_offset_0
  reserved_smem_offset_1 total_smem_size aggr_smem_size dynamic_smem_size current_graph_exec
  perctamemoryoffset perctamemorysize
`).concat(Array.from({ length: 32 }, (_, index) => `envreg${index}`));

const begins = (name, start) => `${name}.`.startsWith(`${start}.`);

test("has the instructions of the manual's index, and no others", () => {
  const names = INSTRUCTIONS.map(({ name }) => name);
  assert.deepEqual(
    documented.filter((start) => !names.some((name) => begins(name, start))),
    [],
  );
  assert.deepEqual(
    names.filter((name) => !documented.some((start) => begins(name, start))),
    [],
  );
  assert.equal(new Set(names).size, names.length);
});

test("has the special registers of the manual's index, and lists no others", () => {
  assert.deepEqual(SPECIAL_REGISTERS.map(({ name }) => name.slice(1)).sort(), documentedRegisters.sort());
});

test("the instructions of one opcode share a class", () => {
  for (const { name, opcode, class: own } of INSTRUCTIONS) assert.equal(own, OPCODES.get(opcode), name);
});

test("every summary is one short sentence", () => {
  for (const { summary } of [...[...OPCODES.keys()].flatMap(variantsOf), ...SPECIAL_REGISTERS]) {
    assert.match(summary, /^[A-Z].{5,110}\.$/);
  }
});

test("a form gives its modifier groups, operands, availability and summary", () => {
  const { instruction, ...form } = match("suq.width.b32 b32, [u64]").form;
  assert.equal(instruction.class, "memory");
  assert.deepEqual(JSON.parse(JSON.stringify(form)), {
    summary: "Reads an attribute of a surface.",
    syntax: "suq.query.b32 d, [surface]",
    modifiers: [
      {
        name: "query",
        choices: words(".width .height .depth .channel_data_type .channel_order .array_size .memory_layout"),
        optional: false,
      },
      { choices: [".b32"], optional: false },
    ],
    operands: [
      { name: "d", shape: "value", access: "write", type: ".b32" },
      { name: "surface", shape: "address", access: "read", type: "address" },
    ],
    availability: { version: "1.5", manualOnly: false },
  });
});

test("what is newer than the proof is marked as resting on the manual alone", () => {
  const isMarked = (text) => resolveMnemonic(text).forms[0].availability.manualOnly;
  assert.equal(isMarked("spcompress.b8.b2.sp::2:4.x1"), true);
  assert.equal(isMarked("cvt.rn.pzo.f16.f32"), true);
  assert.equal(isMarked("cvt.rn.f16.f32"), false);
  assert.equal(isMarked("clmad.lo.u64"), false);
  assert.deepEqual(
    SPECIAL_REGISTERS.filter(({ availability }) => availability.manualOnly).map(({ name }) => name),
    ["%perctamemoryoffset", "%perctamemorysize"],
  );
});
