export const median = (values) => values.toSorted((a, b) => a - b)[values.length >> 1];

/** Prints a ratio beside its target. A miss makes the run fail. */
export function report(name, ratio, target, detail) {
  const verdict = target === undefined ? '' : `(at most ${target}) ${ratio <= target ? 'ok' : 'MISSED'}`;
  if (ratio > target) process.exitCode = 1;
  console.log(`${name.padEnd(58)} ${ratio.toFixed(2).padStart(6)} ${verdict.padEnd(22)} ${detail}`);
}
