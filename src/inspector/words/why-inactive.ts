import { LOOK_BACK } from '../scan/keys/texts';
import type {
  GroupRule,
  Hint,
  InactiveEntry,
  Mismatch,
  NearMiss,
  RecursionLimit,
} from '../scan/data/reasons';
import { sentences, t } from '../../tavern/language';
import { keyIn, quoted, type Naming } from './names';
import { foundIn, type Line } from './why-active';

/** Says why an entry was not triggered. It gives no advice, since advice has to be tried first. */
export function whyInactive(entry: InactiveEntry, naming: Naming): Line[] {
  if (entry.reason === 'no-match') return whyNoMatch(entry, naming);
  if (entry.reason !== 'secondary-keys') return [[whyBlocked(entry, naming)]];

  const { key, logic, blocking, blockedBy, missing, nearMiss } = entry;
  const filter = {
    'and-any': t`[[AND ANY]]`,
    'and-all': t`[[AND ALL]]`,
    'not-any': t`[[NOT ANY]]`,
    'not-all': t`[[NOT ALL]]`,
  }[logic];
  const cause = blocking.length
    ? t`Keyword "${key}" matched, but its [[Optional Filter]] (${filter}) found ${quoted(blocking)}.`
    : t`Keyword "${key}" matched, but its [[Optional Filter]] (${filter}) did not find ${quoted(missing)}.`;
  return [
    [cause],
    ...(blockedBy ? [[keyIn(blockedBy, naming)]] : []),
    ...(nearMiss && (nearMiss.hint ?? nearMiss.gaveUp) ? whyNoMatch(nearMiss, naming) : []),
  ];
}

const noKey = (): string => t`No keyword is in the scanned text or the last ${LOOK_BACK} {message|messages}.`;

function whyBlocked(
  entry: Exclude<InactiveEntry, { reason: 'no-match' | 'secondary-keys' }>,
  naming: Naming,
): string {
  switch (entry.reason) {
    case 'disabled':
      return t`It is switched off in its book.`;
    case 'generation-type':
      return t`It is limited to other kinds of generation.`;
    case 'character-filter':
      return t`It is not for this character.`;
    case 'decorator':
      return t`Its text begins with @@dont_activate.`;
    case 'waits-for-recursion':
      if (entry.cause === 'no-key') return noKey();
      return entry.cause
        ? t`It is both delayed until recursion and [[Non-recursable]], so nothing can trigger it.`
        : t`It is delayed until recursion, and recursion did not reach it.`;
    case 'delay':
      return t`The chat is too short for its [[Delay]]: ${entry.messagesLeft} {message|messages} left.`;
    case 'cooldown':
      return t`It is on cooldown: ${entry.messagesLeft} {message|messages} left.`;
    case 'no-keys':
      return entry.vectorized
        ? t`It has no keywords, and [[Vector Storage]] did not pick it.`
        : t`It has no keywords.`;
    case 'group':
      return whyBeaten(entry.decidedBy, naming.title(entry.winner));
    case 'same-uid':
      return t`Another entry of its book has the same uid and was triggered first, so SillyTavern skipped this one.`;
    case 'unreadable-entry':
      return t`SillyTavern scanned no entry, because the content of "${naming.title(entry.entry)}" is not stored as text.`;
    case 'removed-by-extension':
      return t`Another extension took it out as the books were loaded.`;
    case 'unknown':
      return t`Can't tell why it was not triggered.`;
  }
}

function whyBeaten(rule: GroupRule | undefined, winner: string): string {
  if (rule === 'emptied') {
    return t`Its [[Inclusion Group]] sent nothing. "${winner}" won because it is sticky, but it is also on cooldown.`;
  }
  const how = {
    sticky: t`That entry is sticky.`,
    score: t`[[Group Scoring]] decided: fewer of its keywords matched.`,
    earlier: t`That entry was triggered first.`,
    priority: t`That entry has [[Prioritize]] ticked.`,
    roll: t`Chance decided.`,
  };
  return sentences(t`It lost to "${winner}" in their [[Inclusion Group]].`, rule && how[rule]);
}

function whyNoMatch(miss: Hint, naming: Naming): Line[] {
  if (miss.hint === null) {
    const gaveUp = t`No keyword was found, but the regex "${miss.gaveUp ?? ''}" was too slow to test.`;
    return [[miss.gaveUp ? gaveUp : noKey()]];
  }
  if (miss.hint === 'broken-regex') {
    return [
      [
        t`The keyword "${miss.key}" looks like a regex but is not a valid one, so it was searched for as plain text.`,
      ],
    ];
  }
  return [foundIn(miss, naming), [sentences(whyMissed(miss), ...(miss.also ?? []).map(mismatch))]];
}

const mismatch = (kind: Mismatch): string =>
  kind === 'letter-case' ? t`The letter case differs.` : t`It is part of a longer word.`;

const depthZero = (): string => t`At a [[Scan Depth]] of 0, nothing is scanned.`;

function whyMissed(miss: NearMiss): string {
  switch (miss.hint) {
    case 'too-deep':
      if (miss.scanDepth === undefined) return t`That is too far back for the scan.`;
      return miss.ownDepth
        ? t`That is ${miss.depthNeeded} {message|messages} back, and its own [[Scan Depth]] is ${miss.scanDepth}.`
        : t`That is ${miss.depthNeeded} {message|messages} back, and [[Scan Depth]] is ${miss.scanDepth}.`;
    case 'ending':
      return t`That may be the same word with another ending.`;
    case 'no-recursion':
      return whyNoRecursion(miss.cause);
    case 'spelling':
      return t`That may be the same word with another accent or sign.`;
    case 'not-scanned':
      if (miss.cause === 'translation')
        return t`That is the translation on the screen. Only the stored text is scanned.`;
      if (miss.cause === 'hidden') return t`Hidden messages are not scanned.`;
      if (miss.cause === 'regex')
        return t`A regex script or an extension removes those words before the scan.`;
      return miss.cause ? depthZero() : t`That is not scanned.`;
    default:
      return mismatch(miss.hint);
  }
}

function whyNoRecursion(cause: RecursionLimit | undefined): string {
  switch (cause) {
    case 'recursion-off':
      return t`[[Recursive Scan]] is off, so entries don't trigger each other.`;
    case 'prevented':
      return t`That entry has "[[Prevent further recursion]]" ticked.`;
    case 'non-recursable':
      return t`This entry is [[Non-recursable]], so others don't trigger it.`;
    case 'scan-depth':
      return depthZero();
    case 'budget':
      return t`The budget was full, which stopped recursion.`;
    case 'step-limit':
      return t`Recursion reached [[Max Recursion Steps]] before that entry was scanned.`;
    case undefined:
      return t`The scan ended before it read that entry.`;
  }
}
