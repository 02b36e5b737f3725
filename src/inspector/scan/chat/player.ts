// Plays turns of a scene one after another. Variables and timed effects pass from each turn to the next, on copies.
import type { LoreEntry } from '../../../lore/entries';
import type { HostEntry } from '../../../lore/host-entries';
import { KeyIndex } from '../keys/key-index';
import { reachOf } from '../keys/texts';
import { readBookEntry } from '../data/book-entries';
import { readBooks, scanSettingsOf, type BookLink, type ReadBooks } from '../data/books';
import { fill, lastMessagesOf, type Filled, type MacroValues } from '../macros/fill';
import type { CardField, ScanInput, ScanRecord } from '../data/record';
import type { PromptSetup } from '../data/prompt-setup';
import { Answers } from '../answers';
import { budgetOf } from '../budget';
import { seededDice } from '../dice';
import { passesOf, playScan, triggersOf, type Fired, type Played, type Triggers } from '../play-scan';
import { withChange, type Change } from './change';
import { isNoteDue, scannedMessages, storedMessages } from './messages';
import type { Member, Scene, Turn } from './scene';
import { applyScripts, promptPatternsOf, type Use } from './scripts';
import { TimedEffects, type StoredEffects, type Timed } from './timed-effects';

export interface PlayedTurn extends Played {
  turn: Turn;
  scan: ScanInput;
  setup: PromptSetup;
  /** The macros that could not be filled in, in the messages, the notes and the fields of the card that are scanned. */
  unfilled: string[];
  /** An entry as it would go into the prompt, after the regex scripts. */
  build(fired: Fired): LoreEntry;
  /** The text of an entry whose turn never came, so that its macros set no variable. */
  preview(text: string): string;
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
}

/** What holds on every turn of one member. */
interface Prepared extends ReadBooks {
  triggers: Triggers;
  /** By hash. */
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

  *play(turns: Turn[]): Generator<PlayedTurn> {
    const carried = this.startFrom({});
    for (const turn of turns) yield this.playTurn(turn, carried, {});
  }

  playAlone(turn: Turn, options: PlayOptions): PlayedTurn {
    return this.playTurn(turn, this.startFrom(options.timedEffects ?? {}), options);
  }

  private startFrom(timedEffects: StoredEffects): Carried {
    const { local, global } = this.scene.macros;
    return {
      variables: { local: { ...local }, global: { ...global } },
      effects: new TimedEffects(timedEffects),
    };
  }

  /** It does what `Generate` does between the press of Send and the end of its scan, in the same order. */
  private playTurn(
    turn: Turn,
    { variables, effects }: Carried,
    { isUnlimited, lookBack = 0 }: PlayOptions,
  ): PlayedTurn {
    const { scene, answers, index } = this;
    const { member, type } = turn;
    const { books, entries, removed, unreadable, triggers, timed, reach, scannedFields, steady } =
      this.booksOf(member);
    const chat = scene.chat.slice(0, turn.length);
    const macros: MacroValues = {
      ...scene.macros,
      ...variables,
      char: member.name,
      last: lastMessagesOf(chat),
    };

    const fillOnCopy = (text: string, writes = true): Filled => {
      const known = steady.get(text);
      const filled = known ?? fill(text, macros, writes);
      if (!known && filled.isSteady) steady.set(text, filled);
      return filled;
    };
    const unfilled: string[] = [];
    const fillText = (text: string, isScanned = true): string => {
      const filled = fillOnCopy(text);
      if (isScanned) unfilled.push(...filled.unfilled);
      return filled.text;
    };
    const script = (text: string, use: Use): string =>
      applyScripts(text, member.scripts, use, {
        regexes: answers.regexes,
        readPattern: (pattern) => this.patternOf(pattern),
        fill: (each) => fillText(each, use.on !== 'lore'),
      });

    const typed = turn.typed === '' ? scene.ifEmpty : turn.typed;
    if (typed) {
      const mes = fillText(script(typed, { on: 'user', isTyped: true }));
      chat.push({ name: macros.user, mes, is_user: true, is_system: false, isHidden: false, reasoning: '' });
      macros.last = lastMessagesOf(chat);
    }
    const card = member.card.map(({ field, text }) => ({
      field,
      text: fillText(text, scannedFields.has(field)),
    }));
    const messages = scannedMessages(chat, Math.max(reach, lookBack), scene, member, {
      script,
      fill: fillText,
    });
    const noteDue = isNoteDue(chat, scene.noteInterval);
    const prompts = member.prompts
      .filter(({ field }) => noteDue || field !== 'note')
      .map((prompt) => (prompt.scanned ? { ...prompt, text: fillText(prompt.text) } : prompt));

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
      scriptPatterns: lookBack ? promptPatternsOf(member.scripts, scene.readPattern) : [],
      prompts,
      card,
      generationType: type,
      macros,
      readRegex: scene.readRegex,
    };
    // The explanation of a trial reads keys with the variables as they were when the scan began.
    const atStart = lookBack
      ? { ...scan, macros: { ...macros, local: { ...macros.local }, global: { ...macros.global } } }
      : scan;
    const dice = seededDice(chat.length);
    const played = playScan(scan, {
      index,
      triggers,
      tokens: answers.tokens,
      dice,
      fill: ({ text }) => fillOnCopy(text),
    });
    effects.end(now, played, timed);

    const build = ({ entry: { lore }, content: filled }: Fired): LoreEntry => {
      const depth = lore.position === 'depth' ? (lore.depth ?? DEFAULT_DEPTH) : undefined;
      const content = member.scripts.length ? script(filled, { on: 'lore', depth }) : filled;
      return content.trim()
        ? { ...lore, content }
        : { ...lore, content, emptiedBy: filled.trim() ? 'regex' : 'macros' };
    };
    return {
      ...played,
      turn,
      scan: atStart,
      setup: { ...member.setups[type], noteDue },
      unfilled,
      build,
      preview: (text) => fillOnCopy(text, false).text,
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
      triggers: triggersOf(read.entries, index, new Set(Array.from(timed.values(), ({ entry }) => entry))),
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
