import { sentences, t } from '../../tavern/language';
import type { Culprit, Finding, IgnoredSetting, Repair } from '../books/findings/types';
import { clipped, quoted, shortTitle } from './names';
import { whyNotSent } from './why-not-sent';

/** What a finding is called, and what it does to requests and what to do about it. */
export function describeFinding(finding: Finding): [title: string, text: string] {
  const [first] = finding.culprits;
  const { length: count } = finding.culprits;
  const importIt =
    'repair' in finding && finding.repair
      ? t`None of that lore is sent. SillyTavern can't import entries in this format.`
      : t`None of that lore is sent. In the character's panel, choose "[[Import Card Lore]]" under "[[More...]]".`;
  switch (finding.kind) {
    case 'card-format':
      return [
        t`SillyTavern can't read the format of the entries`,
        t`The book was written for another program, or for a card, and was imported without being converted. Its lore is not sent.`,
      ];
    case 'uid-mismatch':
      return [
        t`This book's file is faulty`,
        t`It has ${count} {entry|entries} stored under the wrong number. Opening it in the editor scrambles its entries, and any edit then saves the damage.`,
      ];
    case 'book-empty':
      return [t`The linked book is empty, and the card holds its entries`, importIt];
    case 'constants-fill-budget':
      return [
        t`Constant entries need ${finding.tokens} {token|tokens}, and the budget is ${finding.budget}`,
        t`They need that in every request, which leaves little for other entries.`,
      ];
    case 'recursion-floods':
      return [
        finding.key
          ? t`The keyword "${clipped(finding.key)}" triggers ${finding.brought} of ${finding.of} {entry|entries}`
          : t`Any message triggers ${finding.brought} of ${finding.of} {entry|entries}`,
        t`They come by recursion, ${first?.size ?? 0} of them through "${first ? shortTitle(first) : ''}".`,
      ];
    case 'cannot-fire':
      return [t`${count} {entry|entries} can never be sent`, t`The list says what each one lacks.`];
    case 'broken-key':
      return [t`${count} {entry has|entries have} a broken keyword`, t`The list says how to write each one.`];
    case 'common-key':
      return [
        t`${count} {entry has|entries have} a keyword that is in nearly every message`,
        t`Such an entry is sent almost as often as a constant one. The list says what each costs.`,
      ];
    case 'ignored-decorator':
      return [
        t`${count} {entry asks|entries ask} for what SillyTavern ignores`,
        t`Of the decorators at the top of an entry, it knows only @@activate and @@dont_activate.`,
      ];
    case 'book-stale':
      return [
        t`SillyTavern holds an old, empty copy of the book`,
        t`None of the book's lore is sent until you reload the page.`,
      ];
    case 'ignored-setting':
      return [
        t`The book asks for settings that SillyTavern ignores`,
        sentences(...finding.settings.map(describeIgnored)),
      ];
    case 'book-missing':
      return [
        {
          global: t`A book that is selected under [[World Info]] is missing`,
          character: t`The character's book is missing`,
          chat: t`This chat's book is missing`,
          persona: t`The persona's book is missing`,
        }[finding.link],
        t`It was deleted or renamed, so none of its lore is sent. Link the book again.`,
      ];
    case 'book-not-imported':
      return [t`The card's own book was never imported`, importIt];
  }
}

function describeIgnored(setting: IgnoredSetting): string {
  if (setting.name === 'scan_depth')
    return t`Its scan_depth is ${setting.asked}, but the [[Scan Depth]] of ${setting.used} is used.`;
  return setting.asked
    ? t`Its recursive_scanning is true, but [[Recursive Scan]] is off.`
    : t`Its recursive_scanning is false, but [[Recursive Scan]] is on.`;
}

export function describeRepair(repair: Repair): string {
  if (repair === 'overwritten')
    return t`Neighbouring entries now have the same titles, so the editor seems to have saved its damage into the file. No copy can mend that. Import the original file again, and make a repaired copy before you edit it.`;
  return repair === 'none'
    ? t`A converted copy would not work either. Export the book again in SillyTavern's format, and import that.`
    : t`Import the repaired copy, and link it in this book's place.`;
}

/** An entry's part in a finding. */
export function describeCulprit(culprit: Culprit, kind: Finding['kind']): string {
  const { flaw, size = 0, uid } = culprit;
  if (kind === 'constants-fill-budget') return t`${size} {token|tokens}`;
  if (kind === 'recursion-floods') return t`It triggers ${size} {entry|entries}.`;
  const key = flaw && 'key' in flaw ? flaw.key : '';
  switch (flaw?.flaw) {
    case undefined:
      return uid === '' ? t`It has no uid.` : t`Its uid is ${String(uid)}.`;
    case 'no-keys':
      return t`It has no keywords. Give it one, or make it constant.`;
    case 'nobody':
      return t`Its "[[Filter to Characters or Tags]]" names no character that exists. Choose the character again, or clear the filter.`;
    case 'never-rolls':
      return t`Its [[Trigger %]] is 0. Raise it.`;
    case 'blocks-itself':
      return t`Its [[Optional Filter]] stops each of its own keywords. Change the filter, or clear it.`;
    case 'no-vectors':
      return t`It has no keywords, and [[Vector Storage]] is not switched on for [[World Info]]. Switch that on, or give it a keyword.`;
    case 'decorator':
      return t`Its text begins with @@dont_activate. Remove that line.`;
    case 'scans-nothing':
      return t`At a [[Scan Depth]] of 0, nothing is scanned. Set its own [[Scan Depth]] to 1 or more.`;
    case 'waits-in-vain':
      return t`It waits for recursion, which never reaches it. Untick its "[[Delay until recursion]]".`;
    case 'no-place':
      return sentences(...whyNotSent({ ...culprit, ...flaw.absence, content: '' }, false));
    case 'not-text':
      return t`Its content is not stored as text, which stops SillyTavern from scanning any book. Type it in again.`;
    case 'separator':
      return t`"${key}" is stored as one keyword, so only that whole text matches. Type the keywords in again, with a plain comma between them.`;
    case 'bare-regex':
      return t`"${key}" looks like a regex, but without slashes it is searched for as it stands. Write it as /${key}/i.`;
    case 'bad-regex':
      return t`"${key}" is no valid regex, so it is searched for as it stands. Write it as /pattern/flags, in one keyword.`;
    case 'latin-boundary':
      return t`In "${key}", \\b knows only Latin letters, so it fails at the edge of this word. Take it out.`;
    case 'empty-macro':
      return t`"${key}" is a macro that prints nothing. Write the word itself.`;
    case 'common-key':
      return t`It is sent with ${flaw.found} of the last ${flaw.of} {reply|replies}, mostly because of the keyword "${key}". It takes ${flaw.tokens} {token|tokens} each time.`;
    case 'ignored-decorator':
      return t`SillyTavern takes ${quoted(flaw.lines.map((line) => clipped(line)))} out of its text, and does not act on that. Only an extension could.`;
  }
}
