// Where the context went, as one labelled bar.
import { element } from '../../tavern/elements';
import { t } from '../../tavern/language';
import type { Report } from '../report/types';
import { about } from '../words/chat';

export function contextBar({ contextUse, contextSize }: Report): HTMLElement | undefined {
  if (!contextUse || !contextSize) return undefined;
  const { prompts, lore, chat, reply } = contextUse;
  // Rounded down, so that a full context shows none.
  const free = 100 * Math.floor(Math.max(0, contextSize - prompts - lore - chat - reply) / 100);
  const parts = [
    { name: 'prompts', tokens: prompts, label: t`Prompts ≈${about(prompts)}` },
    { name: 'lore', tokens: lore, label: t`Lore ≈${about(lore)}` },
    { name: 'chat', tokens: chat, label: t`Chat ≈${about(chat)}` },
    { name: 'free', tokens: free, label: t`Free ≈${free}` },
    { name: 'reply', tokens: reply, label: t`Reply ${reply}` },
  ];
  const blocks = parts.map(({ name, tokens }) => {
    const block = element('span', { className: `lore-part-${name}` });
    block.style.flexGrow = String(tokens);
    return block;
  });
  const title = t`Context: ${contextSize} {token|tokens}`;
  return element(
    'div',
    { className: 'lore-context-use' },
    element('div', { className: 'lore-bar', role: 'img', ariaLabel: title }, ...blocks),
    element(
      'p',
      { className: 'lore-legend lore-aside' },
      element('span', {}, title),
      ...parts.map(({ name, label }) =>
        element('span', {}, element('i', { className: `lore-part-${name}` }), label),
      ),
    ),
  );
}
