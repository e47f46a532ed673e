// The shortcuts that read common statements from their text must agree with the tree.
import assert from "node:assert/strict";
import { test } from "node:test";
import { seeded } from "../../../test/support/random.ts";
import { modelOf, plainIntegerCount } from "../../src/model/index.ts";
import { readPlainList } from "../../src/model/syntax/plain-text.ts";
import { example, open } from "../document/support.ts";
import { assertShortcutsAgree, assertStatementsAgree } from "./plain-text.ts";

const assertAgrees = (text) => assertShortcutsAgree(open(text));

test("a kernel and its debug data read the same both ways", () => {
  const debug = `.loc 1 20 3\n.loc\t11 1 11, function_name $L__name, inlined_at 1 20 3
    .section .debug_info { $L__name: .b32 0x10 .b8 300,0, 7 .b64 $L__name }
    .reg .b32 %r<10>; .param .b64 \tp; .global .b8 a[] = {1, 20,\r\n0 };`;
  assert.ok(assertAgrees(example) > 20);
  assert.equal(assertAgrees(debug), 9);
});

const NAMES = [
  ...["%r1", "add", "$L__1", "_", "_x", "%0", "$1", "%%tid", "WARP_SZ", "%0x", "$1a", "a1", "$", "%"],
  ...["ret", "call", "exit1", "generic", "inlined_at", "function_name", "member", "Fatbin", "a%="],
];
const NUMBERS = [
  "0",
  "7",
  "-1",
  "017",
  "09",
  "0xFF",
  "1U",
  "0f3F800000",
  "0F3F80000",
  "-0d3FF0000000000000",
  "1.5",
];

/** Statements on both sides of what is plain, and of what parses. */
function randomStatements(seed) {
  const { upTo, pick } = seeded(seed);
  const name = () => pick([pick(NAMES), "%r1", "a"]);
  const number = () => pick([pick(NUMBERS), "4"]);
  const some = (most, item) =>
    Array.from({ length: upTo(most) }, item).join(pick([", ", ", ", ",", " , ", ",\n\t", ",\r\n"]));
  const value = () => pick([name, name, number])();
  const operand = () =>
    pick([
      ...[
        value(),
        value(),
        value(),
        `${name()}.x`,
        `!${name()}`,
        `${name()}|${name()}`,
        `${name()}+${number()}`,
      ],
      ...[`[${name()}]`, `[ ${name()} + ${number()} ]`, `[${name()}-4]`, `[${name()}, {${some(3, value)}}]`],
      ...[`{${some(4, value)}}`, `{\n ${some(3, value)} }`, "a[1]", "1+2"],
    ]);
  const mnemonics = [
    ...[
      "add",
      "add",
      "ld.shared::cta.v2.f32",
      "bra",
      "bra.uni",
      "brx.idx",
      "call",
      "calls",
      "ret",
      "ld .u32",
    ],
    ...[
      "tex.2d",
      "ld.16x64b",
      "a.1e1",
      "cvt.bf16x2.e4m3x2",
      "st.param::func.b8x16",
      "sp.sp::2:4",
      "ld.const",
    ],
    ...["ld.reg.loc", "a.entry.func", "a.version.section", "a.b::", "member", "generic"],
  ];
  const guard = () => pick(["", "", "", `@${name()} `, `@!${name()}\t`, "@ %p1 "]);
  const values = () => `(${pick(["", "\n"])}${some(3, value)}${pick(["", "\n"])})`;
  const maybe = (text) => pick(["", text]);
  const position = () => `${number()} 20${pick([" ", "\t", "\n"])}3`;
  const specifiers = () =>
    `${pick([".reg", ".param", ".shared", ".const", ".tex"])} ${maybe(`.align ${number()} `)}${maybe(".v4 ")}${pick([".b32 ", ".pred\t", ".u8", ".f16x2 "])}`;
  const declarator = () => name() + pick(["", `<${number()}>`, `[${number()}]`, "[]", " = 1"]);
  const instruction = () =>
    `${guard()}${pick(mnemonics)}${pick([" ", " \t", "\n"])}${some(4, operand)}${pick([";", ";", " ;", ",;"])}`;
  const label = () => `${name()}:${pick(["", "", "", " .branchtargets a;", "\n.callprototype _ ();"])}`;
  return {
    code: () =>
      pick([
        ...[instruction, instruction, instruction, label],
        () =>
          `${guard()}call${maybe(".uni")} ${maybe(`${values()}, `)}${maybe("\n")}${name()}${maybe(`,\n${values()}`)}${maybe(`, ${name()}`)};`,
        () =>
          `.loc ${position()}${maybe(`${maybe("\n")}, function_name ${name()}, inlined_at ${position()}`)}`,
        () => `${specifiers()}${some(3, declarator)};`,
      ])(),
    data: () =>
      pick([
        label,
        () => `${pick([".b8", ".b64"])} ${some(4, number)}${pick(["", "", "\n,1"])}`,
        () => `.b32 ${pick([name(), ".debug_loc", ".debug_"])}${pick(["", `+${number()}`, "\n+1", "-a"])}`,
      ])(),
    parameters: () =>
      some(
        3,
        () =>
          `${specifiers()}${pick(["", ".ptr ", ".ptr .global .align 8 ", ".ptr .align 1 "])}${declarator()}`,
      ),
  };
}

test("random statements read the same both ways, and none that is plain hides a syntax error", () => {
  const random = randomStatements(1);
  const [code, data] = ["mov.b32 %r1, %r2;\n".repeat(6), ".b8 1\n".repeat(16)];
  let shortcuts = 0;
  for (let turn = 0; turn < Number(process.env.PTX_RANDOM_STATEMENTS ?? 400); turn++) {
    const texts = [
      `.entry k() {\n${random.code()}\n${code}}`,
      `.func f(${random.parameters()}) {\n${code}${random.code()}\n${code}}`,
      `.section .debug_info {\n${data}${random.data()}\n${data}}`,
    ];
    for (const document of texts.map(open)) {
      try {
        assertStatementsAgree(document);
        const { statementCount = 0 } = modelOf(document).segments[0] ?? {};
        if (assertShortcutsAgree(document) >= statementCount - 1) shortcuts++;
      } catch (error) {
        throw new Error(document.getText(), { cause: error });
      }
      document.dispose();
    }
  }
  assert.ok(shortcuts > 200, `${shortcuts}`);
});

test("only a list of decimal integers that fit is passed over", () => {
  assert.equal(plainIntegerCount(readPlainList(0, "{1, 2,\n3}")), 3);
  for (const text of ["{1, 2.0}", "{1, a}", "{{1}}", "{}", "{1,,2}", "{09}", "{99999999999999999999}"])
    assert.equal(readPlainList(0, text), undefined);
});
