// What a form tells hover and the analysis.
import assert from "node:assert/strict";
import { test } from "node:test";
import { resolveMnemonic } from "../../src/isa/index.ts";

const formOf = (mnemonic) => resolveMnemonic(mnemonic).forms[0];
const choices = (mnemonic) => formOf(mnemonic).modifiers.flatMap((group) => group.choices);

test("a form shows only the choices that can go with what is written", () => {
  for (const [mnemonic, word, isShown] of [
    ["ld.acquire.gpu.u32", ".const", false],
    ["ld.acquire.gpu.global.u32", ".local", false],
    ["ld.acquire.gpu.global.u32", ".shared", true],
    ["ld.global.u32", ".const", true],
    ["ld.shared.u32", ".L2::cache_hint", false],
    ["ld.global.b128", ".v2", false],
    ["cvt.rn.f64.s32", ".ftz", false],
    ["cvt.rn.f32.s32", ".ftz", true],
    // It needs `.v8` as well, which can still be added.
    ["ld.global.u32", ".L2::evict_last", true],
    ["ld.global.v2.u32", ".L2::evict_last", false],
  ]) {
    assert.equal(choices(mnemonic).includes(word), isShown, `${word} under ${mnemonic}`);
  }
  assert.doesNotMatch(formOf("ld.acquire.gpu.u32").syntax, /const|local|param/);
});

test("a target that the manual asks for is shown, though ptxas does not insist on it", () => {
  for (const mnemonic of ["add.f64", "ld.global.f64", "cvt.rn.f32.f64", "setp.lt.f64", "mov.f64"]) {
    assert.equal(formOf(mnemonic).availability.target, "sm_13 or later", mnemonic);
  }
  assert.equal(formOf("add.f32").availability.target, undefined);
  assert.equal(formOf("atom.global.add.f64").availability.target, "sm_60 or later");
  assert.equal(formOf("ld.shared::cta.u32").availability.target, "sm_30 or later");
});

test("the summaries of volatile accesses allow for merging and reordering", () => {
  for (const mnemonic of ["ld.volatile.u32", "st.volatile.u32"]) {
    assert.match(formOf(mnemonic).summary, /may merge or reorder/);
  }
});

test("each operand says whether it is read or written", () => {
  const marks = { read: "", write: "=", "read-write": "+" };
  const accesses = ({ operands }) => operands.map(({ name, access }) => marks[access] + name).join(" ");
  for (const [mnemonic, expected] of [
    ["st.u32", "=address value"],
    ["atom.cas.b32", "=d +address expected desired"],
    ["bar.red.popc.u32", "=d barrier c"],
    ["stackrestore.u32", "a"],
    ["tcgen05.dealloc.cta_group::1.sync.aligned.b32", "address columns"],
    ["wmma.store.d.sync.aligned.row.m16n16k16.f32", "=address d"],
    ["wgmma.mma_async.sync.aligned.m64n8k32.s32.s8.s8", "+d descriptorA descriptorB addToD"],
    ["tcgen05.mma.cta_group::1.kind::f16.ashift", "+d +a descriptorB instruction addToD"],
  ]) {
    assert.equal(accesses(formOf(mnemonic)), expected);
  }
});
