import { keyOf } from '../../lore/entries';
import { sentences, t } from '../../tavern/language';
import { element } from '../../tavern/elements';
import type { Report, Trial } from '../report/types';
import type { Doubts } from '../scan/chat/agreement';
import { describeDoubts } from '../words/doubts';
import { describeLostMessages } from '../words/chat';
import { describeSent, disasterIn, troublesIn } from '../words/headline';
import { missingLoreIn } from '../words/loss';
import { bookName, quotedTitle, type Naming } from '../words/names';
import { contextBar } from './context-bar';

/** What a report or a trial opens with: the loss, its cause, its cure, and where the context went. */
export function summaryOf(result: Report | Trial, naming: Naming, cure?: () => Node): HTMLElement {
  const paragraph = (className: string, text: string | false | undefined): Node | false =>
    !!text && element('p', { className }, text);
  const request = 'outcome' in result ? result : undefined;
  const disaster = disasterIn(result, naming);
  const missing = missingLoreIn(result);
  const troubles = troublesIn(result, naming);
  const facts = [...(request ? describeLostMessages(request) : []), describeSent(result)];
  const headline = disaster ?? missing?.what ?? troubles[0] ?? facts[0];
  const line = (text: string | undefined, isAmiss: boolean): Node | false =>
    paragraph(`${text === headline ? 'lore-headline' : ''} ${isAmiss ? 'lore-amiss' : ''}`, text);
  return element(
    'div',
    { className: 'lore-summary' },
    paragraph(
      'lore-notice',
      request?.outcome === 'failed' &&
        t`This request failed. It left the page, but no whole reply came back.`,
    ),
    line(disaster, true),
    line(missing?.what, !missing?.isMinor),
    paragraph('', missing?.why),
    paragraph('lore-advice', missing?.cure),
    result.entries.some(({ reason }) => reason === 'budget') && cure?.(),
    ...troubles.map((text) => line(text, true)),
    ...facts.map((text) => line(text, false)),
    request && contextBar(request),
    paragraph(
      'lore-aside',
      request?.outcome === 'stopped' && t`This request was stopped after it had left the page.`,
    ),
    paragraph(
      'lore-aside',
      !!request?.overlapped &&
        t`SillyTavern scanned twice at once, as it can when you swipe right after a reply. Some entries may come from the other scan. The list shows what was really sent.`,
    ),
  );
}

export const describeBudgetUse = ({ budget, budgetUse }: Report | Trial): string =>
  budget && budgetUse
    ? t`The [[World Info]] budget is ${budget} {token|tokens}. Entries used ${budgetUse.used}, of which constant entries used ${budgetUse.constant}.`
    : '';

export function describeBooks({ books }: Report | Trial): string {
  return books.length
    ? t`Books scanned: ${books.map(bookName)}. Any other book is empty, or not linked to this chat.`
    : t`This chat has no linked book with entries. The Books tab says more.`;
}

/** A cache such as Claude's reuses a request only up to a breakpoint, so the shared part is the most that it can reuse. */
export function describeCache({ entries, removed, sharedPrefix }: Report): string {
  if (!sharedPrefix) return '';
  const { share, endsAt, endsIn } = sharedPrefix;
  const percent = Math.floor(share * 100);
  const culprit = endsAt && [...entries, ...removed].find((entry) => keyOf(entry) === keyOf(endsAt));
  return sentences(
    percent
      ? t`A prompt cache can reuse at most ${percent}% of this request.`
      : t`A prompt cache can reuse none of this request.`,
    culprit && t`It first differs from the previous request at the entry ${quotedTitle(culprit)}.`,
    endsIn === 'prompts' &&
      t`It first differs from the previous request in the card or a prompt, ahead of the chat.`,
    endsIn === 'chat-start' &&
      t`It first differs from the previous request at the start of the chat, which moved because the context is full.`,
    endsIn === 'chat' && t`It first differs from the previous request inside the chat.`,
  );
}

/** The one notice of a prediction, which lists what it can't know in this chat. */
export function doubtsView(doubts: Doubts): HTMLElement | '' {
  const items = describeDoubts(doubts).map((text) => element('li', {}, text));
  const lead = element('p', {}, t`A real request may differ from this prediction:`);
  return items.length ? element('div', { className: 'lore-doubts' }, lead, element('ul', {}, ...items)) : '';
}
