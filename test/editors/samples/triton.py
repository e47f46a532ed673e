import triton.language as tl


def forms(x, y, rounding):
    tl.inline_asm_elementwise("ex2.approx.f32 $0, $1;", "=f,f", [x], tl.float32, True, 1)
    tl.inline_asm_elementwise(
        asm="""
        {
            .reg .b8 low<4>;  // unpack
            mov.b32 {low0, low1, low2, low3}, $1;
        }
        """,
        constraints="=r,r",
        args=[x],
    )
    tl.inline_asm_elementwise(
        "// first a note\n"
        "mov.u32 $0, %smid;\n\t"
        "bar.sync 7;",
        "=r",
    )
    tl.inline_asm_elementwise(f"{{ cvt.{rounding}.s32.f32 $0, $1; }}", "=r,f", [y])
    tl.inline_asm_elementwise("v_add_f32 $0, $1, $2", "=v,v,v", [x, y])
    llvm.inline_asm(T.f32(), [x, y], "lg2.approx.f32 $0, $1;", "=f,f")
    cute.arch.inline_ptx("nanosleep.u32 {$r0};", read_only_args=[x])
    tl.inline_asm_elementwise("sin.approx.{} $0, $1;".format("f32"), "=f,f")
    print("neg.s32 %r1, %r2;")
