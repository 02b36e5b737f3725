import { nameFor } from '../tags/wrap';

/** In the order of SillyTavern's own numbers for them. */
export const POSITIONS = [
  'before',
  'after',
  'note-top',
  'note-bottom',
  'depth',
  'examples-top',
  'examples-bottom',
  'outlet',
] as const;
export type Position = (typeof POSITIONS)[number] | 'unknown';

export const ROLES = ['system', 'user', 'assistant'] as const;
export type Role = (typeof ROLES)[number];

export const isExample = (position: Position): boolean => position.startsWith('examples-');

export const isInNote = (position: Position): boolean => position.startsWith('note-');

/** A uid is unique only inside its book. */
export interface EntryRef {
  world: string;
  uid: string | number;
  /** In a damaged book entries can share a uid. The second of them has 1 here, and so on. */
  twin?: number;
}

export interface EntryIdentity extends EntryRef {
  name: string;
  position: Position;
}

export const keyOf = ({ world, uid, twin }: EntryRef): string => `${world}\n${uid}${twin ? `\n${twin}` : ''}`;
export const refOf = ({ world, uid, twin }: EntryRef): EntryRef =>
  twin ? { world, uid, twin } : { world, uid };
export const identityOf = ({ world, uid, twin, name, position }: EntryIdentity): EntryIdentity =>
  twin ? { world, uid, twin, name, position } : { world, uid, name, position };

export interface LoreEntry extends EntryIdentity {
  /** After macros and regex scripts, as far as the entry got. */
  content: string;
  depth?: number;
  role?: Role;
  outlet?: string;
  emptiedBy?: 'macros' | 'regex' | 'extension';
}

type Recognisable = Pick<LoreEntry, 'name' | 'content'> & { keys: string[] };

/** SillyTavern gives a deleted entry's uid to the next new one. An edit leaves the title or the text as it was. */
export function isSameEntry(one: Recognisable, other: Recognisable | undefined): boolean {
  if (!other) return false;
  const titleIsSame =
    one.name === other.name && (one.name !== nameFor('') || String(one.keys) === String(other.keys));
  return titleIsSame || one.content === other.content;
}
