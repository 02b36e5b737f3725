import { t } from '../../host/tavern/context';
import { keyOf } from '../../lore/entries';
import type { Change, Report, ReportEntry } from '../../report/types';
import { element } from '../elements';
import { titleOf, tokenCount } from '../wording/names';

/** `null` unless every one of them has been counted. */
function tokensOf(entries: ReportEntry[]): number | null {
  return entries.reduce<number | null>(
    (sum, { tokens }) => (sum === null || tokens === null ? null : sum + tokens),
    0,
  );
}

export function summaryOf(report: Report): HTMLElement {
  const notice = (text: string | false): Node | false =>
    !!text && element('p', { className: 'lore-notice' }, text);
  const cache = describeCache(report);
  return element(
    'div',
    { className: 'lore-summary' },
    notice(
      report.outcome === 'failed' && t`This request failed: it left the page, but no whole reply came back.`,
    ),
    notice(report.outcome === 'stopped' && t`This request was stopped after it had left the page.`),
    notice(
      report.overlapped &&
        t`Two scans overlapped, as when you swipe right after a reply. The note, outlets and depth entries may come from the other scan. The list shows what the request really held.`,
    ),
    element('p', {}, describeSent(report)),
    budgetBar(report),
    cache && element('p', { className: 'lore-aside' }, cache),
  );
}

function describeSent({ entries }: Report): string {
  if (!entries.length) return t`No entry activated.`;
  const sent = entries.filter((entry) => entry.sent);
  const unclear = entries.filter((entry) => entry.sent === null).length;
  const tokens = sent.length > 0 && tokensOf(sent);
  const share = unclear
    ? t`${sent.length} sent, ${entries.length - sent.length - unclear} not sent, and ${unclear} where the request can't tell.`
    : t`${sent.length} of ${entries.length} entries sent.`;
  return tokens ? `${share} ${t`They take ${tokenCount(tokens)}.`}` : share;
}

/** Entries use up the budget as they activate, whether or not they are then sent. */
function budgetBar({ entries, budget }: Report): Node | undefined {
  const admitted = entries.filter(({ reason }) => reason !== 'budget' && reason !== 'probability');
  const counted = admitted.filter(({ ignoresBudget }) => !ignoresBudget);
  const used = tokensOf(counted);
  const constant = tokensOf(counted.filter(({ trigger }) => trigger.kind === 'constant'));
  const beyond = tokensOf(admitted.filter(({ ignoresBudget }) => ignoresBudget));
  if (!budget || used === null || constant === null) return undefined;

  const part = (className: string, tokens: number): Node => {
    const node = element('span', { className });
    node.style.width = `${(100 * tokens) / Math.max(budget, used)}%`;
    return node;
  };
  const figures = [
    t`Budget: ${used} of ${budget} tokens used, ${constant} of them by constant entries.`,
    beyond ? t`Another ${beyond} ignore the budget.` : '',
  ].join(' ');
  const meter = {
    role: 'meter',
    ariaValueNow: String(used),
    ariaValueMax: String(budget),
    ariaLabel: t`Budget`,
  };
  return element(
    'div',
    {},
    element(
      'div',
      { className: 'lore-budget', ...meter },
      part('lore-constant', constant),
      part('', used - constant),
    ),
    element('p', { className: 'lore-aside' }, figures),
  );
}

function describeCache({ entries, removed, sharedPrefix }: Report): string {
  if (!sharedPrefix) return '';
  const { share, endsAt } = sharedPrefix;
  const count = (change: Change): number => entries.filter((entry) => entry.change === change).length;
  const counts = [
    [count('added'), (number: number) => t`${number} added`],
    [count('changed'), (number: number) => t`${number} changed`],
    [entries.filter((entry) => entry.moved).length, (number: number) => t`${number} moved`],
    [count('removed') + removed.length, (number: number) => t`${number} removed`],
  ] as const;
  const changes = counts.flatMap(([number, say]) => (number ? [say(number)] : [])).join(', ');
  const culprit = endsAt && [...entries, ...removed].find((entry) => keyOf(entry) === keyOf(endsAt));

  return [
    changes && t`Entries since the previous request: ${changes}.`,
    t`The first ${Math.floor(share * 100)}% is the same as in the previous request, which is what a prompt cache can reuse.`,
    culprit && t`They first differ at "${titleOf(culprit)}".`,
  ]
    .filter(Boolean)
    .join(' ');
}
