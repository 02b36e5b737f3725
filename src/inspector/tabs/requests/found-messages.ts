// The chat's messages that hold the words of a search, each with what became of it in one request.
import { getContext } from '../../../tavern/context';
import { button, element, link } from '../../../tavern/elements';
import { t } from '../../../tavern/language';
import { printsOfChat } from '../../host/read/chat-texts';
import { formerIndexes } from '../../report/chat/prints';
import type { Analysis, MessageRun } from '../../report/types';
import type { Find, Search } from '../../rows/search';
import { describeMessage, whatKeepsAFact } from '../../words/chat';
import { excerptOf } from '../../words/why-active';

const FIRST_PAGE = 3;
const NEXT_PAGE = 50;

/** `end` is the place in today's chat of the reply that the request wrote. The messages from there on came later. */
export function foundMessagesView(
  search: Search,
  { body: { messages: runs }, prints }: Analysis,
  end: number,
  showMessage: (index: number) => unknown,
): HTMLElement | '' {
  const { chat } = getContext();
  const holders = (find: Find): { index: number; excerpt: NonNullable<ReturnType<Find>> }[] =>
    chat.flatMap(({ mes = '' }, index) => {
      const excerpt = find(mes);
      return excerpt ? { index, excerpt } : [];
    });
  const whole = holders(search.whole);
  const all = whole.length ? whole : holders(search.anywhere);
  const former =
    all.length && prints ? formerIndexes(prints(), printsOfChat(chat)) : new Map<number, number>();
  const runAt = (then = -1): MessageRun | undefined =>
    runs?.find(({ from, to }) => from <= then && then <= to);
  const found = all.filter(({ index }) => index < end || former.has(index));
  if (!found.length) return '';

  const list = element('div', {});
  function draw(count: number): void {
    const page = found.slice(0, count).map((each) => ({ ...each, run: runAt(former.get(each.index)) }));
    const firstCut = page.find(({ run }) => run?.state === 'cut');
    const rest = found.slice(count);
    const sent = rest.filter(({ index }) => runAt(former.get(index))?.state === 'sent').length;
    const more = button(t`Show more`, () => {
      draw(count + NEXT_PAGE);
      list.querySelectorAll('a')[count]?.focus();
    });
    list.replaceChildren(
      ...page.map((each) =>
        element(
          'div',
          { className: 'lore-message' },
          link(describeMessage(each.index, each.run, !!runs), t`Show it in the chat`, () =>
            showMessage(each.index),
          ),
          element('span', { className: 'lore-line' }, ...excerptOf(each.excerpt)),
          each === firstCut && element('p', { className: 'lore-advice' }, whatKeepsAFact()),
        ),
      ),
      rest.length
        ? element(
            'div',
            { className: 'lore-tools' },
            sent
              ? t`It is in ${rest.length} more {message|messages}, of which ${sent} {was|were} sent.`
              : t`It is in ${rest.length} more {message|messages}.`,
            more,
          )
        : '',
    );
  }
  draw(FIRST_PAGE);
  return element(
    'div',
    {},
    element('p', { className: 'lore-title' }, t`Found in the chat (${found.length})`),
    list,
  );
}
