import { LOOK_BACK } from '../scan/keys/texts';
import type {
  GroupRule,
  Hint,
  InactiveEntry,
  Mismatch,
  NearMiss,
  RecursionLimit,
} from '../scan/data/reasons';
import { t } from '../../tavern/language';
import { keyIn, quoted, type Naming } from './names';
import { excerptOf, type Line } from './why-active';

/** Why an entry did not activate. What to change is for a cure to say. */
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
    ? t`Key "${key}" matched, but its [[Optional Filter]] (${filter}) found ${quoted(blocking)}.`
    : t`Key "${key}" matched, but its [[Optional Filter]] (${filter}) did not find ${quoted(missing)}.`;
  return [
    [cause],
    ...(blockedBy ? [[keyIn(blockedBy, naming)]] : []),
    ...(nearMiss && (nearMiss.hint ?? nearMiss.gaveUp) ? whyNoMatch(nearMiss, naming) : []),
  ];
}

const noKey = (): string => t`No key is in the scanned text or the last ${LOOK_BACK} {message|messages}.`;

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
        ? t`It is both delayed until recursion and [[Non-recursable]], so no step of the scan tries it.`
        : t`It waits for a step of recursion that did not come.`;
    case 'delay':
      return t`The chat is too short for its [[Delay]]: ${entry.messagesLeft} {message|messages} left.`;
    case 'cooldown':
      return t`It is on cooldown: ${entry.messagesLeft} {message|messages} left.`;
    case 'no-keys':
      return entry.vectorized
        ? t`It has no keys, and [[Vector Storage]] did not pick it.`
        : t`It has no keys.`;
    case 'group':
      return whyBeaten(entry.decidedBy, naming.title(entry.winner));
    case 'same-uid':
      return t`Another entry of its book has the same uid and had activated, so SillyTavern passed this one over.`;
    case 'unreadable-entry':
      return t`SillyTavern scanned no entry, because the content of "${naming.title(entry.entry)}" is not stored as text.`;
    case 'removed-by-extension':
      return t`Another extension took it out as the books were loaded.`;
    case 'unknown':
      return t`Why it did not activate can't be shown.`;
  }
}

function whyBeaten(rule: GroupRule | undefined, winner: string): string {
  if (rule === 'emptied') {
    return t`Its [[Inclusion Group]] sent nothing: "${winner}" is sticky, which shuts out the others, and on cooldown, which shuts out itself.`;
  }
  const how = {
    sticky: t`That entry is sticky.`,
    score: t`[[Group Scoring]] decided: fewer of its keys matched.`,
    earlier: t`That entry had activated in an earlier step.`,
    priority: t`Priority decided: that entry has [[Prioritize]] ticked.`,
    roll: t`A roll decided, so it rests on chance.`,
  };
  return `${t`It lost to "${winner}" in their [[Inclusion Group]].`} ${rule ? how[rule] : ''}`.trim();
}

function whyNoMatch(miss: Hint, naming: Naming): Line[] {
  if (miss.hint === null) {
    const gaveUp = t`No key was found, but the search for "${miss.gaveUp ?? ''}" took too long, and was given up.`;
    return [[miss.gaveUp ? gaveUp : noKey()]];
  }
  if (miss.hint === 'broken-regex') {
    return [
      [
        t`The key "${miss.key}" looks like a regex but is not a valid one, so it was searched for as plain text.`,
      ],
    ];
  }
  const causes = [whyMissed(miss), ...(miss.also ?? []).map(mismatch)];
  return [[`${keyIn(miss, naming)}: `, ...excerptOf(miss), ` ${causes.join(' ')}`]];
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
      return t`Recursion is off, so entries don't activate each other.`;
    case 'prevented':
      return t`That entry is set to activate no others.`;
    case 'non-recursable':
      return t`This entry is [[Non-recursable]], so others don't activate it.`;
    case 'scan-depth':
      return depthZero();
    case 'budget':
      return t`The budget was used up, which ended recursion.`;
    case 'step-limit':
      return t`Recursion reached its last step before that entry was read.`;
    case undefined:
      return t`The scan ended before it read that entry.`;
  }
}
