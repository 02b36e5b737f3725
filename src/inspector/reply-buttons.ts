import { stampOf } from '../tavern/context';
import { t } from '../tavern/language';
import { element } from '../tavern/elements';
import { messagesOnScreen, onMessagesDrawn } from '../tavern/page';
import { onRemoval, removal } from '../tavern/patches';
import { isInspecting, settingsChanged } from '../tavern/settings';
import { safely } from '../tavern/warnings';
import { allRequests, historyChanged } from './history/history';
import { openInspector } from './popup';

const CLASS = 'lorebook-wrapper-reply';

/** Gives each reply on the screen that has a report a button that opens it, and is amber if lore was not sent. */
export function addReplyButtons(): void {
  let isDue = false;
  function drawSoon(): void {
    if (isDue) return;
    isDue = true;
    // SillyTavern has then finished with the message.
    setTimeout(() => {
      isDue = false;
      if (!removal.aborted) safely(draw);
    });
  }
  onMessagesDrawn(drawSoon);
  historyChanged.listen(drawSoon);
  settingsChanged.listen(drawSoon);
  drawSoon();
  onRemoval(() => document.querySelectorAll(`.${CLASS}`).forEach((node) => node.remove()));
}

function draw(): void {
  const isOn = isInspecting();
  // The newest request of a reply comes last, and so stands for it.
  const missed = new Map(
    allRequests()
      .reverse()
      .flatMap((request) => request.stamps.map((stamp) => [stamp, request.missed])),
  );
  for (const { message, buttons } of messagesOnScreen()) {
    const stamp = stampOf(message());
    let node = buttons.querySelector<HTMLElement>(`.${CLASS}`);
    if (!stamp || !isOn || !missed.has(stamp)) {
      node?.remove();
      continue;
    }
    if (!node) {
      const onclick = (): void => openInspector(stampOf(message()));
      node = element('div', { className: `mes_button ${CLASS} fa-solid fa-book-atlas`, onclick });
      buttons.insertBefore(node, buttons.querySelector(':scope > .mes_edit'));
    }
    const dropped = missed.get(stamp) ?? 0;
    const title = dropped
      ? t`Inspect this reply's lore: ${dropped} {entry was|entries were} not sent`
      : t`Inspect this reply's lore`;
    if (node.title !== title) node.title = title;
    node.classList.toggle('lore-dropped', dropped > 0);
  }
}
