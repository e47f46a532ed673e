// The trial run, seen through the rules of addresses: what it follows, where it gives up, and that it always ends.
import assert from "node:assert/strict";
import { test } from "node:test";
import { check } from "../../src/rules/index.ts";
import { open } from "../document/support.ts";
import {
  assertClean,
  assertDiagnostics,
  diagnose,
  inModule,
  testErrors,
  unmarked,
} from "../rules/support.ts";

const REGISTERS = ".reg .b32 t, a, i, n, v; .reg .b64 g, d; .reg .pred p, q; .reg .f32 f;";

/** `a` is the address of the thread's word of `s`, which has 64, and `n` and `g` are parameters. */
const block = (body, { bounds = ".reqntid 64", before = "" } = {}) =>
  inModule(`.shared .align 16 .b8 s[256];\n${before}
.entry k(.param .u32 count, .param .u64 data) ${bounds} {
${REGISTERS}
ld.param.u32 n, [count]; ld.param.u64 g, [data];
mov.u32 t, %tid.x; mov.u32 a, s; mad.lo.u32 a, t, 4, a;
${body}
}`);

const PAST = "«st.shared.u32 [a+4], t;»";
const NEXT_WORD = `.func (.param .b32 r) next(.param .b32 x) {
.reg .b32 y; ld.param.b32 y, [x]; add.u32 y, y, 4; st.param.b32 [r], y; ret; }`;
const call = (name) =>
  `{ .param .b32 x; .param .b32 r; st.param.b32 [x], a; call (r), ${name}, (x); ld.param.b32 a, [r]; }`;

testErrors(
  "out-of-bounds",
  [
    ["the witness", block(PAST), /^thread 63 writes bytes 256 to 259 of `s`, which has 256$/],
    ["a block that `.maxntid` allows", block(PAST, { bounds: ".maxntid 64" }), /in a block of 64$/],
    ["a call's result", block(`${call("next")} «st.shared.u32 [a], t;»`, { before: NEXT_WORD })],
    ["a stack slot", block(`.local .b32 slot; st.local.b32 [slot], a; ld.local.b32 a, [slot]; ${PAST}`)],
    [
      "a register that the ways of a branch set apart",
      block("setp.lt.u32 p, t, 60; @p bra L; add.u32 a, a, 8; L: «st.shared.u32 [a], t;»"),
      /^thread 62 writes bytes 256/,
    ],
    [
      "a guarded write",
      block("setp.eq.u32 p, t, 5; @p add.u32 a, a, 400; «st.shared.u32 [a], t;»"),
      /^thread 5 /,
    ],
    [
      "the last turn of a loop",
      block(
        "mov.u32 i, 0; mov.u32 a, s; L: «st.shared.u32 [a], 0;» add.u32 a, a, 4; add.u32 i, i, 1; setp.le.u32 p, i, 64; @p bra L;",
      ),
    ],
    [
      "after a loop that an input counts",
      block(`mov.u32 i, 0; L: bar.sync 0; add.u32 i, i, 1; setp.lt.u32 p, i, n; @p bra L; ${PAST}`),
    ],
    [
      "after a loop that data ends",
      block(`L: ld.global.u32 v, [g]; add.u64 g, g, 4; setp.ne.u32 p, v, 0; @p bra L; ${PAST}`),
    ],
    [
      "after a loop with two entries",
      block(
        `setp.eq.u32 p, n, 0; mov.u32 i, 0; @p bra B; A: add.u32 i, i, 1; B: setp.lt.u32 q, i, n; @q bra A; ${PAST}`,
      ),
    ],
    [
      "after a jump through a list",
      block(`T: .branchtargets A, B; brx.idx n, T; A: mov.u32 v, 1; B: ${PAST}`),
    ],
    ["after a test that would trap", block(`setp.gt.u32 p, n, 9; @p trap; ${PAST}`)],
    ["what only small inputs reach", block(`setp.gt.u32 p, n, 100; @p bra END; ${PAST} END:`)],
    [
      "an instruction that is spelled like one for another variable",
      block(
        `{ .shared .b32 own[2]; mov.u32 i, own; } ld.shared.u32 v, [i+4];
{ .shared .b32 own[1]; mov.u32 i, own; } «ld.shared.u32 v, [i+4];»`,
      ),
      /which has 4$/,
    ],
    [
      "an instruction that is spelled like one on other registers",
      block(`add.u32 i, t, 4; setp.eq.u32 p, i, 0; @p ret; add.u32 a, a, 4; «st.shared.u32 [a], t;»`),
    ],
    ["after an unknown call", block(`call other; ${PAST}`, { before: ".extern .func other();" })],
  ],
  "warning",
);

for (const [name, text] of [
  ["a guard on the thread", block(`setp.lt.u32 p, t, 63; @p ${PAST}`)],
  ["a guard that an input can narrow", block(`setp.lt.u32 p, t, n; @p ${PAST}`)],
  [
    "such a guard, kept as a number",
    block(`setp.lt.u32 p, t, n; selp.u32 v, 1, 0, p; setp.ne.u32 q, v, 0; @q ${PAST}`),
  ],
  [
    "such a guard, kept by a branch",
    block(`mov.u32 v, 1; setp.lt.u32 p, t, n; @p bra L; mov.u32 v, 0; L: setp.ne.u32 q, v, 0; @q ${PAST}`),
  ],
  ["a guard on data", block(`ld.global.f32 f, [g]; setp.gt.f32 p, f, 0.0; @p ${PAST}`)],
  [
    "an address that data may move",
    block(`ld.global.u32 v, [g]; setp.eq.u32 p, v, 0; @p bra L; sub.u32 a, a, 4; L: ${PAST}`),
  ],
  [
    "a count of turns that an input gives",
    block(
      "mov.u32 a, s; mov.u32 i, 0; L: add.u32 a, a, 200; bar.sync 0; add.u32 i, i, 2048; setp.lt.u32 p, i, n; @p bra L; st.shared.u32 [a], 0;",
    ),
  ],
  [
    "a stack slot that an unknown index may overwrite",
    block(
      `.local .b32 slots[4]; st.local.b32 [slots], a; mov.u64 d, slots; mad.wide.u32 d, n, 4, d; st.local.b32 [d], t; ld.local.b32 a, [slots]; ${PAST}`,
    ),
  ],
  [
    "the result of an unknown call",
    block(`${call("other")} ${PAST}`, { before: ".extern .func (.param .b32 r) other(.param .b32 x);" }),
  ],
  ["a block that the kernel refuses", block(`setp.ge.u32 p, t, 32; @p trap; ${PAST}`)],
  [
    "the code that follows a call which never returns",
    block(`setp.lt.u32 p, t, 32; @p bra L; call fail; L: ${PAST}`, {
      before: ".extern .func fail() .noreturn;",
    }),
  ],
  ["a block that may be smaller", block(PAST, { bounds: "" })],
  ["threads that have exited", block(`setp.eq.u32 p, t, 63; @p exit; ${PAST}`)],
  ["a loop with no end", block("L: st.shared.u32 [a], t; bar.sync 0; bra L;")],
  ["recursion", block("call self;", { before: ".func self() { call self; ret; }" })],
  [
    "each thread in a turn of its own",
    block("mov.u32 i, 0; L: add.u32 i, i, 1; st.shared.u32 [a], i; setp.le.u32 p, i, t; @p bra L;"),
  ],
])
  test(`nothing is said of ${name}`, () => assertClean(unmarked(text)));

test("a chain of definitions may be longer than the stack is deep", () => {
  const chain = "add.u32 a, a, 1; sub.u32 a, a, 1;\n".repeat(10_000);
  assertDiagnostics(block(chain + PAST), "out-of-bounds", "warning");
});

test("an edit of a callee changes what is said of its kernel", () => {
  const text = block(`${call("next")} st.shared.u32 [a], t;`, { before: NEXT_WORD });
  const document = open(text);
  assert.equal(check(document).length, 1);
  const start = text.indexOf("y, y, 4") + "y, y, ".length;
  document.applyEdits([{ span: { start, end: start + 1 }, text: "0" }]);
  assert.deepEqual(check(document), []);
  document.dispose();
});

test("a kernel whose calls multiply is named as partly analysed", () => {
  const functions = Array.from({ length: 30 }, (_, level) =>
    level === 0
      ? ".func f0() { ret; }"
      : `.func f${level}() { call f${level - 1}; call f${level - 1}; ret; }`,
  );
  const [finding, ...others] = diagnose(block("call f29;", { before: functions.join("\n") }));
  assert.deepEqual([finding?.code, others], ["not-analysed", []]);
  assert.match(finding.message, /^`k` was only partly analysed/);
});

test("a kernel past the limit is named as not analysed", () => {
  const [finding, ...others] = diagnose(block(`${"mov.b32 v,t;\n".repeat(200_000)}bar.sync 0;`));
  assert.deepEqual([finding?.code, others], ["not-analysed", []]);
  assert.match(finding.message, /^`k` was not analysed.*200,000 instructions$/);
});

for (const [name, bounds, body] of [
  [
    "its rows would split a warp at a barrier",
    "",
    `mov.u32 i, %tid.y; mad.lo.u32 i, i, 32, t; setp.lt.u32 p, i, 32; @p bar.arrive 1, 64; @!p bar.sync 1, 64;`,
  ],
  [
    "only a small input shows that it does not fit",
    ".maxntid 64",
    `setp.ge.u32 p, n, 100; @p ret; mov.u32 i, %tid.y; mad.lo.u32 i, t, 2, i;
    mov.u32 a, s; mad.lo.u32 a, i, 4, a; st.shared.u32 [a], t;`,
  ],
  [
    "it is too small for a barrier's count",
    "",
    `.shared .align 4 .b8 u[384]; mov.u32 a, u; mad.lo.u32 a, t, 4, a; setp.lt.u32 p, t, 32; mov.u32 i, 0;
    L: st.shared.u32 [a], i; bar.sync 0; ld.shared.u32 v, [u+128];
    @p bar.arrive 1, 96; @!p bar.sync 1, 96; bar.sync 0;
    add.u32 i, i, 1; setp.lt.u32 q, i, 3; @q bra L;`,
  ],
])
  test(`a guess at the block's shape accuses no one where ${name}`, () =>
    assertClean(block(body, { bounds })));

test("where no shape fits, only the access that shows it is told", () => {
  const body = `mov.u32 i, %tid.y; mad.lo.u32 t, i, 32, t; mov.u32 a, s; mad.lo.u32 a, t, 4, a;
«st.shared.u32 [a+-4], t;» setp.lt.u32 p, t, 32; @p bar.arrive 1, 64; @!p bar.sync 1, 64;`;
  assertDiagnostics(block(body, { bounds: ".maxntid 64" }), "out-of-bounds", "warning");
});
