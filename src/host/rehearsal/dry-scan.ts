import * as worldInfo from '/scripts/world-info.js';
import { currentTrouble } from '../scan/health';
import { scanFinished, scanOf, type FinishedScan } from '../scan/scans';
import { getContext } from '../tavern/context';
import { NOTE } from '../tavern/prompt-keys';
import type { Context } from '../tavern/types';
import { rememberVariables } from '../tavern/variables';

type ScanInput = [chat: string[], maxContext: number, card?: Record<string, string | undefined>];

/** Calls take turns, or one would restore the variables that another had changed. */
let queue: Promise<unknown> = Promise.resolve();
const ignore = (): undefined => undefined;

/**
 * Has SillyTavern scan what `prepare` returns, then puts back the note and the variables, which the macros of
 * both may change. With no entry to look at, there is no scan.
 */
export function dryScan(prepare: (context: Context) => ScanInput): Promise<FinishedScan | undefined> {
  const scanned = queue.then(() => scanNow(prepare));
  queue = scanned.then(ignore, ignore);
  return scanned;
}

async function scanNow(prepare: (context: Context) => ScanInput): Promise<FinishedScan | undefined> {
  const context = getContext();
  const { extensionPrompts, chatMetadata } = context;
  const restoreVariables = rememberVariables(context);
  const hadTimedEffects = 'timedWorldInfo' in chatMetadata;
  let note = extensionPrompts[NOTE];
  let latest: FinishedScan | undefined;
  const stopListening = scanFinished.listen((scan) => (latest = scan));

  try {
    const [chat, maxContext, card] = prepare(context);
    // `checkWorldInfo` throws if the note is due and none is stored, as after a card is edited in a new chat.
    const prepared = (extensionPrompts[NOTE] ??= { value: '', position: -1, depth: 0, scan: false });
    const { allActivatedEntries: activated } = await worldInfo.checkWorldInfo(chat, maxContext, true, card);
    const scan = activated.size ? scanOf(activated) : latest;
    if (activated.size && !scan) throw new Error(currentTrouble() ?? 'The scan could not be followed.');
    // A generation may have stored a newer note while we scanned.
    if (scan && scan.note !== prepared) note = scan.note;
    return scan;
  } finally {
    stopListening();
    restoreVariables();
    if (note) extensionPrompts[NOTE] = note;
    else Reflect.deleteProperty(extensionPrompts, NOTE);
    if (!hadTimedEffects) delete chatMetadata.timedWorldInfo;
  }
}
