import { expect, test, vi } from 'vitest';
import { StandIns } from '../../src/host/stand-ins';

vi.stubGlobal('SillyTavern', { getContext: () => ({ t: String.raw }) });

const rewriter = { runScripts: ({ content }) => `${content}!`, rewrite: (_, text) => `[${text}]` };

test.each([false, true])(
  'a builder that reads content twice runs the scripts once (proven: %s)',
  (proven) => {
    const standIns = new StandIns(rewriter);
    const standIn = standIns.for({ content: 'a' }, proven);
    expect([standIn.content, standIn.content, standIns.skipsScripts()]).toEqual(['[a!]', '[a!]', true]);
    expect(standIns.surprise).toBeUndefined();
  },
);

test('a builder that writes content back leaves no tag on the real entry', () => {
  const [standIns, entry] = [new StandIns(rewriter), { content: 'a' }];
  const standIn = standIns.for(entry, false);
  const { content } = standIn;
  standIns.skipsScripts();
  standIn.content = content;
  expect([entry.content, standIn.content]).toEqual(['a!', 'a!']);
  expect(standIns.surprise).toContain('another point');
});

test('a frozen entry can be stood in for', () => {
  expect(new StandIns(rewriter).for(Object.freeze({ content: 'a' }), true).content).toBe('[a!]');
});
