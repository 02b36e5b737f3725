// The texts that `Generate` hands to the scan on a turn. Their macros run in its order, on copies of the variables.
import type { CardField, ScanInput } from '../data/record';
import type { RegexSearch } from '../keys/regex-jobs';
import { fill, lastMessagesOf, type Filled, type MacroValues } from '../macros/fill';
import { doubtVariable } from '../macros/variables';
import { isNoteDue, scannedMessages } from './messages';
import type { Scene, SceneMessage, Turn } from './scene';
import { applyScripts, type ScriptTools, type Use } from './scripts';

export interface TurnTools extends Pick<ScriptTools, 'readPattern'> {
  regexes: RegexSearch;
  /** The texts whose macros come to the same on each of this member's turns. */
  steady: Map<string, Filled>;
}

export class TurnTexts {
  readonly macros: MacroValues;
  /** The chat up to the start of the turn. */
  readonly chat: SceneMessage[];
  /** The macros in the scanned texts that could not be filled in. */
  readonly unfilled = new Set<string>();

  constructor(
    private readonly scene: Scene,
    private readonly turn: Turn,
    variables: Pick<MacroValues, 'local' | 'global'>,
    private readonly tools: TurnTools,
  ) {
    this.chat = scene.chat.slice(0, turn.length);
    this.macros = { ...scene.macros, ...variables, char: turn.member.name, last: lastMessagesOf(this.chat) };
  }

  /** Call this once, since it runs macros. `reach` is how many of the newest messages are wanted, and `scannedFields` are read by some entry. */
  read(
    reach: number,
    scannedFields: Set<CardField>,
  ): Pick<ScanInput, 'messages' | 'card' | 'prompts'> & { noteDue: boolean } {
    const { scene, turn, chat, macros } = this;
    const { member } = turn;
    const typed = turn.typed === '' ? scene.ifEmpty : turn.typed;
    if (typed) {
      const mes = this.fillText(this.script(typed, { on: 'user', isTyped: true }));
      chat.push({ name: macros.user, mes, is_user: true, is_system: false, isHidden: false, reasoning: '' });
      macros.last = lastMessagesOf(chat);
    }

    const card = member.wholeCard.flatMap(({ field, text }) => {
      const filled = this.fill(text.trim());
      // The older engine runs the card's macros again for every other text that it fills in.
      if (!macros.newEngine) this.doubt(filled.wrote);
      if (field && scannedFields.has(field)) for (const macro of filled.unfilled) this.unfilled.add(macro);
      return field ? { field, text: filled.text, isFilled: true as const } : [];
    });
    const rewriter = { script: this.script.bind(this), fill: this.fillText.bind(this) };
    const messages = [...scannedMessages(chat, reach, scene, member, rewriter)];
    const noteDue = isNoteDue(chat, scene.noteInterval);
    const prompts = member.prompts
      .filter(({ field }) => noteDue || field !== 'note')
      .map((prompt) =>
        prompt.scanned ? { ...prompt, text: this.fillText(prompt.text), isFilled: true as const } : prompt,
      );
    return { messages, card, prompts, noteDue };
  }

  fill(text: string, writes = true): Filled {
    const known = this.tools.steady.get(text);
    const filled = known ?? fill(text, this.macros, writes);
    if (!known && filled.isSteady) this.tools.steady.set(text, filled);
    return filled;
  }

  script(text: string, use: Use): string {
    return applyScripts(text, this.turn.member.scripts, use, {
      ...this.tools,
      fill: (each) => this.fillText(each),
    });
  }

  /** Keeps these variables' values only as guesses. They are named as in `Filled`. */
  doubt(variables: string[]): void {
    for (const name of variables)
      doubtVariable(name.startsWith('$') ? this.macros.global : this.macros.local, name.slice(1));
  }

  private fillText(text: string): string {
    const filled = this.fill(text);
    for (const macro of filled.unfilled) this.unfilled.add(macro);
    return filled.text;
  }
}
