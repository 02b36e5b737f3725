import type { Budget } from '../../activation/record';
import { t } from '../../host/tavern/context';
import { isExample, isInNote } from '../../lore/entries';
import type { Verdict } from '../../report/types';

type Row = Omit<Verdict, 'sent'> & { sent?: boolean | null; tokens?: number | null };

/** SillyTavern counts a newline with each entry, and in chat completion a message's overhead too. */
const COUNTING_MARGIN = 12;

/** Why an entry that activated was not sent, and what to change. Tests follow each piece of advice. */
export function whyNotSent(entry: Row, report: Budget & { wrapped?: boolean }): string {
  if (entry.sent === null) {
    return report.wrapped
      ? t`Its words are in the request, but not in a tag that is certainly its own.`
      : t`Its words alone can't show whether it was sent. Turning wrapping on would settle it.`;
  }
  switch (entry.reason) {
    case null:
      return entry.partial ? t`Only some of its turns were sent.` : '';
    case 'probability':
      return t`It lost its probability roll. Set its Trigger % to 100 to send it every time.`;
    case 'budget':
      return whyOverBudget(entry, report);
    case 'same-uid':
      return t`Another entry of its book has the same uid, and took its place.`;
    case 'removed-by-extension':
      return t`Another extension took it out of the scan. Check the extensions that filter or order lore.`;
    case 'empty':
      return whyEmpty(entry);
    case 'note-off':
      return t`The Author's Note is off, or not due this turn. Set its Insertion Frequency to 1.`;
    case 'outlet-unnamed':
      return t`It has no Outlet Name. Give it the name that a prompt reads with {{outlet::name}}.`;
    case 'outlet-unused':
      return whyUnread(entry);
    case 'slot-off':
      return t`Its position has no place in the prompt. ${whyUnused(entry)}`;
    case 'example-dropped':
      return entry.cause === 'examples-off'
        ? t`Example Messages Behavior is "Never include examples". Choose another, in User Settings.`
        : t`SillyTavern keeps only examples with a speaker. Begin a line with {{user}}: or {{char}}:.`;
    case 'context-full':
      return whyNoRoom(entry);
    case 'unknown':
      if (entry.cause === 'edited')
        return t`SillyTavern put it in the prompt. Another extension then removed or rewrote it.`;
      if (entry.cause === 'overlap')
        return t`It is not in the request. The scan that overlapped may have replaced it.`;
      return t`It is not in the request, and the cause can't be shown.`;
  }
}

function whyOverBudget({ cause, place = '', tokens }: Row, { budget, budgetSetBy }: Budget): string {
  const setting = budgetSetBy === 'cap' ? t`Budget Cap` : t`Context %`;
  const usedUp = t`The World Info budget of ${budget ?? '?'} tokens was used up.`;
  const cure = t`Tick its "Ignore budget", or raise ${setting}.`;
  const fitsAlone = typeof tokens === 'number' && tokens + COUNTING_MARGIN < (budget ?? 0);

  if (cause === 'later-pass')
    return `${usedUp} ${t`It activated late in the scan, when others had had their turn.`} ${cure}`;
  if (cause === 'other-book') return `${usedUp} ${t`The book "${place}" takes its turn first.`} ${cure}`;
  if (cause === 'order' && fitsAlone) return `${usedUp} ${cure} ${t`Or give it the highest Order.`}`;
  return `${usedUp} ${cure}`;
}

function whyEmpty({ emptiedBy }: Row): string {
  if (emptiedBy === 'regex')
    return t`Nothing was left of it after regex scripts. Check the scripts that affect World Info.`;
  if (emptiedBy === 'extension')
    return t`Another extension emptied it after the scan, as a template that prints nothing does.`;
  return t`Nothing was left of it after macros. Give it text, or check what its macros print.`;
}

function whyUnread(entry: Row): string {
  const macro = `{{outlet::${entry.outlet?.trim() ?? ''}}}`;
  if (entry.cause === 'spaces')
    return t`Its Outlet Name begins or ends with a space, so ${macro} can't find it. Remove the space.`;
  if (entry.cause) return t`The prompt that reads ${macro} was not used. ${whyUnused(entry)}`;
  return t`Nothing read its outlet. Put ${macro} in the Main Prompt or the Story String. It does not work in a card or another entry.`;
}

function whyUnused({ cause, place = '' }: Row): string {
  switch (cause) {
    case 'prompt-off':
      return t`Switch on the prompt "${place}".`;
    case 'prompt-trigger':
      return t`The prompt "${place}" is limited to other kinds of generation. Clear its Triggers.`;
    case 'prompt-replaced':
      return t`The card replaces "${place}". Add {{original}} to the card's version.`;
    case 'format':
      return t`Put {0} in the World Info Format Template.`;
    case 'story-string':
      return t`Add ${`{{${place}}}`} to the Story String.`;
    default:
      return t`The extension that made this request asked for it to be left out.`;
  }
}

function whyNoRoom({ cause, position }: Row): string {
  if (cause === 'mandatory')
    return t`The mandatory prompts alone exceed the context. Raise the context size.`;
  if (isExample(position)) return t`The chat left no room for examples. Raise the context size.`;
  return isInNote(position)
    ? t`The context was full before the Author's Note was reached. Raise the context size.`
    : t`The context was full before its depth was reached. Raise the context size.`;
}
