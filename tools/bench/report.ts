/** Prints a figure beside its target. Timings vary with the machine, so a miss is shown and fails nothing. */
export function report(
  what: string,
  figure: string,
  target?: { readonly text: string; readonly isMet: boolean },
): void {
  const verdict = target ? `${target.isMet ? "meets" : "MISSES"} ${target.text}` : "";
  console.log(`  ${what.padEnd(52)}${figure.padStart(22)}  ${verdict}`.trimEnd());
}

export function atMost(value: number, limit: number, unit = ""): { text: string; isMet: boolean } {
  return { text: `≤ ${limit}${unit}`, isMet: value <= limit };
}

export function percentile(values: readonly number[], share: number): number {
  return values.toSorted((a, b) => a - b)[Math.ceil(share * values.length) - 1] ?? Number.NaN;
}

function mean(values: readonly number[]): number {
  return values.reduce((sum, value) => sum + value, 0) / values.length;
}

/** The 95% interval of the mean, by the normal approximation. */
export function interval(values: readonly number[]): [low: number, high: number] {
  const middle = mean(values);
  const variance = values.reduce((sum, value) => sum + (value - middle) ** 2, 0) / (values.length - 1);
  const margin = 1.96 * Math.sqrt(variance / values.length);
  return [middle - margin, middle + margin];
}

export function whole(value: number): string {
  return Math.round(value).toLocaleString("en");
}

export function describeRows(rows: readonly number[]): string {
  const [low, high] = interval(rows).map(whole);
  return `mean ${whole(mean(rows))} rows, 95% interval ${low} to ${high}, over ${whole(rows.length)} games`;
}

export function atLeast(value: number, limit: number, unit = ""): { text: string; isMet: boolean } {
  return { isMet: value >= limit, text: `≥ ${limit}${unit}` };
}
