import type { EntryRef } from '../../lore/entries';
import { lazily } from '../../lore/lazily';
import { countTokens } from '../../tavern/tokens';
import { Advisor } from '../advice/advice';
import { newAnswers } from '../host/answers';
import type { ScanRecord } from '../record/record';
import type { Hint } from '../record/types';
import { describeAdvice, type Retry } from '../words/advice';
import type { Naming } from '../words/names';

type Subject = EntryRef & { content: string; hint?: Hint['hint'] };

/** Says what would let an entry in, or nothing if no change is known to. */
export type Advise = (entry: Subject, naming: Naming) => Promise<string>;

/** `counted` are entries whose tokens may be known. The record is asked for when the first row is opened. */
export function adviceFrom(
  record: () => Promise<ScanRecord | undefined>,
  counted: { content: string; tokens?: number | null }[],
  retry: Retry,
): Advise {
  const answers = newAnswers();
  const advisor = lazily(async () => {
    const scan = await record();
    return scan && new Advisor(scan, answers.regexes);
  });
  return async (entry, naming) => {
    const [own] = await countTokens([entry.content]);
    const all = [...counted, { content: entry.content, tokens: own }];
    const counts = new Map(
      all.flatMap(({ content, tokens }) => (tokens ? [[content, tokens] as const] : [])),
    );
    const ready = await advisor();
    const advice = await answers.settle(() => ready?.advise(entry, counts, entry.hint));
    return advice ? describeAdvice(advice, retry, naming) : '';
  };
}
