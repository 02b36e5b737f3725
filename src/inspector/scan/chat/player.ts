// Plays turns of a scene one after another. Variables and timed effects pass from each turn to the next, on copies.
import type { LoreEntry } from '../../../lore/entries';
import type { HostEntry } from '../../../lore/host-entries';
import { KeyIndex } from '../keys/key-index';
import { reachOf } from '../keys/texts';
import { readBookEntry } from '../data/book-entries';
import { readBooks, scanSettingsOf, type BookLink, type ReadBooks } from '../data/books';
import { lastMessagesOf, type Filled, type MacroValues } from '../macros/fill';
import type { BookEntry, CardField, ScanInput, ScanRecord } from '../data/record';
import type { PromptSetup } from '../data/prompt-setup';
import { Answers } from '../answers';
import { budgetOf } from '../budget';
import { noting, seededDice } from '../dice';
import {
  passesOf,
  playScan,
  triggersOf,
  unfilledIn,
  type PlayedCandidate,
  type Played,
  type Triggers,
} from '../play-scan';
import { withChange, type Change } from './change';
import { storedMessages } from './messages';
import type { Member, Scene, Turn } from './scene';
import { TurnTexts } from './turn-texts';
import { TimedEffects, type StoredEffects, type Timed } from './timed-effects';

/** What a played turn can't know. */
export interface Unknowns {
  /** The macros that could not be filled in, in any text that the scan read. */
  macros: string[];
  /** The unknown macros in each entry's own keys or text, by the entry's id. */
  byEntry: Map<string, string[]>;
  /** The entries that a roll of the dice decided about. */
  rolled: BookEntry[];
}

export interface PlayedTurn extends Played {
  turn: Turn;
  scan: ScanInput;
  setup: PromptSetup;
  unknowns: Unknowns;
  /** An entry as it would go into the prompt, after the regex scripts. */
  build(fired: PlayedCandidate): LoreEntry;
  /** The text of an entry whose turn never came, so that its macros set no variable. */
  preview: (text: string) => string;
}

export interface PlayOptions {
  /** What is sticky or on cooldown at the start. By default, nothing is. */
  timedEffects?: StoredEffects;
  /** The budget is no limit, so the scan goes as far as the books lead it. */
  isUnlimited?: boolean;
  /** How many messages to keep for an explanation, beyond those that the scan reads. */
  lookBack?: number;
}

/** What passes from one turn to the next. */
interface Carried {
  variables: Pick<MacroValues, 'local' | 'global'>;
  effects: TimedEffects;
  /** The turn is in the past, and anything may have set a variable before or since. */
  isPast: boolean;
}

/** What holds on every turn of one member. */
interface Prepared extends ReadBooks {
  triggers: Triggers;
  /** The entries that have a timed effect, by their hash. */
  timed: Map<string, Timed>;
  reach: number;
  scannedFields: Set<CardField>;
  /** The texts whose macros come to the same on every turn. */
  steady: Map<string, Filled>;
}

export class Player {
  private readonly prepared = new Map<Member, Prepared>();
  private readonly patterns = new Map<string, RegExp | undefined>();

  /** Players of one chat can share `answers` and `index`, and then count and search each text only once. */
  constructor(
    readonly scene: Scene,
    readonly answers: Answers,
    readonly index = indexOf(scene, answers),
  ) {}

  with(changes: Change): Player {
    return new Player(withChange(this.scene, changes), this.answers, this.index);
  }

  booksOf(member: Member): Prepared {
    const prepared = this.prepared.get(member) ?? this.prepare(member);
    this.prepared.set(member, prepared);
    return prepared;
  }

  *play(turns: Turn[], options: Omit<PlayOptions, 'timedEffects'> = {}): Generator<PlayedTurn> {
    const carried = this.startFrom({}, true);
    for (const turn of turns) yield this.playTurn(turn, carried, options);
  }

  playAlone(turn: Turn, options: PlayOptions): PlayedTurn {
    return this.playTurn(turn, this.startFrom(options.timedEffects ?? {}, false), options);
  }

  private startFrom(timedEffects: StoredEffects, isPast: boolean): Carried {
    const { local, global } = this.scene.macros;
    return {
      variables: { local: { ...local }, global: { ...global } },
      effects: new TimedEffects(timedEffects),
      isPast,
    };
  }

  /** Does what `Generate` does between the press of Send and the end of its scan, in the same order. */
  private playTurn(
    turn: Turn,
    { variables, effects, isPast }: Carried,
    { isUnlimited, lookBack = 0 }: PlayOptions,
  ): PlayedTurn {
    const { scene, answers, index } = this;
    const { member, type } = turn;
    const { books, entries, removed, unreadable, triggers, timed, reach, scannedFields, steady } =
      this.booksOf(member);
    const readPattern = (pattern: string): RegExp | undefined => this.patternOf(pattern);
    const texts = new TurnTexts(scene, turn, variables, { regexes: answers.regexes, readPattern, steady });
    const { chat, macros } = texts;
    const namesIn = (store: object, sign: string): string[] => Object.keys(store).map((name) => sign + name);
    if (isPast) texts.doubt([...namesIn(macros.local, '.'), ...namesIn(macros.global, '$')]);
    const { messages, card, prompts, noteDue } = texts.read(Math.max(reach, lookBack), scannedFields);

    const now = chat.reduce((count, { isHidden }) => count + Number(!isHidden), 0);
    const settings = scanSettingsOf(scene.settings, scene.context);
    const budget = entries.length && !isUnlimited ? budgetOf(settings.share) : null;
    const scan: ScanInput = {
      ...settings,
      budget,
      budgetSetBy: budget === null ? null : budget === settings.share.cap ? 'cap' : 'context',
      books,
      entries: effects.begin(now, entries, timed),
      removed,
      unreadable,
      messages,
      chat: lookBack ? storedMessages(chat) : [],
      prompts,
      card,
      generationType: type,
      replyRoom: scene.replyRoom,
      macros,
      readRegex: scene.readRegex,
    };
    // Explanations read keys with the variables as they were when the scan began.
    const atStart = {
      ...scan,
      macros: { ...macros, local: { ...macros.local }, global: { ...macros.global } },
    };
    const rolled = new Set<BookEntry>();
    const played = playScan(scan, {
      index,
      triggers,
      tokens: answers.tokens,
      dice: noting(rolled, seededDice(chat.length)),
      fill: ({ text }) => texts.fill(text),
    });
    effects.end(now, played, timed);
    const byEntry = unfilledIn(played, triggers, atStart.macros);

    const build = ({ entry: { lore }, content: filled }: PlayedCandidate): LoreEntry => {
      const depth = lore.position === 'depth' ? (lore.depth ?? DEFAULT_DEPTH) : undefined;
      const content = member.scripts.length ? texts.script(filled, { on: 'lore', depth }) : filled;
      return content.trim()
        ? { ...lore, content }
        : { ...lore, content, emptiedBy: filled.trim() ? 'regex' : 'macros' };
    };
    return {
      ...played,
      turn,
      scan: atStart,
      setup: { ...member.setups[type], noteDue },
      unknowns: { macros: [...texts.unfilled, ...byEntry.values()].flat(), byEntry, rolled: [...rolled] },
      build,
      preview: (text) => texts.fill(text, false).text,
    };
  }

  private prepare(member: Member): Prepared {
    const { scene, index } = this;
    const read = readMemberBooks(scene, member);
    const timed = new Map<string, Timed>();
    read.entries.forEach((entry, at) => {
      const source = read.sources[at];
      if (!source?.sticky && !source?.cooldown && !source?.delay) return;
      const hash = String(scene.hashOf(JSON.stringify(source)));
      const lengthOf = (effect: string): number => Number(source[effect]) || 0;
      timed.set(hash, {
        entry,
        at,
        hash,
        sticky: lengthOf('sticky'),
        cooldown: lengthOf('cooldown'),
        delay: lengthOf('delay'),
      });
    });
    return {
      ...read,
      timed,
      triggers: triggersOf(read.entries, index),
      reach: reachOf({ ...scanSettingsOf(scene.settings, scene.context), entries: read.entries }),
      scannedFields: new Set(read.entries.flatMap(({ cardFields }) => cardFields)),
      steady: new Map(),
    };
  }

  private patternOf(pattern: string): RegExp | undefined {
    if (!this.patterns.has(pattern)) this.patterns.set(pattern, this.scene.readPattern(pattern));
    return this.patterns.get(pattern);
  }
}

const DEFAULT_DEPTH = 4;

function readMemberBooks({ books, settings }: Scene, { links, speaker }: Member): ReadBooks {
  const entriesOf = (link: BookLink): HostEntry[] => links[link].flatMap((name) => books.get(name) ?? []);
  const linked = {
    global: entriesOf('global'),
    character: entriesOf('character'),
    chat: entriesOf('chat'),
    persona: entriesOf('persona'),
  };
  return readBooks(linked, settings, speaker);
}

function indexOf({ books, settings, members, macros, chat, readRegex }: Scene, answers: Answers): KeyIndex {
  const entries = [...books.values()].flat().map((entry) => readBookEntry(entry, settings, undefined));
  const last = lastMessagesOf(chat);
  return new KeyIndex(
    entries,
    members.map(({ name }) => ({ ...macros, char: name, last })),
    readRegex,
    answers.regexes,
  );
}

/** A played turn in the form of a real scan's record. */
export function recordOf(played: PlayedTurn): ScanRecord {
  const admitted = [...played.admitted.values()].sort((a, b) => b.entry.order - a.entry.order);
  return { ...played.scan, passes: passesOf(played), built: admitted.map((fired) => played.build(fired)) };
}
