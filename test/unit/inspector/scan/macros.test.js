import { expect, test } from 'vitest';
import { asWritten, fill, lastMessagesOf } from '../../../../src/inspector/scan/macros/fill';
import { scanRecord } from '../../../support/scenes/records.js';

const values = (more) => ({ ...scanRecord({ entries: [] }).macros, ...more });

test.each([
  ['{{user}} <BOT> <user> {{ CHAR }}', 'Ann Bo Ann Bo'],
  ['{{.town}} {{getvar town}} {{getvar::town}} {{$sea}} {{getvar::none}}.', 'Dover Dover Dover Baltic .'],
  ['{{lastMessage}} {{lastUserMessage}} {{lastCharMessage}}', 'Last. Mine. Theirs.'],
  ['a{{//a note}}{{noop}}{{banned "sword"}}{{newline}}b\n\n{{trim}}\r\nc', 'a\nbc'],
  ['{{setvar::n::007}}{{getvar::n}} {{incvar::n}} {{addvar::n::2}}{{decvar::n}}', '7 8 9'],
  ['{{addvar::town:: Road}}{{setglobalvar::sea::{{user}}}}{{.town}} {{$sea}}', 'DoverRoad Ann'],
  ['{{{user}}} }} {{ {{char}}', '{Ann} }} {{ Bo'],
  ['{{if .town}}dragon{{else}}goblin{{/if}} {{if .hp}}dragon{{else}}goblin{{/if}}', 'dragon goblin'],
  ['{{if !$sea}}a{{else}}{{if {{.town == Dover}}}}b{{else}}c{{/if}}{{/if}}', 'b'],
  ['{{if .town}}\n  a\n    b\n{{/if}}|{{#if char}} c {{/if}}', 'a\n  b| c '],
  ['{{if 0}}{{setvar::town::Hull}}{{/if}}{{.town}}', 'Dover'],
  ['{{// a note}}a{{//}}wolf{{///}}b', 'ab'],
  ['{{.hp = 5}}{{.hp -= 2}}{{.hp += 1}}{{.hp++}} {{.hp > 4}} {{.hp <= 4}}', '5 true false'],
  ['{{.a ?? x}} {{.a ||= y}} {{.a ??= z}} {{setvar::a}} w {{/setvar}}{{.a}}', 'x y y w'],
  ['{{deletevar::town}}[{{.town}}] {{hasvar::town}} {{hasglobalvar::sea}}', '[] false true'],
  ['{{group}} <GROUP> \\{wolf\\}', 'Bo Bo {wolf}'],
])('%j is filled in as %j', (text, filled) => {
  expect(fill(text, values(), true)).toMatchObject({ text: filled, unfilled: [] });
});

test.each([
  'A {{random::wolf::b}}.',
  '{{setvar::x::{{random::wolf::b}}}}{{.x}}',
  '{{if {{roll:6}}}}wolf{{else}}b{{/if}}',
  '{{if description}}{{.town = wolf}}{{/if}}{{.town}}',
  '{{mine}}wolf{{/mine}}',
])('%j is not known', (source) => {
  const { text, unfilled } = fill(source, values(), true);
  expect([unfilled.length > 0, text.includes('wolf')]).toEqual([true, false]);
});

test.each([
  ['{{setvar::town::a::b}}', true],
  ['{{setvar town a}}', true],
  ['{{getvar::town::a}}', true],
  ['{{incvar::town::2}}', true],
  ['{{.town++ 2}}', true],
  ['{{.town ?? {{char}}}}', true],
  ['{{.town || {{setvar::town::Hull}}}}', true],
  ['{{random:a\\,b}}', true],
  ['{{ char }}', false],
  ['{{char }}', false],
  ['{{setvar::town::{{char}}}}', false],
])('the form %j is not followed, and so is unknown (newer engine: %s)', (text, newEngine) => {
  expect(fill(text, values({ newEngine }), true).unfilled).toEqual([text]);
});

test.each([
  ['{{setvar::town::a::b}}', true],
  ['{{setvar town a}}', true],
  ['{{.hp ?? {{.town = Hull}}}}', true],
  ['{{getvar::town::a}}', false],
])('after %j, the variable is unknown too: %s', (text, isUnknown) => {
  expect(fill(`${text}{{.town}}`, values(), true).unfilled.includes('{{.town}}')).toBe(isUnknown);
});

test('a macro that is not known is shown as it was written, and nothing is written unless that is asked for', () => {
  const macros = values();
  expect(asWritten(fill('{{setvar::town::Hull}}{{.town}} {{roll:6}}', macros).pieces)).toBe(
    'Hull {{roll:6}}',
  );
  expect(macros.local).toEqual({ town: 'Dover' });
});

test('no depth of macros or blocks overflows the stack', () => {
  const deep = (opening, closing) => fill(opening.repeat(20_000) + closing.repeat(20_000), values());
  expect([deep('{{a ', '}}').unfilled.length, deep('{{if 1}}', '{{/if}}').text]).toEqual([1, '']);
});

test('the older engine sets variables before it reads any, and has no short forms', () => {
  const text = '{{getvar::town}}{{setvar::town::Hull}}';
  expect(fill(text, values(), true).text).toBe('Dover');
  expect(fill(text, values({ newEngine: false }), true).text).toBe('Hull');
  expect(fill('{{//}}wolf{{///}}', values({ newEngine: false })).text).toBe('wolf');
  expect(fill('{{.town}}', values({ newEngine: false })).unfilled).toEqual(['{{.town}}']);
});

test('only a text that reads nothing but names is the same on every turn', () => {
  const texts = ['{{char}}', '{{getvar::a}}', '{{.a}}', '{{lastMessage}}'];
  expect(texts.map((text) => fill(text, values()).isSteady)).toEqual([true, false, false, false]);
});

test("a speaker's last message is not a hidden one", () => {
  const chat = [{ mes: 'a' }, { mes: 'b', is_user: true }, { mes: 'c', is_system: true }, { mes: 'd' }];
  expect(lastMessagesOf(chat, 3)).toEqual({ any: 'c', user: 'b', char: 'a' });
  expect(lastMessagesOf([])).toEqual({ any: '', user: '', char: '' });
});

test('on a host whose comments take no block, the text between two of them stays', () => {
  expect(fill('a {{//}}{{char}}{{///}}', values({ commentsHideNoBlock: true })).text).toBe('a Bo');
});
