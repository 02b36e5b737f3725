import { chatKey, getContext, t } from '../../tavern/context';
import { button, element } from '../../tavern/elements';
import { messageOfError } from '../../tavern/warnings';
import type { Replay } from '../books/replay';
import { newAnswers } from '../host/answers';
import { doubtsOf } from '../looking/doubts';
import { readScene } from '../looking/read-scene';
import { runReplay, unfilledIn, USUAL_TURNS } from '../looking/replay-chat';
import type { OpenEntry } from '../rows/row';
import { noticesOf } from '../rows/summary';
import { Simulation } from '../scene/simulation';
import { answersOf, changesSince } from './replay-answers';

/** It outlasts the popup, so that the next replay can show what an edit changed. */
let last: { chat: string; replay: Replay } | undefined;

export function replayView(open: OpenEntry, closed: AbortSignal): HTMLElement {
  const count = element('input', {
    type: 'number',
    className: 'text_pole lore-turns',
    min: '1',
    value: String(USUAL_TURNS),
  });
  const progress = element('progress', { hidden: true, ariaLabel: t`Replay` });
  const result = element('div', {});
  const start = button(t`Replay this chat`, () => (running ? running.abort() : run()));
  let running: AbortController | undefined;
  closed.addEventListener('abort', () => running?.abort());

  async function run(): Promise<void> {
    const { signal } = (running = new AbortController());
    [start.textContent, progress.hidden] = [t`Cancel`, false];
    try {
      const chat = chatKey(getContext());
      const turns = count.valueAsNumber >= 1 ? count.valueAsNumber : USUAL_TURNS;
      const simulation = new Simulation(await readScene(), newAnswers());
      const replay = await runReplay(simulation, simulation.scene.replies.slice(-turns), {
        signal,
        onProgress: (value, max) => Object.assign(progress, { max, value }),
      });
      result.replaceChildren(
        ...noticesOf(await doubtsOf(simulation, unfilledIn(replay))),
        (last?.chat === chat && changesSince(last.replay, replay, open)) || '',
        ...answersOf(replay, false, open),
      );
      last = { chat, replay };
    } catch (error) {
      result.replaceChildren(
        element(
          'p',
          { className: 'lore-notice' },
          signal.aborted ? t`The replay was cancelled.` : messageOfError(error),
        ),
      );
    }
    [running, start.textContent, progress.hidden] = [undefined, t`Replay this chat`, true];
  }

  return element(
    'div',
    { className: 'lore-replay' },
    element(
      'div',
      { className: 'lore-tools' },
      start,
      element('label', { className: 'lore-tools' }, t`Last replies`, count),
    ),
    element(
      'p',
      { className: 'lore-aside' },
      t`Scans each past reply with the books as they are now. Nothing is sent or changed.`,
    ),
    progress,
    result,
  );
}
