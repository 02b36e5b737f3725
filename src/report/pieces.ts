import { splitExample } from '../tags/examples';
import { isExample, type LoreEntry } from '../lore/entries';

/** SillyTavern drops carriage returns and can collapse newlines, so the amount of whitespace proves nothing. */
export const squeeze = (text: string): string =>
  text
    .replaceAll('\r', '')
    .replace(/\s+/g, (run) => (run.includes('\n') ? '\n' : ' '))
    .trim();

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
