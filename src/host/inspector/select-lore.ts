import * as worldInfo from '/scripts/world-info.js';
import type { EntryIdentity, LoreEntry, Position } from '../../lore/entries';
import { getContext } from '../tavern/context';
import { currentTrouble } from '../scan/health';
import { NOTE } from '../tavern/prompt-keys';
import { scanOf } from '../scan/scans';
import { rememberVariables } from '../generation/variables';

export interface SelectedLore {
  /** The untagged `worldInfoString` that the kept entries would make. */
  text: string;
  /** Every kept entry, of any position. */
  entries: LoreEntry[];
}

type Keep = (entry: EntryIdentity) => unknown;

/** Calls take turns, or one would restore the variables that another had changed. */
let queue: Promise<unknown> = Promise.resolve();

/** Runs a dry scan of `chat`, newest message first, and returns the lore that `keep` accepts. */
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

  const scanned = queue.then(() => dryScan(chat, maxContext));
  queue = scanned.then(ignore, ignore);
  const entries = (await scanned).filter(({ world, uid, name, position }) =>
    keep({ world, uid, name, position }),
  );

  const joined = (position: Position): string =>
    entries
      .flatMap((entry) => (entry.position === position && entry.content ? [entry.content] : []))
      .join('\n');
  return { text: joined('before') + joined('after'), entries };
}

const ignore = (): undefined => undefined;

async function dryScan(chat: string[], maxContext: number): Promise<LoreEntry[]> {
  const context = getContext();
  const restoreVariables = rememberVariables(context);
  let note = context.extensionPrompts[NOTE];
  try {
    const { allActivatedEntries } = await worldInfo.checkWorldInfo(chat, maxContext, true);
    const scan = scanOf(allActivatedEntries);
    if (allActivatedEntries.size && !scan)
      throw new Error(`selectLore: ${currentTrouble() ?? 'the scan was lost'}`);
    // A generation may have stored a newer note while we scanned. With no lore, the note is as it was.
    note = scan?.note;
    return scan?.built.toReversed() ?? [];
  } finally {
    if (note) context.extensionPrompts[NOTE] = note;
    restoreVariables();
  }
}
