import fs from 'node:fs';
import path from 'node:path';
import { describe, expect, test } from 'vitest';
import manifest from '../../manifest.json';
import { ROOT } from '../../scripts/sandbox/folders.js';
import { catalogKeys, PREFIX } from '../../scripts/texts.js';

const KEYS = catalogKeys();
/** Values, SillyTavern's controls, and what the user is to type as it stands. */
const PLACES = /\$\{\d+\}|\[\[.+?\]\]|\{\{.+?\}\}|\{0\}|@@\w+|--[a-z-]+/g;
const PLURALS = /\{(?:(\d+):)?([^{}|]*\|[^{}]*)\}/g;
const placesIn = (text) => [...new Set(text.match(PLACES))].sort();

test('the manifest names each catalog, and none for English', () => {
  const files = fs.readdirSync(path.join(ROOT, 'src/locales')).map((file) => `src/locales/${file}`);
  expect(new Set(Object.values(manifest.i18n))).toEqual(new Set(files));
  expect(Object.keys(manifest.i18n).filter((locale) => locale.startsWith('en'))).toEqual([]);
});

describe.each(Object.entries(manifest.i18n))('%s', (locale, file) => {
  const catalog = JSON.parse(fs.readFileSync(path.join(ROOT, file), 'utf8'));
  const faulty = (isFaulty) =>
    Object.entries(catalog).filter(([key, text]) => isFaulty(key.slice(PREFIX.length), text));

  test('it has each text that the source shows, and no other', () => {
    expect(KEYS.filter((key) => !catalog[key])).toEqual([]);
    expect(Object.keys(catalog).filter((key) => !KEYS.includes(key))).toEqual([]);
  });

  test('each text has the placeholders of its English', () => {
    expect(faulty((english, text) => placesIn(text).join() !== placesIn(english).join())).toEqual([]);
  });

  test('each plural has a form for every kind of whole number, and a number to follow', () => {
    const rules = new Intl.PluralRules(locale);
    const forms = new Set(Array.from({ length: 200 }, (_, count) => rules.select(count))).size;
    const isWrong = ({ 1: counted, 2: list, index, input }) =>
      list.split('|').length !== forms ||
      !(counted ? input.includes(`\${${counted}}`) : input.slice(0, index).includes('${'));
    expect(faulty((_, text) => [...text.matchAll(PLURALS)].some(isWrong))).toEqual([]);
  });
});
