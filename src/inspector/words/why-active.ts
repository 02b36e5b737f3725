import { broughtBy } from '../report/account';
import type { Activation, Excerpt, Trigger } from '../scan/data/reasons';
import { t } from '../../tavern/language';
import { keyOf, type EntryRef } from '../../lore/entries';
import { element } from '../../tavern/elements';
import { keyIn, quoted, type Naming } from './names';

export type Line = (string | Node)[];

/** A chain through a whole book would fill the screen, so only its two ends are shown. */
const LONGEST_CHAIN = 4;

export function excerptOf({ excerpt, match: [start, end] }: Excerpt): Line {
  const [opening = '', closing = ''] = t`"${'\n'}"`.split('\n');
  return [
    opening + excerpt.slice(0, start),
    element('b', {}, excerpt.slice(start, end)),
    excerpt.slice(end) + closing,
  ];
}

/** The cause, then whatever else had a part in it, a line each. */
export function whyActive(
  { trigger, chance }: Activation,
  naming: Naming,
  triggerOf: (entry: EntryRef) => Trigger | undefined,
): Line[] {
  const dice = [
    chance?.percent !== undefined && t`It rests on chance: its [[Trigger %]] is ${chance.percent}.`,
    chance?.group && t`It rests on chance: it won the roll in its [[Inclusion Group]].`,
  ];
  const lines = (texts: (string | false | undefined)[]): Line[] =>
    texts.flatMap((text) => (text ? [[text]] : []));
  // The commonest cause of all gets a word among the row's facts, and no line.
  if (trigger.kind === 'constant') return lines(dice);
  if (trigger.kind !== 'key')
    return [[briefly(trigger, naming), ...chainOf(trigger, naming, triggerOf)], ...lines(dice)];

  const { via, otherKeys, filter } = trigger;
  const wayIn = {
    'min-activations': t`That is beyond [[Scan Depth]]. [[Min Activations]] made the scan go deeper.`,
    names: t`That is the speaker's name, which [[Include Names]] adds to the scan.`,
    reasoning: t`That is in the message's reasoning, which is scanned while it is added to prompts.`,
  };
  return [
    [`${briefly(trigger, naming)}: `, ...excerptOf(trigger), ...chainOf(trigger, naming, triggerOf)],
    ...lines([
      via && wayIn[via],
      filter && t`Its [[Optional Filter]] was satisfied.`,
      ...(filter ?? []).map((found) => keyIn(found, naming)),
      otherKeys && t`Also matched: ${quoted(otherKeys)}.`,
      ...dice,
    ]),
  ];
}

function chainOf(
  trigger: Trigger,
  naming: Naming,
  triggerOf: (entry: EntryRef) => Trigger | undefined,
): string[] {
  const links = new Map<string, Trigger>();
  for (let source = broughtBy(trigger); source && !links.has(keyOf(source));) {
    const link = triggerOf(source);
    if (link) links.set(keyOf(source), link);
    source = link && broughtBy(link);
  }
  const chain = Array.from(links.values(), (link) => briefly(link, naming));
  const skipped = chain.length - LONGEST_CHAIN + 1;
  if (skipped > 1) chain.splice(LONGEST_CHAIN - 2, skipped, t`${skipped} more`);
  return chain.map((each) => ` ← ${each}`);
}

function briefly(trigger: Trigger, naming: Naming): string {
  switch (trigger.kind) {
    case 'key':
      return keyIn(trigger, naming);
    case 'constant':
      return t`Constant`;
    case 'sticky': {
      const { startedBy, startedAt, messagesLeft } = trigger;
      const sticky = t`Sticky, with ${messagesLeft} {message|messages} left`;
      if (startedBy) return `${sticky} ← ${keyIn(startedBy, naming)}`;
      return startedAt === undefined
        ? sticky
        : t`Sticky since message ${String(startedAt)}, with ${messagesLeft} {message|messages} left`;
    }
    case 'decorator':
      return t`Its text begins with @@activate`;
    case 'forced':
      return t`Activated by [[Vector Storage]] or another extension`;
    case 'unknown':
      return trigger.gaveUp
        ? t`What activated it can't be shown: the key "${trigger.gaveUp}" took too long, and was given up`
        : t`What activated it can't be shown`;
  }
}
