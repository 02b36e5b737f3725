import { t } from '../host/tavern/context';
import { copyText } from '../host/tavern/page';
import type { Change, Report } from '../report/types';
import { button, element } from './elements';
import { entryRow, type Row } from './entry-row';
import { explain } from './explanations';

/** Shows `report` at once, and its token counts when `counted` brings them. */
export function reportView(
  report: Report,
  counted: Promise<Report>,
  openBook: (book: string) => unknown,
): Node[] {
  const rows = report.entries.map((entry) => entryRow(entry, explain(entry, report), openBook));
  const rowsWhere = (sent: boolean | null): Row[] =>
    rows.filter((_, index) => report.entries[index]?.sent === sent);
  const gone = report.removed.map((entry) =>
    entryRow(
      { ...entry, change: 'removed' },
      t`It was in the previous request, and did not activate this time.`,
      openBook,
    ),
  );
  const sections = [
    section(t`Sent`, rowsWhere(true), true),
    section(t`Not sent`, rowsWhere(false), true),
    section(t`Can't tell`, rowsWhere(null), false),
    section(t`No longer active`, gone, false),
  ];

  const summary = element('p', { className: 'lore-summary' }, summarize(report));
  void counted.then((whole) => {
    whole.entries.forEach(({ tokens }, index) => rows[index]?.showTokens(tokens));
    summary.textContent = summarize(whole);
  });

  const search = element('input', {
    type: 'search',
    className: 'text_pole',
    placeholder: t`Search entries`,
    ariaLabel: t`Search entries`,
  });
  search.addEventListener('input', () => {
    for (const each of sections) each.filter(search.value.trim().toLowerCase());
  });

  const copy = button(t`Copy as JSON`, async () => {
    copy.textContent = await copyText(JSON.stringify(await counted, null, 2)).then(
      () => t`Copied`,
      () => t`Could not copy`,
    );
    setTimeout(() => (copy.textContent = t`Copy as JSON`), 2000);
  });

  return [
    summary,
    ...describeChanges(report),
    element('div', { className: 'lore-tools' }, search, copy),
    ...sections.map(({ node }) => node),
    element(
      'small',
      {},
      t`Only entries that activated are listed. SillyTavern does not show those that lost in an inclusion group or are on cooldown.`,
    ),
  ];
}

function summarize({ entries, time }: Report): string {
  const at = new Date(time).toLocaleTimeString();
  if (!entries.length) return t`No entry activated for the request at ${at}.`;
  const sent = entries.filter((entry) => entry.sent);
  const share = t`Request at ${at}: ${sent.length} of ${entries.length} entries sent.`;
  if (!sent.length || sent.some(({ tokens }) => tokens === null)) return share;
  return `${share} ${t`They take ${sent.reduce((sum, { tokens }) => sum + (tokens ?? 0), 0)} tokens.`}`;
}

function describeChanges({ entries, removed }: Report): Node[] {
  const count = (change: Change): number => entries.filter((entry) => entry.change === change).length;
  const [added, changed, gone] = [count('added'), count('changed'), count('removed') + removed.length];
  if (!added && !changed && !gone) return [];
  const sentence = t`Since the previous request: ${added} added, ${changed} changed, ${gone} removed. Each of these can break a prompt cache.`;
  return [element('p', {}, sentence)];
}

function section(
  title: string,
  rows: Row[],
  showIfEmpty: boolean,
): { node: Node; filter(query: string): void } {
  const heading = element('h4', {});
  const node = element('section', { hidden: !rows.length && !showIfEmpty }, heading);
  for (const row of rows) node.append(row.node);

  const filter = (query: string): void => {
    for (const row of rows) row.node.hidden = !row.words.includes(query);
    const shown = rows.filter((row) => !row.node.hidden).length;
    heading.textContent = `${title} (${query ? t`${shown} of ${rows.length}` : rows.length})`;
  };
  filter('');
  return { node, filter };
}
