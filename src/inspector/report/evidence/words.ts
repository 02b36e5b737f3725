import { isExample, type LoreEntry } from '../../../lore/entries';
import { onceForEach } from '../../../lore/lazily';
import { textsOf } from '../../../lore/prompts';
import { splitExample } from '../../../tags/examples';
import { mayHoldTags } from '../../../tags/scanner';
import { strip } from '../../../tags/strip';
import type { PromptSetup } from '../../scan/data/prompt-setup';
import type { RequestRecord } from '../types';

/** A macro or a template will rewrite such a text, so it can't be looked for as it stands. */
export const isTemplate = (text: string): boolean => /\{[{0]|<(%|(user|bot|char|group)\w*>)/i.test(text);

/** SillyTavern drops carriage returns and can collapse newlines, so the amount of whitespace proves nothing. */
export const squeeze = (text: string): string =>
  text
    .replaceAll('\r', '')
    .replace(/\s\s+|[^\S \n]/g, (run) => (run.includes('\n') ? '\n' : ' '))
    .trim();

/** SillyTavern adds speaker labels to the chat and cuts them out of examples, so they prove nothing either. */
export function wordsOf(text: string, speakers: string[]): string {
  const bare = mayHoldTags(text) ? strip(text) : text;
  return squeeze(
    bare.includes(':') ? speakers.reduce((rest, name) => rest.replaceAll(`${name}:`, ''), bare) : bare,
  );
}

/** Stands between joined texts, so that no search can match across two of them. */
export const GAP = '\0';

export const joinedWordsOf = (texts: string[], speakers: string[]): string =>
  texts.map((text) => wordsOf(text, speakers)).join(GAP);

/** A text of fewer characters than this can stand anywhere by chance. */
export const SHORTEST = 8;
/** From this length on, a text is not inside another text by chance either. */
export const DISTINCT = 40;

/** From this length on, a message or an entry that stands in the request is taken to be there on purpose. */
export const OWN_TEXT = 20;

/** Whether `words`, which begin at these `places` of `text`, are long enough or stand on lines of their own. */
export function isOnItsOwn(words: string, places: number[], text: string): boolean {
  const isEdge = (at: number): boolean => `\n${GAP}`.includes(text.charAt(at));
  return places.some(
    (at) =>
      words.length >= OWN_TEXT || (words.length >= SHORTEST && isEdge(at - 1) && isEdge(at + words.length)),
  );
}

/** Whether another extension changed the prompt after SillyTavern had built it. */
export const wasEdited = ({ draft, request }: RequestRecord): boolean =>
  draft.length !== request.length || draft.some((text, index) => text !== request[index]?.text);

export const bytesOf = (texts: string[]): number => new TextEncoder().encode(texts.join('')).length;

export const requestWordsOf = onceForEach(({ request, setup }: RequestRecord) =>
  joinedWordsOf(textsOf(request), setup.speakers),
);

export const draftWordsOf = onceForEach(({ draft, setup }: RequestRecord) =>
  joinedWordsOf(draft, setup.speakers),
);

export const withNames = (text: string, [user = '', char = '']: string[]): string =>
  text.replace(/\{\{(?:(user)|char)\}\}/gi, (_, isUser) => (isUser ? user : char));

/** The words of all but lore and messages that may be in the request. */
export const otherWordsIn = ({ otherTexts, speakers }: PromptSetup): string[] =>
  otherTexts.map((text) => wordsOf(withNames(text, speakers), speakers));

/** The stretches of an entry that reach a prompt unbroken: one, or an example's turns. */
export function piecesOf({ content, position }: LoreEntry, speakers: string[]): string[] {
  const texts = isExample(position) ? splitExample(content, speakers).map((turn) => turn.text) : [content];
  return texts.map(squeeze).filter(Boolean);
}

/** The parts of an entry that SillyTavern keeps or drops whole: the entry, or an example's blocks. */
export function blocksOf(entry: LoreEntry): LoreEntry[] {
  if (!isExample(entry.position)) return [entry];
  return entry.content.split(/<START>/i).map((content) => ({ ...entry, content }));
}
