import { lazily } from '../../lore/lazily';
import { t } from '../../tavern/context';
import { element, fold } from '../../tavern/elements';
import { messageOfError } from '../../tavern/warnings';
import type { Fault } from '../books/types';
import { newAnswers } from '../host/answers';
import { findFaults } from '../looking/check-books';
import { readScene } from '../looking/read-scene';
import { entryLine, type OpenEntry } from '../rows/row';
import { Simulation } from '../scene/simulation';
import { describeCulprit, describeFault } from '../words/faults';
import { clipped, figure } from '../words/names';
import { repairButton } from './repair';
import { replayView } from './replay-view';

/** More would not fit in three phone screens beside a replay, so the rest are folded. */
const MOST_SHOWN = 3;

/** What is wrong with the open chat's books, and a replay of it. Call `check` when it is turned to. */
export function booksView(open: OpenEntry, closed: AbortSignal): { node: HTMLElement; check: () => void } {
  const findings = element('div', { role: 'status' }, element('p', {}, t`Checking the books…`));

  async function check(): Promise<Node[]> {
    const faults = (await findFaults(new Simulation(await readScene(), newAnswers()))).map((fault) =>
      faultView(fault, open),
    );
    if (!faults.length)
      return [element('p', { className: 'lore-headline' }, t`No fault was found in this chat's books.`)];
    const more = faults.splice(MOST_SHOWN);
    const rest = element(
      'details',
      { className: 'lore-section' },
      element('summary', {}, t`More findings (${more.length})`),
      ...more,
    );
    return more.length ? [...faults, rest] : faults;
  }
  const draw = (): void =>
    void check()
      .catch((error: unknown) => [element('p', { className: 'lore-notice' }, messageOfError(error))])
      .then((nodes) => findings.replaceChildren(...nodes));

  return { node: element('div', {}, findings, replayView(open, closed)), check: lazily(draw) };
}

function faultView(fault: Fault, open: OpenEntry): HTMLElement {
  const { kind, world, culprits } = fault;
  const [title, text] = describeFault(fault);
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
    culprits.length > 0 &&
      fold('lore-section', element('summary', {}, t`Entries (${figure(culprits.length)})`), () =>
        culprits.map((entry) => entryLine(entry, open, describeCulprit(entry, kind))),
      ),
  );
}
