import { t } from '../../tavern/language';
import type { ChatCure, ChatCures } from '../books/cures/for-chat';
import type { Figures } from '../books/replay/figures';
import type { NameEntry } from './changes';
import { describeEffect } from './replay';

/** What to do, and then what it gains and costs over `turns` replies. */
export function describeChatCure(
  { change, figures, margin }: ChatCure,
  now: Figures,
  turns: number,
  name: NameEntry,
): [steps: string, effect: string] {
  const off = change.entries?.filter(({ disable }) => disable).length ?? 0;
  const effect = [
    !!margin?.entries &&
      t`That leaves room for about ${margin.entries} more {entry|entries} than any turn has needed.`,
    off > 0 && t`The model then loses the text of ${off} {constant|constants}.`,
    ...describeEffect(now, figures, turns),
    margin &&
      t`A heavy turn takes ${margin.lore} {token|tokens} of lore, beside which about ${margin.messages} {message|messages} of this chat still {fits|fit}.`,
  ];
  return [describeSteps(change, name).filter(Boolean).join(' '), effect.filter(Boolean).join(' ')];
}

function describeSteps(
  { settings = {}, entries = [], context }: ChatCure['change'],
  name: NameEntry,
): (string | false)[] {
  const {
    world_info_budget: percent,
    world_info_budget_cap: cap,
    world_info_max_recursion_steps: steps,
  } = settings;
  const those = (field: string): string[] => entries.filter((edit) => edit[field]).map(name);
  return [
    those('disable').length > 0 && t`Switch off ${those('disable')}.`,
    those('preventRecursion').length > 0 &&
      t`Tick "[[Prevent further recursion]]" in ${those('preventRecursion')}.`,
    context !== undefined && t`Set [[Context Size (tokens)]] to ${String(context)}, if your model allows it.`,
    percent !== undefined && t`Set [[Context %]] to ${percent}.`,
    cap !== undefined && t`Set [[Budget Cap]] to ${String(cap)}.`,
    settings.world_info_recursive === false && t`Switch [[Recursive Scan]] off.`,
    !!steps && t`Set [[Max Recursion Steps]] to ${steps}.`,
  ];
}

export const describeContext = (verdict: NonNullable<ChatCures['context']>): string =>
  verdict === 'too-large'
    ? t`The lore that this chat calls for is too large for this context, at any [[Context %]].`
    : t`In this context, no [[Context %]] leaves both a margin for the turns to come and enough room for the chat.`;
