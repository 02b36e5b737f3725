import { unguardLookalikes } from './escapes';
import { findTags, PLAIN, type Spelling, type Tag } from './scanner';

/** Removes our tags, and gives back the text that was wrapped. */
export function strip(text: string): string {
  return stripSpelled(text, PLAIN);
}

export function stripSpelled(text: string, spelling: Spelling): string {
  const { paired } = findTags(text, spelling);
  return paired.length ? textsAround(text, paired).join('') : text;
}

/** The bare text before each tag, then that after the last. */
export function textsAround(text: string, tags: readonly Tag[]): string[] {
  let from = 0;
  let depth = 0;
  const texts = tags.map((tag) => {
    const before = text.slice(from, tag.start);
    const bare = depth ? unguardLookalikes(before) : before;
    depth += tag.opening ? 1 : -1;
    from = tag.end;
    return bare;
  });
  texts.push(text.slice(from));
  return texts;
}
