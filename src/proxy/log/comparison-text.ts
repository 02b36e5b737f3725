// The part of a log's page that sets its request beside an earlier one.
import type { Comparison } from './comparison';
import { isTurn, type Changes, type IndexedEntry, type Line } from './index-line';
import { facts, heading, table } from './markdown';
import type { Place, SharedPrefix } from './shared-prefix';

export function comparisonOn(comparison: Comparison | undefined, hasChat: boolean): string[] {
  if (!comparison) {
    const why = hasChat ? 'No earlier request of this kind was found.' : 'The request names no chat.';
    return [heading(2, 'Compared with nothing'), why];
  }
  const { earlier, turnBefore, changes, prefix } = comparison;
  const unknown = turnBefore
    ? 'One of the two came without tags, so which entries came or went is not known.'
    : 'No turn for an earlier message was found.';
  return [
    heading(2, isTurn(earlier) ? 'Since the last turn' : 'Since the last request of this kind'),
    ...(turnBefore ? factsOn(turnBefore) : []),
    changes ? changesOn(changes) : unknown,
    ...(turnBefore === earlier ? [] : [heading(2, 'Since the last request'), ...factsOn(earlier)]),
    ...(prefix
      ? prefixOn(prefix)
      : ["The earlier request's body is gone or is not JSON, so the prompts were not compared."]),
  ];
}

const factsOn = ({ stem, type = 'not named', chat_message: message, operation }: Line): string[] =>
  facts({ 'Compared with': `${stem}.md`, Kind: type, 'Chat message': message, Operation: operation });

function changesOn({ came, went }: Changes): string {
  const haveBooks = [...came, ...went].every(({ world }) => world);
  const rowsOf = (change: string, list: IndexedEntry[]): string[][] =>
    list.map(({ name, uid, world = '' }) => [change, name, uid, ...(haveBooks ? [world] : [])]);
  const rows = [...rowsOf('Came', came), ...rowsOf('Went', went)];
  return rows.length
    ? table(['Change', 'Title', 'uid', ...(haveBooks ? ['Book'] : [])], rows)
    : 'No entry came or went.';
}

function prefixOn({ share, places: [here, there] }: SharedPrefix): string[] {
  if (!here && !there) return ['Without their tags, the two prompts are the same.'];
  const percent = share.toLocaleString('en', { style: 'percent', maximumFractionDigits: 2 });
  return [
    `Without tags, the first ${percent} of this prompt equals the start of the earlier one. They first differ here:`,
    table(
      ['Prompt', 'In message', 'At character', 'In entry', 'uid'],
      [rowOf('This one', here), rowOf('The earlier one', there)],
    ),
  ];
}

function rowOf(prompt: string, place: Place | undefined): (string | number)[] {
  if (!place) return [prompt, 'none: it has ended', '', '', ''];
  const { message, role, offset, entry } = place;
  return [prompt, `${message}. ${role}`, offset, entry?.name ?? '', entry?.uid ?? ''];
}
