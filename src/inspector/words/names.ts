// What the user sees things called.
import type { EntryIdentity, EntryRef, LoreEntry, Role } from '../../lore/entries';
import type { Outcome } from '../../lore/prompts';
import { nameFor } from '../../tags/wrap';
import { locale, t } from '../../tavern/language';
import type { ReplyPlace } from '../host/replies';
import type { Book, BookEntry } from '../scan/data/record';
import type { KeyFound } from '../scan/data/reasons';
import type { Difference, RequestFacts, Rerouting } from '../report/types';

/** What a list calls the things that its rows refer to. */
export interface Naming {
  title(entry: EntryRef): string;
  /** In a trial, the place that the tried message would have in the chat. */
  triedMessage?: number;
}

/** Gives an entry's title as it is to stand in a sentence. */
export type NameEntry = (entry: EntryRef) => string;

/** An entry with no title goes by its keys, as in SillyTavern's editor. */
export function titleOf({ name, keys = [] }: { name: string; keys?: string[] }): string {
  return (name === nameFor('') && keys.filter(Boolean).join(', ')) || name;
}

export const quoted = (keys: string[]): string[] => keys.map((key) => t`"${key}"`);

const LONGEST_TITLE = 40;

export function clipped(text: string, most = LONGEST_TITLE): string {
  const letters = Array.from(text.slice(0, 2 * most + 1));
  return letters.length > most ? `${letters.slice(0, most).join('').trimEnd()}…` : text;
}

/** A title that is short enough to stand in a sentence. */
export const shortTitle = (entry: Parameters<typeof titleOf>[0]): string => clipped(titleOf(entry));

export const quotedTitle = (entry: Parameters<typeof titleOf>[0]): string => t`"${shortTitle(entry)}"`;

export const quotedName = (name: string): string => t`"${clipped(name)}"`;

const FEW = 3;

/** The first few items of a list, and how many more there are. */
export const someOf = (items: string[], few = FEW): string[] =>
  items.length > few ? [...items.slice(0, few), t`${items.length - few} more`] : items;

const roleName = (role: Role): string =>
  ({ system: t`As system`, user: t`As user`, assistant: t`As assistant` })[role];

/** Labels for its position, and for where that really led. */
export function placeNames(entry: Omit<LoreEntry, 'content'> & { wentTo?: Rerouting }): string[] {
  const { depth, role = entry.role, turnedBy } = entry.wentTo ?? {};
  return [
    positionName(entry),
    depth !== undefined && t`Put in the chat at depth ${depth} by the preset`,
    !!role && roleName(role),
    turnedBy === 'post-processing' && t`Sent as user, because of [[Prompt Post-Processing]]`,
    turnedBy === 'api' && t`Sent as user, as this API requires`,
  ].filter((label) => label !== false);
}

function positionName({ position, depth, outlet }: Omit<LoreEntry, 'content'>): string {
  switch (position) {
    case 'before':
      return t`Before the character`;
    case 'after':
      return t`After the character`;
    case 'note-top':
      return t`Top of the [[Author's Note]]`;
    case 'note-bottom':
      return t`Bottom of the [[Author's Note]]`;
    case 'depth':
      return depth === undefined ? t`In the chat` : t`At depth ${depth}`;
    case 'examples-top':
      return t`Before the examples`;
    case 'examples-bottom':
      return t`After the examples`;
    case 'outlet':
      return outlet ? t`Outlet "${outlet}"` : t`Outlet`;
    case 'unknown':
      return t`Unknown position`;
  }
}

export const differenceName = (change: Difference | 'moved'): string =>
  ({ added: t`Added`, changed: t`Changed`, removed: t`No longer sent`, moved: t`Moved` })[change];

export const bookName = ({ world, attachedTo }: Book): string =>
  ({
    global: t`${world} (global)`,
    character: t`${world} (the character's)`,
    chat: t`${world} (this chat's)`,
    persona: t`${world} (the persona's)`,
    extension: t`${world} (added by an extension)`,
  })[attachedTo];

/** What SillyTavern calls a field of the card, or a stored prompt. Another extension's injection has no such name. */
export const fieldName = (field: string): string | undefined =>
  new Map([
    ['note', t`[[Author's Note]]`],
    ['persona', t`[[Persona Description]]`],
    ['PERSONA_DESCRIPTION', t`[[Persona Description]]`],
    ['description', t`[[Character Description]]`],
    ['personality', t`[[Character Personality]]`],
    ['character-note', t`[[Character's Note]]`],
    ['scenario', t`[[Scenario]]`],
    ['creator-notes', t`[[Creator's Notes]]`],
  ]).get(field);

/** A label for a key, and the text in which it was found. */
export function keyIn(found: KeyFound, naming: Naming): string {
  const { key } = found;
  if (found.source === 'entry') return t`Keyword "${key}" in the entry "${naming.title(found.entry)}"`;
  if (found.source === 'message') {
    if (found.message === undefined) return t`Keyword "${key}" in a message that an extension added`;
    if (found.message === naming.triedMessage) return t`Keyword "${key}" in your message`;
    return t`Keyword "${key}" in message ${String(found.message)}`;
  }
  const field = fieldName(found.field);
  if (field) return t`Keyword "${key}" in the field "${field}"`;
  if (found.field === 'QUIET_PROMPT') return t`Keyword "${key}" in the background prompt`;
  if (found.field === '1_memory') return t`Keyword "${key}" in the summary`;
  if (!found.field) return t`Keyword "${key}" in an empty text`;
  return t`Keyword "${key}" in the injection "${found.field.replace(/^script_inject_/, '')}"`;
}

const FIRST_WORDS = 32;

/** A request goes by the reply that it wrote, if that is still in the chat. */
export function requestName(
  { type, speaker, time, outcome }: RequestFacts,
  reply: ReplyPlace | undefined,
): string {
  // A normal request gets no word, since SillyTavern calls a group's Regenerate normal too.
  const kinds = new Map([
    ['normal', ''],
    ['swipe', reply?.swipe ? '' : t`[[Swipe]]`],
    ['regenerate', t`[[Regenerate]]`],
    ['continue', t`[[Continue]]`],
    ['impersonate', t`[[Impersonate]]`],
    ['quiet', t`Background`],
  ]);
  const states: Record<Outcome, string> = {
    answered: '',
    pending: t`waiting`,
    failed: t`failed`,
    stopped: t`stopped`,
  };
  const moment = new Date(time);
  const words = reply && clipped(reply.text.replace(/\s+/g, ' ').trim(), FIRST_WORDS);
  const parts = [
    reply && `#${reply.index}`,
    words && t`"${words}"`,
    reply?.swipe && t`swipe ${reply.swipe}`,
    kinds.get(type) ?? type,
    speaker,
    states[outcome],
    moment.toDateString() === new Date().toDateString()
      ? moment.toLocaleTimeString(locale())
      : moment.toLocaleString(locale()),
  ];
  return parts.filter(Boolean).join(' · ');
}

export const named = ({ lore, keys }: BookEntry): EntryIdentity & { keys: string[] } => ({ ...lore, keys });
