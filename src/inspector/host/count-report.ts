import { budgetUseOf } from '../scan/budget';
import type { Analysis, Trial } from '../report/types';
import { countAsScanDoes, countTokens } from '../../tavern/tokens';

type Countable = Analysis<Pick<Trial, 'entries' | 'budgetUse'>>;

/** Fills in the counts that are missing. One that fails stays `null`, and is tried again next time. */
export async function fillInTokens({ body, tally }: Countable, budget: number | null): Promise<void> {
  const uncounted = body.entries.filter(({ tokens }) => tokens === null);
  const counts = await countTokens(uncounted.map(({ content }) => content));
  uncounted.forEach((entry, index) => (entry.tokens = counts[index] ?? null));
  if (budget !== null && !counts.includes(null)) body.budgetUse ??= await budgetUseOf(tally, countAsScanDoes);
}
