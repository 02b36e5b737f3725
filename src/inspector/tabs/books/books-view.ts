import { keyOf } from '../../../lore/entries';
import { lazily } from '../../../lore/lazily';
import { chatKey, getContext, isChatOpen } from '../../../tavern/context';
import { button, element, type Fold } from '../../../tavern/elements';
import { t } from '../../../tavern/language';
import { copyButton } from '../../../tavern/page';
import { messageOfError } from '../../../tavern/warnings';
import { isDamage, type Finding } from '../../books/findings/types';
import { onChatChange } from '../../host/chat-changes';
import { findingsOf } from '../../predict/check-books';
import type { ChatCheck, CheckUp } from '../../predict/check-up';
import type { OpenEntry } from '../../rows/row';
import { doubtsView } from '../../rows/summary';
import { cureView } from '../cure-view';
import { helpSummaryOf } from './help-summary';
import { describeCauses, describeDrops, describeOutlook, describeReplies } from '../../words/replay';
import { findingsView } from './findings-view';
import { linking } from '../links';
import { whatIfView, type WhatIf } from './what-if';

/** The view's state outlasts the popup, so that the user can go and edit an entry, and come back to the same view. */
let last: { chat: string; whatIf: WhatIf; folds: string[]; scroll: number; entry?: string } | undefined;

/** What the open chat's books do to it, and what would cure that. Call `check` when it is turned to. */
export function booksView(
  openEntry: OpenEntry,
  closed: AbortSignal,
  isReturn: boolean,
  checkUp: () => Promise<CheckUp>,
): { node: HTMLElement; check: () => void } {
  const node = element('div', {}, element('p', { role: 'status' }, t`Replaying this chat…`));
  const stale = element(
    'div',
    { className: 'lore-notice', role: 'status', hidden: true },
    element('p', {}, t`The chat has changed since this result.`),
    button(t`Update it`, () => check(true)),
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
    const result = await checkUp();
    const findings = await findingsOf(result.player, result.ofFiles, result.chat?.replay);
    const left = restores && last?.chat === chat ? last : undefined;
    const whatIf = left?.whatIf ?? { settings: {}, off: new Set<string>(), table: { query: '' } };
    node.replaceChildren(stale, ...partsOf(result, findings, whatIf, open, closed).filter((part) => !!part));
    // In the order of the page, since one fold can hold another.
    for (const place of left?.folds ?? [])
      folds()
        .find(({ dataset }) => dataset.place === place)
        ?.unfold();
    const link = [...node.querySelectorAll<HTMLElement>('tr')].find(
      ({ dataset }) => left?.entry && dataset.place === left.entry,
    );
    if (link ?? hadFocus)
      (link?.querySelector('a') ?? node.closest<HTMLElement>('[tabindex]'))?.focus({
        preventScroll: true,
      });
    if (left) scroller()?.scrollTo(0, left.scroll);
    last = { chat, whatIf, folds: [], scroll: 0 };
  }
  const check = (restores: boolean): void =>
    void draw(restores).catch((error: unknown) =>
      node.replaceChildren(
        notice(messageOfError(error)),
        button(t`Try again`, () => check(restores)),
      ),
    );
  return { node, check: lazily(() => check(isReturn)) };
}

const notice = (text: string): HTMLElement => element('p', { className: 'lore-notice' }, text);

const headline = (isAmiss: boolean, ...parts: (string | Node)[]): HTMLElement =>
  element('p', { className: `lore-headline${isAmiss ? ' lore-amiss' : ''}`, role: 'status' }, ...parts);

type Part = Node | '' | false | undefined;

function partsOf(
  result: CheckUp,
  findings: Finding[],
  whatIf: WhatIf,
  open: OpenEntry,
  closed: AbortSignal,
): Part[] {
  const { chat, failure } = result;
  const summary = element(
    'div',
    { className: 'lore-answer lore-tools' },
    copyButton(t`Copy a summary`, () => helpSummaryOf(result, findings)),
    element(
      'span',
      { className: 'lore-aside' },
      t`Paste it when you ask for help. It holds no text of your books or your chat.`,
    ),
  );
  if (!chat) {
    const lead = failure ? notice(failure) : !findings.length && headline(false, whyNoEntries(result));
    return [lead, ...findingsView(findings, open), summary];
  }

  // The constants' size is a fault only where the budget has dropped something.
  const isShown = (finding: Finding): boolean =>
    !isDamage(finding) && (finding.kind !== 'constants-fill-budget' || chat.figures.turnsWithDrops > 0);
  return [
    // Nothing else about a damaged book can be mended before its copy is in its place.
    ...findingsView(findings.filter(isDamage), open),
    ...leadOf(chat, open, closed),
    doubtsView(chat.doubts),
    ...findingsView(findings.filter(isShown), open),
    whatIfView(result, chat, whatIf, open),
    summary,
  ];
}

/** The loss, its cause and its cure, as a request's first screen has them. */
function leadOf(chat: ChatCheck, open: OpenEntry, closed: AbortSignal): Part[] {
  const { hasReplies, replay, figures, outlook, sizes } = chat;
  const { name, linked } = linking(replay.entries, open);
  const paragraph = (className: string, text: string): Part =>
    text && element('p', { className }, ...linked(text));
  const loss = describeDrops(replay, name);
  const scope = hasReplies
    ? describeReplies(figures, replay.turns.length)
    : isChatOpen(getContext())
      ? t`This chat has no reply yet.`
      : t`No chat is open, so this is about the books that are selected under [[World Info]].`;
  return [
    headline(!!loss, ...linked(loss || scope)),
    paragraph('', hasReplies ? describeCauses(replay, name) : describeOutlook(outlook, sizes, name)),
    cureView(chat, open, closed),
    loss && paragraph('lore-aside', scope),
  ];
}

function whyNoEntries({ player }: CheckUp): string {
  if (player.scene.members.some(({ links }) => Object.values(links).flat().length))
    return t`The linked books have no entry that is switched on.`;
  return isChatOpen(getContext())
    ? t`No book is linked to this chat. Link one to the character, the chat or the persona, or select it under [[World Info]].`
    : t`No chat is open, and no book is selected under [[World Info]].`;
}
