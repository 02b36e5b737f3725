import { keyOf, type LoreEntry } from '../../lore/entries';
import type { Scan, ScanLoss } from '../../report/types';
import { awaitBuilder, type Build } from './builder';
import { channel } from '../tavern/channel';
import { getContext, t } from '../tavern/context';
import { describe } from './entries';
import { after, before } from '../tavern/events';
import { safely } from '../tavern/warnings';
import { standAside } from './health';
import { NOTE } from '../tavern/prompt-keys';
import { taggerFor } from './tagging';
import type { HostEntry, ScanPass, StoredPrompt } from '../tavern/types';

export interface FinishedScan extends Scan {
  /** The stored Author's Note as the builder found it. */
  note: StoredPrompt | undefined;
}

/** Sent for any scan, whoever asked for it. */
export const scanFinished = channel<[FinishedScan]>();

/** What became of each entry of a scan, should it not reach the builder. */
type Fates = Map<HostEntry, ScanLoss>;

/** A scan's map of activated entries is the same in all its passes, so it stands for the scan. */
const fatesOf = new WeakMap<ScanPass['activated']['entries'], Fates>();
/** The host goes on with its own map and lists, even if a listener puts others in the payload. */
const asEmitted = new WeakMap<ScanPass, Pick<ScanPass, 'new' | 'activated'> & { fates: Fates }>();
const scanByFirstEntry = new WeakMap<HostEntry, FinishedScan>();

/** Finds a scan from the activated entries that SillyTavern returned or announced for it, in any order. */
export function scanOf(entries: Iterable<HostEntry>): FinishedScan | undefined {
  for (const entry of entries) if (scanByFirstEntry.has(entry)) return scanByFirstEntry.get(entry);
  return undefined;
}

/** Follows every scan: records what it does, and tags its entries if wrapping is on. */
export function followScans(signal: AbortSignal): void {
  if (!getContext().eventTypes.WORLDINFO_SCAN_DONE) {
    return standAside(t`this SillyTavern lacks the event WORLDINFO_SCAN_DONE, which came with 1.16.0`);
  }
  before('WORLDINFO_SCAN_DONE', noteHostChoices, signal);
  after('WORLDINFO_SCAN_DONE', armBuilder, signal);
}

function isReadable(pass: Partial<ScanPass> | undefined): boolean {
  const lists = Array.isArray(pass?.new?.all) && Array.isArray(pass.new.successful);
  return lists && pass.activated?.entries instanceof Map && !!pass.budget && !!pass.state;
}

function noteHostChoices(pass: ScanPass): void {
  if (!isReadable(pass)) return;
  const fates = fatesOf.get(pass.activated.entries) ?? new Map<HostEntry, ScanLoss>();
  fatesOf.set(pass.activated.entries, fates);
  asEmitted.set(pass, { new: { ...pass.new }, activated: { ...pass.activated }, fates });

  const rolled = new Set(pass.new.successful);
  const activated = new Set(pass.activated.entries.values());
  for (const entry of pass.new.all) {
    // Only a listener can take an entry out again.
    if (activated.has(entry)) fates.set(entry, 'removed-by-extension');
    else if (!rolled.has(entry)) fates.set(entry, 'probability');
    else fates.set(entry, pass.budget.overflowed ? 'budget' : 'unknown');
  }
}

function armBuilder(payload: ScanPass): void {
  const emitted = asEmitted.get(payload);
  asEmitted.delete(payload);
  if (!emitted) return standAside(t`SillyTavern reports its scans in a new form`);
  const { fates, ...pass } = { ...payload, ...emitted };
  for (const entry of pass.activated.entries.values()) fates.set(entry, 'removed-by-extension');
  for (const entry of pass.new.all) if (!fates.has(entry)) fates.set(entry, 'unknown');
  awaitBuilder(pass, () => recordBuild(pass, fates));
}

function recordBuild(pass: ScanPass, fates: Fates): Build {
  const context = getContext();
  const note = context.extensionPrompts[NOTE];
  const tag = taggerFor(context);
  const built: LoreEntry[] = [];

  return {
    rewrite(entry, text) {
      fates.delete(entry);
      const tagged = safely(() => {
        const described = describe(entry, text);
        if (!text.trim())
          described.emptiedBy = describe(entry, entry.content).content.trim() ? 'regex' : 'macros';
        built.push(described);
        return tag?.(described);
      });
      return tagged ?? text;
    },
    finish() {
      fatesOf.delete(pass.activated.entries);
      const scan = { built, lost: losses(fates, built), budget: pass.budget.current, wrapped: !!tag, note };
      const [first] = pass.activated.entries.values();
      if (first) scanByFirstEntry.set(first, scan);
      scanFinished.send(scan);
    },
  };
}

/** Extensions swap entries for copies, so an entry is known by its book and uid, as in SillyTavern. */
function losses(fates: Fates, built: LoreEntry[]): Scan['lost'] {
  if (!fates.size) return [];
  const lost = new Map<string, Scan['lost'][number]>();
  for (const [original, reason] of fates) {
    const entry = describe(original, original.content);
    lost.set(keyOf(entry), { entry, reason });
  }
  for (const entry of built) lost.delete(keyOf(entry));
  return [...lost.values()];
}
