import { getContext, isChatOpen } from '../../tavern/context';
import { t } from '../../tavern/language';
import { lastAnswered } from '../history/history';
import { newAnswers } from '../host/sources';
import { markingDamage } from '../host/book-files';
import type { ScanRecord } from '../scan/data/record';
import { fillInTokens } from '../host/count-report';
import { analysisOf } from '../report/report';
import type { PromptSetup } from '../scan/data/prompt-setup';
import type { Analysis, Trial } from '../report/types';
import type { Doubts } from '../scan/chat/agreement';
import type { Member, ReplyType, Scene, Turn } from '../scan/chat/scene';
import { Player } from '../scan/chat/player';
import { trialIn } from '../report/trial';
import { firstSpeakerFor, speakersBefore } from '../scan/chat/first-speaker';
import { doubtsOf } from './doubts';
import { readScene } from '../host/read/read-scene';

export interface TrialOptions {
  /** In a group, the name of the member who is to answer. By default, the one whom SillyTavern would pick. */
  speaker?: string;
}

/** What would activate if the user sent `text` now, and why. It makes no request and changes nothing. */
export async function tryMessage(text: string, options?: TrialOptions): Promise<Trial & { doubts: Doubts }> {
  const { analysis, doubts } = await runTrial(text, options?.speaker);
  return { ...analysis.body, doubts };
}

/** A scan that advice can be tried on, with the prompt around it. */
export interface Tested {
  record: ScanRecord;
  setup: PromptSetup;
}

/** `message` is the place that the text would have in the chat. */
export async function runTrial(
  text: string,
  speakerName?: string | null,
): Promise<Tested & { analysis: Analysis<Trial>; doubts: Doubts; message: number }> {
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
  return { analysis, record, setup, doubts, message: turn.length };
}

/** Scans the turn of the reply at `index` with the books as they are now. */
export async function rescanReply(index: number, type: ReplyType | undefined): Promise<Tested | undefined> {
  const player = new Player(await readScene(), newAnswers());
  const turn = player.scene.replies.find(({ length }) => length === index);
  return (
    turn && player.answers.settle(() => trialIn(player, { ...turn, type: type ?? turn.type }, undefined))
  );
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
