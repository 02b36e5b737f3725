import { lastRequest } from '../history/history';
import { KeptRequest } from '../history/kept-request';
import { newAnswers } from '../host/sources';
import { disagreementsWith, type Doubts } from '../scan/chat/agreement';
import { Player } from '../scan/chat/player';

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

export const doubtsOf = async ({ answers }: Player, unfilled: string[]): Promise<Doubts> => ({
  disagrees: structuredClone(await disagreements()),
  givenUp: answers.regexes.givenUp,
  unfilled: [...new Set(unfilled)],
});
