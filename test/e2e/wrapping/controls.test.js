import { expect, test } from 'vitest';
import { sharedTab } from '../../support/session.js';

const tab = await sharedTab();
const ticked = () => tab.page.getByLabel('Wrap lorebook entries').isChecked();
const { command } = tab;

test('the console functions return the new state and move the checkbox', async () => {
  for (const [call, state] of [
    ['enable', true],
    ['toggle', false],
    ['toggle', true],
    ['disable', false],
  ]) {
    expect(await tab.run((name) => LorebookWrapper[name](), call)).toBe(state);
    expect(await ticked()).toBe(state);
  }
});

test('/lore-wrap sets, toggles and tells the state, and refuses anything else', async () => {
  expect(await command('/lore-wrap on')).toBe('true');
  expect(await command('/lore-wrap')).toBe('true');
  expect(await command('/lore-wrap toggle')).toBe('false');
  await expect(command('/lore-wrap maybe')).rejects.toThrow('takes on, off or toggle');
  expect(await command('/lore-wrap off')).toBe('false');
  expect(await ticked()).toBe(false);
});

test('/lore-wrap shows the state when it is typed, and not in a script', async () => {
  const toasts = () => tab.page.locator('.toast-message', { hasText: 'Wrapping is' }).allTextContents();
  expect(await command('/pass on | /lore-wrap')).toBe('true');
  expect(await toasts()).toEqual([]);
  await tab.connect('chat');
  await tab.generate({ say: '/lore-wrap toggle' });
  expect(await toasts()).toEqual(['Wrapping is off.']);
});

test('the tag library is on LorebookWrapper', async () => {
  const result = await tab.run(() => {
    const { wrap, strip, parse, filter } = LorebookWrapper;
    const text = wrap('Lore', { uid: 1 });
    return [strip(text), parse(text).entries[0].name, filter(text, () => false)];
  });
  expect(result).toEqual(['Lore', 'Unnamed Entry', '']);
});
