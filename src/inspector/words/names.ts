// What the user sees things called.
import type { EntryIdentity, EntryRef, LoreEntry, Role } from '../../lore/entries';
import type { Outcome } from '../../lore/prompts';
import { nameFor } from '../../tags/wrap';
import { t } from '../../tavern/language';
import type { ReplyPlace } from '../host/replies';
import type { Book, BookEntry } from '../scan/data/record';
import type { Source } from '../scan/data/reasons';
import type { Difference, RequestFacts, Rerouting } from '../report/types';

/** What a list calls the things that its rows refer to. */
export interface Naming {
  title(entry: EntryRef): string;
  /** In a trial, the place that the tried message would have in the chat. */
  triedMessage?: number;
}

/** An entry with no title goes by its keys, as in SillyTavern's editor. */
export function titleOf({ name, keys = [] }: EntryIdentity & { keys?: string[] }): string {
  return (name === nameFor('') && keys.filter(Boolean).join(', ')) || name;
}

export const quoted = (keys: string[]): string => keys.map((key) => `"${key}"`).join(', ');

const LONGEST_TITLE = 50;

export function clipped(text: string, most = LONGEST_TITLE): string {
  const letters = Array.from(text.slice(0, 2 * most + 1));
  return letters.length > most ? `${letters.slice(0, most).join('').trimEnd()}…` : text;
}

/** For a sentence, which a title of any length must not swamp. */
export const shortTitle = (entry: Parameters<typeof titleOf>[0]): string => clipped(titleOf(entry));

export const figure = (number: number): string => number.toLocaleString();

export const tokenCount = (count: number): string => (count === 1 ? t`1 token` : t`${figure(count)} tokens`);

export const entryCount = (count: number): string => (count === 1 ? t`1 entry` : t`${figure(count)} entries`);

const roleName = (role: Role): string =>
  ({ system: t`system`, user: t`user`, assistant: t`assistant` })[role];

/** Its position, and where that really led. */
export function placeName(entry: Omit<LoreEntry, 'content'> & { wentTo?: Rerouting }): string {
  const { depth, role, turnedBy } = entry.wentTo ?? {};
  return [
    positionName(entry),
    depth !== undefined &&
      role &&
      t`which the preset puts in the chat at depth ${depth}, as ${roleName(role)}`,
    turnedBy === 'post-processing' && t`turned into user by Prompt Post-Processing`,
    turnedBy === 'api' && t`turned into user for this API`,
  ]
    .filter(Boolean)
    .join(', ');
}

function positionName({ position, depth, role, outlet }: Omit<LoreEntry, 'content'>): string {
  switch (position) {
    case 'before':
      return t`Before the character`;
    case 'after':
      return t`After the character`;
    case 'note-top':
      return t`Top of the Author's Note`;
    case 'note-bottom':
      return t`Bottom of the Author's Note`;
    case 'depth':
      return depth !== undefined && role ? t`At depth ${depth}, as ${roleName(role)}` : t`In the chat`;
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

export function bookName({ world, attachedTo }: Book): string {
  const link = {
    global: t`global`,
    character: t`the character's`,
    chat: t`this chat's`,
    persona: t`the persona's`,
    extension: t`added by an extension`,
  }[attachedTo];
  return `${world} (${link})`;
}

/** What SillyTavern calls a field of the card, or a stored prompt. It is nothing for another extension's injection. */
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

/** The text in which a key was found. */
export function sourceName(found: Source, naming: Naming): string {
  if (found.source === 'entry') return t`the entry "${naming.title(found.entry)}"`;
  if (found.source === 'message') {
    if (found.message === undefined) return t`a message that an extension added`;
    return found.message === naming.triedMessage ? t`your message` : t`message ${found.message}`;
  }
  const fields = new Map([
    ['', t`an empty text`],
    ['note', t`the Author's Note`],
    ['persona', t`the Persona Description`],
    ['PERSONA_DESCRIPTION', t`the Persona Description`],
    ['description', t`the Character Description`],
    ['personality', t`the Character Personality`],
    ['character-note', t`the Character's Note`],
    ['scenario', t`the Scenario`],
    ['creator-notes', t`the Creator's Notes`],
    ['QUIET_PROMPT', t`the background prompt`],
    ['1_memory', t`the summary`],
  ]);
  return fields.get(found.field) ?? t`the injection "${found.field.replace(/^script_inject_/, '')}"`;
}

const FIRST_WORDS = 32;

/** A request goes by the reply that it wrote, if that is still in the chat. */
export function requestName(
  { type, speaker, time, outcome }: RequestFacts,
  reply: ReplyPlace | undefined,
): string {
  // A normal one gets no word, since SillyTavern calls a group's Regenerate normal too.
  const kinds = new Map([
    ['normal', ''],
    ['swipe', reply?.swipe ? '' : t`Swipe`],
    ['regenerate', t`Regenerate`],
    ['continue', t`Continue`],
    ['impersonate', t`Impersonate`],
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
    words && `"${words}"`,
    reply?.swipe && t`swipe ${reply.swipe}`,
    kinds.get(type) ?? type,
    speaker,
    states[outcome],
    moment.toDateString() === new Date().toDateString()
      ? moment.toLocaleTimeString()
      : moment.toLocaleString(),
  ];
  return parts.filter(Boolean).join(' · ');
}

export const timeCount = (count: number): string => (count === 1 ? t`once` : t`${figure(count)} times`);

export const turnCount = (count: number): string => (count === 1 ? t`1 turn` : t`${figure(count)} turns`);

export const named = ({ lore, keys }: BookEntry): EntryIdentity & { keys: string[] } => ({ ...lore, keys });
