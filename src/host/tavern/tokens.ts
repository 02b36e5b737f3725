import { getContext } from './context';

/** The browser allows six connections to SillyTavern. A generation must find some of them free. */
const AT_ONCE = 3;

/** Counts with the user's tokenizer. A text that it fails on gets `null`. */
export async function countTokens(texts: string[]): Promise<(number | null)[]> {
  const context = getContext();
  const counts: (number | null)[] = [];
  const queue = texts.entries();
  const work = async (): Promise<void> => {
    for (const [index, text] of queue)
      counts[index] = await context.getTokenCountAsync(text).catch(() => null);
  };
  await Promise.all(Array.from({ length: AT_ONCE }, work));
  return counts;
}

/** Text completion with the tokenizer "None" guesses from the length, in the page, where we have no seam. */
export function guessesTokens(): boolean {
  const { mainApi, powerUserSettings } = getContext();
  return mainApi !== 'openai' && powerUserSettings.tokenizer === 0;
}
