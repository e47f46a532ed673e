// A kernel for editors' tests to type with the completion list live.
import type { Page } from "playwright-core";

/** Many of its words are followed by Enter or Tab, and are the beginning of a longer word too. */
export const TYPED_KERNEL: string = `.version 8.0
.target sm_90
.address_size 64
.func nothing
;
.visible .entry scale(
.param .u64 data_size,
.param .u64 data
)
.maxntid 128
{
.reg .pred\t%p<12>;
.reg\t.b32\t%r<20>;
.reg .b64 %rd<4>;
ld.param.u64\t%rd1, [data];
ld.global.L2::128B.u32\t%r1, [%rd1];
mov.u32 %r2, %tid.x;
add.s32\t%r1,\t%r1, %r2;
setp.eq.s32 %p1, %r1, WARP_SZ;
@%p1\tbra\t$L__done;
call.uni
nothing;
st.shared.b16\t[%r2], %r1;
$L__done:
ret
;
}`;

export function withoutIndents(text: string): string {
  return text.replace(/^[ \t]+/gm, "").trimEnd();
}

/** Types at the end of an editor's text. The pause before Enter and Tab lets the list open. */
export async function typeInto({ keyboard }: Page, text: string, pauseMilliseconds: number): Promise<void> {
  for (const key of text) {
    if (key === "\n" || key === "\t") await new Promise((resolve) => setTimeout(resolve, pauseMilliseconds));
    await (key === "\t" ? keyboard.press("Tab") : keyboard.type(key));
    // The bracket that the editor adds.
    if ("([{".includes(key)) await keyboard.press("Delete");
  }
}
