// What each word after `.target` means.

const OPTIONS: Readonly<Record<string, string>> = {
  texmode_unified: "Each texture carries its own sampling settings. This is the default.",
  texmode_independent: "Textures and samplers are separate objects, which each fetch pairs up.",
  debug: "Says that the module has DWARF data, and has the assembler keep what a source debugger needs.",
  map_f64_to_f32:
    "Runs every `.f64` instruction in single precision. The values still take 64 bits of memory.",
};

const GENERATIONS: Readonly<Record<string, string>> = {
  Tesla: "10 11 12 13",
  Fermi: "20 21",
  Kepler: "30 32 35 37",
  Maxwell: "50 52 53",
  Pascal: "60 61 62",
  Volta: "70 72",
  Turing: "75",
  Ampere: "80 86 87 88",
  Ada: "89",
  Hopper: "90",
  Blackwell: "100 101 103 110 120 121",
  Rubin: "107",
};

const PRODUCTS: Readonly<Record<string, string>> = {
  60: "P100",
  61: "GeForce 10",
  70: "V100",
  75: "T4, GeForce RTX 20",
  80: "A100",
  86: "A40, GeForce RTX 30",
  87: "Jetson Orin",
  89: "L40, GeForce RTX 40",
  90: "H100, H200",
  100: "B200",
  103: "B300",
  110: "Jetson Thor",
  120: "GeForce RTX 50",
  121: "GB10",
};

const REACH: Readonly<Record<string, string>> = {
  "": "The PTX also runs on later GPUs.",
  a: "The `a` adds features of this architecture alone, so the PTX runs on no other.",
  f: "The `f` adds features of this family, so the PTX runs only here and on the family's later members.",
};

/** `name` is one of the table's targets or options. */
export function describeTarget(name: string): string {
  const [, number = "", suffix = ""] = /^sm_(\d+)([af]?)$/.exec(name) ?? [];
  const generation = Object.keys(GENERATIONS).find((each) => GENERATIONS[each]?.split(" ").includes(number));
  if (!generation)
    return OPTIONS[name] ?? "A target that ptxas knows, and that the manual does not describe.";
  const products = PRODUCTS[number] ? ` (${PRODUCTS[number]})` : "";
  const renamed = number === "101" ? ` From PTX ISA 9.0 it is called \`sm_110${suffix}\`.` : "";
  return `${generation} GPUs of compute capability ${(Number(number) / 10).toFixed(1)}${products}. ${REACH[suffix]}${renamed}`;
}
