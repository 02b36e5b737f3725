import { runTrial } from '../../host/rehearsal/try-message';
import { t } from '../../host/tavern/context';
import { analysisOf } from '../../report/report';
import { button, element } from '../elements';
import { adviceFrom } from './advice';
import { ResultView } from './result-view';
import type { OpenEntry } from './row';

export function trialView(open: OpenEntry): HTMLElement {
  const view = new ResultView(open);
  view.node.hidden = true;

  const label = t`A message to try`;
  const message = element('textarea', {
    className: 'text_pole',
    rows: 2,
    placeholder: label,
    ariaLabel: label,
  });
  const problem = element('p', { role: 'status' });

  async function run(): Promise<void> {
    try {
      const { trial, record } = await runTrial(message.value);
      const advise = adviceFrom(() => Promise.resolve(record), trial.entries, 'try');
      view.show({ result: trial, texts: analysisOf(trial, record).texts, advise }, [], true);
      problem.textContent = '';
    } catch (error) {
      problem.textContent = error instanceof Error ? error.message : String(error);
    }
    view.node.hidden = !!problem.textContent;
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
    problem,
    view.node,
  );
}
