// What a replay says: each answer is a sentence or two, and folds away the entries that it rests on.
import { countOf, Replay, type Fate, type Replayed } from '../books/replay';
import { t } from '../../tavern/context';
import { element, fold } from '../../tavern/elements';
import { clipped, entryCount, figure, shortTitle } from '../words/names';
import { excerptOf, type Line } from '../words/why-active';
import { entryLine, type OpenEntry } from '../rows/row';

export function answersOf(replay: Replay, earlier: Replay | undefined, open: OpenEntry): Node[] {
  const { entries, turns } = replay;
  if (!turns.length) return [element('p', {}, t`This chat has no reply to replay yet.`)];
  const line = (entry: Replayed, ...about: Line): Node =>
    entryLine({ ...entry, keys: entry.ownKeys }, open, ...about);
  const withStrip = (entry: Replayed): Node =>
    line(
      entry,
      t`sent ${countOf(entry, 'sent')}, dropped ${countOf(entry, 'dropped')}`,
      stripOf(entry, turns),
    );
  const most = (fate: Fate): Replayed[] =>
    entries.filter((entry) => countOf(entry, fate)).sort((a, b) => countOf(b, fate) - countOf(a, fate));
  const total = (list: Replayed[], fate: Fate): number =>
    list.reduce((sum, entry) => sum + countOf(entry, fate), 0);

  const dropped = most('dropped');
  const keyed = entries.filter(({ keys }) => keys.size);
  const [worst] = dropped;
  const drops = worst
    ? t`The budget dropped an entry ${figure(total(dropped, 'dropped'))} times in ${turns.length} turns, most often "${titleIn(worst)}". Entries with keys fired ${figure(total(keyed, 'sent') + total(keyed, 'dropped'))} times, and were sent ${figure(total(keyed, 'sent'))} times.`
    : t`The budget dropped nothing in ${turns.length} turns.`;

  const keys = entries
    .flatMap((entry) => [...entry.keys.values()].map((use) => ({ entry, ...use })))
    .sort((a, b) => b.count - a.count);
  const busiest = keys.slice(0, 3).map(({ found, count }) => `"${clipped(found.key, 30)}" (${count})`);
  const silent = entries.filter(({ fates }) => !fates.size);
  const unplaced = most('unplaced');
  const breaks = replay.cacheBreaks();
  const cache = breaks.turns
    ? t`Lore ahead of the chat changed on ${breaks.turns} of ${turns.length - 1} turns, and a prompt cache can then reuse none of the chat. Moving these ${entryCount(breaks.entries.length)} to depth 0 would stop that.`
    : t`No lore came or went ahead of the chat, where it would break a prompt cache.`;

  const fired = entries.filter(({ fates }) => fates.size).sort((a, b) => b.fates.size - a.fates.size);
  return [
    ...(earlier ? [changesOf(replay, earlier, line)] : []),
    answer(drops, t`Dropped most`, dropped, withStrip),
    answer(
      keys.length ? t`The keys that fired most: ${busiest.join(', ')}.` : t`No key fired.`,
      t`Keys`,
      keys,
      ({ entry, found, count }) =>
        line(entry, t`"${found.key}", ${count} times, as in `, ...excerptOf(found)),
    ),
    answer(
      t`${figure(silent.length)} of ${entryCount(entries.length)} never fired.`,
      t`Never fired`,
      silent,
      (entry) => line(entry),
    ),
    ...(unplaced.length
      ? [
          answer(
            t`${entryCount(unplaced.length)} fired when the prompt had no place for them.`,
            t`No place`,
            unplaced,
            withStrip,
          ),
        ]
      : []),
    answer(cache, t`They come and go`, breaks.entries, withStrip),
    answer(
      t`Each strip runs from the first turn to the last. Green is sent, and amber is dropped.`,
      t`All that fired`,
      fired,
      withStrip,
    ),
  ];
}

const titleIn = (entry: Replayed): string => shortTitle({ ...entry, keys: entry.ownKeys });

function answer<T>(text: string, title: string, items: T[], draw: (item: T) => Node): Node {
  const list =
    items.length > 0 &&
    fold('lore-section', element('summary', {}, `${title} (${figure(items.length)})`), () => items.map(draw));
  return element('div', { className: 'lore-answer' }, element('p', {}, text), list);
}

function changesOf(replay: Replay, earlier: Replay, line: (entry: Replayed, about: string) => Node): Node {
  const changes = replay.changesSince(earlier);
  const [before, after] = [0, 1].map((when) =>
    changes.reduce((sum, { dropped }) => sum + (dropped[when] ?? 0), 0),
  );
  const fewer = (before ?? 0) - (after ?? 0);
  const drops =
    fewer > 0
      ? t`The budget dropped ${figure(fewer)} fewer.`
      : fewer < 0
        ? t`The budget dropped ${figure(-fewer)} more.`
        : '';
  const text = changes.length
    ? `${t`Since the last replay, ${entryCount(changes.length)} changed.`} ${drops}`
    : t`Nothing changed since the last replay.`;
  return answer(text.trim(), t`What changed`, changes, ({ entry, sent, dropped }) =>
    line(entry, t`sent ${sent.join(' → ')}, dropped ${dropped.join(' → ')}`),
  );
}

/** One gradient, since an element for each turn of each entry would make thousands. */
function stripOf({ fates }: Replayed, turns: number[]): Node {
  const colours = {
    sent: 'var(--lore-green)',
    dropped: 'var(--lore-amber)',
    unplaced: '#888',
    absent: 'transparent',
  };
  const stops = turns.map(
    (turn, at) => `${colours[fates.get(turn) ?? 'absent']} 0 ${(100 * (at + 1)) / turns.length}%`,
  );
  const strip = element('div', { className: 'lore-strip', ariaHidden: 'true' });
  strip.style.backgroundImage = `linear-gradient(to right, ${stops.join(', ')})`;
  return strip;
}
