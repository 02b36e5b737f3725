// A few lines to paste when asking for help. They are in English, and hold no name, key or text of a book or the chat.
import { version } from '../../../../package.json';
import type { EntryRef } from '../../../lore/entries';
import { getContext } from '../../../tavern/context';
import { inEnglish } from '../../../tavern/language';
import type { Finding } from '../../books/findings/types';
import type { CheckUp } from '../../predict/check-up';
import { budgetOf } from '../../scan/budget';
import { scanSettingsOf } from '../../scan/data/books';
import { describePrice, describeStep } from '../../words/chat-cures';
import { describeCauses, describeDrops, describeOutlook, describeReplies } from '../../words/replay';
import * as script from '/script.js';

const onOff = (isOn: boolean): string => (isOn ? 'on' : 'off');
const STRATEGIES = ['sorted evenly', 'character first', 'global first'];

export const helpSummaryOf = (checkUp: CheckUp, findings: Finding[]): string =>
  inEnglish(() => linesOf(checkUp, findings).filter(Boolean).join('\n'));

function linesOf({ player, chat, failure }: CheckUp, findings: Finding[]): (string | false | undefined)[] {
  const { settings, context, members } = player.scene;
  const { mainApi } = getContext();
  const books = new Map(
    members.flatMap((member) => player.booksOf(member).books).map((book) => [book.world, book]),
  );
  // Any book may be named after a chat or a person, so each goes by a number.
  const worlds = [...new Set([...books.keys(), ...findings.flatMap(({ world }) => world || [])])];
  const bookName = (world: string): string => `Book ${worlds.indexOf(world) + 1}`;
  const byUid = ({ world, uid }: EntryRef): string => `entry ${uid} of ${bookName(world)}`;

  return [
    `Lorebook Wrapper ${version}, ${script.displayVersion ?? 'SillyTavern'}, API: ${mainApi}`,
    `Context: ${context} tokens, without the reply's`,
    `Context %: ${settings.world_info_budget}, Budget Cap: ${settings.world_info_budget_cap}, so the budget is ${budgetOf(scanSettingsOf(settings, context).share)}`,
    `Scan Depth: ${settings.world_info_depth}, Min Activations: ${settings.world_info_min_activations}, Max Depth: ${settings.world_info_min_activations_depth_max}`,
    `Recursive Scan: ${onOff(settings.world_info_recursive)}, Max Recursion Steps: ${settings.world_info_max_recursion_steps}, Insertion Strategy: ${STRATEGIES[Number(settings.world_info_character_strategy)] ?? 'unknown'}`,
    `Include Names: ${onOff(settings.world_info_include_names)}, Case-sensitive: ${onOff(settings.world_info_case_sensitive)}, Whole Words: ${onOff(settings.world_info_match_whole_words)}, Group Scoring: ${onOff(settings.world_info_use_group_scoring)}`,
    `Books: ${Array.from(books.values(), ({ world, attachedTo, entries }) => `${bookName(world)} (${attachedTo}), entries: ${entries}`).join('; ') || 'none'}`,
    ...findings.map(
      (finding) =>
        `Finding: ${finding.kind}${finding.world && ` in ${bookName(finding.world)}`}: ${factsOf(finding)}`,
    ),
    failure,
    ...(chat
      ? [
          describeOutlook(chat.outlook, chat.sizes, byUid),
          chat.hasReplies && describeReplies(chat.figures, chat.turns.length),
          `${describeDrops(chat.replay, byUid)} ${describeCauses(chat.replay, byUid)}`.trim(),
          `Lore in a request: ${chat.figures.tokens} tokens on average, ${chat.figures.mostTokens} at the most`,
          chat.doubts.disagrees.length > 0 &&
            `Entries in which the last real request differed from the prediction: ${chat.doubts.disagrees.length}`,
          ...chat.cures.map(
            (cure) =>
              `${describeStep(cure, { entry: byUid, book: bookName })} ${describePrice(cure, chat.hasReplies ? chat.figures : undefined)}`,
          ),
        ]
      : []),
  ];
}

/** A finding's figures, or its cause. */
function factsOf(finding: Finding): string {
  switch (finding.kind) {
    case 'constants-fill-budget':
      return `${finding.tokens} tokens, in a budget of ${finding.budget}`;
    case 'recursion-floods':
      return `${finding.key ? 'one key' : 'any message'} brings in ${finding.brought} of ${finding.of} entries`;
    case 'card-format':
      return "SillyTavern can't read the form of its entries";
    case 'uid-mismatch':
      return `entries stored under another number than their uid: ${finding.culprits.length}`;
    case 'book-missing':
      return `the ${finding.link} link names no book`;
    case 'book-not-imported':
    case 'book-empty':
      return 'its entries are only in the card';
    case 'book-stale':
      return "it is empty in SillyTavern's cache, but not in its file";
    case 'ignored-setting':
      return finding.settings.map(({ name, asked }) => `${name} is ${String(asked)}`).join(', ');
    default: {
      const causes = finding.culprits.map(({ flaw }) =>
        flaw?.flaw === 'no-place' ? flaw.absence.reason : flaw?.flaw,
      );
      return Array.from(
        new Set(causes),
        (cause) => `${cause ?? 'entries'} (${causes.filter((each) => each === cause).length})`,
      ).join(', ');
    }
  }
}
