// A chat as the inspector reads it, written by hand, for tests that need no SillyTavern. A token is one character.
import { replaying } from '../../../src/inspector/books/replay/replay';
import { Player } from '../../../src/inspector/scan/chat/player';
import { answersFrom, scanRecord } from './records.js';

const { readRegex, macros } = scanRecord({ entries: [] });

export const SETUP = {
  noteDue: true,
  noteDepth: 4,
  slotsOff: {},
  slotsInChat: {},
  mandatory: [],
  speakers: ['Ann', 'Bo'],
  messages: [],
  outletReaders: [],
  unusedPrompts: [],
};

/**
 * `entries` have SillyTavern's own fields, and each one's uid is its place. One with no `key` is constant. `said` are
 * the user's messages, each of which Bo answers with "So.".
 */
export function playerOf({ entries, said = [], settings, member: own, setup, counted, count, ...more }) {
  const setups = { normal: { ...SETUP, ...setup } };
  const worlds = [...new Set(['Book', ...entries.flatMap(({ world }) => world ?? [])])];
  const links = { global: worlds, character: [], chat: [], persona: [] };
  const member = { name: 'Bo', links, wholeCard: [], prompts: [], scripts: [], setups, ...own };
  const message = (mes, is_user) => ({ name: is_user ? 'Ann' : 'Bo', mes, is_user, reasoning: '' });
  const defaults = { world: 'Book', content: 'Lore.', order: 100, position: 0, depth: 4, selective: true };
  const book = entries.map((entry, uid) => ({
    uid,
    comment: `E${uid}`,
    constant: !entry.key,
    useProbability: 'probability' in entry,
    ...defaults,
    ...entry,
  }));
  const scene = {
    books: new Map(worlds.map((name) => [name, book.filter(({ world }) => world === name)])),
    entryFields: ['disable', 'sticky'],
    settings: {
      world_info_depth: 1,
      world_info_min_activations: 0,
      world_info_min_activations_depth_max: 0,
      world_info_budget: 25,
      world_info_budget_cap: 0,
      world_info_recursive: true,
      world_info_max_recursion_steps: 0,
      world_info_character_strategy: 1,
      ...settings,
    },
    context: 4000,
    replyRoom: 96,
    chat: said.flatMap((text) => [message(text, true), message('So.', false)]),
    members: [member],
    characters: [{ file: 'bo', tags: ['elf'] }],
    replies: said.map((_, at) => ({ length: 2 * at + 1, member, type: 'normal' })),
    macros,
    timedEffects: {},
    noteInterval: 1,
    reasoning: { most: 0 },
    vectors: 'none',
    readRegex,
    readPattern: readRegex,
    hashOf: (text) => text,
    ...more,
  };
  return new Player(scene, answersFrom(counted, count));
}

export async function replayOf(player, turns = player.scene.replies) {
  const { scene, answers } = player;
  const play = () =>
    Array.from(
      player.play(turns),
      replaying((text) => answers.tokens.of(text)),
    );
  return { turns: await answers.settle(play), entries: player.booksOf(scene.members[0]).entries };
}
