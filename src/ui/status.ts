import { parseAddress } from '../host/connection/addresses';
import { t } from '../host/tavern/context';
import { currentDestination, greetCurrent } from '../host/connection/destination';
import { greetingAnswered } from '../host/connection/greetings';
import { currentTrouble, healthChanged } from '../host/scan/health';
import { lastObservation, lastReportSoFar, requestRecorded } from '../host/inspector/history';
import { readSettings, settingsChanged } from '../host/tavern/settings';
import { countTokens, guessesTokens } from '../host/tavern/tokens';
import { mayHoldTags } from '../tags/scanner';
import { strip } from '../tags/strip';
import { element } from './elements';

/** Near enough for tags, until someone looks and the tokenizer is asked. */
const CHARACTERS_PER_TOKEN = 3;

/** Keeps `line` saying whether wrapping works, and who sees the tags. */
export function showStatus(line: HTMLElement, signal: AbortSignal): void {
  let visible = false;
  let timer: ReturnType<typeof setTimeout> | undefined;

  const render = (): void => {
    const [headline, ...details] = describe(visible);
    line.replaceChildren(element('b', {}, headline), ...details.map((each) => element('div', {}, each)));
  };
  // Not at once: a generation may be waiting for the sender to return.
  const renderSoon = (): void => {
    clearTimeout(timer);
    timer = setTimeout(render);
  };

  const observer = new IntersectionObserver((changes) => {
    visible = changes.at(-1)?.isIntersecting ?? false;
    if (!visible) return;
    void greetCurrent();
    render();
  });
  observer.observe(line);
  signal.addEventListener('abort', () => observer.disconnect());

  settingsChanged.listen(render, signal);
  for (const source of [healthChanged, greetingAnswered, requestRecorded]) source.listen(renderSoon, signal);
  render();
}

function describe(visible: boolean): [string, ...(string | Node)[]] {
  const trouble = currentTrouble();
  const { wrap_lorebook_entries: wrapping, own_proxy_address: ownProxy } = readSettings();
  if (trouble) return [t`Not working`, trouble];
  if (!wrapping) return [t`Off: no tags are added`];

  const { stripsTags, greeted } = currentDestination();
  const details: (string | Node)[] = [];
  if (greeted && !stripsTags) details.push(t`The proxy was started with --keep-tags.`);
  if (stripsTags && !greeted) details.push(t`Requests go to the address that you entered above.`);
  if (stripsTags && guessesTokens()) details.push(t`With the tokenizer "None", tags still take up context.`);
  if (ownProxy && !parseAddress(ownProxy))
    details.push(t`The address above is not an http or https address.`);

  const observation = lastObservation();
  if (observation?.scan.wrapped) {
    const sent = lastReportSoFar()?.entries.filter((entry) => entry.sent).length ?? 0;
    details.push(t`Entries tagged in the last request: ${sent}.`);
    if (sent && !stripsTags) details.push(costOfTags(observation.request, visible));
  } else {
    details.push(t`Send a message to see it work.`);
  }
  return [stripsTags ? t`Proxy found: the model sees no tags` : t`The model sees the tags`, ...details];
}

function costOfTags(request: string[], exact: boolean): Node {
  const tagged = request.filter(mayHoldTags).join('\n');
  const bare = strip(tagged);
  const estimate = Math.round((tagged.length - bare.length) / CHARACTERS_PER_TOKEN);
  const sentence = element('span', {}, t`Their tags cost about ${estimate} tokens.`);
  if (exact) {
    void countTokens([tagged, bare]).then(([withTags, without]) => {
      if (withTags && without) sentence.textContent = t`Their tags cost ${withTags - without} tokens.`;
    });
  }
  return sentence;
}
