import { keyOf, type LoreEntry } from '../../lore/entries';
import { lazily } from '../../lore/lazily';
import { append } from '../../lore/needles';
import { textsOf, type Outcome } from '../../lore/prompts';
import { parse, type Entry } from '../../tags/parse';
import { mayHoldTags } from '../../tags/scanner';
import { channel } from '../../tavern/channel';
import { chatKey, getContext } from '../../tavern/context';
import type { Departure } from '../connection/exit';
import { requestEnded, requestLeft } from '../generation/departures';

/** What the status line can tell of the user's last request. All of it is noted as the request leaves. */
export interface LastRequest extends Pick<Departure, 'stripper' | 'reachesModel' | 'url'> {
  chat: string;
  outcome: Outcome;
  /** The texts of the request that held tags. */
  texts: string[];
  /** How many entries were in tags. */
  tagged: () => number;
}

export const lastRequestChanged = channel();

let last: LastRequest | undefined;

/** There is none if it was made in another chat. */
export const lastRequest = (): LastRequest | undefined =>
  last?.chat === chatKey(getContext()) ? last : undefined;

export function followLastRequest(): void {
  const byDeparture = new WeakMap<Departure, LastRequest>();
  requestLeft.listen(({ type, scan, otherScans }, request, departure) => {
    if (type === 'quiet') return;
    const { stripper, reachesModel, url } = departure;
    const texts = scan?.wrapped ? textsOf(request).filter(mayHoldTags) : [];
    const built = [scan ?? [], otherScans].flat().flatMap((each) => (each.wrapped ? each.built : []));
    last = {
      chat: chatKey(getContext()),
      outcome: 'pending',
      stripper,
      reachesModel,
      url,
      texts,
      tagged: taggedIn(texts, built),
    };
    byDeparture.set(departure, last);
    lastRequestChanged.send();
  });
  requestEnded.listen((departure, outcome) => {
    const request = byDeparture.get(departure);
    if (request) request.outcome = outcome;
    lastRequestChanged.send();
  });
}

/** An example has a pair for each of its turns, and entries of two books can have the same uid and title. */
const taggedIn = (texts: string[], built: LoreEntry[]): (() => number) =>
  lazily(() => {
    const labelOf = ({ uid, name }: Pick<LoreEntry, 'uid' | 'name'>): string => `${uid}\n${name}`;
    const pairs = new Map<string, Entry[]>();
    for (const pair of texts.flatMap((text) => parse(text).entries))
      if (pair.content.trim()) append(pairs, labelOf(pair), pair);
    const entries = new Map(built.map((entry) => [keyOf(entry), entry]));
    return [...entries.values()].filter((entry) => pairs.get(labelOf(entry))?.pop()).length;
  });
