// The two parts of the status line, each a headline and its details.
import { strip } from '../../tags/strip';
import { getContext } from '../../tavern/context';
import { t } from '../../tavern/language';
import { readSettings } from '../../tavern/settings';
import { countTokens, guessesTokens } from '../../tavern/tokens';
import { parseAddress, workingUrlOf } from '../connection/addresses';
import { currentDestination, isGreeted, leadsToModel } from '../connection/destination';
import { knownOf } from '../connection/greetings';
import { currentAddress } from '../connection/routes';
import { currentTrouble } from '../scan/health';
import type { LastRequest } from './last-request';

const present = (lines: (string | false)[]): string[] => lines.filter((line) => line !== false);

export function describeNext(): string[] {
  const trouble = currentTrouble();
  const { wrap_lorebook_entries: wrapping, own_proxy_address: ownProxy } = readSettings();
  if (trouble) return [t`Not working`, trouble];
  return present([
    ...(wrapping ? describeDestination() : [t`Off: no tags are added`]),
    !!ownProxy &&
      !parseAddress(ownProxy) &&
      t`What you entered as your own proxy is not an http or https address, so it is ignored. Write it like http://127.0.0.1:9000.`,
  ]);
}

function describeDestination(): (string | false)[] {
  const address = currentAddress(getContext());
  const { stripper, greeting, answer } = currentDestination();
  if (address?.trim() === '') return [t`Not known`, t`No address is entered under [[API Connections]].`];
  if (address && !workingUrlOf(address))
    return [
      t`This address can't work`,
      t`Under [[API Connections]], enter one that begins with http:// or https://.`,
    ];
  if (answer === 'unreachable')
    return [
      t`Nothing answers at this address`,
      t`Start the proxy or the model, or check the address under [[API Connections]].`,
    ];

  const tokenizer =
    guessesTokens() &&
    t`SillyTavern only guesses token counts, as with the tokenizer "[[None / Estimated]]", so tags still take up context.`;
  if (stripper === 'own-proxy')
    return [t`Tags go to your own proxy`, t`That it removes them is your word, and is unchecked.`, tokenizer];
  if (stripper === 'proxy' && answer !== 'silent') return [t`Proxy found: the model sees no tags`, tokenizer];
  if (readSettings().keep_tags_from_model)
    return [
      t`The model sees no tags`,
      t`They are removed as each request leaves this page.`,
      !!greeting &&
        !greeting.stripsTags &&
        t`The proxy was started with --keep-tags, so its logs get none either.`,
      tokenizer,
    ];
  if (answer === 'silent')
    return [t`Not known`, t`This address, or SillyTavern's own server, is not answering.`];
  if (leadsToModel(address))
    return [t`The model sees the tags`, !!greeting && t`The proxy was started with --keep-tags.`];
  return isGreeted(address)
    ? [t`Not known yet`, t`This address is being checked.`]
    : [
        t`This address is not checked`,
        t`Only those on your own machine or network are. Tags go to it, and reach the model unless it is a proxy that removes them. If it is, enter it below, under "A proxy of your own".`,
      ];
}

/** `onCounted` is called if more can be said once the tokenizer has answered. */
export function describeLast(request: LastRequest, onCounted: () => void): string[] {
  const { outcome, stripper, reachesModel, url } = request;
  const ending = (outcome === 'failed' && t`It failed.`) || (outcome === 'stopped' && t`It was stopped.`);
  const tagged = request.tagged();
  if (!tagged) return present([t`The last request had no tags.`, ending]);

  const headline = t`Entries tagged in the last request: ${tagged}.`;
  if (url !== undefined && !workingUrlOf(url) && outcome !== 'answered')
    return [headline, t`It got no further than SillyTavern, since it had no address that works.`];
  if (stripper === 'page') return present([headline, t`Their tags were removed before it left.`, ending]);
  // SillyTavern's server can refuse a request by itself, so only an answer shows that the proxy got it.
  if (stripper && outcome !== 'answered')
    return present([headline, t`It left this page with its tags, addressed to the proxy.`, ending]);
  if (stripper === 'proxy') return [headline, t`Their tags went as far as the proxy.`];
  if (stripper === 'own-proxy') return [headline, t`Their tags went to your own proxy.`];
  // An answer to the greeting is trusted for a while, so a proxy that is found there since may have had this request.
  const { answer } = knownOf(parseAddress(url ?? '')?.origin ?? '');
  const mayHaveMetProxy = typeof answer === 'object' && answer.stripsTags;
  const cost = outcome !== 'failed' && reachesModel && !mayHaveMetProxy && costOfTags(request, onCounted);
  return present([
    headline,
    cost ? t`Their tags cost ${cost} {token|tokens}.` : t`It left with its tags.`,
    ending,
  ]);
}

const costs = new WeakMap<LastRequest, number | undefined>();

function costOfTags(request: LastRequest, onCounted: () => void): number | undefined {
  if (!costs.has(request)) {
    costs.set(request, undefined);
    const tagged = request.texts.join('\n');
    void countTokens([tagged, strip(tagged)]).then(([withTags, without]) => {
      if (withTags && without) costs.set(request, withTags - without);
      onCounted();
    });
  }
  return costs.get(request);
}
