import { getContext, isChatOpen } from '../../tavern/context';
import { t } from '../../tavern/language';
import { lastAnswered } from '../history/history';
import { newAnswers } from '../host/sources';
import { markingDamage } from '../host/book-files';
import { fillInTokens } from '../host/count-report';
import { analysisOf } from '../report/report';
import type { Analysis, Trial, TrialOptions } from '../report/types';
import type { Doubts } from '../scan/chat/agreement';
import type { Member, Scene, Turn } from '../scan/chat/scene';
import { Player } from '../scan/chat/player';
import { trialIn } from '../report/trial';
import { firstSpeakerFor, speakersBefore } from '../scan/chat/first-speaker';
import type { Grounds } from './advise';
import { doubtsOf } from './doubts';
import { readScene } from '../host/read/read-scene';

/** What would activate if the user sent `text` now, and why. It makes no request and changes nothing. */
export async function tryMessage(text: string, options?: TrialOptions): Promise<Trial & { doubts: Doubts }> {
  const { analysis, doubts } = await runTrial(text, options?.speaker);
  return { ...analysis.body, doubts };
}

/** Besides the trial, it returns what advice on that trial is tried on. */
export async function runTrial(
  text: string,
  speakerName?: string | null,
): Promise<{ analysis: Analysis<Trial>; doubts: Doubts; turn: Turn; grounds: Grounds }> {
  if (typeof text !== 'string') throw new TypeError('tryMessage: the message must be a string');
  if (!isChatOpen(getContext())) throw new Error(t`Open a chat first.`);
  const player = new Player(await readScene(), newAnswers());
  const { scene, answers } = player;
  const first = firstSpeakerFor(text, scene);
  const chosen = (speakerName ?? undefined) === undefined ? undefined : memberCalled(speakerName, scene);
  const member = chosen ?? first.member;
  const turn: Turn = { length: scene.chat.length, member, type: 'normal', typed: text };
  const last = (await lastAnswered()?.load())?.body;
  const { trial, record, setup, unknowns } = await answers.settle(() => trialIn(player, turn, last));

  const books = trial.books.map(markingDamage);
  const analysis = analysisOf({ ...trial, books }, record);
  await fillInTokens(analysis, record.budget);
  const doubts = await doubtsOf(player, [{ unknowns }]);
  const earlier = chosen ? speakersBefore(chosen, text, scene) : [];
  if (earlier.length) doubts.earlierSpeakers = earlier.map(({ name }) => name);
  if (!chosen && first.isAssumed) doubts.assumedSpeaker = member.name;
  const grounds = { scan: () => ({ record, setup }), turn: () => Promise.resolve({ player, turn }) };
  return { analysis, doubts, turn, grounds };
}

/** Two members can share a name, so an avatar's file name will do too. */
function memberCalled(name: unknown, { members }: Scene): Member {
  if (typeof name !== 'string') throw new TypeError('tryMessage: the speaker must be a name');
  const member =
    members.find((each) => each.name === name || each.avatar === name) ??
    members.find((each) => each.name.trim().toLowerCase() === name.trim().toLowerCase());
  if (member) return member;
  const names = members.map((each) => each.name);
  throw new Error(t`Nobody in this chat is called "${name}". The speakers are: ${names}.`);
}
