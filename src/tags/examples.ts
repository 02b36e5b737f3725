import { enclose, openingTag, type Attributes } from './wrap';

/** A stretch of example dialogue: what marks its beginning, and the text up to the next mark. */
export interface Turn {
  /** `<START>`, a speaker label, or nothing at the very beginning. */
  mark: string;
  spoken: boolean;
  text: string;
}

const labelAt = (text: string, at: number, speakers: readonly string[]): string | undefined =>
  speakers.find((name) => text[at + name.length] === ':' && text.startsWith(name, at))?.concat(':');

/** Cuts example dialogue wherever SillyTavern may. The marks and texts, joined, are the input. */
export function splitExample(example: string, speakers: readonly string[]): Turn[] {
  const turns: Turn[] = [];
  let current = { mark: '', spoken: false, from: 0 };
  const beginTurn = (at: number, mark: string, spoken: boolean): void => {
    turns.push({ mark: current.mark, spoken: current.spoken, text: example.slice(current.from, at) });
    current = { mark, spoken, from: at + mark.length };
  };

  // A block is trimmed and loses its carriage returns, so a line can start after either.
  for (const { 0: lead, 1: start, index } of example.matchAll(/(<START>)\s*|^\s*|\n\r*/gi)) {
    if (index < current.from) continue;
    if (start) beginTurn(index, start, false);
    const label = labelAt(example, index + lead.length, speakers);
    if (label) beginTurn(index + lead.length, label, true);
  }
  beginTurn(example.length, '', false);
  return turns;
}

export function hasSpeaker(example: string, speakers: readonly string[]): boolean {
  return splitExample(example, speakers).some((turn) => turn.spoken);
}

/** Gives each turn a pair of its own: SillyTavern makes messages of them, and would tear one pair apart. */
export function wrapExample(example: string, attributes: Attributes, speakers: readonly string[]): string {
  // SillyTavern cuts the first "Name:" out of each message, wherever it stands.
  const opening = openingTag(attributes).replaceAll(':', '&#58;');
  return splitExample(example, speakers)
    .map(({ mark, text }) => {
      const wouldStartTurn = labelAt(text.trimStart(), 0, speakers) !== undefined;
      return mark + enclose(text, wouldStartTurn ? opening : `${opening}\n`);
    })
    .join('');
}
