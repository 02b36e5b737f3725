import { onceForEach } from '../../../lore/lazily';
import type { Outcome } from '../../../lore/prompts';
import { getContext, stampOf } from '../../../tavern/context';
import { t } from '../../../tavern/language';
import { button, element } from '../../../tavern/elements';
import { copyButton } from '../../../tavern/page';
import { isInspecting, saveSettings, settingsChanged } from '../../../tavern/settings';
import { warnOfError } from '../../../tavern/warnings';
import { currentTrouble } from '../../../wrapping/for-inspector';
import { historyChanged, lastRequest, listedRequests } from '../../history/history';
import { countFor, KeptRequest, reportOf, type ListedRequest } from '../../history/kept-request';
import { repliesIn, type ReplyPlace } from '../../host/replies';
import { nextTask } from '../../host/waits';
import { adviser, turnOfReply, type Grounds } from '../../predict/advise';
import type { CheckUp } from '../../predict/check-up';
import { reportFrom } from '../../report/report';
import type { Analysis, Report } from '../../report/types';
import { ResultView } from '../../rows/result-view';
import type { OpenEntry } from '../../rows/row';
import type { Shown } from '../../rows/rows';
import { readToday } from '../../rows/today';
import { describeCache } from '../../rows/summary';
import { requestName } from '../../words/names';
import { awaitedCure } from '../cure-view';
import { foundMessagesView } from './found-messages';

/** Saved requests are listed anew each time, so they are compared by what they wrote. */
const isSame = (one: ListedRequest | undefined, other: ListedRequest | undefined): boolean =>
  one === other || (!!one?.stamps.length && one.stamps[0] === other?.stamps[0]);

const latestOf = (requests: ListedRequest[]): ListedRequest | undefined =>
  requests.find(({ facts }) => facts.type !== 'quiet') ?? requests[0];

/** A request's report as it stood with that outcome. It has no `analysis` if storage failed. */
interface Loaded {
  request: ListedRequest;
  outcome: Outcome;
  analysis: Analysis | undefined;
}

interface State {
  requests: ListedRequest[];
  chosen: ListedRequest | undefined;
  /** The user has not picked an older request, so a new one may take the place of the chosen one. */
  followsLatest: boolean;
  /** A new request has come, and is not the chosen one. */
  hasNewer: boolean;
  loaded: Loaded | undefined;
}

/** The requests of this chat, one at a time, first that of the reply with `stamp`. It follows new ones until `closed`. */
export function requestsView(
  open: OpenEntry,
  closed: AbortSignal,
  { checkUp, showMessage }: { checkUp: () => Promise<CheckUp>; showMessage: (index: number) => void },
  stamp?: number,
): HTMLElement {
  let state: State = {
    requests: [],
    chosen: undefined,
    followsLatest: !stamp,
    hasNewer: false,
    loaded: undefined,
  };

  const picker = element('select', { className: 'text_pole lore-picker', ariaLabel: t`Request` });
  // The list has the newest first.
  const stepper = (sign: string, label: string, step: number): HTMLButtonElement =>
    Object.assign(
      button(sign, () => {
        const next = state.requests[picker.selectedIndex + step];
        if (next) choose(next);
      }),
      { title: label, ariaLabel: label },
    );
  const [previous, next] = [stepper('‹', t`Previous request`, 1), stepper('›', t`Next request`, -1)];
  const chooser = element('div', { className: 'lore-tools lore-chooser' }, previous, picker, next);
  const newer = button(t`Show the new request`, () => choose(latestOf(state.requests)));
  const view = new ResultView(
    open,
    element(
      'div',
      { className: 'lore-tools' },
      copyButton(t`Copy as JSON`, async () => JSON.stringify(await reportOf(state.chosen), null, 2)),
      element('span', { className: 'lore-aside' }, t`It holds your entries' text, and excerpts of the chat.`),
    ),
  );
  const empty = element('p', {});
  const older = element(
    'p',
    { className: 'lore-notice' },
    t`The newest reply has no report, so this is an older one.`,
  );
  const off = element(
    'div',
    { className: 'lore-notice' },
    element('p', {}, t`Recording is off, so new requests get no report.`),
    button(t`Switch it on`, () => saveSettings({ inspect_requests: true })),
  );
  picker.addEventListener('change', () => choose(state.requests[picker.selectedIndex]));

  // A report is drawn again when its tokens are counted, and the cure must not flicker then.
  const cureFor = onceForEach((checking: Promise<CheckUp>) => awaitedCure(checking, open, closed));

  /** The one way to change the state. A report that arrives for a request that is no longer chosen is passed over. */
  function update(changes: Partial<State>): void {
    if (changes.loaded && !isSame(changes.loaded.request, state.chosen)) return;
    const before = state;
    state = { ...state, ...changes };
    draw(state, before);
  }

  function draw({ requests, chosen, followsLatest, hasNewer, loaded }: State, before: State): void {
    const replies = repliesIn(getContext().chat);
    const names = requests.map((request) => requestName(request.facts, placeOf(request, replies)));
    if (String(names) !== String([...picker.options].map(({ text }) => text)))
      picker.replaceChildren(...names.map((name) => element('option', {}, name)));
    picker.selectedIndex = requests.findIndex((each) => isSame(each, chosen));
    chooser.hidden = !requests.length;
    // A disabled button would lose the focus at the end of the list.
    previous.ariaDisabled = String(picker.selectedIndex >= requests.length - 1);
    next.ariaDisabled = String(picker.selectedIndex <= 0);
    newer.hidden = !hasNewer;
    older.hidden = !chosen || !followsLatest || !isBeforeNewestReply(chosen, requests);
    off.hidden = isInspecting();
    view.node.hidden = !chosen || !loaded?.analysis;
    const isUnreadable = !!chosen && !!loaded && !loaded.analysis;
    empty.textContent = isUnreadable || (!chosen && off.hidden) ? whyEmpty(isUnreadable, !!stamp) : '';

    if (loaded?.analysis && loaded !== before.loaded) {
      const { request, analysis } = loaded;
      const result = reportFrom(request.facts, analysis);
      const place = placeOf(request, replies);
      const renumbered =
        place && place.index !== result.message
          ? t`The message numbers on the entries are from the time of this request.`
          : '';
      const searchChat: Shown['searchChat'] = (search) =>
        foundMessagesView(
          search,
          analysis,
          placeOf(request, repliesIn(getContext().chat))?.index ?? result.message,
          showMessage,
        );
      view.show(
        {
          result,
          texts: analysis.texts,
          ...adviceOn(request, result, place, closed),
          cure: () => cureFor(checkUp()),
          searchChat,
        },
        [describeCache(result), renumbered],
        isSame(request, before.loaded?.request),
      );
    }
  }

  /** Draws the report, and draws it again once its tokens are counted. */
  async function load(request: ListedRequest): Promise<void> {
    const { outcome } = request.facts;
    const analysis = (request instanceof KeptRequest && request.atOnce()) || (await request.load());
    update({ loaded: { request, outcome, analysis } });
    if (!analysis || analysis.body.budgetUse) return;
    await countFor(request, analysis);
    update({ loaded: { request, outcome, analysis } });
  }

  function choose(chosen: ListedRequest | undefined): void {
    update({ chosen, followsLatest: isSame(chosen, latestOf(state.requests)), hasNewer: false });
    if (chosen) load(chosen).catch(warnOfError);
  }

  function refresh(): void {
    const { requests: known, chosen, followsLatest, hasNewer, loaded } = state;
    const requests = listedRequests();
    const latest = latestOf(requests);
    const isNew = known.length > 0 && !known.some((each) => isSame(each, latest));
    const kept = requests.find((each) => isSame(each, chosen));
    update({ requests, hasNewer: hasNewer || isNew });

    if (!chosen && stamp) choose(requests.find((each) => each.stamps.includes(stamp)));
    else if (!kept || (isNew && followsLatest && !view.isBeingRead)) choose(latest);
    else if (kept.facts.outcome !== loaded?.outcome) load(kept).catch(warnOfError);
  }

  // It waits for the next task, since the request that has just left should not wait for its report.
  for (const news of [historyChanged, settingsChanged])
    closed.addEventListener(
      'abort',
      news.listen(() => void nextTask().then(refresh)),
    );
  refresh();
  view.learn(readToday()).catch(warnOfError);
  return element('div', {}, off, chooser, newer, older, view.node, empty);
}

function isBeforeNewestReply({ facts }: ListedRequest, requests: ListedRequest[]): boolean {
  const stamp = stampOf(getContext().chat.findLast(stampOf));
  return (
    !!stamp &&
    stamp > Date.parse(facts.time) &&
    facts.outcome !== 'pending' &&
    !requests.some(({ stamps }) => stamps.includes(stamp))
  );
}

const placeOf = ({ stamps }: ListedRequest, replies: Map<number, ReplyPlace>): ReplyPlace | undefined =>
  replies.get(stamps.findLast((stamp) => replies.has(stamp)) ?? 0);

/** Advice is tried on the request's own record. If that is gone or out of date, it is tried on a new scan of its turn. */
function adviceOn(
  request: ListedRequest,
  { type, outcome, message }: Report,
  place: ReplyPlace | undefined,
  closed: AbortSignal,
): Pick<Shown, 'advise' | 'retry'> {
  const { chat, groupId } = getContext();
  // A deleted message changes what a new scan of this turn would read.
  const isRenumbered = place ? place.index !== message : chat.length < message;
  const isLastTurn = place
    ? place.index === chat.length - 1
    : request === lastRequest() && outcome !== 'answered';
  const canRedo = isLastTurn && ['normal', 'swipe', 'regenerate'].includes(type) && !(groupId && !place);
  // In a group, Regenerate may pick another member.
  const redo = canRedo ? (groupId ? 'swipe' : 'regenerate') : undefined;

  function scan(): ReturnType<Grounds['scan']> {
    const record = !isRenumbered && request instanceof KeptRequest && request.record?.();
    return record
      ? {
          record: { ...record.scan, generationType: redo ?? record.scan.generationType },
          setup: record.setup,
        }
      : undefined;
  }
  const asItWas = type === 'regenerate' || type === 'swipe' ? type : undefined;
  const turn: Grounds['turn'] = async () =>
    place && type !== 'continue' ? turnOfReply(place.index, redo ?? asItWas) : undefined;
  return { advise: adviser({ scan, turn }, closed), retry: redo ?? 'past' };
}

function whyEmpty(isUnreadable: boolean, isForReply: boolean): string {
  if (isUnreadable) return t`This report could not be read from the browser's storage.`;
  const none = isForReply
    ? t`This browser has no report of that reply. It was written elsewhere or while saving was off, or its report has been removed.`
    : t`This browser has no report of this chat. Send a message, or use "Try a message".`;
  return currentTrouble() ?? none;
}
