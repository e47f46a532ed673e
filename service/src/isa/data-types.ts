// PTX's data types, and which registers can stand for which.

export interface DataType {
  readonly name: string;
  readonly bits: number;
  /** A `packed` type has no registers of its own: its values live in `.b` registers. */
  readonly kind: "bits" | "integer" | "float" | "packed" | "predicate";
}

const NAMES_BY_KIND: Record<DataType["kind"], Record<number, string>> = {
  predicate: { 1: "pred" },
  bits: { 1: "b1", 8: "b8", 16: "b16", 32: "b32", 64: "b64", 128: "b128" },
  integer: { 2: "u2 s2", 4: "u4 s4", 8: "u8 s8", 16: "u16 s16", 32: "u32 s32", 64: "u64 s64" },
  float: { 16: "f16", 32: "f32 f16x2", 64: "f64" },
  packed: {
    8: "e4m3 e5m2 e3m2 e2m3 e2m1 ue8m0 ue4m3 e2m1x2",
    16: "bf16 e4m3x2 e5m2x2 e2m3x2 e3m2x2 ue8m0x2 ue5m3x2 s2f6x2 e2m1x4",
    32: "bf16x2 tf32 u16x2 s16x2 u8x4 s8x4 e4m3x4 e5m2x4 e2m3x4 e3m2x4 e2m1p4x4 ue8m0x4",
    64: "f32x2",
  },
};

export const DATA_TYPES: ReadonlyMap<string, DataType> = new Map(
  Object.entries(NAMES_BY_KIND).flatMap(([kind, byWidth]) =>
    Object.entries(byWidth).flatMap(([bits, names]) =>
      names.split(" ").map((word): [string, DataType] => {
        const name = `.${word}`;
        return [name, { name, bits: Number(bits), kind: kind as DataType["kind"] }];
      }),
    ),
  ),
);

/** Whether a register can hold a `wanted` value. Loads, stores and conversions let it be wider. */
export function holds(register: DataType, wanted: DataType, mayBeWider: boolean): boolean {
  if (register === wanted) return true;
  // ptxas takes an .f16x2 register for integers, packed ones included, and even for a predicate.
  if (register.name === ".f16x2" && /^\.(pred|[us]\d+x\d)$/.test(wanted.name)) return true;
  if (register.kind === "predicate" || wanted.kind === "predicate") return false;
  if (mayBeWider ? register.bits < wanted.bits : register.bits !== wanted.bits) return false;
  if (register.kind === "bits" || wanted.kind === "bits") return true;

  return wanted.kind === "integer" && (register.kind === "integer" || register.name === ".f16x2");
}

/** `.shared` for `.shared::cta`; undefined for a modifier that is no state space. */
export function stateSpace(modifier: string): string | undefined {
  return /^\.(global|shared|local|const|param)(?=$|::)/.exec(modifier)?.[0];
}
