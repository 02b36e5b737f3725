// Reports in the browser's IndexedDB, through SillyTavern's localforage. docs/inspector.md says what is stored.
import type { Packed } from '../report/packing';
import type { RequestFacts } from '../report/types';
import { storageName } from '../../tavern/context';
import type { BrowserStore } from '../../tavern/types';
import * as utils from '/scripts/utils.js';

const VERSION = 1;
/** In characters, which are bytes for Latin text. The count keeps the index quick to read. */
export const MOST_STORED = { size: 25_000_000, reports: 2000 };

/** What is known of a saved report without loading it. */
export interface Head {
  version: typeof VERSION;
  stamp: number;
  /** The stamps that its reply has had since, from each Continue. */
  laterStamps?: number[];
  /** The character or group, and those of its chats that hold the reply. */
  owner: string;
  chats: string[];
  facts: RequestFacts;
  gotReply: boolean;
  /** How many entries that were called for were dropped. Version 1.2.0 did not store it. */
  missed?: number;
  size: number;
  books: { key: string; size: number }[];
}

const isHead = (value: Partial<Head>): value is Head =>
  typeof value.stamp === 'number' &&
  typeof value.facts?.time === 'string' &&
  Array.isArray(value.chats) &&
  Array.isArray(value.books);

export const stampsOf = ({ stamp, laterStamps = [] }: Head): number[] => [stamp, ...laterStamps];

const keyOfReport = (stamp: number): string => `report ${stamp}`;

/** The methods of the store throw if storage fails. Call them one at a time. */
export class ReportStore {
  heads = new Map<number, Head>();
  private readonly index = openStore('index');
  private readonly bodies = openStore('reports');
  private hasLaterVersion = false;

  /** Reads the index anew, since another tab may have changed it. Returns false if part of it was damaged. */
  async refresh(): Promise<boolean> {
    const heads = new Map<number, Head>();
    const damaged = [] as string[];
    await this.index.iterate((value, key) => {
      const head = Object(value) as Partial<Head>;
      if (Number(head.version) > VERSION) this.hasLaterVersion = true;
      else if (isHead(head)) heads.set(head.stamp, head);
      else damaged.push(key);
    });
    this.heads = heads;
    for (const key of damaged) await this.index.removeItem(key);
    return !damaged.length;
  }

  async save(about: Omit<Head, 'version' | 'size' | 'books'>, { books, rest }: Packed): Promise<void> {
    const keyed = books.map((text) => ({ key: `book ${utils.getStringHash(text)} ${text.length}`, text }));
    const sizes = keyed.map(({ key, text }) => ({ key, size: text.length }));
    // The head goes first, or another tab's sweep could take the rest for orphans.
    await this.update({ version: VERSION, ...about, size: rest.length, books: sizes });
    try {
      const known = new Set(await this.bodies.keys());
      for (const { key, text } of keyed) if (!known.has(key)) await this.bodies.setItem(key, text);
      await this.bodies.setItem(keyOfReport(about.stamp), rest);
    } catch (error) {
      await this.remove([about.stamp]);
      throw error;
    }
    const surplus = surplusOf([...this.heads.values()], MOST_STORED);
    if (surplus.length) await this.remove(surplus);
  }

  async update(head: Head): Promise<void> {
    await this.index.setItem(String(head.stamp), head);
    this.heads.set(head.stamp, head);
  }

  async load({ stamp, books }: Head): Promise<Packed> {
    const text = async (key: string): Promise<string> => {
      const value = await this.bodies.getItem(key);
      if (typeof value === 'string') return value;
      throw new Error(`"${key}" is missing`);
    };
    return {
      rest: await text(keyOfReport(stamp)),
      books: await Promise.all(books.map(({ key }) => text(key))),
    };
  }

  /** Removes these reports, and the books that no other report uses. */
  async remove(stamps: number[]): Promise<void> {
    for (const stamp of stamps) {
      await this.index.removeItem(String(stamp));
      await this.bodies.removeItem(keyOfReport(stamp));
    }
    const stored = await this.bodies.keys();
    await this.refresh();
    if (this.hasLaterVersion) return;
    const used = new Set(
      [...this.heads.values()].flatMap(({ stamp, books }) => [
        keyOfReport(stamp),
        ...books.map(({ key }) => key),
      ]),
    );
    for (const key of stored) if (!used.has(key)) await this.bodies.removeItem(key);
  }

  async clear(): Promise<void> {
    this.heads = new Map();
    await Promise.all([this.index.clear(), this.bodies.clear()]);
  }

  async deleteDatabases(): Promise<void> {
    await this.index.dropInstance({ name: storageName('index') });
    await this.bodies.dropInstance({ name: storageName('reports') });
  }
}

/** localStorage is too small to fall back on. */
function openStore(name: string): BrowserStore {
  const { localforage } = SillyTavern.libs;
  return localforage.createInstance({
    name: storageName(name),
    driver: localforage.INDEXEDDB,
  });
}

/** The stamps of the oldest reports, without which the rest are within the cap. A shared book counts once. */
export function surplusOf(
  heads: Pick<Head, 'stamp' | 'size' | 'books'>[],
  most: typeof MOST_STORED,
): number[] {
  const counted = new Set<string>();
  let total = 0;
  return heads
    .toSorted((a, b) => b.stamp - a.stamp)
    .filter(({ size, books }, newer) => {
      total += size;
      for (const book of books) if (!counted.has(book.key)) total += book.size;
      for (const { key } of books) counted.add(key);
      return total > most.size || newer >= most.reports;
    })
    .map(({ stamp }) => stamp);
}
