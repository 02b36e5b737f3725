import { getContext } from './context';
import { onRemoval } from './patches';
import type { Context } from './types';
import * as script from '/script.js';
import * as tokenizers from '/scripts/tokenizers.js';

/** The browser allows six connections to SillyTavern. A generation must find some of them free. */
const AT_ONCE = 3;
const GIVE_UP_MS = 10_000;

/** Every tokenizer but "None" runs on SillyTavern's server, which `tokenizers.js` calls with `jQuery.ajax`. */
export const isTokenizerCall = ({ url }: { url?: string }): boolean => !!url?.startsWith('/api/tokenizers/');

const [NONE, API, BEST_MATCH] = [0, 6, 99];

/** Whether SillyTavern guesses from the length without any call, in the page and out of our reach. */
export function guessesTokens(): boolean {
  const {
    mainApi,
    powerUserSettings: { tokenizer },
  } = getContext();
  if (mainApi === 'openai') return false;
  if (tokenizer === API) return mainApi !== 'kobold' && mainApi !== 'textgenerationwebui';
  return (tokenizer === BEST_MATCH ? tokenizers.getTokenizerBestMatch(mainApi) : tokenizer) === NONE;
}

/**
 * When a tokenizer answers with no count, `apiFailureTokenCount` guesses from the text that it was asked about.
 * This gives an answer with the same guess for the text that the call really held.
 */
export function withGuess(answer: string, call: string): string {
  const willTryAnother =
    getContext().powerUserSettings.tokenizer === BEST_MATCH &&
    !sessionStorage.getItem(tokenizers.TOKENIZER_WARNING_KEY);
  const { text } = JSON.parse(call) as { text?: unknown };
  if (willTryAnother || typeof text !== 'string' || /"(count|token_count)":\s*\d/.test(answer)) return answer;
  return JSON.stringify({ count: tokenizers.guesstimate(text) });
}

type CallListener = (body: string) => void;

function listenToCalls(event: 'ajaxComplete' | 'ajaxError', listener: CallListener): () => void {
  const handler = (_event: unknown, _request: unknown, call: JQuery.AjaxSettings): void => {
    if (isTokenizerCall(call)) listener(typeof call.data === 'string' ? call.data : '');
  };
  $(document).on<string>(event, handler);
  return () => $(document).off<string>(event, handler);
}

export function onTokensCounted(listener: () => void): void {
  onRemoval(listenToCalls('ajaxComplete', listener));
}

/** Counts texts alone, with the user's tokenizer. One that it fails on gets `null`. */
export async function countTokens(texts: string[]): Promise<(number | null)[]> {
  const frame = texts.length ? await messageFrame() : 0;
  if (frame === null) return texts.map(() => null);
  return (await countAsScanDoes(texts)).map((tokens) => tokens && Math.max(1, tokens - frame));
}

/** Chat completion counts a text as a whole message. One letter is one token, and the rest is the message. */
export async function messageFrame(): Promise<number | null> {
  const [letter = null] = getContext().mainApi === 'openai' ? await countAsScanDoes(['a']) : [1];
  return letter && letter - 1;
}

/** Counts texts with whatever SillyTavern adds to each count, as it does in a scan. */
export async function countAsScanDoes(texts: string[]): Promise<(number | null)[]> {
  const context = getContext();
  const underWay = new Set<{ text: string; fail(): void }>();
  let givenUp = false;

  // When its call fails, `countTokensFromServer` leaves the promise unsettled for good.
  const stopListening = listenToCalls('ajaxError', (body) => {
    for (const call of underWay) if (body.includes(JSON.stringify(call.text))) call.fail();
  });

  async function count(text: string): Promise<number | null> {
    if (givenUp) return null;
    const call = { text, fail: (): void => undefined };
    const timer = setTimeout(() => {
      givenUp = true;
      call.fail();
    }, GIVE_UP_MS);
    underWay.add(call);
    const tokens = await new Promise<number | null>((resolve) => {
      call.fail = () => resolve(null);
      context.getTokenCountAsync(text).then(resolve, call.fail);
    });
    underWay.delete(call);
    clearTimeout(timer);
    return tokens;
  }

  const counts: (number | null)[] = [];
  const queue = texts.entries();
  const work = async (): Promise<void> => {
    for (const [index, text] of queue) counts[index] = await count(text);
  };
  await Promise.all(Array.from({ length: AT_ONCE }, work));
  stopListening();
  return counts;
}

/** The size of the context, less the room for the reply. The World Info budget is a share of it. */
export const promptSize = (): number =>
  (script.getMaxPromptTokens ?? script.getMaxContextSize)?.() ?? Infinity;

/** What the size of the context has more than `promptSize`. */
export const replyRoom = ({ mainApi, chatCompletionSettings }: Context): number =>
  Number(mainApi === 'openai' ? chatCompletionSettings.openai_max_tokens : script.amount_gen) || 0;
