import type { LoreEntry } from '../../lore/entries';
import { describe, type HostEntry } from '../../lore/host-entries';
import { lazily } from '../../lore/lazily';
import { channel } from '../../tavern/channel';
import { getContext } from '../../tavern/context';
import { t } from '../../tavern/language';
import { after, before } from '../../tavern/events';
import { NOTE } from '../../tavern/prompt-keys';
import { readSettings } from '../../tavern/settings';
import type { ScanPass, StoredPrompt } from '../../tavern/types';
import { safely } from '../../tavern/warnings';
import { awaitBuilder, type Build } from './builder';
import { standAside } from './health';
import { taggerFor } from './tagging';

/** A scan's map of activated entries is the same in all its passes, so it stands for the scan. */
export type ScanKey = ScanPass['activated']['entries'];

export interface FinishedScan {
  key: ScanKey;
  /** The entries that reached the builder, in its order, which is the reverse of the prompt's. */
  built: LoreEntry[];
  budget: number;
  wrapped: boolean;
  /** The stored Author's Note as the builder found it. */
  note: StoredPrompt | undefined;
  /** The same as the builder left it. */
  noteAfter: StoredPrompt | undefined;
}

// These three are sent for any scan, whoever asked for it.
/** SillyTavern has made its choices, and no listener has seen them yet. */
export const passDecided = channel<[ScanPass]>();
/** The listeners have had their say. */
export const passSettled = channel<[ScanPass]>();
export const scanFinished = channel<[FinishedScan]>();

/** The host goes on with its own map and lists, even if a listener puts others in the payload. */
const asEmitted = new WeakMap<ScanPass, Pick<ScanPass, 'new' | 'activated'>>();
const scanByFirstEntry = new WeakMap<HostEntry, FinishedScan>();

/** Finds a scan from the activated entries that SillyTavern returned or announced for it, in any order. */
export function scanOf(entries: Iterable<HostEntry>): FinishedScan | undefined {
  for (const entry of entries) if (scanByFirstEntry.has(entry)) return scanByFirstEntry.get(entry);
  return undefined;
}

let askers = 0;

/** With wrapping and the inspector both off, scans are left alone, unless `work` is under way. */
export async function followingScans<T>(work: () => Promise<T>): Promise<T> {
  askers++;
  try {
    return await work();
  } finally {
    askers--;
  }
}

function isWanted(): boolean {
  const settings = readSettings();
  return settings.wrap_lorebook_entries || settings.inspect_requests || askers > 0;
}

/** Follows every scan to its builder, and tags its entries if wrapping is on. */
export function followScans(): void {
  if (!getContext().eventTypes.WORLDINFO_SCAN_DONE) {
    standAside(t`This SillyTavern lacks the event WORLDINFO_SCAN_DONE, which came with 1.16.0.`);
    return;
  }
  before('WORLDINFO_SCAN_DONE', (pass) => {
    if (!isWanted() || !isReadable(pass)) return;
    asEmitted.set(pass, { new: { ...pass.new }, activated: { ...pass.activated } });
    passDecided.send(pass);
  });
  after('WORLDINFO_SCAN_DONE', (payload) => {
    const emitted = asEmitted.get(payload);
    if (!emitted) {
      if (isWanted() && !isReadable(payload)) standAside(t`SillyTavern reports its scans in a new form.`);
      return;
    }
    const pass = { ...payload, ...emitted };
    passSettled.send(pass);
    // Last, since from here on any read of `budget.overflowed` is taken for the host's.
    awaitBuilder(pass, () => beginBuild(pass));
  });
}

function isReadable(pass: Partial<ScanPass> | undefined): boolean {
  const lists = Array.isArray(pass?.new?.all) && Array.isArray(pass.new.successful);
  const entries = pass?.activated?.entries;
  return lists && (entries instanceof Map || entries instanceof Set) && !!pass.budget && !!pass.state;
}

function beginBuild({ activated: { entries: key }, budget }: ScanPass): Build {
  const context = getContext();
  const note = context.extensionPrompts[NOTE];
  const tag = taggerFor(context);
  const built: LoreEntry[] = [];

  return {
    rewrite(entry, text) {
      const tagged = safely(() => {
        const described = describe(entry, text);
        if (!text.trim())
          described.emptiedBy = describe(entry, entry.content).content.trim() ? 'regex' : 'macros';
        built.push(described);
        return tag?.(described, entry.order);
      });
      return tagged ?? text;
    },
    finish() {
      const noteAfter = context.extensionPrompts[NOTE];
      const scan = { key, built, budget: budget.current, wrapped: !!tag, note, noteAfter };
      const [first] = key.values();
      if (first) scanByFirstEntry.set(first, scan);
      scanFinished.send(scan);
    },
  };
}

/** Returns how to find the entry that a pair of tags was made for, among those of some scans. */
export function entryFinder(
  scans: FinishedScan[],
): (pair: { name: string; uid: string }) => LoreEntry | undefined {
  const key = ({ name, uid }: Pick<LoreEntry, 'name' | 'uid'>): string => `${uid}\n${name}`;
  const byTag = lazily(
    () => new Map(scans.flatMap(({ built }) => built).map((entry) => [key(entry), entry])),
  );
  return (pair) => byTag().get(key(pair));
}
