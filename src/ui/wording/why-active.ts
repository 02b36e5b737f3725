import type { KeyFound, Trigger } from '../../activation/types';
import { t } from '../../host/tavern/context';
import { keyOf, type EntryRef } from '../../lore/entries';
import { element } from '../elements';
import { sourceName, type TitleOf } from './names';

export type Line = (string | Node)[];

/** A chain through a whole book would fill the screen, so only its two ends are shown. */
const LONGEST_CHAIN = 4;

export function excerptOf({ excerpt, match: [start, end] }: KeyFound): Line {
  return [
    `"${excerpt.slice(0, start)}`,
    element('b', {}, excerpt.slice(start, end)),
    `${excerpt.slice(end)}"`,
  ];
}

export const messagesLeft = (count: number): string =>
  count === 1 ? t`1 message left` : t`${count} messages left`;

export function whyActive(
  trigger: Trigger,
  titles: TitleOf,
  triggerOf: (entry: EntryRef) => Trigger | undefined,
): Line {
  if (trigger.kind !== 'key') return [`${briefly(trigger, titles)}.`];

  const chain: string[] = [];
  const seen = new Set<string>();
  let link: Trigger | undefined = trigger;
  while (link?.kind === 'key' && link.source === 'entry' && !seen.has(keyOf(link.entry))) {
    seen.add(keyOf(link.entry));
    link = triggerOf(link.entry);
    if (link) chain.push(briefly(link, titles));
  }
  if (chain.length > LONGEST_CHAIN) {
    chain.splice(
      LONGEST_CHAIN - 2,
      chain.length - LONGEST_CHAIN + 1,
      t`${chain.length - LONGEST_CHAIN + 1} more`,
    );
  }
  return [`${briefly(trigger, titles)}: `, ...excerptOf(trigger), ...chain.map((each) => ` ← ${each}`)];
}

function briefly(trigger: Trigger, titles: TitleOf): string {
  switch (trigger.kind) {
    case 'key':
      return t`Key "${trigger.key}" in ${sourceName(trigger, titles)}`;
    case 'constant':
      return t`Constant`;
    case 'sticky':
      return t`Sticky: ${messagesLeft(trigger.messagesLeft)}`;
    case 'decorator':
      return t`Its text begins with @@activate`;
    case 'forced':
      return t`Activated by Vector Storage or another extension`;
    case 'unknown':
      return t`What activated it can't be shown`;
  }
}
