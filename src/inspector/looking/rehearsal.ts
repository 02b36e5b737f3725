// The one way in which we have SillyTavern scan for us: as if the chat were this, and this member were to speak.
import type { ScanRecord } from '../record/record';
import type { PromptSetup } from '../report/types';
import { asScanned } from '../recording/chat-record';
import { readPromptSetup } from '../recording/prompt-setup';
import { recordScan } from '../recording/scan-record';
import { watchedScan } from '../recording/scan-watch';
import { currentTrouble } from '../../wrapping/scan/health';
import { booksLoaded, passDecided, stagedScanFinished, type FinishedScan } from '../../wrapping/scan/scans';
import { chatKey, getContext, t } from '../../tavern/context';
import { stayOutermost } from '../../tavern/events';
import { shadow } from '../../tavern/patches';
import { isCharacterNote, NOTE, QUIET } from '../../tavern/prompt-keys';
import { currentStage, offStage, onStage } from '../../tavern/stage';
import { promptSize } from '../../tavern/tokens';
import type { Character, Message, StoredPrompt, StoredPrompts, Variables } from '../../tavern/types';
import { prepareTurn } from './prepare-turn';
import * as script from '/script.js';
import * as worldInfo from '/scripts/world-info.js';

export interface Turn {
  chat: Message[];
  /** In a group, the member. */
  speaker?: Character;
  /** The kind of generation. */
  type?: string;
  /** What the user sends first, as it stands in the box. */
  typed?: string;
  /** Every entry ignores the budget, so the scan goes as far as the books lead it. */
  isUnlimited?: boolean;
}

export interface Rehearsed {
  record: ScanRecord;
  setup: PromptSetup;
}

const BLANK: StoredPrompt = { value: '', position: -1, depth: 0, scan: false };

/** Each scan starts from the variables and timed effects that the one before it left. The real ones never change. */
export class Rehearsal {
  private readonly chat = chatKey(getContext());
  private readonly state: { variables: Variables; timedWorldInfo: unknown; global: Variables };
  private macroHasSaved = false;
  private turn: Turn | undefined;
  private prompts: StoredPrompts = {};

  /** `timedEffects` are by default the chat's own. */
  constructor(timedEffects = getContext().chatMetadata.timedWorldInfo) {
    const { chatMetadata, extensionSettings } = getContext();
    const noticeWrite = (...write: Parameters<typeof Reflect.set>): boolean =>
      (this.macroHasSaved = Reflect.set(...write));
    this.state = {
      variables: new Proxy<Variables>({ ...chatMetadata.variables }, { set: noticeWrite }),
      global: { ...extensionSettings.variables?.global },
      timedWorldInfo: structuredClone(timedEffects ?? {}),
    };
  }

  /** Scans as `Generate` would. */
  async scanTurn(turn: Turn): Promise<Rehearsed> {
    this.requireSameChat();
    const { characters, characterId } = getContext();
    const id = turn.speaker
      ? characters.findIndex(({ avatar }) => avatar === turn.speaker?.avatar)
      : Number(characterId);
    if (characters[id]) await getContext().unshallowCharacter(id);
    const { type = 'normal' } = turn;
    // Loading a card in full puts another object in its place.
    this.turn = { ...turn, chat: [...turn.chat], speaker: turn.speaker && characters[id] };
    this.prompts = { [NOTE]: BLANK };

    const { chat, typed } = this.turn;
    const { messages, card, prompts, noteDue } = this.atOnce(() => prepareTurn(chat, typed));
    this.prompts = prompts;
    const withNames = worldInfo.getWorldInfoSettings().world_info_include_names;
    const texts = messages.map((message) => asScanned(message, withNames)).reverse();
    return this.scan(
      // A dry scan would ignore sticky and cooldown.
      () => worldInfo.checkWorldInfo(texts, promptSize(), false, { ...card, trigger: type }),
      (scan) => {
        const context = getContext();
        const setup = readPromptSetup(context, { type, scan, messages, options: {}, otherScans: [] })();
        return {
          record: recordScan(context, scan, type, messages).record(),
          setup: { ...setup, noteDue },
        };
      },
    );
  }

  /** `read` is called as the scan ends, while the stage is still set. */
  private async scan<T>(
    start: () => Promise<unknown>,
    read: (scan: FinishedScan | undefined) => T,
  ): Promise<T> {
    let stage: object | undefined | null = null;
    let finished: FinishedScan | undefined;
    const undos = [
      stagedScanFinished.listen((scan) => currentStage() === stage && (finished = scan)),
      booksLoaded.listen((books) => {
        if (currentStage() !== stage || !this.turn?.isUnlimited) return;
        for (const list of Object.values(books))
          list.forEach((entry, at) => (list[at] = { ...entry, ignoreBudget: true }));
      }),
      passDecided.listen(({ timedEffects }) => {
        // Listeners run off the stage, where this would write to the chat.
        if (currentStage() !== stage || !timedEffects || Object.hasOwn(timedEffects, 'setTimedEffect'))
          return;
        const set = timedEffects.setTimedEffect.bind(timedEffects);
        timedEffects.setTimedEffect = (...args) => this.atOnce(() => set(...args));
      }),
    ];
    stayOutermost();
    try {
      const result = await onStage(
        () => this.setStage(),
        async () => {
          stage = currentStage();
          await start();
          return read(finished);
        },
      );
      const trouble = currentTrouble();
      if (trouble) throw new Error(trouble);
      this.requireSameChat();
      return result;
    } finally {
      for (const undo of undos) undo();
      this.makeGood(finished);
    }
  }

  private requireSameChat(): void {
    if (chatKey(getContext()) !== this.chat) throw new Error(t`Another chat was opened during the scan.`);
  }

  /** Two things that a scan does are out of the stage's reach. */
  private makeGood(scan: FinishedScan | undefined): void {
    const context = getContext();
    // It uses up the activations that extensions have queued.
    const queued = scan && watchedScan(scan).passes.at(-1)?.forced;
    if (queued?.length)
      void context.eventSource.emit(context.eventTypes.WORLDINFO_FORCE_ACTIVATE ?? '', queued);
    // `setLocalVariable` replaces any save that is due by its own, which is dropped once the speaker has changed.
    if (this.macroHasSaved && this.turn?.speaker) context.saveMetadataDebounced();
    this.macroHasSaved = false;
  }

  private atOnce<T>(work: () => T): T {
    const undo = this.setStage();
    try {
      return work();
    } finally {
      undo();
    }
  }

  private setStage(): () => void {
    const { chat, chatMetadata, extensionSettings, extensionPrompts, characters, characterId, name2 } =
      getContext();
    const { turn, state } = this;
    const pretend = (target: object, key: string, value: unknown): (() => void) =>
      shadow(target, key, { value, writable: true, enumerable: true });
    const undos = [
      pretend(chatMetadata, 'variables', state.variables),
      pretend(chatMetadata, 'timedWorldInfo', state.timedWorldInfo),
      pretend(extensionSettings.variables ?? {}, 'global', state.global),
      // The scan would tell the user of each budget that overflows.
      pretend(toastr, 'warning', () => undefined),
    ];

    for (const [key, prompt] of Object.entries(extensionPrompts)) {
      if (Object.hasOwn(this.prompts, key)) continue;
      if (key === QUIET || (turn && isCharacterNote(key))) undos.push(pretend(extensionPrompts, key, BLANK));
      else if (prompt?.filter) {
        const filter = (): Promise<unknown> => offStage(() => Promise.resolve(prompt.filter?.()));
        undos.push(pretend(extensionPrompts, key, { ...prompt, filter }));
      }
    }
    for (const [key, prompt] of Object.entries(this.prompts))
      undos.push(pretend(extensionPrompts, key, prompt));

    if (turn) {
      const real = [...chat];
      refill(chat, turn.chat);
      undos.push(() => refill(chat, real));
    }
    if (turn?.speaker) {
      setSpeaker(characters.indexOf(turn.speaker), turn.speaker.name);
      undos.push(() => setSpeaker(characterId, name2));
    }
    return () => undos.forEach((undo) => undo());
  }
}

function refill(chat: Message[], messages: Message[]): void {
  chat.length = messages.length;
  messages.forEach((message, index) => (chat[index] = message));
}

function setSpeaker(id: string | number | undefined, name: string): void {
  script.setCharacterId(id);
  script.setCharacterName(name);
}
