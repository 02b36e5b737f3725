import { identityOf } from '../../lore/entries';
import { lastRequest } from '../history/history';
import { KeptRequest } from '../history/kept-request';
import { newAnswers } from '../host/sources';
import { disagreementsWith, type Doubts } from '../scan/chat/agreement';
import { Player, type Unknowns } from '../scan/chat/player';

const checked = new WeakMap<KeptRequest, Doubts['disagrees']>();

/** Holds our own scan against the open chat's last real request, while the record of that is in memory. */
export async function disagreements(): Promise<Doubts['disagrees']> {
  const request = lastRequest();
  const record = request?.record?.().scan;
  if (!request || !record) return [];
  const answers = newAnswers();
  const found = checked.get(request) ?? (await answers.settle(() => disagreementsWith(record, answers)));
  checked.set(request, found);
  return found;
}

/** What a prediction of these turns can't know. */
export async function doubtsOf({ answers }: Player, turns: { unknowns: Unknowns }[]): Promise<Doubts> {
  const rolled = new Map(turns.flatMap(({ unknowns }) => unknowns.rolled).map((entry) => [entry.id, entry]));
  return {
    disagrees: structuredClone(await disagreements()),
    givenUp: answers.regexes.givenUp,
    unfilled: [...new Set(turns.flatMap(({ unknowns }) => unknowns.macros))],
    chance: Array.from(rolled.values(), ({ lore, keys }) => ({ ...identityOf(lore), keys: [...keys] })),
  };
}
