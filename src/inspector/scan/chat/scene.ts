// The open chat as plain data: all that decides what a scan would do on any of its turns. It is read once.
import type { HostEntry, WorldInfoSettings } from '../../../lore/host-entries';
import type { Speaker } from '../data/book-entries';
import type { BookLink } from '../data/books';
import type { MacroValues } from '../macros/fill';
import type { CardField, ScanInput } from '../data/record';
import type { PromptSetup } from '../data/prompt-setup';
import type { Script } from './scripts';
import type { StoredEffects } from './timed-effects';

export interface SceneMessage {
  name: string;
  mes: string;
  is_user: boolean;
  is_system: boolean;
  /** The message is left out of the prompt and the scan. */
  isHidden: boolean;
  reasoning: string;
  /** What the screen shows in the place of `mes`. */
  translation?: string;
}

/** The kinds of generation that write a reply from its start. */
export type ReplyType = 'normal' | 'swipe' | 'regenerate';

/** The one character of a chat, or a member of its group, with what is in force on that character's turn. */
export interface Member {
  name: string;
  avatar: string;
  isMuted: boolean;
  speaker: Speaker | undefined;
  /** The names of the books that are scanned. */
  links: Record<BookLink, string[]>;
  /** Every text of the card whose macros run, in the order in which they do. One that can be scanned has its `field`. */
  wholeCard: { field?: CardField; text: string }[];
  /** The stored prompts, whose macros are not yet filled in. The Author's Note reads as it does when it is due. */
  prompts: ScanInput['prompts'];
  scripts: Script[];
  setups: Record<ReplyType, PromptSetup>;
}

export interface Turn {
  /** How many of the chat's messages come before it. */
  length: number;
  member: Member;
  type: ReplyType;
  /** What the user sends first, as it stands in the box. */
  typed?: string;
}

/** A group's reply strategies, in the order of SillyTavern's own numbers for them. */
export const REPLY_ORDERS = ['natural', 'list', 'manual', 'pooled'] as const;

export interface Scene {
  /** The entries of each linked book that exists. */
  books: Map<string, HostEntry[]>;
  /** The fields that an entry can have. */
  entryFields: string[];
  settings: WorldInfoSettings;
  /** The size of the context, less the room for the reply. */
  context: number;
  replyRoom: number;
  chat: SceneMessage[];
  /** The members in the group's order, the muted ones last. */
  members: [Member, ...Member[]];
  /** Every character that the user has, in any chat. */
  characters: Speaker[];
  /** The group's reply strategy. There is none outside a group. */
  replyOrder: (typeof REPLY_ORDERS)[number] | undefined;
  /** The turns on which the chat's replies were written. */
  replies: Turn[];
  macros: Omit<MacroValues, 'char' | 'last'>;
  timedEffects: StoredEffects;
  /** The Author's Note is due after every so many of the user's messages. */
  noteInterval: number;
  /** How many of the newest messages get their reasoning into the prompt, and what stands around it. */
  reasoning: { most: number; prefix: string; suffix: string };
  /** What SillyTavern sends in the place of an empty message. */
  ifEmpty: string;
  /** Which entries Vector Storage may activate. */
  vectors: 'none' | 'vectorized' | 'all';
  /** Three functions of SillyTavern's that only compute. */
  readRegex: ScanInput['readRegex'];
  readPattern: (pattern: string) => RegExp | undefined;
  hashOf: (text: string) => number;
}
