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

export interface EntryIdentity {
  world: string;
  uid: string | number;
  name: string;
  position: Position;
}

/** A uid is unique only inside its book. */
export const keyOf = ({ world, uid }: EntryIdentity): string => `${world}\n${uid}`;

export interface LoreEntry extends EntryIdentity {
  /** After macros and regex scripts, as far as the entry got. */
  content: string;
  depth?: number;
  role?: Role;
  outlet?: string;
  emptiedBy?: 'macros' | 'regex';
}
