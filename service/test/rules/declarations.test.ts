import { header, inKernel, inModule, testClean, testErrors, testWarnings } from "./support.ts";

testErrors("invalid-header", [
  ["no version", "«.target sm_90»\n.entry k() { ret; }"],
  ["no target", ".version 9.0\n«.address_size 64»\n"],
  ["a late version", `.global .b32 g;\n«.version 9.0»\n.target sm_90\n`],
  ["a late target", `${header()}«.target sm_80»\n`],
  ["a version that never was", header("«7.9»", "sm_80")],
  ["an unknown target", header("9.0", "«sm90»"), /did you mean `sm_90`/],
  ["an odd address size", ".version 9.0\n.target sm_90\n«.address_size 48»\n"],
]);

testWarnings("invalid-header", [["debug with no sections", header("9.0", "sm_90, «debug»")]]);

testErrors("misplaced-statement", [
  ["an instruction in a module", inModule("«ret;»")],
  ["a register in a module", inModule("«.reg .b32 r;»")],
  ["a file in a body", inKernel('«.file 1 "a.cu"»')],
]);

testErrors("invalid-declaration", [
  ["a type for instructions", inKernel(".reg «.bf16» h;"), /`.b16`/],
  ["a predicate in memory", inModule(".global «.pred» p;")],
  ["a wide vector", inModule(".global «.v4» .f64 v;")],
  ["an alignment", inModule(".global «.align 3» .b8 a;")],
  ["an array of registers", inKernel(".reg .b32 a«[2]»;")],
  ["an array with no size", inModule(".global .b32 «a[]»;")],
  ["a reserved name", inKernel(".reg .b32 «inlined_at»;")],
  ["linkage in a body", inKernel("«.extern» .shared .b8 s[];")],
  ["a kernel's parameter in a register", inModule(".entry k(«.reg .b32 a») { ret; }")],
  ["a pointer on a function", inModule(".func f(.param .u64 «.ptr» a) { ret; }")],
  ["a pointer to a plain type", inModule(".entry k(.param .u64 .ptr «.f32» a) { ret; }")],
  ["an over-aligned parameter", inModule(".func f(.param .align 256 .b8 «a»[4]) { ret; }")],
  ["too much parameter space", inModule(".entry «k»(.param .b8 a[40000]) { ret; }")],
  ["an external body", inModule("«.extern» .func f() { ret; }")],
  ["an attribute", inModule(".const .attribute(«.managed») .b32 a;")],
]);

testErrors("invalid-initializer", [
  ["too many values", inModule(".global .b32 a[2] = «{1, 2, 3}»;")],
  ["a flat list", inModule(".global .b32 a[2][2] = «{1, 2}»;")],
  ["an integer for a float", inModule(".global .f32 a = «1»;")],
  ["shared memory", inModule(".shared .b32 a = «1»;")],
  ["its own address", inModule(".global .u64 a = «a»;")],
  ["a mask", inModule(".global .u8 a[1] = {«0xF0»(1)};")],
  ["a texture's field", inModule(".global .texref t = { «widht» = 4 };"), /`width`/],
]);

const FILE = '.file 1 "a.cu"\n.section .debug_str { name: .b8 0 }';

testErrors("invalid-directive", [
  ["tuning on a function", inModule(".func f() «.maxnreg» 32 { ret; }")],
  ["two thread counts", inModule(".entry k() .maxntid 32 «.reqntid» 32 { ret; }")],
  ["no threads", inModule(".entry k() .maxntid «0» { ret; }")],
  ["a pragma outside a body", inModule('.pragma «"frequency 3"»;')],
  ["an alias of another signature", inModule(".func f() { ret; }\n.func g(.reg .b32 a);\n«.alias g, f;»")],
  ["a variable among branch targets", inKernel("T: .branchtargets «%r1»;")],
  ["a byte out of range", inModule(".section .debug_info { .b8 255,«256» }")],
  ["the last of many bytes", inModule(`.section .debug_info { .b8 ${"12,".repeat(200)}«256» }`)],
  ["inlining at no place", inKernel(".loc 1 2 3, function_name name, «inlined_at 1 9 9»", FILE)],
]);

testWarnings("invalid-directive", [["an unknown pragma", inModule('.pragma «"nounrol"»;'), /`nounroll`/]]);

testErrors("conflicting-declaration", [
  ["a parameter's type", inModule(".func f(.reg .b32 a);\n.func «f»(.reg .b64 a) { ret; }")],
  ["linkage", inModule(".func f();\n.visible .func «f»() { ret; }")],
  ["a directive", inModule(".func f() .noreturn;\n.func «f»() { trap; }")],
  ["a variable's size", inModule(".extern .global .b32 a[4];\n.visible .global .b32 «a»[5];")],
]);

testErrors("undefined-function", [["a prototype alone", inModule(".func «f»();")]]);

testErrors("syntax-error", [
  ["an expression for a size", inModule(".global .b32 a[«2*4»];")],
  ["a name for a count", inKernel(".reg .b32 x<«N»>;")],
  ["a name glued to its keyword", inModule(".entry«k»() { ret; }")],
  ["a number glued to a dot", inModule(".global .align «8».b8 a;")],
  ["a directory in a file", inModule('.file 1 «"src"» "a.cu"')],
  ["a label in a list", inModule(".section .debug_info { .b32 1, «L» }")],
  ["a keyword for a section", inModule(".section «.global» { }")],
  ["a prototype in a body with no `;`", inKernel("«.extern .func f()»")],
  ["no state space", inKernel("«.b32» a;")],
  ["an escape of C", inKernel("exit;«\\n»")],
]);

testErrors("preprocessor", [["a macro", inModule("«#define N 4»\n.global .b32 a[N];")]]);

testClean([
  ["a line marker", inModule('# 12 "a.cu" 2\n#line 3 "b.cu"')],
  ["an unnamed parameter of a kernel", inModule(".entry k(.param .b32 _) { ret; }")],
  ["a pointer to a texture", inModule(".entry k(.param .u64 .ptr .texref a) { ret; }")],
  ["a partly filled table", inModule(".global .b32 a[][2] = {{1, 2}, {3}};")],
  ["addresses", inModule(".global .b32 a;\n.global .u8 b[2] = {0xFF(a), 0xFF00(generic(a)+4)};")],
  ["its own address after `.extern`", inModule(".extern .global .u64 a;\n.visible .global .u64 a = a;")],
  ["an alias", inModule(".func f() .abi_preserve 8 { ret; }\n.func g();\n.alias g, f;")],
  ["inlining", inKernel(".loc 1 0x9 9\n.loc 1 2 3, function_name name, inlined_at 1 9 9", FILE)],
  ["ISA 1.4", ".version 1.4\n.target sm_10, map_f64_to_f32\n.tex .u32 t;\n.reg .u32 r;\n.entry k { exit; }"],
]);
