export function percentile(samples: readonly number[], fraction: number): number {
  const sorted = samples.toSorted((a, b) => a - b);
  return sorted[Math.min(sorted.length - 1, Math.floor(fraction * sorted.length))] ?? Number.NaN;
}

export function median(samples: readonly number[]): number {
  return percentile(samples, 0.5);
}

export function timed<T>(action: () => T): [result: T, milliseconds: number] {
  const start = performance.now();
  const result = action();
  return [result, performance.now() - start];
}

export async function timedAsync<T>(action: () => Promise<T>): Promise<[result: T, milliseconds: number]> {
  const start = performance.now();
  const result = await action();
  return [result, performance.now() - start];
}

/** Counts this process's processor time, which other programs on the machine disturb less. */
export function cpuTimed<T>(action: () => T): [result: T, milliseconds: number] {
  const before = process.cpuUsage();
  const result = action();
  const { user, system } = process.cpuUsage(before);
  return [result, (user + system) / 1000];
}
