import { createHash } from 'node:crypto';

/** Two of these and a file name stay under the 260 characters that Windows allows a path by default. */
const LONGEST = 60;
/** What Windows forbids, and what would hide or reorder the name on screen. */
const FORBIDDEN = /[<>:"/\\|?*\p{Cc}\p{Cs}\p{Bidi_Control}]/gu;
const DEVICE = /^(con|prn|aux|nul|conin\$|conout\$|(com|lpt)[\d¹²³]) *(\.|$)/i;

/** Makes a name from a request into one folder, valid on every system. Letters of any script stay. */
export function folderName(name: string): string {
  const characters = Array.from(name.normalize('NFC').replace(FORBIDDEN, '_').trim());
  // Chats are told apart by the time at the end of their names, which a cut would lose.
  const ending =
    characters.length > LONGEST ? `~${createHash('sha256').update(name).digest('hex').slice(0, 8)}` : '';
  const short = characters.slice(0, LONGEST).join('') + ending;
  const safe = short.replace(/^\.|[. ]$/g, '_') || '_';
  return DEVICE.test(safe) ? `_${safe}` : safe;
}
