// Where a prompt has room for lore.
import type { LoreEntry, Position } from '../../../lore/entries';
import type { Loss } from './reasons';

/** Why an entry that activated is not in the request. */
export interface Absence {
  reason:
    | Loss['reason']
    | 'empty'
    | 'note-off'
    | 'outlet-unnamed'
    | 'outlet-unused'
    | 'slot-off'
    | 'example-dropped'
    | 'context-full';
  /** Tells apart the ways in which one reason comes about. docs/reports.md lists them. */
  cause?:
    | Loss['cause']
    | 'prompt-off'
    | 'prompt-trigger'
    | 'prompt-replaced'
    | 'format'
    | 'story-string'
    | 'skipped'
    | 'spaces'
    | 'examples-off'
    | 'no-speaker'
    | 'mandatory'
    | 'pinned'
    | 'edited'
    | 'overlap';
  /** The prompt, field or book that the cause speaks of. */
  place?: string;
  emptiedBy?: LoreEntry['emptiedBy'];
}

export type Blockage = Pick<Absence, 'cause' | 'place'>;

/** All that stood around the lore when a request was built: the settings that give it room, and other texts. */
export interface PromptSetup {
  chatCompletion: boolean;
  noteDue: boolean;
  /** The depth of the Author's Note. It is missing unless the note goes into the chat. */
  noteDepth?: number;
  /** The positions that the preset or story string has no place for. */
  slotsOff: Partial<Record<Position, Blockage>>;
  /** The positions that the preset puts among the chat's messages. */
  slotsInChat: Partial<Record<Position, Required<Pick<LoreEntry, 'depth' | 'role'>>>>;
  /** SillyTavern's server turns `all` messages into the user's, or the system's that come `later` than any other's. */
  asUser?: { by: 'post-processing' | 'api'; which: 'all' | 'later' };
  examplesOff: boolean;
  /** "Always include examples". */
  examplesPinned: boolean;
  examplesNeedSpeaker: boolean;
  /** `formatInstructModeExamples` runs. It keeps only turns, unless no example has any. */
  formatsExamples: boolean;
  /** The user, the character, then the other members of a group. */
  speakers: string[];
  /** The chat after regex scripts, without its hidden messages. */
  messages: string[];
  /** The other texts whose macros run once the outlets are filled. */
  outletReaders: string[];
  /** Prompts that would be among those, were they used. */
  unusedPrompts: (Blockage & { text: string })[];
  /** All else but lore that may be in the request: the card, prompts, the note. */
  otherTexts: string[];
  /** The prompts that go into every request, beside the card's own fields. */
  mandatory: string[];
  /** What SillyTavern may insert any number of times: names, separators, instruct sequences. */
  boilerplate: string[];
}
