// Races, unfinished copies and proxy fences, on PTX as people write it. `npm run check -- hazards` has what nvcc writes.
import assert from "node:assert/strict";
import { test } from "node:test";
import { assertClean, diagnose, header, testClean, testWarnings } from "../support.ts";

/** `own` is the address of the thread's 16 bytes of `s`, and `other` that of thread `t ^ partner`. */
const block = (body, { bounds = ".reqntid 128", partner = 32, target = "sm_90a" } = {}) =>
  `${header("8.7", target)}.entry k(.param .u64 input) ${bounds} {
  .shared .align 128 .b8 s[2048];
  .reg .b32 t, own, other, v; .reg .b64 global, matrix; .reg .f32 d<4>; .reg .pred first, p;
  ld.param.u64 global, [input]; mov.u32 t, %tid.x; setp.eq.u32 first, t, 0;
  mov.u32 own, s; cvt.u64.u32 matrix, own; bfe.u64 matrix, matrix, 4, 14; or.b64 matrix, matrix, 0x4000004000000000;
  xor.b32 other, t, ${partner}; mad.lo.u32 other, other, 16, own; mad.lo.u32 own, t, 16, own;
  ${body}
}`;

const STORE = "st.shared.u32 [own], t;";
const LOAD = "ld.shared.u32 v, [other];";
const LOAD_OWN = "ld.shared.u32 v, [own];";
const BARRIER = "bar.sync 0;";
const COPY = "cp.async.cg.shared.global [own], [global], 16;";
const COMMIT = "cp.async.commit_group;";
const BULK = "@first cp.async.bulk.global.shared::cta.bulk_group [global], [s], 2048;";
const BULK_END = "cp.async.bulk.commit_group; cp.async.bulk.wait_group 0;";
const FENCE = "fence.proxy.async;";
const ON_DATA = "ld.global.u32 v, [global]; setp.eq.u32 p, v, t;";
const product = (mark = (text) => text) =>
  `wgmma.fence.sync.aligned;
  ${mark("wgmma.mma_async.sync.aligned.m64n8k16.f32.f16.f16 {d0, d1, d2, d3}, matrix, matrix, 0, 1, 1, 0, 0;")}
  wgmma.commit_group.sync.aligned; wgmma.wait_group.sync.aligned 0;`;
const rowsOf = (width) =>
  `mov.u32 v, %tid.y; mad.lo.u32 t, v, ${width}, t; mov.u32 own, s; mad.lo.u32 own, t, 4, own;`;
const at = (text) => `«${text}»`;

testWarnings("shared-race", [
  [
    "a read after a write",
    block(`${STORE} «${LOAD}»`),
    /^thread 0 reads bytes 512 to 515 of `s`, which thread 32 writes with no barrier between$/,
  ],
  ["a write after a read", block(`${LOAD} «${STORE}»`), /writes .* reads/],
  ["a write after the thread's own later read", block(`${LOAD} ${LOAD_OWN} «${STORE}»`)],
  ["once for one missing barrier", block(`${STORE} «${LOAD}» ld.shared.u16 v, [other+2];`)],
  [
    "a vector that holds the thread's own word too",
    block(`@!first ${STORE} @first st.shared.u32 [s+20], t; «ld.shared.v4.f32 {d0, d1, d2, d3}, [own];»`),
  ],
  ["two numbers in one store", block("«st.shared.u32 [s], t;»"), /another value/],
  ["lanes of one warp", block(`${STORE} «${LOAD}»`, { partner: 1 })],
  ["warps of an old target", block(`${STORE} «${LOAD}»`, { target: "sm_60" })],
  ["a warp's barrier in a larger block", block(`${STORE} bar.warp.sync -1; «${LOAD}»`)],
  [
    "the block that a barrier's count asks for",
    block(`bar.sync 1, 96; ${STORE} «ld.shared.u32 v, [s];»`, { bounds: "" }),
    /in a block of 96$/,
  ],
  [
    "the plane in which each warp names one barrier",
    block(`${rowsOf(16)} shr.u32 v, t, 5; bar.sync v, 32; ${STORE} «ld.shared.u32 v, [s];»`, {
      bounds: ".maxntid 64",
    }),
    /in a block of 16 × 4$/,
  ],
  ["a product of stores", block(`${STORE} ${FENCE} ${product(at)}`)],
]);

testWarnings("unfinished-copy", [
  [
    "no wait",
    block(`${COPY} ${COMMIT} ${BARRIER} «${LOAD}»`),
    /^thread 0 reads bytes 512 to 515 of `s`, which thread 32's `cp.async` may still be writing: no wait covers it$/,
  ],
  ["the newest group", block(`${COPY} ${COMMIT} cp.async.wait_group 1; «${LOAD_OWN}»`), /its `cp.async`/],
  ["no barrier", block(`${COPY} cp.async.wait_all; «${LOAD}»`), /no barrier follows the wait/],
  ["a wait of the other family", block(`${COPY} ${COMMIT} ${BULK_END} «${LOAD_OWN}»`)],
  ["a source", block(`${BULK} cp.async.bulk.commit_group; «${STORE}»`), /still be reading/],
]);

testWarnings("missing-commit", [["and nothing more", block(`${COPY} «cp.async.wait_group 0;» ${LOAD_OWN}`)]]);

testWarnings("missing-proxy-fence", [
  ["a bulk copy", block(`${STORE} ${BARRIER} «${BULK}» ${BULK_END}`), /bytes 0 to 3 of `s`/],
  ["a product", block(`${STORE} ${BARRIER} ${product(at)}`), /`wgmma.mma_async`/],
  [
    "a descriptor that is made in halves",
    block(
      `mov.b64 {v, other}, matrix; add.u32 v, v, 2; mov.b64 matrix, {v, other}; ${STORE} ${BARRIER} ${product(at)}`,
    ),
    /bytes 32 to 35/,
  ],
  ["a fence by a bystander", block(`${STORE} ${BARRIER} @!first ${FENCE} «${BULK}» ${BULK_END}`)],
]);

testClean([
  ["other bytes of one word", block("st.shared.u8 [own], t; ld.shared.u8 v, [other+1];")],
  ["one number from all", block("st.shared.u32 [s], 1; ld.shared.u32 v, [s];")],
  [
    "the product of a plane in `.reqntid`",
    block(`and.b32 t, t, 31; ${rowsOf(32)} ${LOAD_OWN} ${STORE} bar.warp.sync -1;`),
  ],
  [
    "a plane in which rows overlap",
    block(
      `${rowsOf(8)} st.shared.f32 [own], d0; st.shared.f32 [own+128], d1; ${BARRIER} ${LOAD_OWN} st.shared.u32 [own+128], v;`,
      { bounds: "" },
    ),
  ],
  [
    "a plane in which rows overlap under a test of data",
    block(`${rowsOf(8)} ${ON_DATA} @p st.shared.f32 [own], d0; bar.warp.sync -1; ${LOAD_OWN}`, {
      bounds: ".maxntid 64",
    }),
  ],
  ["a winner", block(`${ON_DATA} @p st.shared.u32 [s], t;`)],
  ["lanes in step", block(`${STORE} ${LOAD}`, { partner: 1, target: "sm_60" })],
  ["a block that may be one warp", block(`${STORE} bar.warp.sync -1; ${LOAD}`, { bounds: "" })],
  [
    "a barrier that data decides",
    block(`${STORE} ld.global.u32 v, [global]; setp.eq.u32 p, v, 0; @p ${BARRIER} ${LOAD}`),
  ],
  ["an empty group after it", block(`${COPY} ${COMMIT} ${COMMIT} cp.async.wait_group 1; ${LOAD_OWN}`)],
  [
    "one copy by each thread",
    block("cp.async.cg.shared.global [s], [global], 16; cp.async.wait_all; ld.shared.u32 v, [s];"),
  ],
  ["a fence by the reader", block(`${STORE} ${BARRIER} @first ${FENCE} ${BULK} ${BULK_END}`)],
]);

for (const [inserted, before, rest] of [
  [BARRIER, STORE, LOAD],
  [BARRIER, `${COPY} cp.async.wait_all;`, LOAD],
  ["cp.async.wait_all;", `${COPY} ${COMMIT}`, LOAD_OWN],
  ["cp.async.wait_all;", `${COPY} ${COMMIT}`, `${BARRIER} ${LOAD}`],
  ["cp.async.wait_all;", `${COPY} ${COMMIT}`, `${BARRIER} bar.warp.sync -1; ${LOAD}`],
  ["cp.async.bulk.wait_group.read 0;", `${BULK} cp.async.bulk.commit_group;`, `${BARRIER} ${STORE}`],
  [FENCE, STORE, `${BARRIER} ${BULK} ${BULK_END}`],
]) {
  test(`a fix puts ${inserted} before ${rest}`, () => {
    const text = block(`${before} ${rest}`);
    const [{ fixes, related }] = diagnose(text);
    const fixed = text.slice(0, fixes[0].start) + fixes[0].text + text.slice(fixes[0].end);
    assert.equal(fixed, block(`${before} ${inserted} ${rest}`));
    assert.ok(before.startsWith(text.slice(related[0].start, related[0].end)));
    assertClean(fixed);
  });
}

test("no barrier is offered where only some threads come", () => {
  assert.equal(diagnose(block(`${STORE} @first ${LOAD}`))[0].fixes, undefined);
});
