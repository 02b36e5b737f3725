// The cure for the budget, as every tab shows it.
import { element, fold } from '../../tavern/elements';
import { t } from '../../tavern/language';
import { messageOfError } from '../../tavern/warnings';
import type { ChatCure } from '../books/cures/for-chat';
import { isDamage } from '../books/findings/types';
import type { ChatCheck, CheckUp } from '../predict/check-up';
import type { OpenEntry } from '../rows/row';
import { describePrice, describeReplayed, describeStep } from '../words/chat-cures';
import { quotedName } from '../words/names';
import { applyControls } from './apply';
import { findingsView } from './books/findings-view';
import { linking } from './links';

/** The cure for a request or a trial, once the chat has been replayed. A damaged book's cure is its repair. */
export function awaitedCure(checking: Promise<CheckUp>, open: OpenEntry, closed: AbortSignal): HTMLElement {
  const node = element('div', {}, element('p', { className: 'lore-aside' }, t`Looking for a fix…`));
  node.setAttribute('aria-busy', 'true');
  const show = ({ ofFiles, chat, failure }: CheckUp): Node | string => {
    const damage = findingsView(ofFiles.filter(isDamage), open);
    return damage.length ? element('div', {}, ...damage) : (failure ?? cureView(chat, open, closed));
  };
  void checking.then(show, messageOfError).then((content) => {
    node.replaceChildren(content);
    node.removeAttribute('aria-busy');
  });
  return node;
}

/** One line to do and one line of price. Any other cure, and the method, are folded. */
export function cureView(
  chat: ChatCheck | undefined,
  open: OpenEntry,
  closed: AbortSignal,
): HTMLElement | '' {
  const [first, ...others] = chat?.cures ?? [];
  if (!chat || !first) return '';
  const { name, linked } = linking(chat.replay.entries, open);
  const now = chat.hasReplies ? chat.figures : undefined;
  function blockOf(cure: ChatCure): HTMLElement {
    const step = element('b', {}, ...linked(describeStep(cure, { entry: name, book: quotedName })));
    const [control, status] = applyControls(cure.change, closed);
    const price = element('p', {}, describePrice(cure, now));
    return element(
      'div',
      { className: 'lore-cure' },
      element('div', { className: 'lore-step' }, step, control),
      price,
      status,
    );
  }
  const details = fold('lore-section lore-method', element('summary', {}, t`Details`), () => [
    chat.hasReplies && element('p', {}, describeReplayed(first.figures, chat.turns.length)),
    !first.copies &&
      element(
        'p',
        {},
        t`The new budget is meant to hold the constant entries and the ten largest others, as far as that leaves room for the chat. It is only a limit: what lore doesn't use goes to the chat.`,
      ),
    ...others.map(blockOf),
  ]);
  details.dataset.place = 'method';
  return element('div', {}, blockOf(first), details);
}
