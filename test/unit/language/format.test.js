import { expect, test } from 'vitest';
import { format } from '../../../src/tavern/language/format';

const inLanguage = (locale) => ({ ofText: locale, ofNumbers: locale, nameControl: (label) => `<${label}>` });

test.each([
  ['en', '${0} {entry|entries}', ['1 entry', '2 entries', '5 entries', '1,021 entries']],
  ['ru-ru', '${0} {запись|записи|записей}', ['1 запись', '2 записи', '5 записей', '1\u00a0021 запись']],
  ['zh-cn', '${0} 个条目', ['1 个条目', '2 个条目', '5 个条目', '1,021 个条目']],
])('in %s, %j has the forms %j', (locale, text, expected) => {
  expect([1, 2, 5, 1021].map((count) => format(text, [count], inLanguage(locale)))).toEqual(expected);
});

test('a plural follows the last number, or the value that it names', () => {
  expect(format('${0} of ${1} {entry|entries} {0:was|were} sent', [1, 3], inLanguage('en'))).toBe(
    '1 of 3 entries was sent',
  );
});

test("lists and controls are written out, and a user's text stays as it is", () => {
  const typed = '${1} {a|b} [[c]] $&';
  expect(format('[[Order]] {0} {{x}} ${0} ${1}', [typed, ['a', 'b']], inLanguage('en'))).toBe(
    `<Order> {0} {{x}} ${typed} a and b`,
  );
});
