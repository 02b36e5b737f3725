import { expect } from 'vitest';

// A second reader of the format, so that a fault in ours can't hide behind itself. It reads no nested pairs.
const PAIR = /<lorebook name="([^"]*)" uid="([^"]*)"[^<>]*>\n?([^]*?)\n?<\/lorebook>/g;
const unguard = (text) =>
  text.replace(/&(amp;)?((?:amp;)*lt;\/?lorebook)/g, (_, amp, rest) =>
    amp ? `&${rest}` : `<${rest.slice(3)}`,
  );

export const promptOf = (body) => body.prompt ?? body.messages.map(({ content }) => content).join('\n');

export const pairsIn = (body) =>
  Array.from(promptOf(body).matchAll(PAIR), ([, name, uid, content]) => ({
    name,
    uid,
    content: unguard(content),
  }));

export const uidsIn = (body) =>
  [...new Set(pairsIn(body).map(({ uid }) => Number(uid)))].sort((a, b) => a - b);

export const outsideTags = (body) => promptOf(body).replace(PAIR, '');

export const stripped = (raw) =>
  JSON.stringify(JSON.parse(raw), (_, value) =>
    typeof value === 'string' ? value.replace(PAIR, (...match) => unguard(match[3])) : value,
  );

/** Expects only tags to differ between two plays of a scene. */
export function expectSameButForTags(plain, wrapped) {
  expect(plain.requests).not.toEqual([]);
  expect(wrapped.requests.map(({ raw }) => stripped(raw))).toEqual(plain.requests.map(({ raw }) => raw));
  expect(wrapped.state).toEqual(plain.state);
}

/** Plays a scene with wrapping off and on, and returns the second play. The random books hold "off" to a host without us. */
export async function expectPromiseKept(tab, scene) {
  const plain = await tab.play(scene, false);
  const wrapped = await tab.play(scene, true);
  expectSameButForTags(plain, wrapped);
  return wrapped;
}
