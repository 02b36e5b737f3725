import type { Member, Scene } from './scene';

const wordsIn = (text: string): string[] => text.toLowerCase().match(/\w+/g) ?? [];

/** Who answers the user's message first, after `generateGroupWrapper`. Where a roll or the user decides, one is assumed. */
export function firstSpeakerFor(
  text: string,
  { members, replyOrder }: Scene,
): { member: Member; isAssumed: boolean } {
  const heard = members.filter(({ isMuted }) => !isMuted);
  const [named] = wordsIn(replyOrder === 'natural' ? text : '').flatMap(
    (word) => heard.find(({ name }) => wordsIn(name).includes(word)) ?? [],
  );
  const isCertain = !replyOrder || replyOrder === 'list' || (heard.length === 1 && replyOrder !== 'manual');
  return { member: named ?? members[0], isAssumed: !named && !isCertain };
}
