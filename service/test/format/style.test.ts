import assert from "node:assert/strict";
import { describe, test } from "node:test";
import { edited, formatted, tokensOf } from "./support.ts";

/** Also holds that the result is final, and that an editor's edits give it too. */
function gives(text, expected = text) {
  assert.equal(formatted(text), expected);
  assert.equal(formatted(expected), expected);
  assert.equal(edited(text), expected);
}

const kernel = (body) => `.entry k()\n{\n${body}\n}\n`;

describe("spaces", () => {
  for (const [text, expected] of [
    ["add.s32\t%r1 ,%r2,-1 ;", "add.s32 %r1, %r2, -1;"],
    ["@ ! %p  ld.v2.f32{ %f1,%f2 } , [ %rd1 + - 8 ] ;", "@!%p ld.v2.f32 {%f1, %f2}, [%rd1+-8];"],
    ["mul  .wide.s32 a,b,c;", "mul .wide.s32 a, b, c;"],
    ["mov.s32 a,- -1;", "mov.s32 a, - -1;"],
    ["ld.s32 a,[b+4 -  -1];", "ld.s32 a, [b+4- -1];"],
    ["mov.s32 a,7%(4)+(.s64)-1*~2<<1?1:0;", "mov.s32 a, 7 % (4) + (.s64) -1 * ~2 << 1 ? 1 : 0;"],
    ["ld.s32 a,[b+7% 4];", "ld.s32 a, [b+7 % 4];"],
    ["add.f64 a,1.5e-3,.5;", "add.f64 a, 1.5e-3, .5;"],
    ["mov.s32 a,0x1e+5;", "mov.s32 a, 0x1e + 5;"],
    ["setp.lt.and.s32 p | q,%tid .x,t [ 1 ],! r;", "setp.lt.and.s32 p|q, %tid.x, t[1], !r;"],
    ["tex.2d.v4.f32.f32 {a,b,c,d}|p,[t,{x,y}];", "tex.2d.v4.f32.f32 {a, b, c, d}|p, [t, {x, y}];"],
    ["call(r),f,(a,b);", "call (r), f, (a, b);"],
    // biome-ignore lint/suspicious/noTemplateCurlyInString: LLVM's placeholder
    ["@%0 add.s32 %[a],${1:r},%%clock;", "@%0 add.s32 %[a], ${1:r}, %%clock;"],
    ["bra  L%= ;", "bra L%=;"],
    [".reg.b32 %r < 4 > ,x;", ".reg .b32 %r<4>, x;"],
    [
      ".const[2] .u64 a [ 2 ]={ generic ( b )+8,0xFF (c) };",
      ".const[2] .u64 a[2] = {generic(b) + 8, 0xFF(c)};",
    ],
    [".global .attribute ( .managed ) .s32 a=1<2;", ".global .attribute(.managed) .s32 a = 1 < 2;"],
    ["T : .branchtargets L < 2 >,M;", "T: .branchtargets L<2>, M;"],
    [
      "P:.callprototype(.param .b32 _)_(.param .b32 _);",
      "P: .callprototype (.param .b32 _) _ (.param .b32 _);",
    ],
    ['.file\t1  "a  ,b//c.cu"', '.file 1 "a  ,b//c.cu"'],
    ["@@DWARF .4byte a - b,.debug_loc + 4", "@@DWARF .4byte a-b, .debug_loc+4"],
    ["@@DWARF  .byte -1,2", "@@DWARF .byte -1, 2"],
    ["add.s32 a/* x */,b,  /* y */c;", "add.s32 a /* x */, b, /* y */ c;"],
    [".version9.0"],
    [".global .align 8.b8 x;"],
  ]) {
    test(text, () => {
      gives(`${text}\n`, `${expected ?? text}\n`);
      assert.deepEqual(tokensOf(expected ?? text), tokensOf(text));
    });
  }
});

test("each statement has a line, bodies are indented and labels stand out", () => {
  gives(
    "\n\n  .entry k ( ) .maxntid 32,1,1 {\n\n  A: B: ret;  \n\n\n\n{ // c\nC: exit; }\n\n} .section .debug_str {S: .b8 1,2}",
    ".entry k()\n.maxntid 32, 1, 1\n{\nA:\nB:\n\tret;\n\n\t{ // c\n\tC:\n\t\texit;\n\t}\n}\n" +
      ".section .debug_str\n{\nS:\n\t.b8 1, 2\n}\n",
  );
});

test("the indent is the editor's", () => {
  assert.equal(
    formatted(kernel("{\nret;\n}"), { insertSpaces: true, tabSize: 2 }),
    kernel("  {\n    ret;\n  }"),
  );
});

test("operands and comments are aligned within a run, and a long line stands out of it", () => {
  const long = "mma.sync.aligned.m16n8k8.row.col.f32.f16.f16.f32 {a}, {b}, {c}, {d};";
  const expected = `\
	.reg .b32 a;        // one
	mov.b32       a, 1; // two
	// between
	.loc 1 2 3
	@p ld.u32     a, [b];
	${long} // three
	ld.global.u32 a, [b];
	membar.gl;

	or.b32 a, a, a;
L:
	not.b32 a, a;`;
  gives(kernel(expected.replace(/ +/g, " ")), kernel(expected));
});

test("a list of parameters is on one line, or has a line for each", () => {
  gives(
    ".func (.reg .b32 r)f (.reg .b32 a,.reg .b32 b) ;\n",
    ".func (.reg .b32 r) f(.reg .b32 a, .reg .b32 b);\n",
  );
  gives(
    ".extern .func f\n(.param .b32 a, // first\n.param .b32 other, .param .b32 c // last\n)\n;\n.func g(\n\n);\n",
    ".extern .func f(\n\t.param .b32 a, // first\n\t.param .b32 other,\n\t.param .b32 c  // last\n);\n.func g();\n",
  );
});

test("a compiler's call is joined, unless a comment is in the way", () => {
  gives(kernel("call.uni (r), \nf, \n(\na, \nb\n)\n, p;"), kernel("\tcall.uni (r), f, (a, b), p;"));
  gives(kernel("call f,\n(\na // c\n)\n;"), kernel("\tcall f,\n\t\t(\n\t\t\ta // c\n\t\t);"));
  gives(kernel("ret // c\n;"), kernel("\tret // c\n\t\t;"));
});

test("the author's line breaks in operands and initializers stand", () => {
  gives(
    kernel("mma.sync\n{a,b}, // d\n{c,\nd};"),
    kernel("\tmma.sync\n\t\t{a, b}, // d\n\t\t{c,\n\t\t\td};"),
  );
  gives(".global .b8 a[2][1]=\n  {\n{1},\n{2}\n  };\n", ".global .b8 a[2][1] =\n{\n\t{1},\n\t{2}\n};\n");
});

describe("text that is not code keeps its white space", () => {
  test("preprocessor lines", () => {
    const macro = "#  define A(x)  x  + \\\n    1 // c";
    gives(
      kernel(`  ${macro}\nmov.b32 a,\n  #if B\n1\n#endif\n;`),
      kernel(`${macro}\n\tmov.b32 a,\n#if B\n\t\t1\n#endif\n\t\t;`),
    );
    gives('ret;  # 1 "a.cu"\nret;\n');
  });

  test("comments", () =>
    gives(kernel("  /* a\n     b */\n//  c  \nret;"), kernel("  /* a\n     b */\n\t//  c  \n\tret;")));

  test("GCC's markers", () => gives(kernel('// BEGIN VAR DEF: x\n//:FUNC_MAP "k"\n\tret;')));

  test("banners", () => {
    gives("member a  b.a:k.o:\n\nFatbin ptx code:\n====\nptxasOptions = \n\n.version 8.0\n");
    gives("Fatbin ptx code:\n====\n ret;\n");
  });

  test("escapes, a NUL and a form feed", () => {
    gives("{\\n\\tret;\\n\\tret; \\\n  }\n");
    gives("ret;\n\f\nret;\n\0");
  });

  test("raw source", () =>
    gives(
      '.nv_intermediate_source_section {\n .code_block { .ir_name: "a"\n.source_begin  x , y\n.source_end }\n}\n',
    ));
});

describe("line ends", () => {
  test("are kept, and a new line ends as the one before", () => {
    gives(
      "{\r\nret; ret;  \r\n\r\n\r\nret;\nret; ret;\n}",
      "{\r\n\tret;\r\n\tret;\r\n\r\n\tret;\n\tret;\n\tret;\n}\n",
    );
    gives("ret; ret;\r\nret;", "ret;\r\nret;\r\nret;\r\n");
    gives("{\rret;\r\r\rret;\r}\r", "{\r\tret;\r\r\tret;\r}\r");
  });

  test("keep the LF that ends a comment for ptxas", () => gives("// c\r\r\r\nret;\n"));

  test("follow a byte order mark", () => gives("\uFEFF\n  ret ;", "\uFEFFret;\n"));

  test("are not added to nothing", () => {
    gives("");
    gives(" \n\n", "");
  });
});

describe("errors", () => {
  test("the lines of a broken statement stay as they are", () => {
    for (const broken of [
      "  add.s32  a b ,c;  ret ; // c ",
      "   mov.b32  a ,1",
      '  .pragma  "x;',
      " ld.u32 a ,\n  [b+ ;",
    ])
      gives(kernel(`exit ;\n${broken}\nmov.b32  a,1;`), kernel(`\texit;\n${broken}\n\tmov.b32 a, 1;`));
  });

  test("a broken statement alone is still PTX", () => gives(" add.s32  a b;\n"));

  const [next, tidyNext] = ["  .entry next() {ret;}", ".entry next()\n{\n\tret;\n}\n"];

  test("a body that only lacks its end is formatted", () =>
    gives(`.entry k()\n{\nret ;\n${next}`, `.entry k()\n{\n\tret;\n${tidyNext}`));

  test("a body whose nesting is in doubt stays as it is, and the next is formatted", () => {
    for (const body of ["  {\n    ret;\n  exit;", "    ret;\n  }\n  exit;"])
      gives(kernel(body) + next, kernel(body) + tidyNext);
  });
});

test("neither depth nor one long operand makes the output grow out of proportion", () => {
  const deep = kernel(`${"{\n".repeat(3000)}ret;${"\n}".repeat(3000)}`);
  assert.ok(formatted(deep).length < 10 * deep.length);
  const name = "a".repeat(100_000);
  const lines = "\tmov.b32 a, 1; // c\n".repeat(100);
  gives(kernel(`${lines}\tmov.b32 ${name}, 1; // c\n\t@${name} bra L; // c\n${lines}\tret;`));
});
