import { entry } from '../test/support/scenes/scenes.js';

/** Of each 13 entries, 3 are active: one constant, one by a key in the chat, and one by recursion. */
export function largeScene(scale, recursive) {
  const entries = Array.from({ length: 2600 * scale }, (_, uid) => {
    const kind = uid % 13;
    const key =
      kind === 1
        ? ['harbour']
        : kind === 2 && recursive
          ? [`Lore ${uid - 2}.`]
          : [`word${uid}x`, `other${uid}x`];
    const more = kind === 0 || (kind === 2 && !recursive) ? {} : { key };
    return entry([0, 1, 2, 4][uid % 4], `Lore ${uid}. `.padEnd(500, 'The tide comes in. '), more);
  });
  const chat = Array.from({ length: 5000 * scale }, (_, index) =>
    `Message ${index}. `.padEnd(300, 'We walk down to the harbour. '),
  );
  return { entries, chat, context: 1e6, worldInfo: { world_info_recursive: recursive } };
}

/** Ten copies of each entry, with texts of their own, in ten times the context. So ten times as many fire. */
export const tenfold = ({ entries, context, ...scene }) => ({
  ...scene,
  context: 10 * context,
  entries: entries.flatMap((each) =>
    Array.from({ length: 10 }, (_, copy) => ({ ...each, content: `${each.content} (${copy})` })),
  ),
});
