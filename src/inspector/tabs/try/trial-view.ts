import { keyOf } from '../../../lore/entries';
import { chatKey, getContext } from '../../../tavern/context';
import { sentences, t } from '../../../tavern/language';
import { button, element } from '../../../tavern/elements';
import { messageOfError, warnOfError } from '../../../tavern/warnings';
import { onChatChange } from '../../host/chat-changes';
import { membersOf } from '../../host/read/read-scene';
import { adviser } from '../../predict/advise';
import { checkUp } from '../../predict/check-up';
import { runTrial } from '../../predict/try-message';
import { ResultView } from '../../rows/result-view';
import type { OpenEntry } from '../../rows/row';
import { doubtsView } from '../../rows/summary';
import { readToday } from '../../rows/today';
import type { Trial } from '../../report/types';
import { quotedTitle, someOf } from '../../words/names';
import { awaitedCure } from '../cure-view';

/** The draft outlasts the popup, which closes when the user goes to mend an entry. */
const draft = { text: '', speaker: '' };
/** The entries that the last trial would have sent. It outlasts the popup too, so that an edit's effect shows. */
let lastTrial: { chat: string; titles: Map<string, string> } | undefined;

const NAMED = 6;

/** Names what came and went since the trial before, and remembers this one for the next. */
function compareWithLast({ entries }: Trial): string {
  const chat = chatKey(getContext());
  const titles = new Map(
    entries.filter(({ reason }) => !reason).map((entry) => [keyOf(entry), quotedTitle(entry)]),
  );
  const before = lastTrial?.chat === chat ? lastTrial.titles : undefined;
  lastTrial = { chat, titles };
  if (!before) return '';
  const onlyIn = (one: typeof titles, other: typeof titles): string[] =>
    [...one].flatMap(([id, title]) => (other.has(id) ? [] : title));
  const [came, went] = [onlyIn(titles, before), onlyIn(before, titles)];
  return (
    sentences(
      came.length > 0 && t`New since your last try: ${someOf(came, NAMED)}.`,
      went.length > 0 && t`Gone since your last try: ${someOf(went, NAMED)}.`,
    ) || t`The same entries would be sent as in your last try.`
  );
}

/** With `isReturn`, the user has been to an entry from here, and the message is tried again at once. */
export function trialView(open: OpenEntry, closed: AbortSignal, isReturn: boolean): HTMLElement {
  const label = t`A message to try`;
  const message = element('textarea', {
    className: 'text_pole',
    rows: 2,
    placeholder: label,
    ariaLabel: label,
    value: draft.text,
  });
  const members = membersOf(getContext());
  const speaker = element(
    'select',
    { className: 'text_pole', ariaLabel: t`Who answers`, hidden: !members.length },
    element('option', { value: '' }, t`Whoever would answer`),
    ...members.map(({ name, avatar }) =>
      element('option', { value: avatar, selected: avatar === draft.speaker }, name),
    ),
  );
  const view = new ResultView(open);
  const problem = element('p', { className: 'lore-notice', role: 'status', hidden: true });
  const stale = element('p', { className: 'lore-notice', role: 'status', hidden: true });
  let chatHasChanged = false;
  let tried: typeof draft | undefined;
  let runs = 0;

  function noticeEdit(): void {
    Object.assign(draft, { text: message.value, speaker: speaker.value });
    stale.hidden =
      !tried || (!chatHasChanged && tried.text === draft.text && tried.speaker === draft.speaker);
    stale.textContent = chatHasChanged
      ? t`The chat has changed since this result. Try the message again.`
      : t`This result is for what you tried before. Try the new message.`;
    view.node.hidden = !tried;
    view.node.classList.toggle('lore-stale', !stale.hidden);
  }

  async function run(): Promise<void> {
    const asked = { text: message.value, speaker: speaker.value };
    const number = ++runs;
    chatHasChanged = false;
    try {
      const { analysis, doubts, turn, grounds } = await runTrial(asked.text, asked.speaker || undefined);
      if (number !== runs) return;
      const { body: result, texts } = analysis;
      const advise = adviser(grounds, closed);
      const limits = t`This prediction leaves out attachments, [[Vector Storage]] and other extensions. It assumes that the context has room.`;
      const cure = (): HTMLElement => awaitedCure(checkUp(closed, turn), open, closed);
      const remarks = element('div', {}, element('p', {}, compareWithLast(result)), doubtsView(doubts));
      view.show(
        { result, texts, advise, cure, remarks, retry: 'try', triedMessage: turn.length },
        [limits],
        true,
      );
      tried = asked;
      view.learn(readToday()).catch(warnOfError);
      problem.textContent = '';
    } catch (error) {
      tried = undefined;
      problem.textContent = messageOfError(error);
    }
    problem.hidden = !!tried;
    noticeEdit();
  }

  message.addEventListener('input', noticeEdit);
  speaker.addEventListener('change', noticeEdit);
  message.addEventListener('keydown', (event) => {
    if (event.key !== 'Enter' || event.shiftKey || event.isComposing) return;
    // The popup would take it for its own button, and close.
    event.stopPropagation();
    event.preventDefault();
    void run();
  });
  onChatChange(closed, () => {
    chatHasChanged = true;
    noticeEdit();
  });
  noticeEdit();
  if (isReturn) void run();
  return element(
    'div',
    {},
    element('div', { className: 'lore-tools' }, message, speaker, button(t`Try it`, run)),
    element('p', { className: 'lore-aside' }, t`Nothing is sent or saved.`),
    problem,
    stale,
    view.node,
  );
}
