import { expect, test, vi } from 'vitest';
import { Substitutes } from '../../src/host/scan/substitutes';

vi.stubGlobal('SillyTavern', { getContext: () => ({ t: String.raw }) });

const rewriter = { runScripts: ({ content }) => `${content}!`, rewrite: (_, text) => `[${text}]` };

test.each([false, true])(
  'a builder that reads content twice runs the scripts once (proven: %s)',
  (proven) => {
    const substitutes = new Substitutes(rewriter);
    const substitute = substitutes.for({ content: 'a' }, proven);
    expect([substitute.content, substitute.content, substitutes.skipsScripts()]).toEqual([
      '[a!]',
      '[a!]',
      true,
    ]);
    expect(substitutes.surprise).toBeUndefined();
  },
);

test('a builder that writes content back leaves no tag on the real entry', () => {
  const [substitutes, entry] = [new Substitutes(rewriter), { content: 'a' }];
  const substitute = substitutes.for(entry, false);
  const { content } = substitute;
  substitutes.skipsScripts();
  substitute.content = content;
  expect([entry.content, substitute.content]).toEqual(['a!', 'a!']);
  expect(substitutes.surprise).toContain('another point');
});

test('a frozen entry can be stood in for', () => {
  expect(new Substitutes(rewriter).for(Object.freeze({ content: 'a' }), true).content).toBe('[a!]');
});
