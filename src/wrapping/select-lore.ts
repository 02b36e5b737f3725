import { identityOf, type Position } from '../lore/entries';
import { hostKeyOf, isConstant } from '../lore/host-entries';
import type { KeepEntry, SelectedLore, SelectOptions } from '../lore/selection';
import { getContext } from '../tavern/context';
import { NOTE } from '../tavern/prompt-keys';
import type { StoredPrompt } from '../tavern/types';
import { currentTrouble } from './scan/health';
import { followingScans, scanOf, type FinishedScan } from './scan/scans';
import * as worldInfo from '/scripts/world-info.js';

/** `WorldInfoBuffer.get` puts this between two messages. */
const JOINER = '\n\x01';

/**
 * Makes one message of all, which any Scan Depth above 0 reaches, so no setting has to change. The empty ones keep the
 * chat's length, which an entry's Delay goes by.
 */
const asOneMessage = (chat: string[]): string[] =>
  chat.map((_, at) => (at ? '' : chat.map((message) => message.trim()).join(JOINER)));

/** Scans `chat`, newest message first, in one dry run of SillyTavern's. Returns the lore that `keep` accepts. */
export async function selectLore(
  chat: string[],
  maxContext: number,
  keep: KeepEntry = () => true,
  options?: SelectOptions,
): Promise<SelectedLore> {
  if (!Array.isArray(chat) || chat.some((message) => typeof message !== 'string')) {
    throw new TypeError('selectLore: chat must be an array of strings, newest first');
  }
  if (!(maxContext > 0)) throw new TypeError('selectLore: maxContext must be a positive number of tokens');
  if (typeof keep !== 'function') throw new TypeError('selectLore: keep must be a function');

  const { wholeChat = false, ...others } = options ?? {};
  if (typeof wholeChat !== 'boolean' || Object.keys(others).length || typeof (options ?? {}) !== 'object')
    throw new TypeError('selectLore: the options must be an object such as { wholeChat: true }');

  const scan = await dryScan(wholeChat ? asOneMessage(chat) : chat, maxContext);
  const constants = new Set(
    Array.from(scan?.key.values() ?? [])
      .filter(isConstant)
      .map(hostKeyOf),
  );
  const entries = (scan?.built.toReversed() ?? [])
    .map((entry) => ({ ...entry, constant: constants.has(hostKeyOf(entry)) }))
    .filter((entry) => keep({ ...identityOf(entry), constant: entry.constant }));

  const joined = (position: Position): string =>
    entries
      .flatMap((entry) => (entry.position === position && entry.content ? [entry.content] : []))
      .join('\n');
  return { text: joined('before') + joined('after'), entries };
}

/** For each Author's Note that one of our scans has written, the note that it replaced. */
const replacedNotes = new WeakMap<StoredPrompt, StoredPrompt>();

/** The scan adds its lore to the stored Author's Note, so the note is put back. It gives nothing if no entry activated. */
async function dryScan(chat: string[], maxContext: number): Promise<FinishedScan | undefined> {
  const { extensionPrompts: prompts } = getContext();
  const before = prompts[NOTE];
  // `checkWorldInfo` throws if a note is due and none is stored.
  prompts[NOTE] ??= { value: '', position: -1, depth: 0, scan: false };
  const { allActivatedEntries } = await followingScans(() =>
    worldInfo.checkWorldInfo(chat, maxContext, true),
  );

  const scan = scanOf(allActivatedEntries);
  const trouble = currentTrouble();
  const found = trouble ? before : scan?.note;
  const written = trouble ? prompts[NOTE] : scan?.noteAfter;
  if (found && written && found !== written) replacedNotes.set(written, found);
  // Two calls can overlap, and each then writes over the note of the other.
  for (let note = replacedNotes.get(prompts[NOTE]); note; note = replacedNotes.get(note))
    prompts[NOTE] = note;
  if (!before && !prompts[NOTE].value) Reflect.deleteProperty(prompts, NOTE);

  if (trouble) throw new Error(trouble);
  return scan;
}
