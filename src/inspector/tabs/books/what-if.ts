import { element } from '../../../tavern/elements';
import { sentences, t } from '../../../tavern/language';
import { messageOfError } from '../../../tavern/warnings';
import { messagesBeside } from '../../books/cures/room';
import { damagedAmong } from '../../books/findings/types';
import { figuresOf } from '../../books/replay/figures';
import type { Replay } from '../../books/replay/replay';
import { outlookOf } from '../../books/sizes';
import type { ChatCheck, CheckUp } from '../../predict/check-up';
import { runReplay } from '../../predict/replay-chat';
import type { OpenEntry } from '../../rows/row';
import { budgetOf } from '../../scan/budget';
import type { Change } from '../../scan/chat/change';
import { MAX_SCAN_DEPTH } from '../../scan/chat/messages';
import { Player } from '../../scan/chat/player';
import { scanSettingsOf } from '../../scan/data/books';
import { describeReplayed, describeSize } from '../../words/chat-cures';
import { describeOutlook, describeSizes } from '../../words/replay';
import { linking } from '../links';
import { Chart } from './chart';
import { EntryTable, type TableState } from './entry-table';

/** What the user has changed in the controls. */
export interface WhatIf extends Pick<Change, 'context'> {
  settings: NonNullable<Change['settings']>;
  /** The ids of the entries that are unticked. */
  off: Set<string>;
  table: TableState;
}

/** The picture and the table, and controls that change both at once. They write to `whatIf`, and to nothing of SillyTavern's. */
export function whatIfView(
  { player, ofFiles }: CheckUp,
  chat: ChatCheck,
  whatIf: WhatIf,
  open: OpenEntry,
): HTMLElement {
  const { scene } = player;
  const { hasReplies, sizes } = chat;
  const asItIs: Replay = hasReplies ? chat.replay : { ...chat.replay, turns: [] };
  const { name, linked } = linking(asItIs.entries, open);
  const chart = hasReplies ? new Chart() : undefined;
  const ticks = { off: whatIf.off, damaged: damagedAmong(ofFiles), onChange: () => void answer() };
  const table = new EntryTable(asItIs, sizes, whatIf.table, ticks, open);
  const result = element('p', { role: 'status' });
  let running: AbortController | undefined;

  async function effectOf(changed: Player, signal: AbortSignal): Promise<(string | false)[]> {
    const { settings, context } = changed.scene;
    const { share } = scanSettingsOf(settings, context);
    const capped = budgetOf(share) === share.cap && t`[[Budget Cap]] holds the budget at ${share.cap}.`;
    if (!hasReplies)
      return [
        describeOutlook(await player.answers.settle(() => outlookOf(changed, sizes)), sizes, name),
        capped,
      ];
    const replay = await runReplay(changed, chat.turns, { signal });
    const figures = figuresOf(replay);
    chart?.show(replay);
    table.show(replay);
    return [
      describeReplayed(figures, chat.turns.length),
      describeSize(chat.figures, figures),
      figures.overruns && t`Lore would take more than the budget.`,
      t`About ${messagesBeside(figures.mostTokens, context, chat.room)} {message|messages} still {fits|fit}.`,
      capped,
    ];
  }

  async function answer(): Promise<void> {
    running?.abort();
    const { signal } = (running = new AbortController());
    const { settings, off, context = scene.context + scene.replyRoom } = whatIf;
    const entries = asItIs.entries
      .filter(({ id }) => off.has(id))
      .map(({ lore: { world, uid } }) => ({ world, uid, disable: true }));
    const isChanged =
      entries.length > 0 ||
      context !== scene.context + scene.replyRoom ||
      Object.entries(settings).some(
        ([name, value]) => value !== scene.settings[name as keyof typeof settings],
      );
    if (!isChanged) {
      chart?.show(asItIs);
      table.show(asItIs);
      result.textContent = t`Try a change here, or untick an entry below. Your real books and settings are not changed.`;
    } else if (!(context > scene.replyRoom)) {
      result.textContent = t`The context must be larger than the ${scene.replyRoom} {token|tokens} of the reply.`;
    } else {
      const effect = await effectOf(player.with({ settings, entries, context }), signal).catch(
        (error: unknown) => [messageOfError(error)],
      );
      if (!signal.aborted) result.replaceChildren(...linked(sentences(...effect)));
    }
  }

  void answer();
  return element(
    'div',
    { className: 'lore-what-if' },
    chart?.node,
    element('p', { className: 'lore-headline' }, t`What if`),
    controlsOf(player, whatIf, ticks.onChange),
    result,
    element('p', { className: 'lore-aside' }, sentences(...describeSizes(sizes))),
    table.node,
  );
}

function controlsOf({ scene }: Player, whatIf: WhatIf, onChange: () => void): HTMLElement {
  const {
    world_info_budget: percent,
    world_info_depth: scanDepth,
    world_info_recursive: recursive,
  } = {
    ...scene.settings,
    ...whatIf.settings,
  };
  const slider = element('input', {
    type: 'range',
    min: '1',
    max: '100',
    value: String(percent),
    ariaLabel: t`[[Context %]]`,
  });
  const shown = element('span', {}, t`[[Context %]]: ${percent}`);
  const recursion = element('input', { type: 'checkbox', checked: recursive });
  const size = String(whatIf.context ?? scene.context + scene.replyRoom);
  const context = element('input', {
    type: 'number',
    className: 'text_pole',
    min: '0',
    step: '1024',
    value: size,
  });

  const depth = element('input', {
    type: 'number',
    className: 'text_pole',
    min: '0',
    max: String(MAX_SCAN_DEPTH),
    value: String(scanDepth),
  });

  depth.addEventListener('input', () => {
    // An empty field leaves the setting as it is.
    whatIf.settings.world_info_depth =
      depth.valueAsNumber >= 0 ? depth.valueAsNumber : scene.settings.world_info_depth;
  });
  slider.addEventListener('input', () => {
    whatIf.settings.world_info_budget = slider.valueAsNumber;
    shown.textContent = t`[[Context %]]: ${slider.valueAsNumber}`;
  });
  recursion.addEventListener('input', () => (whatIf.settings.world_info_recursive = recursion.checked));
  context.addEventListener('input', () => (whatIf.context = context.valueAsNumber));
  for (const control of [slider, recursion, context, depth]) control.addEventListener('input', onChange);
  return element(
    'div',
    { className: 'lore-tools' },
    element('label', { className: 'lore-slider' }, shown, slider),
    element('label', { className: 'lore-context' }, t`[[Context Size (tokens)]]`, context),
    element('label', { className: 'lore-context' }, t`[[Scan Depth]]`, depth),
    element('label', { className: 'checkbox_label' }, recursion, t`[[Recursive Scan]]`),
  );
}
