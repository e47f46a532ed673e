import assert from "node:assert/strict";
import { describe, test } from "node:test";
import { resolveMnemonic } from "../../src/isa/index.ts";
import { match } from "./support.ts";

describe("accepts, as ptxas does", () => {
  const cases = {
    "modifiers in any order": [
      "ld.u32.global u32, [u64]",
      "add.f32.sat.ftz.rn f32, f32, f32",
      "cvt.f32.rn.s32 f32, s32",
    ],
    "a space before a modifier": ["ld .global .f32 f32, [u64]"],
    "harmless repeats": [
      "add.sat.sat.s32 s32, s32, s32",
      "cvt.rn.satfinite.satfinite.e4m3x2.f32 b16, f32, f32",
    ],
    "bit types for any type, and signed for unsigned": ["add.f32 b32, b32, 1.5", "add.s32 u32, b32, -1"],
    "wider registers in loads, stores and conversions": [
      "ld.u8 u64, [u64]",
      "st.b16 [u64], b32",
      "cvt.u16.u8 u32, u32",
    ],
    "pairs, sinks and negation": ["setp.lt.and.s32 pred|_, s32, 0, !pred", "mov.b64 {b32, _}, b64"],
    "gaps in a 256-bit store": ["st.global.v4.b64 [u64], {b64, _, b64, _}"],
    "optional operands": ["bar.sync 0", "bar.sync 1, 64", "cp.async.ca.shared.global [u32], [u64], 4, pred"],
    "an operand that a modifier brings": ["ld.global.L2::cache_hint.u32 u32, [u64], b64"],
    "special registers at their old widths": ["mov.u16 u16, %tid.x", "cvt.u64.u32 u64, %ctaid.y"],
    "unknown operands anywhere": ["ld.global.v4.f32 ?, ?", "tex.2d.v4.f32.f32 {?, ?, ?, ?}, [?]"],
    "forms that the manual lacks": [
      "set.nan.bf16.bf16 b16, b16, b16",
      "ld.shared.v8.b16 ?, [u32]",
      "fma.rz.bf16 b16, b16, b16, b16",
      "prefetch.L2::evict_last [u64]",
      "red.async.release.gpu.max.u32 [u64], u32",
      "mov.u32 u32, %stackend",
    ],
  };
  for (const [name, instructions] of Object.entries(cases)) {
    test(name, () => {
      for (const text of instructions) assert.equal(match(text, "9.3 sm_100a").problem, undefined, text);
    });
  }
});

/** Each case is an instruction, the code, the place, the message and, for some, the header. */
function reports(cases) {
  for (const [text, code, place, message, header] of cases) {
    test(header ? `${text} on ${header}` : text, () => {
      const { problem } = match(text, header);
      assert.deepEqual([problem?.code, Object.values(problem?.at ?? {}).join(" ")], [code, place]);
      assert.match(problem.message, message);
    });
  }
}

describe("a wrong mnemonic", () => {
  reports([
    ["ad.s32", "unknown-opcode", "opcode", /did you mean `add`\?$/],
    ["jmp label", "unknown-opcode", "opcode", /did you mean `bra`\?$/],
    ["ld.gobal.u32", "unknown-modifier", "modifier 0", /did you mean `.global`\?$/],
    ["ld.global.f16", "unknown-modifier", "modifier 1", /no type `.f16`; did you mean `.b16`/],
    ["mul.wide.s64", "unknown-modifier", "modifier 1", /takes `.u16`, `.u32`, `.s16` or `.s32`$/],
    ["mul.s32", "missing-modifier", "mnemonic", /needs `.lo`, `.hi` or `.wide`$/],
    ["cvt.f32.s32", "missing-modifier", "mnemonic", /needs `.rn`, `.rz`, `.rm` or `.rp`$/],
    ["ld.L2::evict_last.b64", "missing-modifier", "modifier 0", /needs `.v4` or `.v8`$/],
    ["add.ftz.ftz.f32", "repeated-modifier", "modifier 1", /`.ftz` is repeated/],
    ["add.rn.rz.f32", "conflicting-modifier", "modifier 1", /`.rz` with `.rn`$/],
    ["ld.shared.L2::128B.u32", "conflicting-modifier", "modifier 1", /`.L2::128B` with `.shared`$/],
    [
      "mma.sync.aligned.m16n8k16.row.row.f32.f16.f16.f32",
      "conflicting-modifier",
      "modifier 4",
      /takes `.col`$/,
    ],
    ["mul.s32.lo", "misplaced-modifier", "modifier 1", /part of the name `mul.lo`/],
    ["mul .wide.s32", "misplaced-modifier", "modifier 0", /no spaces/],
    ["cp.async.ca.global.shared", "misplaced-modifier", "modifier 3", /order `.shared.global`/],
  ]);

  test("the suggestion is the text to put in", () => {
    assert.equal(match("ld.gobal.u32").problem.suggestion, ".global");
  });

  test("a huge one gets a short message", () => {
    for (const text of ["x".repeat(100_000), `ld${".global".repeat(50_000)}`, `ld.${"g".repeat(100_000)}`]) {
      assert.ok(resolveMnemonic(text).problem.message.length < 300);
    }
  });

  test("names of JavaScript's own are no opcodes or modifiers", () => {
    assert.equal(match("constructor").problem.code, "unknown-opcode");
    assert.equal(match("tex.__proto__").problem.code, "unknown-modifier");
  });
});

describe("wrong operands", () => {
  reports([
    ["add.s32 s32, s32", "operand-count", "mnemonic", /takes 3 operands \(`d, a, b`\), not 2/],
    ["ret u32", "operand-count", "operand 0", /takes no operands/],
    ["add.s32 s32, f32, s32", "operand-type", "operand 1", /`.s32` value, not a `.f32` register/],
    ["add.f32 f32, f32, 1", "operand-type", "operand 2", /not an integer constant/],
    ["add.s32 1, s32, s32", "operand-type", "operand 0", /must be a `.s32` register/],
    ["mul.wide.s32 s32, s32, s32", "operand-type", "operand 0", /`.s64` register/],
    ["add.u32 u32, %tid.x, 1", "operand-type", "operand 1", /copy `%tid` with `mov` first/],
    ["mov.u32 u32, %tid", "operand-type", "operand 1", /needs a component/],
    ["mov.u32 %laneid, 1", "operand-type", "operand 0", /read-only/],
    ["ld.shared.u32 u32, [global]", "operand-type", "operand 1", /not that of a `.global` variable/],
    ["ld.global.u32 u32, u64", "operand-type", "operand 1", /in brackets/],
    [
      "ld.global.v4.f32 {f32, f32}, [u64]",
      "operand-type",
      "operand 0",
      /vector of 4 × `.f32`, not a vector of 2/,
    ],
    ["mov.b64 b64, {b16, b16}", "operand-type", "operand 1", /add up to 64 bits/],
    ["mov.b32 b32, %tid", "operand-type", "operand 1", /needs a component/],
    ["st.v2.f32 [u64], {s32, f32}", "operand-type", "operand 1", /mixes `.s32` and `.f32`/],
    ["mov.b64 {_, _}, b64", "operand-type", "operand 0", /needs a register besides/],
    ["bar.sync 1, 48", "operand-value", "operand 1", /multiple of 32, not 48/],
    ["bar.sync 16", "operand-value", "operand 0", /from 0 to 15, not 16/],
    ["cp.async.cg.shared.global [u32], [u64], 4", "operand-value", "operand 2", /must be 16, not 4/],
  ]);
});

describe("versions and targets", () => {
  reports([
    ["ld.global.L2::128B.u32 u32, [u64]", "version-too-old", "modifier 1", /ISA 7.4/, "7.0 sm_80"],
    ["redux.sync.add.s32 s32, s32, b32", "unsupported-target", "mnemonic", /sm_80 or later/, "7.0 sm_75"],
    ["wgmma.fence.sync.aligned", "unsupported-target", "mnemonic", /needs sm_90a,/, "8.0 sm_90"],
    ["wgmma.fence.sync.aligned", "unsupported-target", "mnemonic", /needs sm_90a,/, "8.8 sm_100a"],
    ["tcgen05.wait::ld.sync.aligned", "unsupported-target", "mnemonic", /sm_100a\/f/, "8.8 sm_120a"],
    ["mov.u32 u32, %clusterid.x", "unsupported-target", "operand 1", /sm_90/, "7.8 sm_80"],
    ["mbarrier.arrive.shared.b64 b64, [u32], 2", "unsupported-target", "operand 2", /sm_90/, "7.8 sm_80"],
    ["shfl.up.b32 b32, b32, 1, 0", "removed-instruction", "mnemonic", /now needs `.sync`/, "6.4 sm_70"],
  ]);

  test("a family's feature is on its later members, and on sm_101, which became sm_110", () => {
    for (const target of ["sm_100f", "sm_103a", "sm_101a", "compute_110f"]) {
      assert.equal(match("tcgen05.wait::ld.sync.aligned", `9.0 ${target}`).problem, undefined, target);
    }
  });

  test("a removed form stays for old versions, old targets and fragments", () => {
    for (const header of ["6.3 sm_70", "8.0 sm_60", ""]) {
      assert.equal(match("shfl.up.b32 b32, b32, 1, 0", header).problem, undefined, header);
    }
  });

  test("a newer module may have what the table lacks, but not a wrong register type", () => {
    for (const text of [
      "frob.f32 f32",
      "sin.2pi.f32 f32, f32",
      "add.s32 s32, s32, s32, s32",
      "bar.sync 16",
    ]) {
      assert.equal(match(text, "9.5 sm_100").problem, undefined, text);
    }
    assert.equal(match("add.s32 s32, f32, s32", "9.5 sm_100").problem?.code, "operand-type");
  });
});
