import type { ScanRecord } from '../../activation/record';
import {
  historyChanged,
  historyIsFull,
  keptRequests,
  lastRequest,
  MOST_KEPT,
} from '../../host/history/history';
import type { KeptRequest } from '../../host/history/kept-request';
import { currentTrouble } from '../../host/scan/health';
import { getContext, t } from '../../host/tavern/context';
import { copyText } from '../../host/tavern/page';
import { nextTask } from '../../host/tavern/waits';
import { keyOf } from '../../lore/entries';
import { button, element } from '../elements';
import { requestName } from '../wording/names';
import { adviceFrom } from './advice';
import { ResultView } from './result-view';
import type { OpenEntry, Row } from './row';
import { describeCache } from './summary';

/** The kept requests of this chat, one at a time. It follows new ones until `closed`. */
export function requestsView(open: OpenEntry, closed: AbortSignal): HTMLElement {
  let requests: KeptRequest[] = [];
  let shown: KeptRequest | undefined;
  let picked = false;

  const picker = element('select', { className: 'text_pole lore-picker', ariaLabel: t`Request` });
  const newer = button(t`Show the new request`, () => show(lastRequest()));
  const [view, empty] = [
    new ResultView(
      open,
      copyButton(() => shown),
    ),
    element('p', {}),
  ];
  const whole = element('div', {}, element('div', { className: 'lore-tools' }, picker, newer), view.node);
  picker.addEventListener('change', () => {
    show(requests[picker.selectedIndex]);
    picked = shown !== lastRequest();
  });

  function draw(request: KeptRequest, isSame: boolean): void {
    const [result, { texts }] = [request.reportSoFar(), request.analysis()];
    const canRedo = request === lastRequest() && ['normal', 'swipe', 'regenerate'].includes(result.type);
    // In a group, SillyTavern calls a regeneration normal.
    const generationType = canRedo && !getContext().groupId ? 'regenerate' : canRedo ? 'normal' : result.type;
    const record = (): Promise<ScanRecord> => Promise.resolve({ ...request.record().scan, generationType });
    const advise = adviceFrom(record, result.entries, canRedo ? 'regenerate' : 'past');
    view.show({ result, texts, advise }, [describeCache(result)], isSame);
    void showUse(view.rows);
  }

  function show(request: KeptRequest | undefined): void {
    [shown, picked, newer.hidden] = [request, false, true];
    [whole.hidden, empty.hidden] = [!request, !!request];
    empty.textContent = request ? '' : whyEmpty();
    if (!request) return;
    picker.selectedIndex = requests.indexOf(request);
    draw(request, false);
    if (!request.analysis().findings.budgetUse)
      void request.report().then(() => shown === request && draw(request, true));
  }

  /** One request at a time, so that a large book does not freeze the page. */
  async function showUse(drawn: Row[]): Promise<void> {
    const [all, counts] = [requests.filter(({ gotReply }) => gotReply), new Map<string, number>()];
    if (all.length < 2) return;
    for (const request of all) {
      await nextTask();
      if (view.rows !== drawn || closed.aborted) return;
      for (const key of request.sentKeys()) counts.set(key, (counts.get(key) ?? 0) + 1);
    }
    for (const row of drawn) row.showUse(counts.get(keyOf(row.entry)) ?? 0, all.length);
  }

  function refresh(): void {
    const [before, latest] = [requests, lastRequest()];
    requests = keptRequests();
    picker.replaceChildren(...requests.map(({ facts }) => new Option(requestName(facts))));
    const isNew = !!latest && !before.includes(latest);
    const isReading = picked || view.isBeingRead;
    if (!shown || !requests.includes(shown) || (isNew && !isReading)) return show(latest ?? requests[0]);

    picker.selectedIndex = requests.indexOf(shown);
    newer.hidden &&= !isNew;
    draw(shown, true);
  }

  // Not at once: the request that has just left should not wait for its report.
  closed.addEventListener(
    'abort',
    historyChanged.listen(() => void nextTask().then(refresh)),
  );
  refresh();
  return element('div', {}, whole, empty);
}

function whyEmpty(): string {
  const none = historyIsFull()
    ? t`Only the last ${MOST_KEPT} requests are kept, and none of them came from this chat.`
    : t`No request has been made in this chat since the page was loaded. Reports are not saved.`;
  return currentTrouble() ?? `${none} ${t`Send a message, or use "Try a message".`}`;
}

function copyButton(shown: () => KeptRequest | undefined): HTMLElement {
  const copy = button(t`Copy as JSON`, async () => {
    copy.textContent = await copyText(JSON.stringify(await shown()?.report(), null, 2)).then(
      () => t`Copied`,
      () => t`Could not copy`,
    );
    setTimeout(() => (copy.textContent = t`Copy as JSON`), 2000);
  });
  return copy;
}
