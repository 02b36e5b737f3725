import { expect, test } from 'vitest';
import { asWritten, fill, lastMessagesOf, UNKNOWN_TEXT } from '../../../src/inspector/scan/macros/fill';
import { scanRecord } from '../../support/scenes/records.js';

const values = (more) => ({ ...scanRecord({ entries: [] }).macros, ...more });

test.each([
  ['{{user}} <BOT> <user> {{ CHAR }}', 'Ann Bo Ann Bo'],
  ['{{.town}} {{getvar town}} {{getvar::town}} {{$sea}} {{getvar::none}}.', 'Dover Dover Dover Baltic .'],
  ['{{lastMessage}} {{lastUserMessage}} {{lastCharMessage}}', 'Last. Mine. Theirs.'],
  ['a{{//a note}}{{noop}}{{banned "sword"}}{{newline}}b\n\n{{trim}}\r\nc', 'a\nbc'],
  ['{{setvar::n::007}}{{getvar::n}} {{incvar::n}} {{addvar::n::2}}{{decvar::n}}', '7 8 9'],
  ['{{addvar::town:: Road}}{{setglobalvar::sea::{{user}}}}{{.town}} {{$sea}}', 'DoverRoad Ann'],
  ['{{{user}}} }} {{ {{char}}', '{Ann} }} {{ Bo'],
])('%j is filled in as %j', (text, filled) => {
  expect(fill(text, values(), true)).toMatchObject({ text: filled, unfilled: [] });
});

test('any other macro is named, and so is one that reads what it left in a variable', () => {
  const source = 'A {{random::{{user}}::b}}. {{setvar::x::{{roll:6}}}}{{.x}} {{.town += 1}} {{.town}}';
  const { text, unfilled } = fill(source, values(), true);
  expect(text.replaceAll(UNKNOWN_TEXT, '?')).toBe('A ?. ? ? ?');
  expect(asWritten(text, unfilled)).toBe('A {{random::{{user}}::b}}. {{.x}} {{.town += 1}} {{.town}}');
});

test('nothing is written unless that is asked for, and a count is then not known', () => {
  const macros = values();
  expect(fill('{{setvar::town::Hull}}{{incvar::n}}', macros).unfilled).toEqual(['{{incvar::n}}']);
  expect(macros.local).toEqual({ town: 'Dover' });
});

test('the older engine sets variables before it reads any, and has no short forms', () => {
  const text = '{{getvar::town}}{{setvar::town::Hull}}';
  expect(fill(text, values(), true).text).toBe('Dover');
  expect(fill(text, values({ shortForms: false }), true).text).toBe('Hull');
  expect(fill('{{.town}}', values({ shortForms: false })).unfilled).toEqual(['{{.town}}']);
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
