import type { Member, Scene } from './scene';

const wordsIn = (text: string): string[] => text.toLowerCase().match(/\w+/g) ?? [];

const heardIn = ({ members }: Scene): Member[] => members.filter(({ isMuted }) => !isMuted);

/** With the natural order, the members whom a message names answer first, in the order of their names. */
const namedIn = (text: string, scene: Scene): Member[] =>
  wordsIn(scene.replyOrder === 'natural' ? text : '').flatMap(
    (word) => heardIn(scene).find(({ name }) => wordsIn(name).includes(word)) ?? [],
  );

/** The members who may answer the user's message before `member` does. The scan then reads their replies too. */
export function speakersBefore(member: Member, text: string, scene: Scene): Member[] {
  if (scene.replyOrder !== 'list' && scene.replyOrder !== 'natural') return [];
  const certain = [...new Set(scene.replyOrder === 'list' ? heardIn(scene) : namedIn(text, scene))];
  return certain.includes(member)
    ? certain.slice(0, certain.indexOf(member))
    : heardIn(scene).filter((other) => other !== member);
}

/** Who answers the user's message first, after `generateGroupWrapper`. Where a roll or the user decides, one is assumed. */
export function firstSpeakerFor(text: string, scene: Scene): { member: Member; isAssumed: boolean } {
  const { members, replyOrder } = scene;
  const heard = heardIn(scene);
  const [named] = namedIn(text, scene);
  const isCertain = !replyOrder || replyOrder === 'list' || (heard.length === 1 && replyOrder !== 'manual');
  return { member: named ?? members[0], isAssumed: !named && !isCertain };
}
