import { brokenRegexIn } from '../../scan/keys/broken-regex';
import {
  describeMatch,
  KeyFinder,
  type Among,
  type Match,
  type MatchRules,
} from '../../scan/keys/key-finder';
import { LOOK_BACK, type EntryText } from '../../scan/keys/texts';
import type { BookEntry, ScanRecord } from '../../scan/data/record';
import type { Hint, Mismatch, NearMiss, RecursionLimit } from '../../scan/data/reasons';
import type { NearWords } from './near-words';

/** What nearly made one of `keys` match, the likeliest cause first. `wasRead` covers every pass that tried them. */
export function hintFor(
  keys: string[],
  entry: BookEntry,
  wasRead: Among,
  record: ScanRecord,
  finder: KeyFinder,
  nearWords: () => NearWords,
): Hint {
  const search = new NearMissSearch(
    keys.filter((key) => finder.mayBeAnywhere(key)),
    entry,
    wasRead,
    record,
    finder,
  );
  const miss = search.likeliest();
  // A key that is nearly in the scanned text says more than one that is in a text which was not scanned.
  if (miss?.hint === 'letter-case' || miss?.hint === 'whole-word') return miss;
  for (const key of keys) {
    const match = finder.findAny(finder.respellingsOf(key), entry, wasRead);
    if (match)
      return { hint: finder.isRegex(key) ? 'letter-case' : 'spelling', ...describeMatch(match), key };
  }
  for (const key of keys) {
    const near = nearWords().find(key.trim(), wasRead);
    if (near) return { hint: near.hint, suggestedKey: near.suggestedKey, ...describeMatch({ ...near, key }) };
  }
  if (miss) return miss;
  const broken = brokenRegexIn(keys, (key) => finder.isRegex(key));
  if (broken) return { hint: 'broken-regex', key: broken };
  const gaveUp = keys.find((key) => finder.tooSlow.has(key));
  return gaveUp ? { hint: null, gaveUp } : { hint: null };
}

/** An entry's rules for matching, less some. "Dragons" may be meant for the key "dragon", but "myself" is not for "elf". */
export const rulesWithout = ({ caseSensitive, wholeWords }: BookEntry, waived: Mismatch[]): MatchRules => ({
  caseSensitive: caseSensitive && !waived.includes('letter-case'),
  wholeWords: wholeWords && (waived.includes('whole-word') ? 'start' : true),
});

/** The ways to loosen an entry's rules, the least first. */
export function waiversOf({ caseSensitive, wholeWords }: BookEntry): Mismatch[][] {
  const single = [
    ...(caseSensitive ? ['letter-case' as const] : []),
    ...(wholeWords ? ['whole-word' as const] : []),
  ];
  return [...single.map((each) => [each]), ...(single.length > 1 ? [single] : [])];
}

const wholeWordAt = ({ in: { text }, start, end }: Match): string =>
  text.slice(start, end) + (/^[\p{L}\w]{1,40}/u.exec(text.slice(end))?.[0] ?? '');

class NearMissSearch {
  constructor(
    private readonly keys: string[],
    private readonly entry: BookEntry,
    private readonly wasRead: Among,
    private readonly record: ScanRecord,
    private readonly finder: KeyFinder,
  ) {}

  likeliest(): NearMiss | undefined {
    if (!this.keys.length) return undefined;
    const { entry } = this;
    for (const waived of waiversOf(entry)) {
      const [hint, ...also] = waived;
      const match = this.finder.findAny(this.words, rulesWithout(entry, waived), this.wasRead);
      if (!hint || !match) continue;
      return {
        hint,
        ...describeMatch(match),
        ...(also.length > 0 && { also }),
        ...(waived.includes('whole-word') && { suggestedKey: wholeWordAt(match) }),
      };
    }
    for (const also of [[], ...waiversOf(entry)]) {
      const rules = rulesWithout(entry, also);
      const miss = this.tooDeep(rules) ?? this.inEntry(rules) ?? this.notScanned(rules);
      if (miss) return also.length ? { ...miss, also } : miss;
    }
    return undefined;
  }

  /** The keys that are no regexes. Only those follow an entry's rules for case and whole words. */
  private get words(): string[] {
    return this.keys.filter((key) => !this.finder.isRegex(key));
  }

  /** The nearest match of each key, in a text that fits and was not read. */
  private unread(rules: MatchRules, fits: Among): Match[] {
    return this.keys.flatMap((key) => {
      // A regex may need a message that was read beside one that was not.
      const among: Among = (text) =>
        fits(text) && (!this.wasRead(text) || (text.kind === 'message' && this.finder.isRegex(key)));
      const match = this.finder.findNearest(key, rules, among);
      return match && !this.wasRead(match.in) ? [match] : [];
    });
  }

  private tooDeep(rules: MatchRules): NearMiss | undefined {
    const depthOf = ({ in: text }: Match): number => (text.kind === 'message' ? text.depth : Infinity);
    const matches = this.unread(rules, (text) => text.kind === 'message' && text.depth < LOOK_BACK);
    const [nearest] = matches.sort((a, b) => depthOf(a) - depthOf(b));
    const { scanDepth = this.record.depth } = this.entry;
    const ownDepth = this.entry.scanDepth !== undefined;
    return (
      nearest && {
        hint: 'too-deep',
        depthNeeded: depthOf(nearest) + 1,
        ownDepth,
        scanDepth,
        ...describeMatch(nearest),
      }
    );
  }

  private inEntry(rules: MatchRules): NearMiss | undefined {
    const [match] = this.unread(rules, ({ kind }) => kind === 'entry');
    if (match?.in.kind !== 'entry') return undefined;
    const cause = recursionLimit(this.entry, match.in, this.record);
    return { hint: 'no-recursion', ...(cause && { cause }), ...describeMatch(match) };
  }

  private notScanned(rules: MatchRules): NearMiss | undefined {
    const [match] = this.unread(rules, ({ kind }) => kind !== 'message' && kind !== 'entry');
    if (!match) return undefined;
    const text = match.in;
    const isTicked =
      text.kind === 'card'
        ? this.entry.cardFields.includes(text.field)
        : text.kind === 'prompt' && text.scanned;
    const cause =
      text.kind === 'stored-message'
        ? text.isTranslation
          ? 'translation'
          : text.hidden
            ? 'hidden'
            : 'regex'
        : isTicked && 'scan-depth';
    return { hint: 'not-scanned', ...(cause && { cause }), ...describeMatch(match) };
  }
}

function recursionLimit(
  entry: BookEntry,
  source: EntryText,
  { recursive, stepLimit, passes, depth }: ScanRecord,
): RecursionLimit | undefined {
  if (!recursive) return 'recursion-off';
  if (source.preventsRecursion) return 'prevented';
  if (entry.nonRecursable) return 'non-recursable';
  if ((entry.scanDepth ?? depth) <= 0) return 'scan-depth';
  if (passes[source.pass]?.budgetUsedUp) return 'budget';
  return stepLimit && passes.length >= stepLimit ? 'step-limit' : undefined;
}
