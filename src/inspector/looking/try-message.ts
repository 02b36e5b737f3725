import { currentGroup, requireChat, t } from '../../tavern/context';
import type { Character, Context } from '../../tavern/types';
import { lastAnswered } from '../history/history';
import { newAnswers } from '../host/answers';
import type { ScanRecord } from '../record/record';
import { fillInTokens } from '../recording/token-counts';
import { analysisOf, trialOf } from '../report/report';
import type { Analysis, Trial } from '../report/types';
import { Rehearsal } from './rehearsal';

export interface TrialOptions {
  /** In a group, the name of the member who is to answer. By default, the first who is not muted. */
  speaker?: string;
}

/** What would activate if the user sent `text` now, and why. It makes no request and changes nothing. */
export const tryMessage = async (text: string, options?: TrialOptions): Promise<Trial> =>
  (await runTrial(text, options?.speaker)).analysis.findings;

/** `message` is the place that the text would have in the chat. */
export async function runTrial(
  text: string,
  speakerName?: string,
): Promise<{ analysis: Analysis<Trial>; record: ScanRecord; message: number }> {
  if (typeof text !== 'string') throw new TypeError('tryMessage: the message must be a string');
  const context = requireChat();
  const [speaker, message] = [memberCalled(speakerName, context), context.chat.length];
  const { record, setup } = await new Rehearsal().scanTurn({ chat: context.chat, speaker, typed: text });

  const last = (await lastAnswered()?.load())?.findings;
  const answers = newAnswers();
  const analysis = analysisOf(
    await answers.settle(() => trialOf(record, setup, last, answers.regexes)),
    record,
  );
  await fillInTokens(analysis, record.budget);
  return { analysis, record, message };
}

/** The members of the open group in its order, the muted ones last. None, outside a group. */
export function membersOf(context: Context): Character[] {
  const { members = [], disabled_members: muted = [] } = currentGroup(context) ?? {};
  return [...new Set([...members.filter((avatar) => !muted.includes(avatar)), ...members])].flatMap(
    (avatar) => context.characters.find((character) => character.avatar === avatar) ?? [],
  );
}

/** Two members can share a name, so an avatar's file name will do too. */
function memberCalled(name: unknown, context: Context): Character | undefined {
  const members = membersOf(context);
  if (context.groupId && !members.length) throw new Error(t`This group has no members.`);
  if (name === undefined || name === null) return members[0];
  if (typeof name !== 'string') throw new TypeError('tryMessage: the speaker must be a name');

  const isLike = (other: string): boolean => other.trim().toLowerCase() === name.trim().toLowerCase();
  const member =
    members.find((each) => each.name === name || each.avatar === name) ??
    members.find((each) => isLike(each.name));
  if (member || (!members.length && isLike(context.name2))) return member;
  const names = members.length ? members.map((each) => each.name) : [context.name2];
  throw new Error(t`Nobody in this chat is called "${name}". The speakers are: ${names.join(', ')}.`);
}
