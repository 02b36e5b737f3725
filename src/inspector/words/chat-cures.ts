import { t } from '../../tavern/language';
import type { ChatCure, ChatCures } from '../books/cures/for-chat';
import type { Figures } from '../books/replay/figures';
import { describeChange, type NameEntry } from './changes';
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
  return [describeChange(change, name).join(' '), effect.filter(Boolean).join(' ')];
}

export const describeContext = (verdict: NonNullable<ChatCures['context']>): string =>
  verdict === 'too-large'
    ? t`The lore that this chat calls for is too large for this context, at any [[Context %]].`
    : t`In this context, no [[Context %]] leaves both a margin for the turns to come and enough room for the chat.`;
