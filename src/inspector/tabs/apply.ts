/*
 * The only code in the inspector that writes. It sets World Info settings through SillyTavern's own controls, which
 * then save them. It never changes a book, a chat or the context size. The folders that predict may not import it.
 */
import { channel } from '../../tavern/channel';
import { button, element } from '../../tavern/elements';
import { t } from '../../tavern/language';
import type { Change } from '../scan/chat/change';
import * as worldInfo from '/scripts/world-info.js';

/** Each setting's control has the setting's name for its id. */
const SETTABLE = ['world_info_budget', 'world_info_budget_cap', 'world_info_recursive'] as const;
type Settings = [name: (typeof SETTABLE)[number], value: number | boolean][];

const holds = (settings: Settings): boolean =>
  settings.every(([name, value]) => worldInfo.getWorldInfoSettings()[name] === value);

function write(settings: Settings): void {
  for (const [name, value] of settings)
    $(`#${name}`)
      .prop(typeof value === 'boolean' ? 'checked' : 'value', value)
      .trigger('input');
}

/** For each change that the user has applied, the settings as they were. Two tabs can show the button of one change. */
const applied = new WeakMap<Change, Settings>();
const pressed = channel();

/** Returns the Apply button, which turns into Undo, and a line that says what it did. A change that it can't make gets neither. */
export function applyControls(change: Change, closed: AbortSignal): [] | [HTMLElement, HTMLElement] {
  const wanted = SETTABLE.flatMap((name): Settings => {
    const value = change.settings?.[name];
    return value === undefined ? [] : [[name, value]];
  });
  const isPastSlider = wanted.some(
    ([name, value]) => Number(value) > Number($(`#${name}`).attr('max') ?? Infinity),
  );
  if (!wanted.length || isPastSlider || change.context || change.entries) return [];

  const status = element('p', { className: 'lore-aside', role: 'status' });
  const control = button('', () => {
    const problem = applied.has(change) ? undo() : apply();
    pressed.send();
    if (problem) status.textContent = problem;
  });
  function apply(): string | false {
    const now = worldInfo.getWorldInfoSettings();
    const before = wanted.map(([name]): Settings[number] => [name, now[name]]);
    write(wanted);
    if (holds(wanted)) applied.set(change, before);
    else write(before);
    return (
      !applied.has(change) && t`SillyTavern did not take the setting. Set it by hand under [[World Info]].`
    );
  }
  function undo(): string | false {
    const isUntouched = holds(wanted);
    if (isUntouched) write(applied.get(change) ?? []);
    applied.delete(change);
    return !isUntouched && t`The setting has been changed since, so nothing was undone.`;
  }
  function draw(): void {
    control.textContent = applied.has(change) ? t`Undo` : t`Apply`;
    status.textContent = applied.has(change)
      ? t`Applied. It holds for all your chats, from the next request on.`
      : t`This setting holds for all your chats.`;
  }
  closed.addEventListener('abort', pressed.listen(draw));
  draw();
  return [control, status];
}
