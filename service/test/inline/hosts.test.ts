// Constants, strings of CUDA, whole modules, and the libraries beyond `asm` itself.
import assert from "node:assert/strict";
import { test } from "node:test";
import { finish } from "../../src/document/index.ts";
import { checkText } from "../../src/rules/index.ts";
import { findings, open, summary } from "./support.ts";

const { raw } = String;
const TYPO = "unknown-opcode addd";

function report(source, name) {
  const host = open(source, name);
  const { statementCount, unchecked } = finish(checkText({ document: host.document, host }));
  host.document.dispose();
  return [statementCount, ...unchecked.map(({ reason }) => reason)].join(" ");
}

/** A case with no finding must have been read in full, unless it says how it was read, as in `1 unknown-piece`. */
function expectAll(name, cases) {
  for (const [source, ...expected] of cases) {
    test(`${name}: ${source}`, () => {
      const reading = /^\d/.test(expected[0] ?? "1") ? (expected.shift() ?? "1") : undefined;
      for (const variant of [source, source.replaceAll("\n", "\r\n"), `\uFEFF${source}`]) {
        assert.deepEqual(summary(variant, name), expected);
        if (reading) assert.equal(report(variant, name), reading);
      }
    });
  }
}

const ADD = 'asm(OP " %0, %0, 1;" : "+r"(a));';
const UNREAD = "0 unknown-text";

expectAll("k.cu", [
  [`#define OP "add.s32"\n${ADD}`],
  [`#define OP "addd" /* x */ \\\n ".s32" // y\n${ADD}\n${ADD}`, TYPO],
  [`#define T ".s64"\n#define OP "add" T\n${ADD}`, "operand-type %0"],
  [`#define OP "addd.s32"\n${ADD}\n#undef OP`, TYPO],
  [`#define F(a) ${ADD}\n#define OP "addd.s32"`, TYPO],
  [`#if A\n#define OP "addd.s32"\n${ADD}\n#endif`, TYPO],
  [`#if 0\n#define OP "add.s32"\n#else\n#define OP "addd.s32"\n#endif\n${ADD}`, TYPO],
  ['#define OPS : "+r"(a)\nasm("neg.s64 %0, %0;" OPS);', "operand-type %0"],
  ['#define E\nasm("exit;" E);'],
  [`#if A\n#define OP "addd.s32"\n#endif\n${ADD}`, UNREAD],
  [`#if A\n#define OP "addd.s32"\n#else\n#define OP "sub.s32"\n#endif\n${ADD}`, UNREAD],
  [`#ifndef OP\n#define OP "addd.s32"\n#endif\n${ADD}`, UNREAD],
  [`#define OP "addd.s32"\n#undef OP\n${ADD}`, UNREAD],
  [`${ADD}\n#define OP "addd.s32"`, UNREAD],
  [`#define OP "addd.s32"\n#define F(OP) ${ADD}`, UNREAD],
  [`#define OP() "addd.s32"\n${ADD}`, UNREAD],
  [`#define OP "addd.s32"\n#define F(t) asm(t##OP " %0, %0, 1;" : "+r"(a));`, UNREAD],
  [`#define OP NEXT\n#define NEXT OP\n${ADD}`, UNREAD],
  [`#define OP "addd.s32" // ptx-ls: ignore unknown-opcode\n${ADD}`],
  ['constexpr const char *T = "addd.s32 %0, %0, 1;";\nasm(T : "+r"(a));', TYPO],
  ['static constexpr char m[] = ".rz";\nasm("add%1.f32 %0, %0, %0;" : "+f"(f) : "C"(m));'],
  ['constexpr char m[] = ".rq";\nasm("add%1.f32 %0, %0, %0;" : "+f"(f) : "C"(m));', "unknown-modifier %1"],
  [
    'constexpr char m[] = ".rq";\ntemplate <const char *m> void f() { asm("add%1.f32 %0, %0, %0;" : "+f"(f) : "C"(m)); }',
    "1 unknown-piece",
  ],
  ['auto s = R"(__global__ void k() { asm("addd.s32 a, b, c;"); })";', TYPO],
  [raw`auto s = "__global__ void k() {\n" /* x */ "asm(\"addd.s32 a, b, c;\\n\"); }";`, TYPO],
  ['asm("mov %0, %1;" : "=r"(a) : "r"(b));', "0 unknown-processor"],
  ['asm("" ::: "memory"); asm(MOVQ " %1, %0" : "=r"(a) : "x"(b)); asm("cpuid");', "0"],
  ['__device__ void f() { asm("trap"); }', "syntax-error "],
]);
expectAll("k.c", [[ADD, "0"]]);
for (const name of ["k.impl", "k.cl"]) expectAll(name, [['asm("addd.s32 a, b, c;");', TYPO]]);

const [BAD, GOOD] = ['"addd.s32 $0, $1, 1;"', '"add.s32 $0, $1, 1;"'];
const call = (code) => `inline_asm(T, [x], ${code}, "=r,r")`;
const USE = call("code");

expectAll("k.py", [
  [`code = ${GOOD}\n${USE}`],
  [`def f(x):\n    return ${USE}\ncode: Final = (\n  "addd.s32 "\n  "$0, $1, 1;")`, TYPO],
  [`def f():\n  code = ${BAD}\n  ${USE}\ndef g():\n  code = ${GOOD}\n  ${USE}`, TYPO],
  [`code = tl.constexpr(${BAD})\n${USE}`, TYPO],
  [`op = "addd.s32"\ncode = op + \\\n " $0, $1, 1;"\n${USE}`, TYPO],
  [`code = "{{ addd.s32 $0, $1, {n}; }}"\n${call("code.format(n=1)")}`, TYPO],
  [`code = ${BAD}\n${call('f"{code}"')}`, TYPO],
  [`OP = "add"\nN = 0x10\n${call('f"{OP}.s32 $0, $1, {N};"')}`],
  [`OP = "addd"\n${call('f"{OP}.s32 $0, $1, 1;"')}`, "unknown-opcode {OP}"],
  [`C = "=r,l"\ninline_asm(T, [x], ${GOOD}, C)`, "operand-type $1"],
  ...[
    `code += more\n${USE}`,
    `if a: code = other\n${USE}`,
    `if a: pass\nelse: code = other\n${USE}`,
    `code, b = pair\n${USE}`,
    `for code in codes:\n  ${USE}`,
    `[${USE} for code in codes]`,
    `lambda code: ${USE}`,
    `with f() as code:\n  ${USE}`,
    `(code := f())\n${USE}`,
    `from other import code\n${USE}`,
    `def f(code):\n  ${USE}`,
    `def f():\n  global code\n  code = other\n${USE}`,
    call("self.code"),
    call("code.replace(a, b)"),
    call("code[1:]"),
  ].map((rest) => [`code = ${BAD}\n${rest}`, UNREAD]),
  [`class A:\n  code = ${BAD}\n  def f(self):\n    ${USE}`, UNREAD],
  [`def f():\n  code = ${BAD}\n  def g():\n    nonlocal code\n    code = other\n  ${USE}`, UNREAD],
  [`code = ${BAD}\ndef g():\n  code = other\nasync def f():\n  ${USE}`, TYPO],
  [`a = "(" # [\r\ncode = \\\r\n  ${BAD}\r\nb = (1,\r\ncode)\r\n${USE}`, TYPO],
  [`code = ${BAD} if a else ${GOOD}\n${USE}`, UNREAD],

  ['ir.InlineAsm(t, "mov.u32 $0, %laneid;", "=r", side_effect=True)'],
  ['ir.InlineAsm(t, asm="neg.s64 $0, $0;", constraint="=r,0")', "operand-type $0"],
  ['ir.InlineAsm(t, "mov.u32 $0, %clock;", "=r")', "missing-volatile mov.u32"],
  ['ir.InlineAsm(t, "st.u32 [$0], $1;", "l,r,~{memory}")'],
  [`builder.asm(t, ${BAD}, "=r,r", [x], side_effect=False)`, TYPO],
  ['ir.InlineAsm(t, "mov $1, $0;", "=r,r")', "0"],
  ['ll.asm("addd.s32 %0, %0, 1;", ["+r"], [x])', TYPO],
  ['my_inline_ptx("ld.shared.u32 {$w0}, [t]", x)', "1 unknown-piece"],
  ['my_inline_ptx("ld.{kind}.u32 $0, [$1];", kind="shared"); asm("push rax")', "0"],
  ['inline_ptx_hl("addd.s32 {$w0}, {$r0}, 1;", write_only_types=[T], read_only_args=[a])', TYPO],
  ['from m import (\n  inline_ptx as emit,\n)\nemit("addd.s32 a, b, c;")', TYPO],
  ['emit = arch.inline_ptx\nemit("addd.s32 a, b, c;")', TYPO],
]);

const kernel = (statement) => `__global__ void k() { ${statement} }`;
const doubled = (text) => text.replace(/[{}]/g, "$&$&");
const LANE = 'asm("mov.u32 %0, %%laneid;" : "=r"(a));';
const IN_PART = "1 unknown-piece";

expectAll("k.py", [
  [`cupy.RawKernel(r'''${kernel(LANE)}''', "k")`],
  [`s = r'''${kernel(raw`asm("exit;\n addd.s32 a, b, c;");`)}'''`, TYPO],
  [`s = """${kernel(raw`asm("exit;\\n addd.s32 a, b, c;");`)}"""`, TYPO],
  [raw`s = ("__device__ void f() {\n" "asm(\"ad" 'dd.s32 a, b, c;"); }')`, `unknown-opcode ad" 'dd`],
  [`s = """${kernel(raw`asm("{\n" "neg.s32 %0, %0; }\n" : "+r"(a));`)}"""`, raw`syntax-error \n`],
  [`cupy.ElementwiseKernel("T x", "T a", 'asm("addd.s32 a, b, c;");')`, TYPO],
  [`s = '''#define OP "addd.s32"\n${ADD}'''`, TYPO],
  [`s = f'''${doubled(kernel(LANE))}'''`],
  [`s = '''${doubled(kernel('asm("{ mov.b64 %0, {%1, %1}; }" : "=l"(a) : "r"(b));'))} // {name}'''`],
  [`s = '''${kernel(LANE).replaceAll("%", "%%")} // %(name)s'''`],
  [
    `s = f'''${doubled(kernel('asm("add.s32 %0, %0, %1;" : "+r"(A) : "C"(B));')).replace(/[ABC]/g, "{$&}")}'''`,
  ],
  [`s = f'''asm("add.s32 %0, %0, 1; add.s32 %0, %0, %1;" : "+r"({a}) : "r"({b}));\n'''`],
  [`s = '''${kernel('asm("neg.%s %%0, %%0;" : "+r"(a));')}'''`, IN_PART],
  [`s = '''${kernel('asm("neg.{{ t }} %0, %0;" : "+r"(a));')}'''`, IN_PART],
  [`s = '''${kernel('asm("neg.<type> %0, %0;" : "+r"(a));')}'''`, IN_PART],
  [`s = '''${kernel('asm("neg.s32 %0, %1;" : "=r"(a) : "r"(static_cast<int>(b)));')}'''`],
  [`s = Template('''${kernel('asm("neg.$t %0, %0;" : "+r"(a));')}''')`, IN_PART],
  [`s = '''${kernel('asm("neg.kind %0, %0;" : "+r"(a));')}'''\nt = s.replace("kind", k)`, IN_PART],
  [`s = '''${kernel('asm("neg.KIND %0, %0;" : "+r"(a));')}'''\nfor k in d: s = s.replace(k, d[k])`, IN_PART],
  [`s = '''__device__ void f() { asm("{ neg.s''' + bits + ''' %0, %0; }" : "+r"(a)); }'''`, IN_PART],
  [`def f():\n  '''${kernel('asm("addd.s32 a, b, c;");')}'''`, "0"],
  [`message = '''Do not write\nthis: asm("ld.global ...");'''`, "0"],
]);

const module = (body, header = ".version 8.0\n.target sm_80\n.address_size 64") =>
  `// made up\n${header}\n.visible .entry k()\n{\n.reg .b32 %r<3>;\n${body}\nret;\n}\n`;
const MOVE = "mov.u32 %r1, %tid.x;";
const lines = (text) => text.split(/(?<=\n)/).map((line) => JSON.stringify(line));

for (const [name, wrap] of [
  ["k.py", (text) => `ptx = """${text}"""`],
  ["k.py", (text) => `ptx = f"""${doubled(text)}"""`],
  ["k.py", (text) => `ptx = b"""${text.replaceAll("%", "%%")}"""`],
  ["k.cpp", (text) => `const char *ptx = R"(${text})";`],
  ["k.c", (text) => `load(${lines(text).join("\n")});`],
  ["k.rs", (text) => `const PTX: &[u8] = b"${text}\\0";`],
  ["k.rs", (text) => `load(concat!(${lines(text).join(",\n")}));`],
  ["k.jl", (text) => `ptx = raw"""${text}"""`],
]) {
  expectAll(name, [
    [wrap(module(MOVE))],
    [wrap(module("addd.s32 %r1, 1, 1;")), TYPO],
    [wrap(module("bra nowhere;")), "undeclared-name nowhere"],
    [wrap(module("griddepcontrol.wait;")), "unsupported-target griddepcontrol.wait"],
    [wrap(module(MOVE).replace(/ret;\n\}\n$/, "")), IN_PART],
    [wrap(".version 8.0\n.target sm_80\n"), "0"],
  ]);
}
const filledIn = (text) => `ptx = f"""${doubled(text).replaceAll("HOLE", "{value}")}"""`;
expectAll("k.py", [
  [`ptx = """${module("mov.u32 %r1, $1;", ".version 8.0\n.target $0")}"""`, IN_PART],
  [
    `ptx = """${module("bar.sync %v;", ".version %s\n.target sm_%d").replace(".reg .b32 %r<3>;", "")}"""`,
    IN_PART,
  ],
  [raw`re.search(r".version 8.0\s+.target sm_\d+\s+.entry k\(\) \{.*\}", ptx)`, "0"],
  ['re.search(".version 8.0.*.entry k", ptx)', "0"],
  [filledIn(module(MOVE, ".version HOLE\n.target sm_HOLE")), IN_PART],
  [filledIn(module("addd.s32 %r1, 1, 1;", ".version 8.0\n.target HOLE")), TYPO],
  [filledIn(module("mov.u32 %r1, HOLE;\nbar.sync %r1;")), IN_PART],
  [filledIn(module("HOLE\nmov.u32 %r1, 1;\nst.global.u32 [p], %r2;\nbra done;")), IN_PART],
  [filledIn(`${module(MOVE)}.entry HOLE(.param .u32 n) { .reg .b32 a; ld.param.u32 a, [n]; }`), IN_PART],
]);

expectAll("k.rs", [
  ['macro_rules! op { () => { "addd.s32" }; }\nasm!(concat!(op!(), " {0}, {0}, 1;"), inout(reg32) a)', TYPO],
  [
    'macro_rules! op { () => { concat!("neg", ".s32") } }\nasm!(concat!(op!(), " {0}, {0};"), inout(reg32) a)',
  ],
  ['const T: &str = "addd.s32 {0}, {0}, 1;";\nasm!(T, inout(reg32) a)', TYPO],
  ['const T: &str = "addd.s32 a;"; fn f() { const T: &str = "exit;"; asm!(T, in(reg32) a) }', IN_PART],
  ['macro_rules! op { () => { "addd.s32 a;" }; ($a:tt) => {} }\nasm!(op!(), in(reg32) a)', IN_PART],
  ['ptx_asm!("{ mov.u32 %0, %%laneid; }", out("=r") a, clobber("memory"),)'],
  ['ptx_asm!("{ .reg .b32 t; mov.u32 t, %%laneid; }")'],
  ['ptx_asm!("mov.u32 %0, %laneid;", out("=r") a)', "invalid-placeholder %laneid"],
  ['ptx_asm!("add.s32 %0, %0, %2;", inout("+r") a, in("r") b)', "invalid-placeholder %2"],
  ['ptx_asm!("neg.s64 %0, %0;", inout("+r") a)', "operand-type %0"],
  ['ptx_asm!("neg.s32 %0, %0;", out("r") a)', 'invalid-constraint out("r")'],
  ['ptx_asm!("neg.s32 %1, %0;", in("r") b, out("=r") a)', 'invalid-constraint out("=r")'],
  ['const M: &[u8; 6] = b".wide\\0";\nptx_asm!("mul%1.u32 %0, %2, %2;", out("=l") a, in("C") M, in("r") b)'],
  ['ptx_asm!("add.s32 %0, %1, %2;", out("=r") a, $(in("r") $b),*)'],
]);

const JULIA_ADD = raw`"add.s32 \$0, \$1, \$2;"`;
expectAll("k.jl", [
  [`@asmcall(${JULIA_ADD}, "=r,r,r", false, Int32, Tuple{Int32, Int32}, a, b)`],
  [`f(a) = @asmcall ${JULIA_ADD} "=r,r" Int32 Tuple{Int32} a\ng() = 1`, raw`invalid-placeholder \$2`],
  [raw`@asmcall(raw"addd.s32 $0, $0, 1;", "=r,0")`, TYPO],
  ['@asmcall("""{\n.pragma "nounroll"; \\\n  exit; }""")'],
  [raw`b = a' * c'; q = '"'; #= #= " =# =# @asmcall("addd.s32 a, b, c;")`, TYPO],
  [raw`@eval @asmcall($("neg.$t \$0, \$0; neg.$(f(t)) \$0, \$0; addd.s32 a, b, c;"), "=r,0")`, TYPO],
  [raw`code = "addd." * "s32 \$0, \$0, 1;"${"\n"}@eval @asmcall($code, "=r,0")`, TYPO],
  [raw`code = "addd.s32 a, b, c;"${"\n"}f(code) = @eval @asmcall($code, "=r,0") # PTX`, UNREAD],
  ['"""\n@asmcall("addd.s32 a;")\n"""\nf() = 1 # @asmcall("addd.s32 a;")', "0"],
  [raw`@asmcall("mov \$1, \$0;", "=r,r", Int, Tuple{Int}, a)`, "0"],
]);

/** The source with the first fix of its first finding, if there is one. */
function mended(source, name) {
  const fix = findings(source, name)[0].fixes?.[0];
  return fix && source.slice(0, fix.start) + fix.text + source.slice(fix.end);
}

const SCOPELESS = 'asm(".reg .b32 t; mov.b32 t, 1;");';
const SCOPED = 'asm("{ .reg .b32 t; mov.b32 t, 1; }");';
const COMMENTED = 'asm("exit; // why" "exit;");';
const UNSIGNED = 'asm("mov.b32 %0, 1;" : "r"(a));';

// `«old|new»` is what the fix changes. A source without that has a finding, and no fix.
for (const [name, marked] of [
  ["k.cu", `#define OP "«addd|add».s32"\n${ADD}`],
  ["k.cu", `#define OP "addd.s32"\n${ADD}\n${ADD}`],
  ["k.cu", '#define T ".reg .b32 t;"\nasm(T "mov.b32 t, 1;");\nasm(T "mov.b32 t, 2;");'],
  ["k.cu", '#define OP "ad"\nasm(OP "dd.s32 %0, %0, 1;" : "+r"(a));\nasm(OP "d.s32 %0, %0, 1;" : "+r"(a));'],
  ["k.py", `C = "=r,«l|r»"\ninline_asm(T, [x], ${GOOD}, C)`],
  ["k.py", `OP = "addd"\n${call('f"{OP}.s32 $0, $1, 1;"')}`],
  ["k.py", `s = f'''${doubled(kernel(`«${SCOPELESS}|${SCOPED}»`))}'''`],
  ["k.py", `s = '''${doubled(kernel(`«${SCOPELESS}|${SCOPED}»`))} // {name}'''`],
  ["k.py", `s = '''${SCOPELESS}\n// {name}'''`],
  ["k.py", `s = """${kernel(COMMENTED.replace("why", raw`why«|\\n»`))}"""`],
  ["k.py", `s = """${kernel(raw`asm("exit;" "exit;«\n|\\n»");`)}"""`],
  ["k.py", `s = r"""${kernel(COMMENTED.replace("why", raw`why«|\n»`))}"""`],
  ["k.py", `s = "${kernel(UNSIGNED).replaceAll('"', '\\"').replace('"r', '"«|=»r')}"`],
  ["k.py", `s = '''${kernel('asm("mov.u32 %%0, «%%|»%%1;" : "=r"(a) : "r"(b));')}'''`],
  ["k.py", 'InlineAsm(t, "mov.u32 $0, %clock;", "=r"«|, side_effect=True»)'],
  ["k.rs", 'ptx_asm!("mov.u32 %0, «%|%%»laneid;", out("=r") a)'],
  ["k.rs", 'ptx_asm!("neg.s32 %0, %0;", «out("=r")|inout("+r")» a)'],
  ["k.rs", 'ptx_asm!("neg.s64 %0, %0;", inout("+«r|l»") a)'],
  ["k.rs", 'ptx_asm!("mov.u32 %0, %%clock;", out("=r") a«, options(register_only)|»,)'],
  ["k.jl", raw`@asmcall("neg.s32 \$0, «%|\$»1;", "=r,r")`],
  ["k.jl", '@asmcall(raw"neg.s32 $0, «%|$»1;", "=r,r")'],
  ["k.jl", raw`@asmcall("mov.u32 \$0, %clock;", "=r", «false|true», UInt32, Tuple{})`],
  ["k.jl", raw`@asmcall("mov.u32 \$0, %clock;", "=r"«|, true», UInt32, Tuple{})`],
  ["k.jl", raw`@asmcall "mov.u32 \$0, %clock;" "=r"«| true» UInt32 Tuple{}`],
]) {
  test(`${name} is mended: ${marked}`, () => {
    const [before, after] = ["$1", "$2"].map((side) => marked.replace(/«(.*?)\|(.*?)»/g, side));
    assert.equal(mended(before, name), before === after ? undefined : after);
    if (before !== after) assert.deepEqual(summary(after, name), []);
  });
}

test("a finding in a constant leads to the statement", () => {
  const source = `#define OP "addd.s32"\n${ADD}`;
  const [{ start, end }] = findings(source)[0].related;
  assert.equal(`${source.slice(start, end)};`, ADD);
});

test("a comment silences a finding in a constant there, or for one statement", () => {
  const [define, comment] = ['#define OP "addd.s32"', "// ptx-ls: ignore unknown-opcode"];
  assert.deepEqual(summary(`${comment}\n${define}\n${ADD}\n${ADD}`), []);
  assert.deepEqual(summary(`${define}\n${comment}\n${ADD}\n${ADD} ${comment}`), []);
  const source = `${define}\n${ADD} ${comment}\n${ADD}\n${ADD}`;
  assert.deepEqual(
    findings(source).map(({ related }) => source.slice(related[0].start)),
    [`${ADD}\n${ADD}`],
  );
});

test("constants that double at each step are followed only so far", () => {
  const steps = Array.from({ length: 7 }, (_, n) => `#define M${n + 1} ${`M${n} `.repeat(30)}`);
  const { statements, document } = open(`#define M0 "exit;"\n${steps.join("\n")}\nasm(M7);`);
  assert.ok(statements[0].source.text.length < 3e6);
  document.dispose();
});
