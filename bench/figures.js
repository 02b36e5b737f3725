export const median = (values) => values.toSorted((a, b) => a - b)[values.length >> 1];

/** Prints a ratio beside its target. A miss makes the run fail. */
export function report(name, ratio, target, detail) {
  const verdict = target === undefined ? '' : `(at most ${target}) ${ratio <= target ? 'ok' : 'MISSED'}`;
  if (ratio > target) process.exitCode = 1;
  console.log(`${name.padEnd(58)} ${ratio.toFixed(2).padStart(6)} ${verdict.padEnd(22)} ${detail}`);
}

/** Prints the ratio of two times in milliseconds. */
export const compare = (name, time, base, target) =>
  report(name, time / base, target, `${time.toPrecision(4)} ms, ${base.toPrecision(4)} ms`);

/** A tab's heap in MB, once its idle work is done and its garbage collected. */
export async function heapOf({ page }) {
  // The tests' own record of what was activated.
  await page.evaluate(() => (globalThis.announced.length = 0));
  await page.waitForTimeout(2000);
  const devtools = await page.context().newCDPSession(page);
  await devtools.send('HeapProfiler.collectGarbage');
  return (await devtools.send('Runtime.getHeapUsage')).usedSize / 1e6;
}
