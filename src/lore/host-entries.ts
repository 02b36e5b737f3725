import { POSITIONS, ROLES, type LoreEntry } from './entries';
import { nameFor } from '../tags/wrap';
import type { HostEntry } from '../tavern/types';

export const AT_DEPTH = POSITIONS.indexOf('depth');
/** `getExtensionPromptMaxDepth`. */
const MAX_DEPTH = 10_000;

const plain = (value: unknown): string | number =>
  typeof value === 'string' || typeof value === 'number' ? value : '';

/** SillyTavern passes depths and roles through `Number`, so "2" will do, and null means 0. */
const numeric = (value: unknown): number => (value === undefined ? NaN : Number(plain(value)));

/** Turns an entry into plain data. A depth or role at which SillyTavern inserts nothing is left out. */
export function describe(entry: HostEntry, content: unknown): LoreEntry {
  const position = (typeof entry.position === 'number' && POSITIONS[entry.position]) || 'unknown';
  const described: LoreEntry = {
    world: String(plain(entry.world)),
    uid: plain(entry.uid),
    name: nameFor(entry.comment),
    position,
    content: String(plain(content)),
  };
  if (position === 'outlet' && entry.outletName) described.outlet = String(plain(entry.outletName));
  if (position === 'depth') {
    const depth = numeric(entry.depth);
    if (Number.isInteger(depth) && depth >= 0 && depth <= MAX_DEPTH) described.depth = depth;
    described.role = ROLES[numeric(entry.role ?? 0)];
  }
  return described;
}

/** An entry's key in the scan's map of activated entries. */
export const hostKeyOf = ({ world, uid }: { world?: unknown; uid?: unknown }): string =>
  `${plain(world)}.${plain(uid)}`;
