import { element, fold } from '../../../tavern/elements';
import { t } from '../../../tavern/language';
import type { Finding } from '../../books/findings/types';
import type { Figures } from '../../books/replay/figures';
import { entryLink, type OpenEntry } from '../../rows/row';
import { describeCulprit, describeFinding } from '../../words/findings';
import { clipped } from '../../words/names';
import { repairView } from './repair';

/** More would not fit in three phone screens beside the cures, so the rest are folded. */
const MOST_SHOWN = 2;

/** A finding about the budget is folded away while the chat's replies show no drop. */
export function findingsView(
  findings: Finding[],
  figures: Figures | undefined,
  open: OpenEntry,
): HTMLElement[] {
  const isLatent = ({ kind }: Finding): boolean =>
    figures?.calledFor.dropped === 0 &&
    (kind === 'constants-fill-budget' || (kind === 'recursion-floods' && !figures.byRecursion.dropped));
  const folded = (place: string, title: string, list: Finding[]): HTMLElement[] => {
    const node = fold('lore-section', element('summary', {}, title), () =>
      list.map((each) => findingView(each, open)),
    );
    node.dataset.place = place;
    return list.length ? [element('div', { className: 'lore-answer' }, node)] : [];
  };
  const [latent, felt] = [findings.filter(isLatent), findings.filter((finding) => !isLatent(finding))];
  const more = felt.slice(MOST_SHOWN);
  return [
    ...felt.slice(0, MOST_SHOWN).map((finding) => findingView(finding, open)),
    ...folded('more', t`More findings (${more.length})`, more),
    ...folded('latent', t`Findings that have caused no drop so far (${latent.length})`, latent),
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
