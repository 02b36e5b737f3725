import { getContext } from '../../tavern/context';
import { element } from '../../tavern/elements';
import { on } from '../../tavern/events';
import { t } from '../../tavern/language';
import { onReturnToPage } from '../../tavern/page';
import { onRemoval } from '../../tavern/patches';
import { settingsChanged } from '../../tavern/settings';
import { checkCurrentDestination, currentDestination } from '../connection/destination';
import { doubtAnswers, greetingAnswered } from '../connection/greetings';
import { currentAddress } from '../connection/routes';
import { healthChanged } from '../scan/health';
import { GreetingClock } from './greeting-clock';
import { keepingScroll } from './keep-scroll';
import { followLastRequest, lastRequest, lastRequestChanged } from './last-request';
import { describeLast, describeNext } from './status-words';

const TICK_MS = 1000;

/** Keeps `line` saying what will happen to the next request, and apart from that, what happened to the last. */
export function showStatus(line: HTMLElement, onRender: () => void): void {
  const next = element('div', { title: t`Next request` });
  const last = element('div', { title: t`Last request` });
  line.append(next, last);
  const keepInPlace = keepingScroll(line);
  let inView = false;
  let clock = new GreetingClock();
  let ticker: ReturnType<typeof setInterval> | undefined;

  function render(): void {
    onRender();
    // Only for someone who is looking, since it may take a token count.
    const request = inView ? lastRequest() : undefined;
    keepInPlace(() => {
      fill(next, describeNext());
      fill(last, request ? describeLast(request, renderSoon) : []);
    });
  }
  // Not at once: a generation may be waiting for the sender to return.
  const renderSoon = (): void => void setTimeout(render);

  function tick(): void {
    if (document.hidden) return;
    const { answer } = currentDestination();
    const unanswered = answer === 'unreachable' || answer === 'silent';
    if (clock.isDue(Date.now(), currentAddress(getContext()) ?? '', unanswered))
      void checkCurrentDestination();
    render();
  }

  function lookAgain(): void {
    if (!inView) return;
    doubtAnswers();
    clock = new GreetingClock();
    tick();
  }

  const observer = new IntersectionObserver((changes) => {
    inView = changes.at(-1)?.isIntersecting ?? false;
    clearInterval(ticker);
    if (inView) ticker = setInterval(tick, TICK_MS);
    lookAgain();
  });
  observer.observe(line);
  onRemoval(() => {
    observer.disconnect();
    clearInterval(ticker);
  });

  followLastRequest();
  settingsChanged.listen(render);
  for (const source of [healthChanged, greetingAnswered, lastRequestChanged]) source.listen(renderSoon);
  on('ONLINE_STATUS_CHANGED', renderSoon);
  on('GENERATION_ENDED', lookAgain);
  onReturnToPage(lookAgain);
  render();
}

/** A screen reader announces each change, so nothing is touched while the words are the same. */
function fill(part: HTMLElement, [headline = '', ...details]: string[]): void {
  part.hidden = !headline;
  if (part.textContent === [headline, ...details].join('')) return;
  part.replaceChildren(element('b', {}, headline), ...details.map((each) => element('div', {}, each)));
}
