// People follow a cure once, and then stop looking. So each is fitted to a chat's first turns, and judged on the later ones.
import { expect, test } from 'vitest';
import { budgetDropsOf, figuresOf } from '../../../src/inspector/books/replay/figures';
import { curesOfChat } from '../../support/scenes/chat-cures.js';
import { playerOf, replayOf } from '../../support/scenes/plain-scene.js';
import { chatAbout, flooding, fullOfConstants } from '../../support/scenes/real-books.js';

const CHATS = Number(process.env.RANDOM_CHATS ?? 60);
const [FIRST_TURNS, ALL_TURNS] = [4, 30];
const BOOKS = [fullOfConstants().entries, flooding().entries];
const CONTEXTS = [4096, 8192, 12288, 16384, 24576];

/** The scan reads the user's last two messages. */
const chatOf = (seed, turns) =>
  playerOf({
    entries: BOOKS[Number(seed % 3 === 0)],
    said: chatAbout(90, ALL_TURNS, seed).slice(0, turns),
    context: CONTEXTS[seed % CONTEXTS.length],
    settings: { world_info_depth: 3, world_info_match_whole_words: true },
    count: (text) => Math.ceil(text.length / 3.35),
  });

/** Whether some Context %, with or without recursion, sends all that was called for and leaves room for the last message. */
async function anySettingWorks(player) {
  for (let percent = 100; percent > 0; percent--) {
    for (const world_info_recursive of [false, true]) {
      const figures = figuresOf(
        await replayOf(player.with({ settings: { world_info_budget: percent, world_info_recursive } })),
      );
      if (!figures.calledFor.dropped && figures.mostTokens + 20 < player.scene.context) return true;
    }
  }
  return false;
}

test(
  'the first cure holds in at least 19 of 20 chats, gives up no keyed entry, and "too large" is true',
  { timeout: 0 },
  async () => {
    const held = [];
    let tooLarge = 0;
    for (let seed = 1; seed <= CHATS; seed++) {
      const early = chatOf(seed, FIRST_TURNS);
      const { cures, context } = await curesOfChat(early);
      const off = cures.flatMap(({ change }) => change.entries ?? []).filter(({ disable }) => disable);
      expect(off.filter(({ uid }) => early.scene.books.get('Book')[uid].key)).toEqual([]);
      if (context === 'too-large' && ++tooLarge)
        expect(await anySettingWorks(early), `seed ${seed}`).toBe(false);
      if (cures[0]?.margin)
        held.push(
          !budgetDropsOf(
            figuresOf(await replayOf(chatOf(seed, ALL_TURNS).with(cures[0].change))),
            'calledFor',
          ),
        );
    }
    if (process.env.RANDOM_CHATS)
      console.log(`${held.filter(Boolean).length} of ${held.length} held. ${tooLarge} were too large.`);
    expect([held.length > CHATS / 2, tooLarge > 0]).toEqual([true, true]);
    expect(held.filter(Boolean).length / held.length).toBeGreaterThanOrEqual(19 / 20);
  },
);
