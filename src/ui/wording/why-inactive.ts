import { LOOK_BACK } from '../../activation/texts';
import type { Hint, Inactivity, RecursionLimit } from '../../activation/types';
import { t } from '../../host/tavern/context';
import { quoted, sourceName, type TitleOf } from './names';
import { excerptOf, messagesLeft, type Line } from './why-active';

/** It came near, or something stopped it that the user may not have meant. */
export function isNotable(entry: Inactivity): boolean {
  if (entry.reason === 'no-match') return entry.hint !== null;
  return entry.reason === 'no-keys' ? !entry.vectorized : entry.reason !== 'disabled';
}

/** Why an entry did not activate, and what to change. */
export function whyInactive(entry: Inactivity, titles: TitleOf): Line {
  return entry.reason === 'no-match' ? whyNoMatch(entry, titles) : [whyBlocked(entry, titles)];
}

function whyBlocked(entry: Exclude<Inactivity, { reason: 'no-match' }>, titles: TitleOf): string {
  switch (entry.reason) {
    case 'disabled':
      return t`It is switched off in its book.`;
    case 'generation-type':
      return t`It is limited to other kinds of generation. Clear its "Filter to Generation Triggers".`;
    case 'character-filter':
      return t`It is not for this character. Change its "Filter to Characters or Tags".`;
    case 'decorator':
      return t`Its text begins with @@dont_activate. Remove that line.`;
    case 'waits-for-recursion':
      return t`It waits for a step of recursion that did not come. Untick its "Delay until recursion".`;
    case 'delay':
      return t`The chat is too short for its Delay: ${messagesLeft(entry.messagesLeft)}. Wait, or lower its Delay.`;
    case 'cooldown':
      return t`It is on cooldown: ${messagesLeft(entry.messagesLeft)}. Wait, or clear its Cooldown.`;
    case 'no-keys':
      return entry.vectorized
        ? t`It has no keys, and Vector Storage did not pick it.`
        : t`It has no keys. Give it one, or make it constant.`;
    case 'secondary-keys': {
      const filter = entry.logic.replace('-', ' ').toUpperCase();
      return entry.blocking.length
        ? t`Key "${entry.key}" matched, but its Optional Filter (${filter}) found ${quoted(entry.blocking)}. Change that filter.`
        : t`Key "${entry.key}" matched, but its Optional Filter (${filter}) did not find ${quoted(entry.missing)}. Change that filter.`;
    }
    case 'group':
      return t`It lost to "${titles(entry.winner)}" in their Inclusion Group. Clear its Inclusion Group to send both.`;
    case 'removed-by-extension':
      return t`Another extension took it out as the books were loaded.`;
    case 'unknown':
      return t`Why it did not activate can't be shown.`;
  }
}

function whyNoMatch(miss: Hint, titles: TitleOf): Line {
  if (miss.hint === null) return [t`No key is in the scanned text or the last ${LOOK_BACK} messages.`];
  if (miss.hint === 'broken-regex') {
    return [
      t`The key "${miss.key}" looks like a regex but is not a valid one, so it was searched for as plain text. Write it as /pattern/flags, in one key.`,
    ];
  }
  return [
    `${t`Key "${miss.key}" is in ${sourceName(miss, titles)}`}: `,
    ...excerptOf(miss),
    ` ${whatToChange(miss)}`,
  ];
}

function whatToChange(miss: Exclude<Hint, { hint: null | 'broken-regex' }>): string {
  switch (miss.hint) {
    case 'too-deep':
      return miss.ownDepth
        ? t`That is too far back. Raise the entry's own Scan Depth to ${miss.depthNeeded}.`
        : t`That is too far back. Raise Scan Depth to ${miss.depthNeeded}.`;
    case 'letter-case':
      return t`The letter case differs. Set the entry's Case-Sensitive to No.`;
    case 'whole-word':
      return t`It is part of a longer word. Add that word as a key, or set the entry's Whole Words to No.`;
    case 'no-recursion':
      return whyNoRecursion(miss.cause);
    case 'not-scanned':
      if (miss.cause === 'hidden') return t`Hidden messages are not scanned. Unhide it.`;
      if (miss.cause === 'regex')
        return t`A regex script or an extension removes those words before the scan.`;
      if (miss.source === 'card')
        return t`That is not scanned. Tick it under the entry's "Additional Matching Sources".`;
      return miss.source === 'prompt' && miss.field === 'note'
        ? t`That is not scanned. Tick "Include in World Info Scanning" under the note.`
        : t`That is not scanned.`;
  }
}

function whyNoRecursion(cause: RecursionLimit | undefined): string {
  switch (cause) {
    case 'recursion-off':
      return t`Entries can't activate each other until you tick Recursive Scan.`;
    case 'prevented':
      return t`That entry activates no others. Untick its "Prevent further recursion".`;
    case 'non-recursable':
      return t`Other entries can't activate this one. Untick its "Non-recursable".`;
    case 'scan-depth':
      return t`At a Scan Depth of 0, nothing is scanned. Raise it.`;
    case 'budget':
      return t`The budget was used up, which ended recursion. Raise Context % or Budget Cap.`;
    case 'step-limit':
      return t`Recursion ended before its turn. Raise Max Recursion Steps.`;
    case undefined:
      return t`The scan ended before it read that entry.`;
  }
}
