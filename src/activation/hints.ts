import { describeMatch, type KeyFinder, type Match } from './key-finder';
import { LOOK_BACK, type KeyText } from './texts';
import type { BookEntry, Hint, RecursionLimit, ScanRecord } from './types';

/** What nearly made an entry match, the likeliest cause first. `wasRead` covers every pass that tried it. */
export function hintFor(
  entry: BookEntry,
  wasRead: (text: KeyText) => boolean,
  record: ScanRecord,
  finder: KeyFinder,
): Hint {
  const words = entry.keys.filter((key) => !finder.isRegex(key));
  const { caseSensitive, wholeWords } = entry;
  const inOtherCase = caseSensitive && finder.findAny(words, { caseSensitive: false, wholeWords }, wasRead);
  if (inOtherCase) return { hint: 'letter-case', ...describeMatch(inOtherCase) };
  const inLongerWord = wholeWords && finder.findAny(words, { caseSensitive, wholeWords: false }, wasRead);
  if (inLongerWord) return { hint: 'whole-word', ...describeMatch(inLongerWord) };

  const findUnread = (fits: (text: KeyText) => boolean): Match[] =>
    entry.keys.flatMap((key) => finder.findAny([key], entry, (text) => fits(text) && !wasRead(text)) ?? []);

  const depthOf = ({ in: text }: Match): number => (text.kind === 'message' ? text.depth : Infinity);
  const inOldMessages = findUnread((text) => text.kind === 'message' && text.depth < LOOK_BACK);
  const [nearest] = inOldMessages.sort((a, b) => depthOf(a) - depthOf(b));
  if (nearest) {
    const depths = { depthNeeded: depthOf(nearest) + 1, ownDepth: entry.scanDepth !== undefined };
    return { hint: 'too-deep', ...depths, ...describeMatch(nearest) };
  }

  const [inEntry] = findUnread(({ kind }) => kind === 'entry');
  if (inEntry?.in.kind === 'entry') {
    const cause = recursionLimit(entry, inEntry.in, record);
    return { hint: 'no-recursion', ...(cause && { cause }), ...describeMatch(inEntry) };
  }

  const [elsewhere] = findUnread(
    ({ kind }) => kind === 'card' || kind === 'prompt' || kind === 'stored-message',
  );
  if (elsewhere) {
    const cause = elsewhere.in.kind === 'stored-message' && (elsewhere.in.hidden ? 'hidden' : 'regex');
    return { hint: 'not-scanned', ...(cause && { cause }), ...describeMatch(elsewhere) };
  }

  // The key field splits at commas, which leaves "/a[" and "b]/i".
  const broken = words.find((key) => /^\/.|[^\s/]\/[gimsuy]*$/.test(key.trim()) && !/^\w+\/\w+$/.test(key));
  return broken ? { hint: 'broken-regex', key: broken } : { hint: null };
}

function recursionLimit(
  entry: BookEntry,
  source: KeyText & { kind: 'entry' },
  { recursive, stepLimit, passes }: ScanRecord,
): RecursionLimit | undefined {
  if (!recursive) return 'recursion-off';
  if (source.preventsRecursion) return 'prevented';
  if (entry.nonRecursable) return 'non-recursable';
  if ((entry.scanDepth ?? passes[0]?.depth ?? 1) <= 0) return 'scan-depth';
  if (passes[source.pass]?.budgetUsedUp) return 'budget';
  return stepLimit && passes.length >= stepLimit ? 'step-limit' : undefined;
}
