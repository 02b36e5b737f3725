import { expect, test } from 'vitest';
import { allTexts } from '../../scripts/texts.js';
import { controlFor } from '../../src/tavern/language/controls';
import { BEFORE, entry, NOTE_TOP } from '../support/scenes/scenes.js';
import { freshTab, sharedTab } from '../support/session.js';

const LABELS = new Set(allTexts().flatMap((text) => text.match(/(?<=\[\[).+?(?=\]\])/g) ?? []));
/** Each control's label and key, in both kinds of completion. */
const CONTROLS = [...LABELS].flatMap((label) => ['openai', 'kobold'].map((api) => controlFor(label, api)));

test.each([
  ['zh-cn', ['灯塔', '渡船', '磨坊'], '海雾每晚都会升起。'],
  ['zh-tw', ['燈塔', '渡船', '磨坊'], '海霧每晚都會升起。'],
  ['ru-ru', ['маяк', 'паром', 'мельница'], 'Каждый вечер поднимается туман. '],
])(
  'in %s, the drawer and all three tabs hold no English sentence, and fit a phone',
  async (locale, [near, far, never], lore) => {
    const tab = await freshTab({
      beforeLoad: (page) => page.addInitScript((language) => (localStorage.language = language), locale),
    });
    const { page, popup } = tab;
    const entries = [
      entry(BEFORE, lore, { comment: lore }),
      entry(NOTE_TOP, lore.repeat(60), { comment: near, key: [near], order: 1 }),
      entry(BEFORE, far, { comment: far, key: [far] }),
      entry(BEFORE, never, { comment: never, key: [`${never}；${never}`] }),
    ];
    await tab.connect('text');
    const scene = {
      books: { [near]: entries },
      chat: [lore, far, lore],
      worldInfo: { world_info_budget_cap: 60 },
    };
    await tab.play({ ...scene, steps: [{ say: near }] }, true);
    await page.setViewportSize({ width: 390, height: 844 });

    /** Its text with all unfolded, and that of its tips and labels. */
    async function read(part) {
      await expect
        .poll(() =>
          part.evaluate((node) => {
            const folded = node.querySelectorAll('details:not([open])');
            for (const each of folded) each.open = true;
            return folded.length + node.querySelectorAll('[aria-busy=true]').length;
          }),
        )
        .toBe(0);
      expect(await part.evaluate((node) => node.scrollWidth - node.clientWidth)).toBeLessThanOrEqual(0);
      return part.evaluate((node) => {
        const tips = [...node.querySelectorAll('*')].flatMap((each) => [
          each.title,
          each.ariaLabel,
          each.placeholder,
        ]);
        return [node.innerText, ...tips].join('\n');
      });
    }
    await tab.openDrawer();
    const texts = [await read(page.locator('#lorebook_wrapper_drawer'))];
    await page.click('#lorebook_wrapper_inspect');
    await popup.locator('.lore-headline').first().waitFor();
    texts.push(await read(popup));
    await popup.locator('.lore-tabs button').nth(1).click();
    await popup.locator('textarea').fill(near);
    await page.keyboard.press('Enter');
    await popup.locator('.lore-headline:visible').first().waitFor();
    texts.push(await read(popup));
    await popup.locator('.lore-tabs button').nth(2).click();
    await popup.locator('.lore-cure:visible').first().waitFor();
    texts.push(await read(popup));

    const named = await tab.run(
      (controls) => controls.map((control) => st().translate(...control)),
      CONTROLS,
    );
    const ours = [...named, 'Lorebook Wrapper', 'Very well'].reduce(
      (rest, name) => rest.replaceAll(name, ''),
      texts.join('\n'),
    );
    expect(ours.match(/[a-z]{2,} +[a-z]{2,}|\$\{|\[\[|\|/gi)).toBeNull();
    expect(texts[3]).toContain(await tab.run(() => $('[data-i18n="Budget Cap"]').text()));
    // No other screen is changed by our words, and programs still get English.
    expect(await tab.run(() => st().translate('Requests'))).toBe('Requests');
    expect((await tab.report()).entries).toContainEqual(expect.objectContaining({ reason: 'budget' }));
    expect(await tab.warnings()).toEqual([]);
  },
);

test('each control that we name is one that the host has, under that key', async () => {
  const tab = await sharedTab();
  const markup = await tab.run(() => {
    const files = [
      '/index.html',
      '/scripts/templates/worldInfoKeywordHeaders.html',
      '/scripts/extensions/vectors/settings.html',
    ];
    return Promise.all(files.map(async (file) => (await fetch(file)).text()));
  });
  const keys = markup
    .join()
    .match(/(?<=data-i18n=")[^"]+/g)
    .flatMap((list) => list.replace(/\[\w+\]/g, '').split(';'));
  // SillyTavern leaves this one in English.
  const unknown = CONTROLS.map(([, key]) => key).filter((key) => !keys.includes(key));
  expect(new Set(unknown)).toEqual(new Set(['None / Estimated']));
});

test('in English, no catalog is loaded', async () => {
  const tab = await sharedTab();
  const key = 'lorebook-wrapper: Books';
  expect(await tab.run((key) => st().translate('None', key), key)).toBe('None');
});
