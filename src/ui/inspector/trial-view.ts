import { runTrial } from '../../host/rehearsal/try-message';
import { t } from '../../host/tavern/context';
import { button, element } from '../elements';
import { adviceFrom } from './advice';
import { entryList, listTools, type EntryList } from './entry-list';
import type { OpenEntry } from './row';
import type { ListState } from './sections';

export function trialView(open: OpenEntry): HTMLElement {
  const state: ListState = { query: '', bySize: false, open: new Map() };
  let list: EntryList | undefined;

  const label = t`A message to try`;
  const message = element('textarea', {
    className: 'text_pole',
    rows: 2,
    placeholder: label,
    ariaLabel: label,
  });
  const tools = element(
    'div',
    { className: 'lore-tools', hidden: true },
    ...listTools(state, () => list?.update()),
  );
  const [verdict, entries] = [element('p', { role: 'status' }), element('div', {})];

  async function run(): Promise<void> {
    try {
      const { trial, record } = await runTrial(message.value);
      const count = trial.entries.filter(({ reason }) => !reason).length;
      verdict.textContent = count === 1 ? t`1 entry would activate.` : t`${count} entries would activate.`;
      list = entryList(
        trial,
        record,
        state,
        open,
        adviceFrom(() => Promise.resolve(record), [], 'try'),
      );
    } catch (error) {
      verdict.textContent = error instanceof Error ? error.message : String(error);
      list = undefined;
    }
    tools.hidden = !list;
    entries.replaceChildren(list?.node ?? '');
  }
  message.addEventListener('keydown', (event) => {
    if (event.key !== 'Enter' || event.shiftKey || event.isComposing) return;
    // The popup would take it for its own button, and close.
    event.stopPropagation();
    event.preventDefault();
    void run();
  });

  const limits = t`Nothing is sent or saved. A trial ignores sticky and cooldown, and rolls Trigger % and inclusion groups afresh. It leaves out Vector Storage, attachments and reasoning, and uses up any activation that an extension has queued.`;
  return element(
    'div',
    {},
    element('div', { className: 'lore-tools' }, message, button(t`Try it`, run)),
    element('p', { className: 'lore-aside' }, limits),
    verdict,
    tools,
    entries,
  );
}
