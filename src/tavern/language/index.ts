import { lazily } from '../../lore/lazily';
import { controlFor } from './controls';
import { format, formatNumber, type Value } from './format';

/** All extensions share SillyTavern's dictionary, and the first writer of a key wins. */
const PREFIX = 'lorebook-wrapper: ';
const ENGLISH = { ofText: 'en', ofNumbers: 'en', nameControl: (label: string): string => label };

const host = lazily(() => SillyTavern.getContext());

/** SillyTavern's language. It may come from the browser, in a form that `Intl` refuses, such as "en-us@posix". */
export const locale = lazily(() => /^[a-z]{2,3}(-[a-z]{2})?\b/.exec(host().getCurrentLocale())?.[0] ?? 'en');

let isEnglish = false;

/** For what is meant for programs, or for a bug report. */
export function inEnglish<T>(write: () => T): T {
  isEnglish = true;
  try {
    return write();
  } finally {
    isEnglish = false;
  }
}

/** Takes a text in the form that format.ts describes. One that has no translation stays in English. */
export function translate(english: string, values: Value[] = []): string {
  if (isEnglish) return format(english, values, ENGLISH);
  const text = host().translate(english, PREFIX + english);
  return format(text, values, {
    ofText: text === english ? 'en' : locale(),
    ofNumbers: locale(),
    // Some of SillyTavern's translations end in the colon that its own screen needs.
    nameControl: (label) =>
      host()
        .translate(...controlFor(label, SillyTavern.getContext().mainApi))
        .replace(/\s*[:：]$/, ''),
  });
}

/** One whole sentence or label, with its values, in the user's language. */
export const t = (strings: TemplateStringsArray, ...values: Value[]): string =>
  translate(
    strings.reduce((text, part, at) => `${text}\${${at - 1}}${part}`),
    values,
  );

/** Makes a paragraph of the sentences that are there. Chinese has no space after its full stop. */
export const sentences = (...all: (string | false | null | undefined)[]): string =>
  all
    .flatMap((each) => each || [])
    .reduce((text, next) => text + (/^$|[。！？]”?$/.test(text) ? '' : ' ') + next, '');

/** A number that stands alone. */
export const figure = (number: number): string => formatNumber(number, locale());
