// People follow a cure once, and then stop looking. So each is found on a chat's first turns, and judged on the later ones.
import { expect, test } from 'vitest';
import { budgetDropsOf, figuresOf } from '../../../../src/inspector/books/replay/figures';
import { curesOfChat } from '../../../support/scenes/chat-cures.js';
import { playerOf, replayOf } from '../../../support/scenes/plain-scene.js';
import { fanChat, flooding, fullOfConstants } from '../../../support/scenes/real-books.js';

const BOOKS = { constants: fullOfConstants().entries, recursion: flooding().entries };
const [FIRST_TURNS, ALL_TURNS] = [4, 30];

test.each(Object.keys(BOOKS).flatMap((book) => [8192, 16384, 32768].map((context) => [book, context])))(
  'for a book full of %s at a context of %i, the cure holds in chats that name the largest entries most',
  async (book, context) => {
    for (const seed of [1, 2, 3]) {
      // The scan reads the user's last two messages.
      const chatOf = (turns) =>
        playerOf({
          entries: BOOKS[book],
          said: fanChat(BOOKS[book], ALL_TURNS, seed).slice(0, turns),
          context,
          settings: { world_info_depth: 3, world_info_match_whole_words: true },
          count: (text) => Math.ceil(text.length / 3.35),
        });
      const [{ change }] = await curesOfChat(chatOf(FIRST_TURNS));
      const later = figuresOf(await replayOf(chatOf(ALL_TURNS).with(change)));
      expect(budgetDropsOf(later, 'calledFor'), JSON.stringify({ seed, change })).toBe(0);
    }
  },
);
