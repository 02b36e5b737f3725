import { isSameEntry, keyOf } from '../../lore/entries';
import { append } from '../../lore/needles';
import type { Outcome } from '../../lore/prompts';
import { getContext, t } from '../../tavern/context';
import { button, element } from '../../tavern/elements';
import { copyText } from '../../tavern/page';
import { warnOfError } from '../../tavern/warnings';
import { currentTrouble } from '../../wrapping/for-inspector';
import { historyChanged, lastRequest, listedRequests } from '../history/history';
import { countFor, KeptRequest, reportOf, type Listed } from '../history/kept-request';
import { repliesIn, type ReplyPlace } from '../history/replies';
import { nextTask } from '../host/waits';
import { rescanReply } from '../looking/try-message';
import type { ScanRecord } from '../record/record';
import type { Analysis, Report, ReportEntry } from '../report/types';
import { adviceFrom, type Advise } from '../rows/advice';
import { ResultView } from '../rows/result-view';
import type { OpenEntry, Row } from '../rows/row';
import { describeCache } from '../rows/summary';
import { requestName } from '../words/names';

/** "Sent in 3 of 5" counts no more requests than this. */
const MOST_COUNTED = 20;

/** Saved requests are listed anew each time, so they are compared by what they wrote. */
const isSame = (one: Listed | undefined, other: Listed | undefined): boolean =>
  one === other || (!!one?.stamp && one.stamp === other?.stamp);

/** The requests of this chat, one at a time, first that of the reply with `stamp`. It follows new ones until `closed`. */
export function requestsView(open: OpenEntry, closed: AbortSignal, stamp?: number): HTMLElement {
  let requests: Listed[] = [];
  let shown: Listed | undefined;
  let drawnOutcome: Outcome | undefined;
  let picked = !!stamp;
  const sentIn = new Map<string, Promise<ReportEntry[]>>();

  const picker = element('select', { className: 'text_pole lore-picker', ariaLabel: t`Request` });
  const newer = Object.assign(
    button(t`Show the new request`, () => pick(latest())),
    { hidden: true },
  );
  const [view, empty] = [
    new ResultView(
      open,
      copyButton(() => shown),
    ),
    element('p', {}),
  ];
  const latest = (): Listed | undefined =>
    requests.find(({ facts }) => facts.type !== 'quiet') ?? requests[0];
  picker.addEventListener('change', () => pick(requests[picker.selectedIndex]));

  function pick(request: Listed | undefined): void {
    [picked, newer.hidden] = [!isSame(request, latest()), true];
    void show(request).catch(warnOfError);
  }

  async function show(request: Listed | undefined): Promise<void> {
    const stays = isSame(request, shown);
    shown = request;
    picker.selectedIndex = requests.findIndex((each) => isSame(each, request));
    // One in memory is drawn at once.
    const analysis = (request instanceof KeptRequest && request.atOnce()) || (await request?.load());
    if (shown !== request) return;
    view.node.hidden = !analysis;
    empty.textContent = analysis ? '' : whyEmpty(!!request, !!stamp);
    if (!request || !analysis) return;

    draw(request, analysis, stays);
    if (analysis.findings.budgetUse) return;
    await countFor(request, analysis);
    if (shown === request) draw(request, analysis, true);
  }

  function draw(request: Listed, { findings, texts }: Analysis, stays: boolean): void {
    const result = { ...request.facts, ...findings };
    const place = repliesIn(getContext().chat).get(request.stamp ?? 0);
    const renumbered =
      place && place.index !== result.message ? t`Messages are numbered as they were then.` : '';
    view.show(
      { result, texts, advise: adviceOn(request, result, place) },
      [describeCache(result), renumbered],
      stays,
    );
    drawnOutcome = result.outcome;
    void showUse(view.rows).catch(warnOfError);
  }

  /** One request at a time, so that a large book does not freeze the page. */
  async function showUse(drawn: Row[]): Promise<void> {
    const counted = requests.filter(({ gotReply }) => gotReply).slice(0, MOST_COUNTED);
    const sent = new Map<string, ReportEntry[]>();
    if (counted.length < 2) return;
    for (const request of counted) {
      await nextTask();
      if (view.rows !== drawn || closed.aborted) return;
      const { time } = request.facts;
      const entries =
        sentIn.get(time) ??
        request.load().then((each) => each?.findings.entries.filter((entry) => entry.sent) ?? []);
      sentIn.set(time, entries);
      for (const entry of await entries) append(sent, keyOf(entry), entry);
    }
    for (const row of drawn) {
      const times = sent.get(keyOf(row.entry))?.filter((entry) => isSameEntry(entry, row.entry)).length;
      row.showUse(times ?? 0, counted.length);
    }
  }

  function refresh(): void {
    const [before, replies] = [requests, repliesIn(getContext().chat)];
    requests = listedRequests();
    const names = requests.map(({ facts, stamp: own = 0 }) => requestName(facts, replies.get(own)));
    if (String(names) !== String([...picker.options].map(({ text }) => text))) {
      picker.replaceChildren(...names.map((name) => element('option', {}, name)));
    }
    picker.hidden = !requests.length;
    const wanted = requests.find((each) => (shown ? isSame(each, shown) : stamp && each.stamp === stamp));
    const isNew = before.length > 0 && !before.some((each) => isSame(each, latest()));

    if (!shown && stamp) void show(wanted).catch(warnOfError);
    else if (!wanted || (isNew && !picked && !view.isBeingRead)) pick(latest());
    else {
      newer.hidden &&= !isNew;
      picker.selectedIndex = requests.indexOf(wanted);
      if (wanted.facts.outcome !== drawnOutcome) void show(wanted).catch(warnOfError);
      else void showUse(view.rows).catch(warnOfError);
    }
  }

  // Not at once: the request that has just left should not wait for its report.
  closed.addEventListener(
    'abort',
    historyChanged.listen(() => void nextTask().then(refresh)),
  );
  refresh();
  return element('div', {}, element('div', { className: 'lore-tools' }, picker, newer), view.node, empty);
}

/** Advice is tried on the request's own record, or if that is gone, on a new scan of its turn. */
function adviceOn(request: Listed, { type, outcome }: Report, place: ReplyPlace | undefined): Advise {
  const { chat, groupId } = getContext();
  const isLastTurn = place
    ? place.index === chat.length - 1
    : request === lastRequest() && outcome !== 'answered';
  const canRedo = isLastTurn && ['normal', 'swipe', 'regenerate'].includes(type);
  // In a group, SillyTavern calls a regeneration normal.
  const generationType = canRedo ? (groupId ? 'normal' : 'regenerate') : undefined;

  async function record(): Promise<ScanRecord | undefined> {
    const own = request instanceof KeptRequest && request.record?.().scan;
    if (own) return { ...own, generationType: generationType ?? own.generationType };
    return place && type !== 'continue'
      ? (await rescanReply(place.index, generationType))?.record
      : undefined;
  }
  return adviceFrom(record, canRedo ? 'regenerate' : 'past');
}

function whyEmpty(isUnreadable: boolean, isForReply: boolean): string {
  if (isUnreadable) return t`This report could not be read from the browser's storage.`;
  const none = isForReply
    ? t`This browser has no report of that reply. It was written elsewhere or while saving was off, or its report has been removed.`
    : t`This browser has no report of this chat. Send a message, or use "Try a message".`;
  return currentTrouble() ?? none;
}

function copyButton(shown: () => Listed | undefined): HTMLElement {
  const copy = button(t`Copy as JSON`, async () => {
    copy.textContent = await copyText(JSON.stringify(await reportOf(shown()), null, 2)).then(
      () => t`Copied`,
      () => t`Could not copy`,
    );
    setTimeout(() => (copy.textContent = t`Copy as JSON`), 2000);
  });
  return copy;
}
