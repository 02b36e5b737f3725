// The two parts of the status line, each a headline and its details.
import { parseAddress } from '../../host/connection/addresses';
import { currentDestination } from '../../host/connection/destination';
import type { KeptRequest } from '../../host/history/kept-request';
import { currentTrouble } from '../../host/scan/health';
import { t } from '../../host/tavern/context';
import { readSettings } from '../../host/tavern/settings';
import { countTokens, guessesTokens } from '../../host/tavern/tokens';
import { textsOf } from '../../lore/prompts';
import { mayHoldTags } from '../../tags/scanner';
import { strip } from '../../tags/strip';

const present = (lines: (string | false)[]): string[] => lines.filter((line) => line !== false);

export function describeNext(): string[] {
  const trouble = currentTrouble();
  const { wrap_lorebook_entries: wrapping, own_proxy_address: ownProxy } = readSettings();
  if (trouble) return [t`Not working`, trouble];
  return present([
    ...(wrapping ? describeDestination() : [t`Off: no tags are added`]),
    !!ownProxy &&
      !parseAddress(ownProxy) &&
      t`What you entered as your own proxy is not an http or https address, so it is ignored.`,
  ]);
}

function describeDestination(): (string | false)[] {
  const { stripper, greeting, answer } = currentDestination();
  const keptFromModel = readSettings().keep_tags_from_model;
  if (answer === 'unreachable')
    return [
      t`Nothing answers at this address`,
      t`Start the proxy or the model, or check the address under API Connections.`,
    ];

  const tokenizer = guessesTokens() && t`With the tokenizer "None", tags still take up context.`;
  const connect =
    answer === 'other-server' &&
    t`If you have just started the proxy at this address, press Connect under API Connections.`;
  if (stripper === 'proxy') return [t`Proxy found: the model sees no tags`, tokenizer];
  if (stripper === 'own-proxy') {
    return [t`Tags go to your own proxy`, t`That it removes them is your word, and is unchecked.`, tokenizer];
  }
  if (keptFromModel)
    return [
      t`The model sees no tags`,
      t`They are removed as each request leaves this page.`,
      tokenizer,
      connect,
    ];
  return [t`The model sees the tags`, !!greeting && t`The proxy was started with --keep-tags.`, connect];
}

/** `onCounted` is called if more can be said once the tokenizer has answered. */
export function describeLast(request: KeptRequest, onCounted: () => void): string[] {
  const { outcome } = request.facts;
  const ending = (outcome === 'failed' && t`It failed.`) || (outcome === 'stopped' && t`It was stopped.`);
  const tagged = request.taggedCount();
  if (!tagged) return present([t`The last request had no tags.`, ending]);

  const headline = t`Entries tagged in the last request: ${tagged}.`;
  if (request.stripper === 'page')
    return present([headline, t`Their tags were removed before it left.`, ending]);
  if (request.stripper === 'proxy')
    return present([headline, t`Their tags went as far as the proxy.`, ending]);
  if (request.stripper === 'own-proxy')
    return present([headline, t`Their tags went to your own proxy.`, ending]);
  const cost = outcome !== 'failed' && costOfTags(request, onCounted);
  return present([headline, cost ? t`Their tags cost ${cost} tokens.` : t`It left with its tags.`, ending]);
}

const costs = new WeakMap<KeptRequest, number | undefined>();

function costOfTags(request: KeptRequest, onCounted: () => void): number | undefined {
  if (!costs.has(request)) {
    costs.set(request, undefined);
    const tagged = textsOf(request.comparable?.().request ?? [])
      .filter(mayHoldTags)
      .join('\n');
    void countTokens([tagged, strip(tagged)]).then(([withTags, without]) => {
      if (withTags && without) costs.set(request, withTags - without);
      onCounted();
    });
  }
  return costs.get(request);
}
