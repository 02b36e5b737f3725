import { t } from '../../tavern/language';
import type { Culprit, Finding } from '../books/findings/types';
import type { BookLink } from '../scan/data/books';
import { clipped, entryCount, figure, shortTitle, tokenCount } from './names';
import { whyNotSent } from './why-not-sent';

/** What a fault is called, and what it does to requests and what to do about it. */
export function describeFinding(finding: Finding): [title: string, text: string] {
  const [first] = finding.culprits;
  const count = entryCount(finding.culprits.length);
  const gateway = first ? shortTitle(first) : '';
  switch (finding.kind) {
    case 'card-format':
      return [
        t`SillyTavern can't read the format of the entries`,
        t`The book has the form of a character card's and was not converted, so none of its lore is sent. Import the converted copy, and link it in this book's place.`,
      ];
    case 'uid-mismatch':
      return [
        t`Even viewing in the editor damages the entries`,
        t`The book has ${count} stored under the wrong number. Drawing it in SillyTavern's editor overwrites other entries' titles and settings, and one edit then saves that. Import the repaired copy, and link it in this book's place.`,
      ];
    case 'book-empty':
      return [
        t`The linked book is empty, and the card holds its entries`,
        t`None of that lore is sent. In the character's panel, choose "Import Card Lore" under "More…".`,
      ];
    case 'constants-fill-budget':
      return [
        t`Constants need ${tokenCount(finding.tokens)}, and the budget is ${figure(finding.budget)}`,
        t`They ask for that in every request, before anything that the chat calls up.`,
      ];
    case 'recursion-floods':
      return [
        finding.key
          ? t`The key "${clipped(finding.key)}" calls up ${figure(finding.brought)} of ${figure(finding.of)} entries`
          : t`Any message calls up ${figure(finding.brought)} of ${figure(finding.of)} entries`,
        t`They come by recursion, ${first?.size ?? 0} of them through "${gateway}", whatever the chat is about.`,
      ];
    case 'cannot-fire':
      return [
        t`${count} can never fire`,
        t`No message can bring such an entry into a request. The list says what each lacks.`,
      ];
    case 'broken-key':
      return [
        t`${count} with a broken key`,
        t`Such a key does not match what it was meant to. Each says how to write it.`,
      ];
    case 'book-missing':
      return [
        t`A linked book is missing`,
        t`${linkName(finding.link)} names a book that no longer exists, as after a rename, so none of its lore is sent. Link the book again.`,
      ];
    case 'tokenizer-failed':
      return [t`SillyTavern's tokenizer failed`, t`The size of the constants was not checked.`];
    case 'book-not-imported':
      return [
        t`The card's own book was never imported`,
        t`None of its lore is sent. In the character's panel, choose "Import Card Lore" under "More…".`,
      ];
  }
}

const linkName = (link: BookLink): string =>
  ({ global: t`The global list`, character: t`The character`, chat: t`This chat`, persona: t`The persona` })[
    link
  ];

/** An entry's part in a finding. */
export function describeCulprit(culprit: Culprit, kind: Finding['kind']): string {
  const { flaw, size = 0, uid } = culprit;
  if (kind === 'constants-fill-budget') return tokenCount(size);
  if (kind === 'recursion-floods') return t`It brings in ${entryCount(size)}.`;
  switch (flaw?.flaw) {
    case undefined:
      return t`Its uid is ${uid}.`;
    case 'no-keys':
      return t`It has no keys. Give it one, or make it constant.`;
    case 'never-rolls':
      return t`Its Trigger % is 0. Raise it.`;
    case 'blocks-itself':
      return t`Its Optional Filter stops each of its own keys. Difference the filter, or clear it.`;
    case 'no-vectors':
      return t`It has no keys, and Vector Storage is not switched on for World Info. Switch that on, or give it a key.`;
    case 'decorator':
      return t`Its text begins with @@dont_activate. Remove that line.`;
    case 'scans-nothing':
      return t`At a Scan Depth of 0, nothing is scanned. Set its own Scan Depth to 1 or more.`;
    case 'waits-in-vain':
      return t`It waits for a step of recursion, and none ever tries it. Untick its "Delay until recursion".`;
    case 'no-place':
      return whyNotSent({ ...culprit, ...flaw.absence, content: '' }, false).join(' ');
    case 'not-text':
      return t`Its content is not stored as text, which stops SillyTavern from scanning any book. Type it in again.`;
    case 'chinese-comma':
      return t`"${flaw.key}" is one key, since only a plain comma parts keys. Use "," between them.`;
    case 'bad-regex':
      return t`"${flaw.key}" is no valid regex, so it is searched for as it stands. Write it as /pattern/flags, in one key.`;
    case 'latin-boundary':
      return t`In "${flaw.key}", \\b knows only Latin letters, so it fails at the edge of this word. Take it out.`;
    case 'empty-macro':
      return t`"${flaw.key}" is a macro that comes to nothing. Write the word itself.`;
  }
}
