import { nameFor } from '../tags/wrap';
import { POSITIONS, ROLES, type LoreEntry } from './entries';

/** An entry during a scan. Books come from anywhere, so no field can be trusted. */
export type HostEntry = Record<string, unknown>;

export interface WorldInfoSettings {
  world_info_depth: number;
  world_info_min_activations: number;
  world_info_min_activations_depth_max: number;
  world_info_use_group_scoring: boolean;
  world_info_budget: number;
  world_info_budget_cap: number;
  world_info_include_names: boolean;
  world_info_recursive: boolean;
  world_info_case_sensitive: boolean;
  world_info_match_whole_words: boolean;
  world_info_character_strategy: unknown;
  world_info_max_recursion_steps: number;
}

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

/** `@@activate` makes a constant too. This takes SillyTavern's form of an entry, or the inspector's. */
export const isConstant = ({ constant, decorators }: { constant?: unknown; decorators?: unknown }): boolean =>
  !!constant || (Array.isArray(decorators) && decorators.includes('@@activate'));
