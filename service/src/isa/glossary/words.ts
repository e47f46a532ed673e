// Words that need no instruction to mean something, under the anchor of their section in NVIDIA's manual.

type Lines = Readonly<Record<string, string>>;

function byWidth(letter: string, widths: readonly number[], line: (bits: number) => string): Lines {
  return Object.fromEntries(widths.map((bits) => [`.${letter}${bits}`, line(bits)]));
}

function unsigned(bits: number): string {
  return `An unsigned ${bits}-bit integer${bits <= 16 ? `, from 0 to ${2 ** bits - 1}` : ""}.`;
}

function signed(bits: number): string {
  const half = 2 ** (bits - 1);
  return `A signed ${bits}-bit integer${bits <= 16 ? `, from −${half} to ${half - 1}` : ", in two's complement"}.`;
}

export const WORDS_BY_SECTION: Readonly<Record<string, Lines>> = {
  "fundamental-types": {
    ...byWidth("b", [8, 16, 32, 64], (bits) => `${bits} untyped bits, which fit any type of that width.`),
    ...byWidth("u", [8, 16, 32, 64], unsigned),
    ...byWidth("s", [8, 16, 32, 64], signed),
    ".b128": "128 untyped bits, taken as one value.",
    ".pred": "A predicate: true or false, as in the guard `@p`.",
    ".f16": "A 16-bit float, with 5 exponent and 10 fraction bits; at most 65504.",
    ".f32": "A 32-bit IEEE 754 float, C's `float`.",
    ".f64": "A 64-bit IEEE 754 float, C's `double`.",
  },
  "warp-level-matrix-data-types": {
    ...byWidth("u", [4], unsigned),
    ...byWidth("s", [4], signed),
    ".b1": "A single bit; 32 of them share a register.",
  },
  "data-movement-and-conversion-instructions-cvt-pack": {
    ...byWidth("u", [2], unsigned),
    ...byWidth("s", [2], signed),
  },
  "alternate-floating-point-data-formats": {
    ".bf16": "A 16-bit float with the range of `.f32`: 8 exponent and 7 fraction bits.",
    ".tf32": "A tensor-core float in 32 bits, with the range of `.f32` and at least 10 fraction bits.",
    ".e4m3": "An 8-bit float, with 4 exponent and 3 fraction bits; at most 448, and no infinity.",
    ".e5m2": "An 8-bit float, with 5 exponent and 2 fraction bits; at most 57344.",
    ".e3m2": "A 6-bit float, with 3 exponent and 2 fraction bits; at most 28, and no infinity or NaN.",
    ".e2m3": "A 6-bit float, with 2 exponent and 3 fraction bits; at most 7.5, and no infinity or NaN.",
    ".e2m1": "A 4-bit float: plus or minus 0, 0.5, 1, 1.5, 2, 3, 4 or 6.",
    ".ue8m0": "A power of two, stored as an 8-bit exponent with no sign; `0xFF` is NaN.",
    ".ue4m3": "A 7-bit float with no sign, 4 exponent and 3 fraction bits, in a byte; `0x7F` is NaN.",
  },
  "packed-floating-point-data-types": {
    ".f16x2": "Two `.f16` floats in 32 bits.",
    ".bf16x2": "Two `.bf16` floats, of 8 exponent and 7 fraction bits, in a `.b32` register.",
    ".f32x2": "Two `.f32` floats in a `.b64` register.",
    ".e4m3x2": "Two 8-bit floats, of 4 exponent and 3 fraction bits, in a `.b16` register.",
    ".e5m2x2": "Two 8-bit floats, of 5 exponent and 2 fraction bits, in a `.b16` register.",
    ".e3m2x2": "Two 6-bit floats, of 3 exponent and 2 fraction bits, low in the bytes of a `.b16` register.",
    ".e2m3x2": "Two 6-bit floats, of 2 exponent and 3 fraction bits, low in the bytes of a `.b16` register.",
    ".e2m1x2": "Two 4-bit floats, of 2 exponent bits and 1 fraction bit, in a `.b8` register.",
    ".ue8m0x2": "Two powers of two, each an 8-bit exponent with no sign, in a `.b16` register.",
    ".ue5m3x2": "Two 8-bit floats with no sign, of 5 exponent and 3 fraction bits, in a `.b16` register.",
    ".e4m3x4": "Four 8-bit floats, of 4 exponent and 3 fraction bits, in a `.b32` register.",
    ".e5m2x4": "Four 8-bit floats, of 5 exponent and 2 fraction bits, in a `.b32` register.",
    ".e3m2x4": "Four 6-bit floats, of 3 exponent and 2 fraction bits, low in the bytes of a `.b32` register.",
    ".e2m3x4": "Four 6-bit floats, of 2 exponent and 3 fraction bits, low in the bytes of a `.b32` register.",
    ".e2m1x4": "Four 4-bit floats, of 2 exponent bits and 1 fraction bit, in a `.b16` register.",
    ".e2m1p4x4": "Four 4-bit `.e2m1` floats, low in the bytes of a `.b32` register.",
    ".ue8m0x4": "Four powers of two, each an 8-bit exponent with no sign, in a `.b32` register.",
  },
  "packed-integer-data-types": {
    ".u16x2": "Two unsigned 16-bit integers in a `.b32` register.",
    ".s16x2": "Two signed 16-bit integers in a `.b32` register.",
    ".u8x4": "Four unsigned bytes in a `.b32` register.",
    ".s8x4": "Four signed bytes in a `.b32` register.",
  },
  "packed-fixed-point-data-types": {
    ".s2f6x2": "Two fixed-point bytes in a `.b16` register, each from −2 to just under 2 in steps of 1/64.",
  },
  "texture-sampler-and-surface-types": {
    ".texref": "An opaque handle of a texture, which `tex` samples.",
    ".samplerref": "An opaque handle of a sampler: how to filter a texture, and what lies past its edges.",
    ".surfref": "An opaque handle of a surface, which `suld` reads and `sust` writes.",
  },
  vectors: {
    ".v2": "A vector of two elements of the type, which `.x` and `.y` select.",
    ".v4": "A vector of four elements of the type, which `.x`, `.y`, `.z` and `.w` select.",
  },

  "register-state-space": {
    ".reg":
      "Registers, which each thread has for itself. They have no address, and ptxas spills what does not fit.",
  },
  "global-state-space": { ".global": "Global memory, which all threads and the host can reach." },
  "local-state-space": { ".local": "Local memory, which each thread has for itself, usually on its stack." },
  "constant-state-space": { ".const": "Constant memory, which the host fills and kernels can only read." },
  "banked-constant-state-space-deprecated": {
    ".const[N]": "One of the eleven 64 KB banks of constant memory, which had numbers before PTX ISA 2.2.",
  },
  "shared-state-space": {
    ".shared": "Shared memory, which the threads of one CTA have in common.",
    ".shared::cta": "The shared memory of this thread's own CTA, as with plain `.shared`.",
    ".shared::cluster": "The shared memory of any CTA in the cluster, this one included.",
  },
  "parameter-state-space": {
    ".param": "Parameter space, which holds a kernel's arguments, and the arguments and results of calls.",
    ".param::entry": "The parameters of the kernel, which are read-only and the same for all threads.",
    ".param::func": "The arguments and results of a function call, which each thread has for itself.",
  },

  "variable-and-function-attribute-directive-attribute": {
    ".managed":
      "Puts a global variable in unified memory, where the host and other GPUs can use it directly.",
    ".unified":
      "Marks a function or a read-only variable that has one address on the host and all GPUs. A load from it says so too.",
  },
  initializers: {
    generic: "Gives a variable's generic address, in place of its address in its own state space.",
  },
  "identifiers-predefined-identifiers": {
    WARP_SZ: "The number of threads in a warp: 32 on every GPU so far.",
  },

  "debugging-directives-loc": {
    function_name:
      "Names the inlined function that the code is from, by the label of a string in `.debug_str`.",
    inlined_at: "Gives the file, line and column of the call that was inlined.",
  },
  "debugging-directives-atatdwarf": {
    ".byte": "Debug data in units of 1 byte.",
    ".2byte": "Debug data in units of 2 bytes.",
    ".4byte": "Debug data in units of 4 bytes.",
    ".8byte": "Debug data in units of 8 bytes.",
    ".quad": "Debug data in units of 8 bytes.",
  },
  "debugging-directives-section": {
    ".debug_info": "The DWARF section that describes the source's functions, variables and types.",
    ".debug_abbrev": "The DWARF section that gives the layouts of the entries in `.debug_info`.",
    ".debug_str": "The DWARF section of strings, such as the names of inlined functions.",
    ".debug_line": "The DWARF section that maps code to lines of the source.",
    ".debug_loc": "The DWARF section that says where each variable lives, over each range of code.",
    ".debug_ranges": "The DWARF section that lists the ranges of code of scopes that are in several pieces.",
    ".debug_frame": "The DWARF section that says how to find a function's caller and its saved registers.",
    ".debug_aranges": "The DWARF section that maps addresses of code to the units of `.debug_info`.",
    ".debug_macinfo": "The DWARF section that records the source's macros.",
    ".debug_pubnames": "The DWARF section that indexes global functions and variables by name.",
    ".debug_pubtypes": "The DWARF section that indexes global types by name.",
  },
};

/** The same for the strings of `.pragma`, by their first word. */
export const PRAGMAS_BY_SECTION: Readonly<Record<string, Lines>> = {
  "pragma-strings-nounroll": {
    nounroll:
      "Keeps ptxas from unrolling loops: all those of the module or kernel or, at the top of a loop's first block, that one.",
  },
  "pragma-strings-used-bytes-mask": {
    used_bytes_mask:
      "Says which bytes of the next load are really used: one bit for each, the lowest byte in bit 0.",
  },
  "pragma-strings-enable-smem-spilling": {
    enable_smem_spilling:
      "Lets ptxas spill this function's registers to shared memory, before it turns to local memory.",
  },
  "pragma-strings-frequency": {
    frequency: "Tells the optimizer how many times a thread runs the basic block that it begins.",
  },
  "descriptions-pragma-strings": {
    mma_throughput: "Turns on loop optimizations for the matrix products of this kernel.",
  },
};
