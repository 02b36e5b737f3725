import { isSameEntry, keyOf } from '../../../lore/entries';
import { append } from '../../../lore/needles';
import type { Listed } from '../../history/kept-request';
import { nextTask } from '../../host/waits';
import type { ReportEntry } from '../../report/types';
import { ResultView } from '../../rows/result-view';

/** "Sent in 3 of 5" counts no more requests than this. */
const MOST_COUNTED = 20;

/** Returns a function that tells each row of `view` in how many of some requests its entry was sent. */
export function useCounter(view: ResultView, closed: AbortSignal): (requests: Listed[]) => Promise<void> {
  const sentIn = new Map<string, Promise<ReportEntry[]>>();

  return async (requests) => {
    const { rows } = view;
    const counted = requests.filter(({ gotReply }) => gotReply).slice(0, MOST_COUNTED);
    const sent = new Map<string, ReportEntry[]>();
    if (counted.length < 2 || !rows.length) return;
    // It reads one request in each task, so that a large book does not freeze the page.
    for (const request of counted) {
      await nextTask();
      if (view.rows !== rows || closed.aborted) return;
      const { time } = request.facts;
      const entries =
        sentIn.get(time) ??
        request.load().then((each) => each?.body.entries.filter((entry) => entry.sent) ?? []);
      sentIn.set(time, entries);
      for (const entry of await entries) append(sent, keyOf(entry), entry);
    }
    for (const row of rows) {
      const times = sent.get(keyOf(row.entry))?.filter((entry) => isSameEntry(entry, row.entry)).length;
      row.showUse(times ?? 0, counted.length);
    }
  };
}
