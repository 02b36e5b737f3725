import { element, fold } from '../../../tavern/elements';
import { t } from '../../../tavern/language';
import type { Finding } from '../../books/findings/types';
import { entryLink, type OpenEntry } from '../../rows/row';
import { describeCulprit, describeFinding } from '../../words/findings';
import { clipped } from '../../words/names';
import { repairView } from './repair';

/** More findings would not fit in three phone screens beside the cure, so the rest are folded. */
const MOST_SHOWN = 2;

export function findingsView(findings: Finding[], open: OpenEntry): HTMLElement[] {
  // The tab's first lines have said already what the constants need.
  const shown = findings.filter(({ kind }) => kind !== 'constants-fill-budget').slice(0, MOST_SHOWN);
  const more = findings.filter((finding) => !shown.includes(finding));
  const folded = fold('lore-section', element('summary', {}, t`More findings (${more.length})`), () =>
    more.map((each) => findingView(each, open)),
  );
  folded.dataset.place = 'more';
  return [
    ...shown.map((finding) => findingView(finding, open)),
    ...(more.length ? [element('div', { className: 'lore-answer' }, folded)] : []),
  ];
}

function findingView(finding: Finding, open: OpenEntry): HTMLElement {
  const { kind, world, culprits } = finding;
  const [title, text] = describeFinding(finding);
  const entries = fold('lore-section', element('summary', {}, t`Entries (${culprits.length})`), () =>
    culprits.map((entry) =>
      element(
        'div',
        { className: 'lore-row lore-entry' },
        entryLink(entry, open),
        ' ',
        describeCulprit(entry, kind),
      ),
    ),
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
      world && element('span', { className: 'lore-aside' }, t`Book: ${clipped(world)}`),
    ),
    element('p', {}, text),
    'repair' in finding && finding.repair && repairView(world, finding.repair),
    culprits.length > 0 && entries,
  );
}
