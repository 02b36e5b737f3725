// Chooses the advice for one entry that was not sent. All of it has been tried.
import { keyOf } from '../../../lore/entries';
import type { Change } from '../../scan/chat/change';
import { isSent } from '../replay/figures';
import type { Replay, ReplayedTurn } from '../replay/replay';
import { fieldOf, mendsOf, type EntryCure, type AdviceSubject } from './for-entry';

export interface Advice {
  cure?: EntryCure;
  /** A Sticky with which the entry would still have been sent on this turn. */
  sticky?: number;
  /** The entry's own Sticky, if that began on an earlier turn and has run out. */
  expiredSticky?: number;
}

export interface Trying {
  /** Tries changes on the scan of the turn itself. */
  cureFor(entry: AdviceSubject): Promise<EntryCure | undefined>;
  /** Replays the chat up to and with that turn. It gives `undefined` if the turn is no longer in the chat. */
  replayWith(change?: Change): Promise<Replay | undefined>;
}

export async function adviceFor(entry: AdviceSubject, trying: Trying): Promise<Advice> {
  if (!mendsOf(entry).length) return {};
  const cure = await trying.cureFor(entry);
  const isForSticky = entry.hint === 'too-deep' && (!cure || fieldOf(cure.change) === 'constant');
  return { cure, ...(isForSticky && (await stickyFor(entry, trying))) };
}

/** Sticky begins only when an entry fires, so it has to be tried on the turns before. */
async function stickyFor(target: AdviceSubject, trying: Trying): Promise<Advice> {
  const id = keyOf(target);
  const sends = (turn?: ReplayedTurn): boolean =>
    !!turn?.triggered.some((each) => each.id === id && isSent(each));
  const { turns = [], entries = [] } = (await trying.replayWith()) ?? {};
  const entry = entries.find((each) => each.id === id);
  if (!entry || sends(turns.at(-1)) || !turns.some(sends)) return {};

  // About twice the distance of the key, so that the entry stays for some turns more.
  const sticky = Math.max(10 * Math.ceil((target.depthNeeded ?? 0) / 5), 2 * entry.sticky);
  const tried = await trying.replayWith({ entries: [{ world: target.world, uid: target.uid, sticky }] });
  return {
    ...(sends(tried?.turns.at(-1)) && { sticky }),
    ...(entry.sticky > 0 && { expiredSticky: entry.sticky }),
  };
}
