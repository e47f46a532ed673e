fn reverse<'a>(a: &'a u32) -> u32 {
    let r: u32;
    unsafe {
        asm!("{{ .reg .b32 t; // scratch", "not.b32 t, {a};", r"brev.b32 {}, t; }}", out(reg32) r, a = in(reg32) *a);
        asm!("lea {0:e}, [{0:e} + 1]", inout(reg) r);
    }
    r
}
