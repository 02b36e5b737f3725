import { identityOf, type EntryIdentity, type LoreEntry, type Position } from '../lore/entries';
import { Rehearsal } from '../inspector/looking/rehearsal';

export interface SelectedLore {
  /** The untagged `worldInfoString` that the kept entries would make. */
  text: string;
  /** Every kept entry, of any position. */
  entries: LoreEntry[];
}

type Keep = (entry: EntryIdentity) => unknown;

/** Scans `chat`, newest message first, and returns the lore that `keep` accepts. */
export async function selectLore(
  chat: string[],
  maxContext: number,
  keep: Keep = () => true,
): Promise<SelectedLore> {
  if (!Array.isArray(chat) || chat.some((message) => typeof message !== 'string')) {
    throw new TypeError('selectLore: chat must be an array of strings, newest first');
  }
  if (!(maxContext > 0)) throw new TypeError('selectLore: maxContext must be a positive number of tokens');
  if (typeof keep !== 'function') throw new TypeError('selectLore: keep must be a function');

  const scan = await new Rehearsal().scanTexts(chat, maxContext);
  const entries = (scan?.built.toReversed() ?? []).filter((entry) => keep(identityOf(entry)));

  const joined = (position: Position): string =>
    entries
      .flatMap((entry) => (entry.position === position && entry.content ? [entry.content] : []))
      .join('\n');
  return { text: joined('before') + joined('after'), entries };
}
