// Why an entry that activated was not sent. Tests follow each cure that is given here.
import { sentences, t } from '../../tavern/language';
import { isExample, isInNote } from '../../lore/entries';
import type { CheckedEntry } from '../report/types';

type UnsentEntry = Omit<CheckedEntry, 'sent'> & { sent?: boolean | null };

/** A cure is given here only where it follows directly from a cause outside the scan. Any other has to be tried first. */
export function whyNotSent(entry: UnsentEntry, wrapped: boolean): [cause: string, cure?: string] {
  if (entry.sent === null) {
    return wrapped
      ? [t`Its words are in the request, but not in a tag that is certainly its own.`]
      : [
          t`Can't tell whether it was sent, since other text has the same words.`,
          t`With "Wrap lorebook entries" ticked, the next report can tell.`,
        ];
  }
  switch (entry.reason) {
    case null:
      return [entry.partial ? t`Only a part of its dialogue was sent.` : ''];
    case 'probability':
      return [t`It lost its [[Trigger %]] roll.`];
    case 'budget':
      return [whyOverBudget(entry)];
    case 'same-uid':
      return [t`Another entry of its book has the same uid, and took its place.`];
    case 'removed-by-extension':
      return [t`Another extension took it out of the scan.`];
    case 'empty':
      return [whyEmpty(entry)];
    case 'note-off':
      return [
        t`The [[Author's Note]] is off, or not due this turn.`,
        t`Set the note's [[Insertion Frequency]] to 1.`,
      ];
    case 'outlet-unnamed':
      return [t`It has no [[Outlet Name]].`, t`Give it the name that a prompt reads with {{outlet::name}}.`];
    case 'outlet-unused':
      return whyUnread(entry);
    case 'slot-off':
      return whyUnused(t`Its position has no place in the prompt.`, entry);
    case 'example-dropped':
      return entry.cause === 'examples-off'
        ? [t`[[Example Messages Behavior]] is "[[Never include examples]]".`, pinExamples()]
        : [t`SillyTavern keeps only examples with a speaker.`, t`Begin a line with {{user}}: or {{char}}:.`];
    case 'context-full':
      return whyNoRoom(entry);
    case 'unknown':
      if (entry.position === 'unknown')
        return [
          t`It has no [[Position]] that SillyTavern knows, so it is put nowhere.`,
          t`Choose its [[Position]] again.`,
        ];
      if (entry.cause === 'edited')
        return [t`SillyTavern put it in the prompt. Another extension then removed or rewrote it.`];
      if (entry.cause === 'overlap')
        return [t`It is not in the request. A second scan at the same time may have replaced it.`];
      return [t`It is not in the request. Can't tell why.`];
  }
}

const pinExamples = (): string =>
  t`In [[User Settings]], set [[Example Messages Behavior]] to "[[Always include examples]]".`;

function whyOverBudget({ cause, place = '' }: UnsentEntry): string {
  if (cause === 'later-pass') return t`It came by recursion, after the budget was full.`;
  return sentences(
    t`The budget was full.`,
    cause === 'other-book' && t`The entries of the book "${place}" go first.`,
    cause === 'order' && t`Entries with a higher [[Order]] go first.`,
  );
}

function whyEmpty({ emptiedBy }: UnsentEntry): string {
  if (emptiedBy === 'regex') return t`Nothing was left of it after regex scripts.`;
  if (emptiedBy === 'extension')
    return t`Another extension emptied it after the scan, as a template that prints nothing does.`;
  return t`It has no text to send. Its macros and its Quick Reply, if it has any, still run.`;
}

function whyUnread(entry: UnsentEntry): [string, string?] {
  const macro = `{{outlet::${entry.outlet?.trim() ?? ''}}}`;
  if (entry.cause === 'spaces')
    return [
      t`Its [[Outlet Name]] begins or ends with a space, so ${macro} can't find it.`,
      t`Remove the space.`,
    ];
  if (entry.cause) return whyUnused(t`The prompt that reads ${macro} was not used.`, entry);
  return [
    t`No prompt uses its outlet.`,
    t`Put ${macro} in the [[Main Prompt]] or the [[Story String]]. It does not work in a card or another entry.`,
  ];
}

function whyUnused(lead: string, { cause, place = '' }: UnsentEntry): [string, string?] {
  switch (cause) {
    case 'prompt-off':
      return [lead, t`Switch on the prompt "${place}".`];
    case 'prompt-trigger':
      return [
        sentences(lead, t`The prompt "${place}" is limited to other kinds of generation.`),
        t`Clear that prompt's [[Triggers]].`,
      ];
    case 'prompt-replaced':
      return [sentences(lead, t`The card replaces "${place}".`), t`Add {{original}} to the card's version.`];
    case 'format':
      return [lead, t`Put {0} in the [[World Info Format Template]].`];
    case 'story-string':
      return [lead, t`Add ${`{{${place}}}`} to the [[Story String]].`];
    default:
      return [sentences(lead, t`The extension that made this request asked for it to be left out.`)];
  }
}

function whyNoRoom({ cause, position }: UnsentEntry): [string, string] {
  const raise = t`Raise the context size.`;
  if (cause === 'mandatory') return [t`The mandatory prompts alone exceed the context.`, raise];
  // A long chat fills any context before the examples get their turn.
  if (isExample(position)) {
    return cause === 'pinned'
      ? [t`The context is too small for the examples.`, raise]
      : [t`The chat left no room for examples.`, pinExamples()];
  }
  return isInNote(position)
    ? [t`The context was full before the [[Author's Note]] was reached.`, raise]
    : [t`The context was full before its depth was reached.`, raise];
}
