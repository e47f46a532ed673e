/** `1 error`, `2 errors`, `no errors`. */
export function counted(count: number | "no", noun: string): string {
  return `${count} ${noun}${count === 1 ? "" : "s"}`;
}

/** `50,000`. The first use of `toLocaleString` takes longer than the check of a small file. */
export function withCommas(count: number): string {
  return String(count).replace(/\B(?=(\d{3})+$)/g, ",");
}
