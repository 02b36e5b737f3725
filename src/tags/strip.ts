import { unguardLookalikes } from './escapes';
import { findTags, mapGaps, plainSource, type Tag } from './scanner';

/** Removes our tags, and gives back the text that was wrapped. */
export function strip(text: string): string {
  return textsAround(text, findTags(plainSource(text)).paired).join('');
}

/** The bare text before each tag, then that after the last. */
export function textsAround(text: string, tags: readonly Tag[]): string[] {
  return mapGaps(tags, text.length, (start, end, inside) =>
    inside ? unguardLookalikes(text.slice(start, end)) : text.slice(start, end),
  );
}
