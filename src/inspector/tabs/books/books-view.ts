import { keyOf } from '../../../lore/entries';
import { lazily } from '../../../lore/lazily';
import { chatKey, getContext, isChatOpen } from '../../../tavern/context';
import { button, element, type Fold } from '../../../tavern/elements';
import { t } from '../../../tavern/language';
import { copyButton } from '../../../tavern/page';
import { messageOfError } from '../../../tavern/warnings';
import { isDamage } from '../../books/findings/types';
import { onChatChange } from '../../host/chat-changes';
import { checkUp, type CheckUp } from '../../predict/check-up';
import type { OpenEntry } from '../../rows/row';
import { doubtsView } from '../../rows/summary';
import { describeChatCure, describeContext } from '../../words/chat-cures';
import { helpSummaryOf } from './help-summary';
import { describeCauses, describeDrops, describeOutlook } from '../../words/replay';
import { findingsView } from './findings-view';
import { linking } from './links';
import { whatIfView, type WhatIf } from './what-if';

/** It outlasts the popup, so that the user can go and edit an entry, and come back to the same view. */
let last: { chat: string; whatIf: WhatIf; folds: string[]; scroll: number; entry?: string } | undefined;

/** What the open chat's books do to it, and what would cure that. Call `check` when it is turned to. */
export function booksView(
  openEntry: OpenEntry,
  closed: AbortSignal,
  isReturn: boolean,
): { node: HTMLElement; check: () => void } {
  const node = element('div', {}, element('p', { role: 'status' }, t`Replaying this chat…`));
  const stale = element(
    'div',
    { className: 'lore-notice', role: 'status', hidden: true },
    element('p', {}, t`This result is stale: the chat has changed since.`),
    button(t`Replay it again`, () => check(true)),
  );
  onChatChange(closed, () => (stale.hidden = false));
  const folds = (): Fold[] => [...node.querySelectorAll<Fold>('details[data-place]')];
  const scroller = (): Element | null => node.closest('.popup-content');

  const open: OpenEntry = (entry) => {
    const opened = folds().flatMap((each) => (each.open && each.dataset.place) || []);
    if (last) Object.assign(last, { folds: opened, entry: keyOf(entry), scroll: scroller()?.scrollTop ?? 0 });
    return openEntry(entry);
  };

  async function draw(restores: boolean): Promise<void> {
    const chat = chatKey(getContext());
    const hadFocus = stale.contains(document.activeElement);
    stale.hidden = true;
    const result = await checkUp(closed);
    const left = restores && last?.chat === chat ? last : undefined;
    const whatIf = left?.whatIf ?? { settings: {}, off: new Set<string>(), table: { query: '' } };
    node.replaceChildren(stale, ...partsOf(result, whatIf, open).filter((part) => !!part));
    // In the order of the page, since one fold can hold another.
    for (const place of left?.folds ?? [])
      folds()
        .find(({ dataset }) => dataset.place === place)
        ?.unfold();
    const link = [...node.querySelectorAll<HTMLElement>('tr')].find(
      ({ dataset }) => left?.entry && dataset.place === left.entry,
    );
    if (link ?? hadFocus)
      (link?.querySelector('button') ?? node.closest<HTMLElement>('[tabindex]'))?.focus({
        preventScroll: true,
      });
    if (left) scroller()?.scrollTo(0, left.scroll);
    last = { chat, whatIf, folds: [], scroll: 0 };
  }
  const check = (restores: boolean): void =>
    void draw(restores).catch((error: unknown) => node.replaceChildren(notice(messageOfError(error))));
  return { node, check: lazily(() => check(isReturn)) };
}

const notice = (text: string): HTMLElement => element('p', { className: 'lore-notice' }, text);

const headline = (isAmiss: boolean, ...parts: (string | Node)[]): HTMLElement =>
  element('p', { className: `lore-headline${isAmiss ? ' lore-amiss' : ''}`, role: 'status' }, ...parts);

function partsOf(result: CheckUp, whatIf: WhatIf, open: OpenEntry): (Node | false | undefined)[] {
  const { findings, weights, chat, failure } = result;
  const summary = element(
    'div',
    { className: 'lore-answer lore-tools' },
    copyButton(t`Copy a summary`, () => helpSummaryOf(result)),
    element(
      'span',
      { className: 'lore-aside' },
      t`For asking for help. It holds no entry's text, and nothing of the chat.`,
    ),
  );
  if (!weights) {
    const lead = failure ? notice(failure) : !findings.length && headline(false, whyNoEntries(result));
    return [lead, ...findingsView(findings, undefined, open), summary];
  }

  // Nothing else about a damaged book can be mended before its copy is in its place.
  const damage = findingsView(findings.filter(isDamage), undefined, open);
  const others = findingsView(
    findings.filter((finding) => !isDamage(finding)),
    chat?.figures,
    open,
  );
  const rest = [...others, whatIfView(result, weights, whatIf, open), summary];
  if (!chat) {
    const { outlook } = weights;
    const lead = headline(outlook.constants >= outlook.budget, describeOutlook(outlook).join(' '));
    const scope = isChatOpen(getContext())
      ? t`This chat has no reply yet, so only what holds for any chat is shown.`
      : t`No chat is open, so this is about the books that are selected under [[World Info]].`;
    return [...damage, lead, element('p', { className: 'lore-aside' }, scope), ...rest];
  }

  const { figures, cures, replay, context } = chat;
  const { name, linked } = linking(replay.entries, open);
  const meaning = t`An entry is called for unless only recursion brought it. The replies were replayed with today's books and settings, as if the context had room.`;
  return [
    ...damage,
    doubtsView(chat.doubts) || undefined,
    headline(figures.turnsWithDrops > 0, ...linked(describeDrops(replay, figures, name))),
    element(
      'p',
      { className: 'lore-aside' },
      ...linked([...describeCauses(replay, name), meaning].join(' ')),
    ),
    context && notice(describeContext(context)),
    ...cures.map((cure) => {
      const [steps, effect] = describeChatCure(cure, figures, replay.turns.length, name);
      return element(
        'p',
        { className: 'lore-advice lore-cure' },
        element('b', {}, ...linked(steps)),
        ' ',
        effect,
      );
    }),
    ...rest,
  ];
}

function whyNoEntries({ player }: CheckUp): string {
  if (player.scene.members.some(({ links }) => Object.values(links).flat().length))
    return t`The linked books have no entry that is switched on.`;
  return isChatOpen(getContext())
    ? t`No book is linked to this chat. Link one to the character, the chat or the persona, or select it under [[World Info]].`
    : t`No chat is open, and no book is selected under [[World Info]].`;
}
