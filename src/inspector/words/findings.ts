import { t } from '../../tavern/language';
import type { Culprit, Finding, IgnoredSetting, Repair } from '../books/findings/types';
import { clipped, quoted, shortTitle } from './names';
import { whyNotSent } from './why-not-sent';

/** What a finding is called, and what it does to requests and what to do about it. */
export function describeFinding(finding: Finding): [title: string, text: string] {
  const [first] = finding.culprits;
  const { length: count } = finding.culprits;
  const importIt =
    'repair' in finding && finding.repair
      ? t`None of that lore is sent, and SillyTavern can't import it, because of the form of its entries.`
      : t`None of that lore is sent. In the character's panel, choose "[[Import Card Lore]]" under "[[More...]]".`;
  switch (finding.kind) {
    case 'card-format':
      return [
        t`SillyTavern can't read the format of the entries`,
        t`The book was written for another program, or for a card, and was imported without being converted. Its lore is not sent.`,
      ];
    case 'uid-mismatch':
      return [
        t`Even viewing in the editor damages the entries`,
        t`The book has ${count} {entry|entries} stored under the wrong number. Drawing it in SillyTavern's editor overwrites other entries' titles and settings, and one edit then saves that.`,
      ];
    case 'book-empty':
      return [t`The linked book is empty, and the card holds its entries`, importIt];
    case 'constants-fill-budget':
      return [
        t`Constants need ${finding.tokens} {token|tokens}, and the budget is ${finding.budget}`,
        t`They ask for that in every request, before anything that the chat calls up.`,
      ];
    case 'recursion-floods':
      return [
        finding.key
          ? t`The key "${clipped(finding.key)}" calls up ${finding.brought} of ${finding.of} {entry|entries}`
          : t`Any message calls up ${finding.brought} of ${finding.of} {entry|entries}`,
        t`They come by recursion, ${first?.size ?? 0} of them through "${first ? shortTitle(first) : ''}".`,
      ];
    case 'cannot-fire':
      return [
        t`${count} {entry|entries} can never fire`,
        t`No message can bring such an entry into a request. The list says what each lacks.`,
      ];
    case 'broken-key':
      return [
        t`${count} {entry has|entries have} a broken key`,
        t`Such a key does not match what it was meant to. Each says how to write it.`,
      ];
    case 'common-key':
      return [
        t`${count} {entry has|entries have} a key that is in nearly every message`,
        t`Such an entry is in effect constant. The list says what each costs.`,
      ];
    case 'ignored-decorator':
      return [
        t`${count} {entry asks|entries ask} for what SillyTavern ignores`,
        t`Of the decorators at the top of an entry, it knows only @@activate and @@dont_activate.`,
      ];
    case 'book-stale':
      return [
        t`SillyTavern holds an old, empty copy of the book`,
        t`It looked for the book before that was imported, so none of its lore is sent. Reload the page.`,
      ];
    case 'ignored-setting':
      return [
        t`The book asks for settings that SillyTavern ignores`,
        finding.settings.map(describeIgnored).join(' '),
      ];
    case 'book-missing':
      return [
        {
          global: t`A book that is selected under [[World Info]] is missing`,
          character: t`The character's book is missing`,
          chat: t`This chat's book is missing`,
          persona: t`The persona's book is missing`,
        }[finding.link],
        t`It no longer exists, as after a rename, so none of its lore is sent. Link the book again.`,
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
  if (kind === 'recursion-floods') return t`It brings in ${size} {entry|entries}.`;
  const key = flaw && 'key' in flaw ? flaw.key : '';
  switch (flaw?.flaw) {
    case undefined:
      return uid === '' ? t`It has no uid.` : t`Its uid is ${String(uid)}.`;
    case 'no-keys':
      return t`It has no keys. Give it one, or make it constant.`;
    case 'nobody':
      return t`Its "[[Filter to Characters or Tags]]" names no character that exists, so it can fire for nobody. Choose the character again, or clear it.`;
    case 'never-rolls':
      return t`Its [[Trigger %]] is 0. Raise it.`;
    case 'blocks-itself':
      return t`Its [[Optional Filter]] stops each of its own keys. Change the filter, or clear it.`;
    case 'no-vectors':
      return t`It has no keys, and [[Vector Storage]] is not switched on for [[World Info]]. Switch that on, or give it a key.`;
    case 'decorator':
      return t`Its text begins with @@dont_activate. Remove that line.`;
    case 'scans-nothing':
      return t`At a [[Scan Depth]] of 0, nothing is scanned. Set its own [[Scan Depth]] to 1 or more.`;
    case 'waits-in-vain':
      return t`It waits for a step of recursion, and none ever tries it. Untick its "[[Delay until recursion]]".`;
    case 'no-place':
      return whyNotSent({ ...culprit, ...flaw.absence, content: '' }, false).join(' ');
    case 'not-text':
      return t`Its content is not stored as text, which stops SillyTavern from scanning any book. Type it in again.`;
    case 'separator':
      return t`"${key}" is stored as one key, so only that whole text matches. Type the keys in again, with a plain comma between them.`;
    case 'bare-regex':
      return t`"${key}" looks like a regex, but without slashes it is searched for as it stands. Write it as /${key}/i.`;
    case 'bad-regex':
      return t`"${key}" is no valid regex, so it is searched for as it stands. Write it as /pattern/flags, in one key.`;
    case 'latin-boundary':
      return t`In "${key}", \\b knows only Latin letters, so it fails at the edge of this word. Take it out.`;
    case 'empty-macro':
      return t`"${key}" is a macro that comes to nothing. Write the word itself.`;
    case 'common-key':
      return t`It goes out with ${flaw.found} of the last ${flaw.of} {reply|replies}, mostly because of the keyword "${key}". It takes ${flaw.tokens} {token|tokens} each time.`;
    case 'ignored-decorator':
      return t`SillyTavern takes ${quoted(flaw.lines.map((line) => clipped(line)))} out of its text, and does not act on that. Only an extension could.`;
  }
}
