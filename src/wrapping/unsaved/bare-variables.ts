import { parse } from '../../tags/parse';
import { mayHoldTags } from '../../tags/scanner';
import { strip } from '../../tags/strip';
import { mapJsonStrings } from '../../tags/uncounted';
import { entryFinder, type FinishedScan } from '../scan/scans';
import { getContext } from '../../tavern/context';
import type { Variables } from '../../tavern/types';

/** ST-Prompt-Template keeps variables in messages too, and writes to the newest. */
const RECENT_MESSAGES = 4;

/**
 * `{{setvar::x::{{outlet::y}}}}` copies tags into a variable, and so can the World Info format or a template.
 * This takes them out of any value that is new since it was made, and holds an entry of one of the scans.
 */
export class VariableCleaner {
  /** Also those of a chat that has been left since. */
  private readonly stores = new Set<Variables>();
  private readonly innocent = new Set<string>();

  constructor() {
    this.acceptAsTheyAre();
  }

  /** Leaves alone what the variables that it has not seen yet hold now. */
  acceptAsTheyAre(): void {
    for (const store of this.newStores())
      editTagged(store, Infinity, (text) => (this.innocent.add(text), text));
  }

  /** `depth` is how far it looks into objects. A macro sets only text, so 0 will do while a prompt is built. */
  clean(scans: FinishedScan[], depth = Infinity): void {
    const findEntry = entryFinder(scans);
    const bare = (text: string): string => (parse(text).entries.some(findEntry) ? strip(text) : text);
    this.newStores();
    for (const store of this.stores) {
      editTagged(store, depth, (text) => {
        const cleaned = this.innocent.has(text) ? text : inEachString(text, bare);
        if (cleaned !== text) saveAgain();
        return cleaned;
      });
    }
  }

  private newStores(): Variables[] {
    const { chat, chatMetadata, extensionSettings } = getContext();
    const inMessages = chat.slice(-RECENT_MESSAGES).map(({ variables }) => variables);
    const found = [chatMetadata.variables, extensionSettings.variables?.global, ...inMessages].filter(
      (store): store is Variables => !!store && !this.stores.has(store),
    );
    for (const store of found) this.stores.add(store);
    return found;
  }
}

function editTagged(store: Variables, depth: number, edit: (text: string) => string, seen = new Set()): void {
  seen.add(store);
  for (const [name, value] of Object.entries(store)) {
    const edited = typeof value === 'string' && mayHoldTags(value) ? edit(value) : value;
    if (!Object.is(edited, value)) store[name] = edited;
    if (depth > 0 && value && typeof value === 'object' && !seen.has(value))
      editTagged(value as Variables, depth - 1, edit, seen);
  }
}

/** A save may have gone out in the meantime. */
function saveAgain(): void {
  const context = getContext();
  context.saveMetadataDebounced();
  context.saveSettingsDebounced();
}

/** A variable that is set by key or index holds JSON. */
function inEachString(value: string, change: (text: string) => string): string {
  if (!value.includes('<lorebook name=\\"')) return change(value);
  try {
    return mapJsonStrings(value, change);
  } catch {
    return change(value);
  }
}
