import { mayHoldTags } from '../tags/scanner';
import { findByTags, type Sighting } from './by-tags';
import { findByWords, type Presence } from './by-words';
import { obstaclesIn } from './obstacles';
import { isExample, type LoreEntry } from '../lore/entries';
import type { Surroundings, Observation, Reason, Verdict } from './types';

/** Text that a late macro or a template extension will rewrite can't be looked for. */
const TEMPLATE = /\{\{|<%/;

/** Decides what became of each entry. Those sent come first, in the order of the request. */
export function decide(observation: Observation): Verdict[] {
  const entries = inPromptOrder(observation.scan.built);
  const judge = judgeOf(entries, observation);
  const sent: { verdict: Verdict; offset: number }[] = [];
  const rest: Verdict[] = [];

  for (const entry of entries) {
    const outcome = judge(entry);
    if (typeof outcome === 'object') {
      const { offset, ...found } = outcome;
      sent.push({ verdict: { ...entry, ...found, sent: true, reason: null }, offset });
    } else if (outcome === 'unclear') {
      rest.push({ ...entry, sent: null, reason: 'unknown' });
    } else {
      rest.push({ ...entry, sent: false, reason: outcome });
    }
  }
  return [
    ...sent.sort((a, b) => a.offset - b.offset).map(({ verdict }) => verdict),
    ...rest,
    ...observation.scan.lost.map(({ entry, reason }) => ({ ...entry, sent: false, reason })),
  ];
}

function judgeOf(
  entries: LoreEntry[],
  observation: Observation,
): (entry: LoreEntry) => Sighting | Reason | 'unclear' {
  const { scan, surroundings, draft, request, storedAtDepth, overlapped } = observation;
  const obstacleFor = obstaclesIn(surroundings);
  const obstacles = new Map(entries.map((entry) => [entry, obstacleFor(entry)]));
  const placed = entries.filter((entry) => !obstacles.get(entry));
  const blocked = entries.filter((entry) => obstacles.get(entry) && !entry.emptiedBy);
  const inRequest = search(request, placed, blocked, surroundings, scan.wrapped);
  const inDraft = search(draft, placed, blocked, surroundings, scan.wrapped);
  const tagsSettleIt = scan.wrapped && !overlapped;

  const quotations = surroundings.otherTexts.filter(mayHoldTags);
  const isQuoted = ({ uid }: LoreEntry): boolean => quotations.some((text) => text.includes(` uid="${uid}"`));

  /** Why SillyTavern's own prompt lacks an entry that has a place. Only two kinds give way to the chat. */
  const leftOut = ({ position, depth, role, content }: LoreEntry): Reason => {
    const atDepth = depth !== undefined && !!role && storedAtDepth.some((text) => text.includes(content));
    return atDepth || isExample(position) ? 'context-full' : 'unknown';
  };

  return (entry) => {
    const obstacle = obstacles.get(entry);
    const tagged = inRequest.byTags(entry);
    if (tagged && !(obstacle && isQuoted(entry))) return tagged;
    // An outlet can also be read too early, with the text of the scan before, which has no tags.
    if (obstacle === 'outlet-unused' && typeof inRequest.byWords(entry) === 'object') return 'unclear';
    if (obstacle) return obstacle;

    if (tagsSettleIt && !inDraft.byTags(entry)) {
      return isQuoted(entry) && inRequest.byWords(entry) !== 'absent' ? 'unclear' : leftOut(entry);
    }
    const presence = inRequest.byWords(entry);
    if (presence !== 'absent') return presence;
    if (!tagsSettleIt && TEMPLATE.test(entry.content)) return 'unclear';
    return tagsSettleIt || overlapped || inDraft.byWords(entry) !== 'absent' ? 'unknown' : leftOut(entry);
  };
}

/** The usual order, which settles only which of two identical entries is which. */
function inPromptOrder(built: LoreEntry[]): LoreEntry[] {
  const usual = ['outlet', 'before', 'after', 'examples-top', 'examples-bottom', 'note-top', 'note-bottom'];
  const rank = ({ position }: LoreEntry): number => usual.indexOf(position) + 1 || usual.length + 1;
  const outlets = built.filter((entry) => entry.position === 'outlet');
  const others = built.filter((entry) => entry.position !== 'outlet').reverse();
  return [...outlets, ...others].sort((a, b) => rank(a) - rank(b) || (b.depth ?? 0) - (a.depth ?? 0));
}

/** Both ways to look for an entry in one prompt. Each does its work when it is first asked. */
function search(
  prompt: string[],
  placed: LoreEntry[],
  blocked: LoreEntry[],
  surroundings: Surroundings,
  wrapped: boolean,
): { byTags(entry: LoreEntry): Sighting | undefined; byWords(entry: LoreEntry): Presence } {
  let tagged: Map<LoreEntry, Sighting> | undefined;
  let find: ReturnType<typeof findByWords> | undefined;
  return {
    byTags: (entry) =>
      wrapped ? (tagged ??= findByTags([...placed, ...blocked], prompt, surroundings)).get(entry) : undefined,
    byWords: (entry) => (find ??= findByWords(placed, prompt, surroundings))(entry),
  };
}
