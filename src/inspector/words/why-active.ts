import { broughtBy } from '../report/outcome';
import type { Activation, Excerpt, KeyFound, Trigger } from '../scan/data/reasons';
import { t } from '../../tavern/language';
import { keyOf, type EntryRef } from '../../lore/entries';
import { element } from '../../tavern/elements';
import { keyIn, quoted, quotedName, someOf, type Naming } from './names';

export type Line = (string | Node)[];

export function excerptOf({ excerpt, match: [start, end] }: Excerpt): Line {
  const [opening = '', closing = ''] = t`"${'\n'}"`.split('\n');
  return [
    opening + excerpt.slice(0, start),
    element('b', {}, excerpt.slice(start, end)),
    excerpt.slice(end) + closing,
  ];
}

/** Says where a keyword was found, and shows the words around it. */
export function foundIn(found: KeyFound, naming: Naming): Line {
  const [before = '', after = ''] = t`${keyIn(found, naming)}: ${'\0'}`.split('\0');
  return [before, ...excerptOf(found), after];
}

/** The cause, then whatever else had a part in it, a line each. */
export function whyActive(
  { trigger, chance }: Activation,
  naming: Naming,
  triggerOf: (entry: EntryRef) => Trigger | undefined,
): Line[] {
  const dice = [
    chance?.percent !== undefined && t`Chance decides, since its [[Trigger %]] is ${chance.percent}.`,
    chance?.group && t`It won by chance in its [[Inclusion Group]].`,
  ];
  const lines = (texts: (string | false | undefined)[]): Line[] =>
    texts.flatMap((text) => (text ? [[text]] : []));
  // The commonest cause of all gets a word among the row's facts, and no line.
  if (trigger.kind === 'constant') return lines(dice);
  const chain = describeChain(trigger, naming, triggerOf);
  if (trigger.kind !== 'key') {
    const start = trigger.kind === 'sticky' && trigger.startedBy ? [foundIn(trigger.startedBy, naming)] : [];
    return [[briefly(trigger)], ...start, ...lines([chain, ...dice])];
  }

  const { via, otherKeys, filter } = trigger;
  const wayIn = {
    'min-activations': t`That is beyond [[Scan Depth]]. [[Min Activations]] made the scan go deeper.`,
    names: t`That is the speaker's name, which [[Include Names]] adds to the scan.`,
    reasoning: t`That is in the message's reasoning, which is scanned while it is added to prompts.`,
  };
  return [
    foundIn(trigger, naming),
    ...lines([
      chain,
      via && wayIn[via],
      filter && t`Its [[Optional Filter]] was satisfied.`,
      ...(filter ?? []).map((found) => keyIn(found, naming)),
      otherKeys && t`Also matched: ${quoted(otherKeys)}.`,
      ...dice,
    ]),
  ];
}

/** Names the entry at which a chain of recursion began, and those in between. */
function describeChain(
  trigger: Trigger,
  naming: Naming,
  triggerOf: (entry: EntryRef) => Trigger | undefined,
): string | false {
  const chain = new Map<string, { title: string; trigger: Trigger | undefined }>();
  for (let source = broughtBy(trigger); source && !chain.has(keyOf(source));) {
    const link = triggerOf(source);
    chain.set(keyOf(source), { title: quotedName(naming.title(source)), trigger: link });
    source = link && broughtBy(link);
  }
  const [first, ...others] = [...chain.values()].reverse();
  if (!first) return false;
  const between = someOf(
    others.map(({ title }) => title),
    2,
  );
  if (first.trigger?.kind === 'constant')
    return others.length
      ? t`Triggered by the constant entry ${first.title}, by way of ${between}.`
      : t`Triggered by the constant entry ${first.title}.`;
  return others.length > 0 && t`Triggered by the entry ${first.title}, by way of ${between}.`;
}

function briefly(trigger: Exclude<Trigger, { kind: 'key' }>): string {
  switch (trigger.kind) {
    case 'constant':
      return t`Constant`;
    case 'sticky': {
      const { startedAt, messagesLeft } = trigger;
      return startedAt === undefined
        ? t`Sticky, with ${messagesLeft} {message|messages} left`
        : t`Sticky since message ${String(startedAt)}, with ${messagesLeft} {message|messages} left`;
    }
    case 'decorator':
      return t`Its text begins with @@activate`;
    case 'forced':
      return t`Triggered by [[Vector Storage]] or another extension`;
    case 'unknown':
      return trigger.gaveUp
        ? t`Can't tell what triggered it, because the regex "${trigger.gaveUp}" was too slow to test`
        : t`Can't tell what triggered it`;
  }
}
