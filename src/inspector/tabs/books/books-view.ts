import { lazily } from '../../../lore/lazily';
import { chatKey, getContext } from '../../../tavern/context';
import { t } from '../../../tavern/language';
import { element, fold, type Fold } from '../../../tavern/elements';
import { copyButton } from '../../../tavern/page';
import { messageOfError } from '../../../tavern/warnings';
import type { Finding } from '../../books/findings/types';
import { checkUp, type CheckUp } from '../../predict/check-up';
import { entryLine, type OpenEntry } from '../../rows/row';
import { noticesOf } from '../../rows/summary';
import { describeSteps, describeEffect, describeFigures, describeSilence } from '../../words/chat-cures';
import { describeCulprit, describeFinding } from '../../words/findings';
import { helpSummaryOf } from '../../words/help-summary';
import { clipped, figure } from '../../words/names';
import { repairButton } from './repair';
import { answersOf } from './replay-answers';
import { whatIfView, type WhatIf } from './what-if';

/** More would not fit in three phone screens beside the cures, so the rest are folded. */
const MOST_SHOWN = 2;

/** It outlasts the popup, so that the user can go and edit an entry, and come back to the same view. */
let last: { chat: string; whatIf: WhatIf; folds: Set<string>; scroll: number } | undefined;

/** What the open chat's books do to it, and what would cure that. Call `check` when it is turned to. */
export function booksView(
  openEntry: OpenEntry,
  closed: AbortSignal,
  isReturn: boolean,
): { node: HTMLElement; check: () => void } {
  const node = element('div', {}, element('p', { role: 'status' }, t`Replaying this chat…`));
  const folds = (): Fold[] => [...node.querySelectorAll<Fold>('details[data-place]')];
  const scroller = (): Element | null => node.closest('.popup-content');

  const open: OpenEntry = (entry) => {
    const opened = folds().flatMap((each) => (each.open && each.dataset.place) || []);
    if (last) Object.assign(last, { folds: new Set(opened), scroll: scroller()?.scrollTop ?? 0 });
    return openEntry(entry);
  };

  async function draw(): Promise<void> {
    const key = chatKey(getContext());
    const result = await checkUp(closed);
    const left = isReturn && last?.chat === key ? last : undefined;
    const whatIf = left?.whatIf ?? { settings: {}, off: new Set<string>() };
    node.replaceChildren(...partsOf(result, whatIf, open).filter((part) => !!part));
    // In the order of the page, since one fold can hold another.
    for (const place of left?.folds ?? [])
      folds()
        .find(({ dataset }) => dataset.place === place)
        ?.unfold();
    if (left) scroller()?.scrollTo(0, left.scroll);
    last = { chat: key, whatIf, folds: new Set(), scroll: 0 };
  }
  const check = (): void =>
    void draw().catch((error: unknown) => node.replaceChildren(notice(messageOfError(error))));
  return { node, check: lazily(check) };
}

const notice = (text: string): HTMLElement => element('p', { className: 'lore-notice' }, text);

function partsOf(result: CheckUp, whatIf: WhatIf, open: OpenEntry): (Node | false | undefined)[] {
  const { player, chat, failure } = result;
  const findings = findingsView(result, open);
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
  if (!chat) {
    const isLinked = player.scene.members.some(({ links }) => Object.values(links).flat().length);
    const nothing = isLinked
      ? t`No entry is scanned in this chat's books.`
      : t`No book is linked to this chat. Link one to the character, the chat or the persona, or select it under World Info.`;
    return [
      failure ? notice(failure) : !findings.length && element('p', { className: 'lore-headline' }, nothing),
      ...findings,
      summary,
    ];
  }

  const { figures, cures, replay, byKeys } = chat;
  // With no lore in any request, the findings are what matters, and there is nothing to draw.
  if (!replay.turns.some(({ firings }) => firings.length))
    return [
      ...noticesOf(chat.doubts),
      element(
        'p',
        { className: 'lore-headline', role: 'status' },
        describeSilence(replay.turns.length, byKeys),
      ),
      ...findings,

      ...answersOf(replay, byKeys, open),
      summary,
    ];

  const [headline, rest] = describeFigures(figures, replay.turns.length, byKeys);
  const isSound = !findings.length && !figures.calledFor.dropped && !figures.byRecursion.dropped;
  return [
    ...noticesOf(chat.doubts),
    element(
      'p',
      { className: `lore-headline${figures.calledFor.dropped ? ' lore-amiss' : ''}`, role: 'status' },
      headline,
    ),
    element('p', { className: 'lore-aside' }, rest),
    isSound && element('p', {}, t`No fault was found in this chat's books.`),
    ...cures.map((cure) =>
      element(
        'p',
        { className: 'lore-advice lore-cure' },
        element('b', {}, describeSteps(cure, replay.entries)),
        ' ',
        describeEffect(figures, cure.figures),
      ),
    ),
    figures.calledFor.dropped > 0 &&
      !cures.length &&
      notice(
        t`No setting and no few edits would cure that and leave room for the card and the last messages. The lore is too large for this context.`,
      ),

    ...findings,
    whatIfView(player, chat, whatIf),
    ...answersOf(replay, byKeys, open),
    summary,
  ];
}

/** A finding that does no harm in this chat is folded away. */
function findingsView({ faults, chat }: CheckUp, open: OpenEntry): HTMLElement[] {
  const { calledFor, byRecursion } = chat?.figures ?? {};
  const isHarmless = ({ kind }: Finding): boolean =>
    calledFor?.dropped === 0 &&
    (kind === 'constants-fill-budget' || (kind === 'recursion-floods' && !byRecursion?.dropped));
  const folded = (title: string, list: Finding[]): HTMLElement[] => {
    const heading = element('summary', {}, `${title} (${list.length})`);
    const node = fold('lore-section', heading, () => list.map((fault) => findingView(fault, open)));
    node.dataset.place = title;
    return list.length ? [element('div', { className: 'lore-answer' }, node)] : [];
  };
  const harmful = faults.filter((fault) => !isHarmless(fault));
  return [
    ...harmful.slice(0, MOST_SHOWN).map((fault) => findingView(fault, open)),
    ...folded(t`More findings`, harmful.slice(MOST_SHOWN)),
    ...folded(t`Findings that do no harm in this chat`, faults.filter(isHarmless)),
  ];
}

function findingView(fault: Finding, open: OpenEntry): HTMLElement {
  const { kind, world, culprits } = fault;
  const [title, text] = describeFinding(fault);
  const entries = fold('lore-section', element('summary', {}, t`Entries (${figure(culprits.length)})`), () =>
    culprits.map((entry) => entryLine(entry, open, describeCulprit(entry, kind))),
  );
  entries.dataset.place = `${kind} ${world}`;
  return element(
    'div',
    { className: 'lore-finding' },
    element(
      'p',
      {},
      element('b', {}, title),
      ' ',
      world && element('span', { className: 'lore-aside' }, t`in "${clipped(world)}"`),
    ),
    element('p', {}, text),
    kind === 'uid-mismatch' && repairButton(world),
    kind === 'card-format' && repairButton(world, t`Download a converted copy`),
    culprits.length > 0 && entries,
  );
}
