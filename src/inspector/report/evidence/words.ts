import { isExample, type LoreEntry } from '../../../lore/entries';
import { splitExample } from '../../../tags/examples';
import { mayHoldTags } from '../../../tags/scanner';
import { strip } from '../../../tags/strip';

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
