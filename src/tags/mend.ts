// Others work on a prompt after it was tagged. These put right what our tags make them do differently.
import { parse, type Entry } from './parse';
import { mayHoldTags } from './scanner';
import { strip } from './strip';

const CLOSING = '</lorebook>';

/** Mends the pairs that a template has run in. `asTagged` finds nothing for a pair that is not ours. */
export function mendPairs(text: string, asTagged: (entry: Entry) => { content: string } | undefined): string {
  if (!mayHoldTags(text)) return text;
  let [mended, from] = ['', 0];
  for (const entry of parse(text).entries) {
    const wrapped = entry.start < from ? undefined : asTagged(entry)?.content;
    if (wrapped === undefined) continue;
    let pair = text.slice(entry.start, entry.end);
    mended += text.slice(from, entry.start);
    from = entry.end;

    // In EJS, `-%>` and `_%>` eat the newline after them. That was ours, and should have been the next one.
    const eater = /([-_])%>$/.exec(wrapped.trimEnd().slice(-3))?.[1];
    if (eater && !entry.content.endsWith('%>')) {
      pair = `${pair.slice(0, -CLOSING.length)}\n${CLOSING}`;
      from += (eater === '_' ? /^[ \t]*(\r?\n)?/ : /^(\r?\n)?/).exec(text.slice(from))?.[0].length ?? 0;
    }
    // One that printed nothing would show a model its title alone.
    mended += entry.content.trim() ? pair : strip(pair);
  }
  return mended + text.slice(from);
}

/** Moves a speaker's name out of the pair that a text begins with, for a reader that looks for it at the very start. */
export function exposeSpeaker(text: string, speakers: readonly string[]): string {
  const [first] = text.startsWith('<lorebook ') ? parse(text).entries : [];
  const label = speakers
    .map((name) => `${name}: `)
    .find((each) => first?.start === 0 && first.content.startsWith(each));
  if (!label) return text;
  const opening = text.slice(0, text.indexOf('>') + 1);
  return `${label}${opening}\n${text.slice(text.indexOf(label, opening.length) + label.length)}`;
}
