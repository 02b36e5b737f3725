import {
  historyChanged,
  historyIsFull,
  keptRequests,
  lastRequest,
  MOST_KEPT,
} from '../../host/history/history';
import type { KeptRequest } from '../../host/history/kept-request';
import { currentTrouble } from '../../host/scan/health';
import { t } from '../../host/tavern/context';
import { copyText } from '../../host/tavern/page';
import type { Report } from '../../report/types';
import { button, element } from '../elements';
import { requestName } from '../wording/names';
import { adviceFrom } from './advice';
import { entryList, listTools, type EntryList } from './entry-list';
import type { OpenEntry } from './row';
import type { ListState } from './sections';
import { summaryOf } from './summary';

const nextTask = (): Promise<void> => new Promise((resolve) => setTimeout(resolve));

/** The kept requests of this chat, one at a time. It follows new ones until `closed`. */
export function requestsView(open: OpenEntry, closed: AbortSignal): HTMLElement {
  const state: ListState = { query: '', bySize: false, open: new Map() };
  let requests: KeptRequest[] = [];
  let shown: KeptRequest | undefined;
  let list: EntryList | undefined;
  let picked = false;

  const picker = element('select', { className: 'text_pole lore-picker', ariaLabel: t`Request` });
  const newer = button(t`Show the new request`, () => show(lastRequest()));
  const [summary, entries, empty] = [element('div', {}), element('div', {}), element('p', {})];
  const tools = element(
    'div',
    { className: 'lore-tools' },
    ...listTools(state, () => list?.update()),
    copyButton(() => shown),
  );
  const whole = element(
    'div',
    {},
    element('div', { className: 'lore-tools' }, picker, newer),
    summary,
    tools,
    entries,
  );
  picker.addEventListener('change', () => {
    show(requests[picker.selectedIndex]);
    picked = shown !== lastRequest();
  });

  function draw(request: KeptRequest, report: Report): void {
    const opened = new Set(list?.rows.filter(({ node }) => node.open).map(({ key }) => key));
    const { scan } = request.record();
    const advise = adviceFrom(
      () => Promise.resolve(scan),
      report.entries,
      request === lastRequest() ? 'regenerate' : 'past',
    );
    list = entryList(report, scan, state, open, advise);
    for (const { node, key } of list.rows) node.open = opened.has(key);
    summary.replaceChildren(summaryOf(report));
    entries.replaceChildren(list.node);
    void showUse(list);
  }

  function show(request: KeptRequest | undefined): void {
    [shown, list, picked, newer.hidden] = [request, undefined, false, true];
    [whole.hidden, empty.hidden] = [!request, !!request];
    empty.textContent = request ? '' : whyEmpty();
    if (!request) return;
    picker.selectedIndex = requests.indexOf(request);
    const report = request.reportSoFar();
    const wasCounted = report.entries.every(({ tokens }) => tokens !== null);
    draw(request, report);
    if (!wasCounted)
      void request.report().then(() => shown === request && draw(request, request.reportSoFar()));
  }

  /** One request at a time, so that a large book does not freeze the page. */
  async function showUse(drawn: EntryList): Promise<void> {
    const [all, counts] = [requests, new Map<string, number>()];
    if (all.length < 2) return;
    for (const request of all) {
      await nextTask();
      if (list !== drawn || closed.aborted) return;
      for (const key of request.sentKeys()) counts.set(key, (counts.get(key) ?? 0) + 1);
    }
    for (const row of drawn.rows) row.showUse(counts.get(row.key) ?? 0, all.length);
  }

  function refresh(): void {
    const [before, latest] = [requests, lastRequest()];
    requests = keptRequests();
    picker.replaceChildren(...requests.map(({ facts }) => new Option(requestName(facts))));
    const isNew = !!latest && !before.includes(latest);
    const isReading = picked || !!list?.rows.some(({ node }) => node.open);
    if (!shown || !requests.includes(shown) || (isNew && !isReading)) return show(latest ?? requests[0]);

    picker.selectedIndex = requests.indexOf(shown);
    newer.hidden &&= !isNew;
    summary.replaceChildren(summaryOf(shown.reportSoFar()));
    if (list) void showUse(list);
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
