import { version } from '../../../package.json';
import { getContext } from '../../tavern/context';
import { t } from '../../tavern/language';
import type { CheckUp } from '../predict/check-up';
import { scanSettingsOf } from '../scan/data/books';
import { budgetOf } from '../scan/budget';
import { describeSteps, describeEffect, describeFigures } from './chat-cures';
import { bookName, entryCount, figure, tokenCount } from './names';
import * as script from '/script.js';

/** A few lines to paste when asking for help. They hold no entry's title, key or text, and nothing of the chat. */
export function helpSummaryOf({ player, faults, chat, failure }: CheckUp): string {
  const { settings, context, members } = player.scene;
  const books = new Map(
    members.flatMap((member) => player.booksOf(member).books).map((book) => [book.world, book]),
  );
  const onOff = (isOn: boolean): string => (isOn ? t`on` : t`off`);
  const strategy =
    [t`sorted evenly`, t`character first`, t`global first`][Number(settings.world_info_character_strategy)] ??
    '';
  // `/getchatbook` names a book after its chat, and a persona's book often has the user's name.
  const { chatMetadata, powerUserSettings } = getContext();
  const roles = new Map([
    [powerUserSettings.persona_description_lorebook, "the persona's book"],
    [chatMetadata.world_info, "the chat's book"],
  ]);
  const findings = faults.map(
    ({ kind, world, culprits }) =>
      `${kind} (${(world && roles.get(world)) ?? `"${world}"`}, ${entryCount(culprits.length)})`,
  );
  const lines = [
    t`Lorebook Wrapper ${version}, ${script.displayVersion ?? 'SillyTavern'}, API: ${getContext().mainApi}`,
    t`Context: ${tokenCount(context)}, without the reply's`,
    t`Context %: ${settings.world_info_budget}, Budget Cap: ${settings.world_info_budget_cap}, so the budget is ${figure(budgetOf(scanSettingsOf(settings, context).share))}`,
    t`Scan Depth: ${settings.world_info_depth}, Min Activations: ${settings.world_info_min_activations}, Max Depth: ${settings.world_info_min_activations_depth_max}`,
    t`Recursive Scan: ${onOff(settings.world_info_recursive)}, Max Recursion Steps: ${settings.world_info_max_recursion_steps}, Insertion Strategy: ${strategy}`,
    t`Include Names: ${onOff(settings.world_info_include_names)}, Case-sensitive: ${onOff(settings.world_info_case_sensitive)}, Whole Words: ${onOff(settings.world_info_match_whole_words)}, Group Scoring: ${onOff(settings.world_info_use_group_scoring)}`,
    t`Books: ${Array.from(books.values(), (book) => `${roles.get(book.world) ?? bookName(book)}, ${entryCount(book.entries)}`).join('; ') || t`none`}`,
    t`Findings: ${findings.join('; ') || t`none`}`,
    failure,
  ];
  if (chat) {
    const { figures, turns, byKeys, cures, doubts } = chat;
    lines.push(
      describeFigures(figures, turns.length, byKeys)[0],
      t`By recursion: ${figure(figures.byRecursion.sent)} sent, ${figure(figures.byRecursion.dropped)} dropped`,
      t`Lore in a request: ${tokenCount(figures.tokens)} on average, ${figure(figures.mostTokens)} at the most`,
      doubts.disagrees.length
        ? t`The last real request differed from the prediction in ${entryCount(doubts.disagrees.length)}.`
        : '',
      ...cures.map((cure) => `${describeSteps(cure, [])} ${describeEffect(figures, cure.figures)}`),
    );
  }
  return lines.filter(Boolean).join('\n');
}
