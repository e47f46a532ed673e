// Modifiers that mean the same on most instructions.

export const COMMON: Readonly<Record<string, string>> = {
  ".rn": "Rounds to the nearest value, and a tie to the even one.",
  ".rz": "Rounds towards zero.",
  ".rm": "Rounds down, towards −∞.",
  ".rp": "Rounds up, towards +∞.",
  ".ftz": "Flushes subnormal inputs and results to a zero of the same sign.",
  ".global": "Global memory, which all threads and the host can reach.",
  ".shared": "Shared memory, which the threads of one block have in common.",
  ".f32": "A 32-bit float.",
};
