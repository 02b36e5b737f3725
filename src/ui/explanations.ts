import { t } from '../host/tavern/context';
import type { LoreEntry, Role } from '../lore/entries';
import type { Change, Report, Verdict } from '../report/types';

const roleName = (role: Role): string =>
  ({ system: t`system`, user: t`user`, assistant: t`assistant` })[role];

export function positionOf({ position, depth, role, outlet }: LoreEntry): string {
  switch (position) {
    case 'before':
      return t`Before the character`;
    case 'after':
      return t`After the character`;
    case 'note-top':
      return t`Top of the Author's Note`;
    case 'note-bottom':
      return t`Bottom of the Author's Note`;
    case 'depth':
      return t`At depth ${depth ?? '?'}, as ${role ? roleName(role) : '?'}`;
    case 'examples-top':
      return t`Before the examples`;
    case 'examples-bottom':
      return t`After the examples`;
    case 'outlet':
      return outlet ? t`Outlet "${outlet}"` : t`Outlet`;
    case 'unknown':
      return t`Unknown position`;
  }
}

export const changeName = (change: Change): string =>
  ({ added: t`Added`, changed: t`Changed`, removed: t`Removed` })[change];

/** Why an entry was not sent, and what to change. */
export function explain(entry: Verdict, { budget, wrapped }: Report): string {
  if (entry.sent === null) {
    return wrapped
      ? t`Its words are in the request, but not in a tag that is certainly its own.`
      : t`Its words alone can't show whether it was sent. Turning wrapping on would settle it.`;
  }
  switch (entry.reason) {
    case null:
      return entry.partial ? t`Only some of its turns were sent.` : '';
    case 'probability':
      return t`It lost its probability roll. Raise its Trigger % to send it more often.`;
    case 'budget':
      return t`The World Info budget of ${budget ?? '?'} tokens was used up. Raise Context % or Budget Cap, give the entry a higher Order, or let it ignore the budget.`;
    case 'removed-by-extension':
      return t`Another extension took it out of the scan. Check the extensions that filter or order lore.`;
    case 'empty':
      return entry.emptiedBy === 'regex'
        ? t`Nothing was left of it after regex scripts. Check the scripts that affect World Info.`
        : t`Nothing was left of it after macros. Give it text, or check what its macros print.`;
    case 'note-off':
      return t`The Author's Note is off, or not due this turn. Set its Insertion Frequency to 1, or move the entry.`;
    case 'outlet-unnamed':
      return t`It has no outlet name. Give it one, and read that outlet in your prompt.`;
    case 'outlet-unused':
      return t`Nothing in the prompt read its outlet. Put ${`{{outlet::${entry.outlet ?? ''}}}`} in a prompt or the story string. Cards and other entries are read too early for that.`;
    case 'slot-off':
      return t`The preset or story string has no place for this position. Turn that prompt on, add the field to the story string, or move the entry.`;
    case 'example-dropped':
      return t`Examples are off, or it has no speaker line. Check Example Messages Behavior, and start a line with {{user}}: or {{char}}:.`;
    case 'context-full':
      return t`The context was full before its turn came. Raise the context size, lower the entry's depth, or always include examples.`;
    case 'unknown':
      return t`It is not in the request, and the cause can't be shown.`;
  }
}
