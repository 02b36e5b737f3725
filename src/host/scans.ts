import { keyOf, type LoreEntry, type Scan, type ScanLoss } from '../report/types';
import { awaitBuilder, type Build } from './builder';
import { channel } from './channel';
import { getContext, t } from './context';
import { describe } from './entries';
import { after, before } from './events';
import { safely } from './faults';
import { standAside } from './health';
import { NOTE } from './prompt-keys';
import { taggerFor } from './tagging';
import type { HostEntry, ScanPass, StoredPrompt } from './types';

export interface FinishedScan extends Scan {
  /** The stored Author's Note as the builder found it. */
  note: StoredPrompt | undefined;
}

/** Sent for any scan, whoever asked for it. */
export const scanFinished = channel<[FinishedScan]>();

/** For each scan under way, what became of each entry, should it not reach the builder. */
const fatesOf = new WeakMap<object, Map<HostEntry, ScanLoss>>();
const scanByFirstEntry = new WeakMap<HostEntry, FinishedScan>();

/** Finds a scan from the activated entries that SillyTavern returned or announced for it. */
export function scanOf([first]: Iterable<HostEntry>): FinishedScan | undefined {
  return first && scanByFirstEntry.get(first);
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

  const rolled = new Set(pass.new.successful);
  const activated = new Set(pass.activated.entries.values());
  for (const entry of pass.new.all) {
    // Only a listener can take an entry out again.
    if (activated.has(entry)) fates.set(entry, 'removed-by-extension');
    else if (!rolled.has(entry)) fates.set(entry, 'probability');
    else fates.set(entry, pass.budget.overflowed ? 'budget' : 'unknown');
  }
}

function armBuilder(pass: ScanPass): void {
  if (!isReadable(pass)) return standAside(t`SillyTavern reports its scans in a new form`);
  const fates = fatesOf.get(pass.activated.entries) ?? new Map<HostEntry, ScanLoss>();
  for (const entry of pass.activated.entries.values()) fates.set(entry, 'removed-by-extension');
  for (const entry of pass.new.all) if (!fates.has(entry)) fates.set(entry, 'unknown');
  awaitBuilder(pass, () => recordBuild(pass, fates));
}

function recordBuild(pass: ScanPass, fates: Map<HostEntry, ScanLoss>): Build {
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
      const scan = { built, lost: losses(fates, built), budget: pass.budget.current, wrapped: !!tag, note };
      const [first] = pass.activated.entries.values();
      if (first) scanByFirstEntry.set(first, scan);
      scanFinished.send(scan);
    },
  };
}

/** Extensions swap entries for copies, so an entry is known by its book and uid, as in SillyTavern. */
function losses(fates: Map<HostEntry, ScanLoss>, built: LoreEntry[]): Scan['lost'] {
  if (!fates.size) return [];
  const lost = new Map<string, Scan['lost'][number]>();
  for (const [original, reason] of fates) {
    const entry = describe(original, original.content);
    lost.set(keyOf(entry), { entry, reason });
  }
  for (const entry of built) lost.delete(keyOf(entry));
  return [...lost.values()];
}
