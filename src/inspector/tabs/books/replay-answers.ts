// The details of a replay. Each is a sentence or two, and folds away the entries that it rests on.
import { t } from '../../../tavern/language';
import { element, fold } from '../../../tavern/elements';
import { cacheBreaksIn, usesIn, type EntryUse, type Replay } from '../../books/replay/replay';
import type { BookEntry } from '../../scan/data/record';
import { entryLine, type OpenEntry } from '../../rows/row';
import { restsOn } from '../../words/doubts';
import { entryCount, figure, named, shortTitle, timeCount, turnCount } from '../../words/names';
import type { Line } from '../../words/why-active';

/** With `byKeys`, the turns are separate tries, and do not follow each other. */
export function answersOf(replay: Replay, byKeys: boolean, open: OpenEntry): Node[] {
  const uses = usesIn(replay);
  const { length: turns } = replay.turns;
  const withStrip = (use: EntryUse): Node => {
    const counts = `${t`sent ${use.sent}, dropped ${use.dropped}`}. ${restsOn([...use.unfilled])}`;
    return lineOf(use.entry, open, counts, stripOf(use, turns));
  };
  const dropped = uses.filter((use) => use.dropped).sort((a, b) => b.dropped - a.dropped);
  const silent = uses.filter(({ firings }) => !firings.size);
  const fired = uses.filter(({ firings }) => firings.size).sort((a, b) => b.firings.size - a.firings.size);
  const breaks = cacheBreaksIn(replay);
  return [
    dropped[0] &&
      answer(
        t`"${shortTitle(named(dropped[0].entry))}" was dropped most often.`,
        t`Dropped most`,
        dropped,
        withStrip,
      ),
    silent.length > 0 &&
      answer(
        fired.length ? t`${figure(silent.length)} of ${entryCount(uses.length)} never fired.` : '',
        t`Never fired`,
        silent,
        ({ entry, unfilled }) => lineOf(entry, open, restsOn([...unfilled])),
      ),
    turns > 1 &&
      fired.length > 0 &&
      !byKeys &&
      answer(
        breaks.turns
          ? t`Lore ahead of the chat changed ${timeCount(breaks.turns)} in ${turnCount(turns)}, and a prompt cache can then reuse none of the chat.`
          : t`No lore changed ahead of the chat, where it would break a prompt cache.`,
        t`They come, go or change`,
        breaks.uses,
        withStrip,
        t`Moving each of these to depth 0 would stop that.`,
      ),
    fired.length > 0 &&
      answer(
        '',
        t`All that fired`,
        fired,
        withStrip,
        t`Each strip runs from the first turn to the last. Green is sent, and amber is dropped.`,
      ),
  ].filter((node) => !!node);
}

const lineOf = (entry: BookEntry, open: OpenEntry, ...about: Line): Node =>
  entryLine(named(entry), open, ...about);

/** `lead` is said above the items, once they are unfolded. */
function answer<T>(text: string, title: string, items: T[], draw: (item: T) => Node, lead = ''): Node {
  const list =
    items.length > 0 &&
    fold('lore-section', element('summary', {}, `${title} (${figure(items.length)})`), () => [
      lead && element('p', { className: 'lore-aside' }, lead),
      ...items.map(draw),
    ]);
  if (list) list.dataset.place = title;
  return element('div', { className: 'lore-answer' }, text && element('p', {}, text), list);
}

/** One gradient, since an element for each turn of each entry would make thousands. */
function stripOf({ firings }: EntryUse, turns: number): Node {
  const colours: Partial<Record<string, string>> = {
    sent: 'var(--lore-green)',
    dropped: 'var(--lore-amber)',
  };
  const stops = Array.from(
    { length: turns },
    (_, at) => `${colours[firings.get(at)?.fate ?? ''] ?? 'transparent'} 0 ${(100 * (at + 1)) / turns}%`,
  );
  const strip = element('div', { className: 'lore-strip', ariaHidden: 'true' });
  strip.style.backgroundImage = `linear-gradient(to right, ${stops.join(', ')})`;
  return strip;
}
