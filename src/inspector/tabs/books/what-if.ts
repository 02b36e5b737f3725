import { t } from '../../../tavern/language';
import { element, fold } from '../../../tavern/elements';
import { messageOfError } from '../../../tavern/warnings';
import { figuresOf } from '../../books/replay/figures';
import { tokensOf } from '../../report/account';
import { usesIn } from '../../books/replay/replay';
import type { CheckUp } from '../../predict/check-up';
import { runReplay } from '../../predict/replay-chat';
import type { Change } from '../../scan/chat/change';
import { Player } from '../../scan/chat/player';
import { describeEffect } from '../../words/chat-cures';
import { figure, named, shortTitle, timeCount, tokenCount } from '../../words/names';
import { chartOf } from './chart';

/** What the user has changed in the controls. */
export interface WhatIf {
  settings: NonNullable<Change['settings']>;
  /** The ids of the entries that are unticked. */
  off: Set<string>;
}

/** The picture, and controls that change it at once. They write to `whatIf`, and to nothing of SillyTavern's. */
export function whatIfView(player: Player, chat: NonNullable<CheckUp['chat']>, whatIf: WhatIf): HTMLElement {
  const real = player.scene.settings;
  const { world_info_budget: percent, world_info_recursive: recursive } = { ...real, ...whatIf.settings };
  const slider = element('input', {
    type: 'range',
    min: '1',
    max: '100',
    value: String(percent),
    ariaLabel: t`Context %`,
  });
  const shown = element('span', {});
  const recursion = element('input', { type: 'checkbox', checked: recursive });
  const picture = element('div', {});
  const result = element('p', { role: 'status' });
  let running: AbortController | undefined;

  async function answer(): Promise<void> {
    running?.abort();
    const { signal } = (running = new AbortController());
    const { settings, off } = whatIf;
    const entries = chat.replay.entries
      .filter(({ id }) => off.has(id))
      .map(({ lore: { world, uid } }) => ({ world, uid, disable: true }));
    const isChanged =
      entries.length > 0 ||
      Object.entries(settings).some(([name, value]) => value !== real[name as keyof typeof real]);
    shown.textContent = t`Context %: ${slider.value}`;
    try {
      const replay = isChanged
        ? await runReplay(player.with({ settings, entries }), chat.turns, { signal })
        : chat.replay;
      const figures = figuresOf(replay);
      picture.replaceChildren(chartOf(replay));
      result.textContent = [
        isChanged
          ? describeEffect(chat.figures, figures)
          : t`Try a change. It is made on a copy, and your books and settings stay as they are.`,
        isChanged && figures.overruns && t`The lore would overrun the budget.`,
        isChanged &&
          figures.mostTokens > chat.room &&
          t`That leaves the context no room for the card and the last messages.`,
        replay.turns[0]?.budget === real.world_info_budget_cap &&
          t`Budget Cap holds the budget at ${figure(real.world_info_budget_cap)}.`,
      ]
        .filter(Boolean)
        .join(' ');
    } catch (error) {
      if (!signal.aborted) result.textContent = messageOfError(error);
    }
  }
  const onInput = (control: HTMLElement, change: () => unknown): void =>
    control.addEventListener('input', () => {
      change();
      void answer();
    });
  onInput(slider, () => (whatIf.settings.world_info_budget = slider.valueAsNumber));
  onInput(recursion, () => (whatIf.settings.world_info_recursive = recursion.checked));

  const weighed = usesIn(chat.replay)
    .map(({ entry, firings }) => ({
      entry,
      turns: firings.size,
      tokens: tokensOf([...firings.values()]),
    }))
    .filter(({ turns }) => turns)
    .sort((a, b) => b.tokens - a.tokens);
  const entries = fold(
    'lore-section',
    element('summary', {}, t`Untick entries (${figure(weighed.length)})`),
    () =>
      weighed.map(({ entry, turns, tokens }) => {
        const box = element('input', { type: 'checkbox', checked: !whatIf.off.has(entry.id) });
        onInput(box, () => (box.checked ? whatIf.off.delete(entry.id) : whatIf.off.add(entry.id)));
        const size = element(
          'span',
          { className: 'lore-aside' },
          t`${tokenCount(Math.round(tokens / turns))}, ${timeCount(turns)}`,
        );
        return element(
          'label',
          { className: 'checkbox_label' },
          box,
          element('span', {}, shortTitle(named(entry)), ' ', size),
        );
      }),
  );
  entries.dataset.place = 'untick';

  void answer();
  return element(
    'div',
    { className: 'lore-what-if' },
    picture,
    element('p', { className: 'lore-headline' }, t`What if`),
    element(
      'div',
      { className: 'lore-tools' },
      element('label', { className: 'lore-slider' }, shown, slider),
      element('label', { className: 'checkbox_label' }, recursion, t`Recursive Scan`),
    ),
    result,
    entries,
  );
}
