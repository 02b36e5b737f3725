import { parse } from '../../tags/parse';
import { mayHoldTags } from '../../tags/scanner';
import { strip } from '../../tags/strip';
import { mapJsonStrings } from '../../tags/uncounted';
import type { FinishedScan } from '../scan/scans';
import { getContext } from '../tavern/context';
import { variableStores, type VariablesThen } from '../tavern/variables';

/**
 * `{{setvar::x::{{outlet::y}}}}` copies tags into a variable, and so can the World Info format. This takes them
 * out of each variable that has changed since `then`, if it holds an entry of one of the scans.
 */
export function stripVariables(then: VariablesThen, scans: FinishedScan[]): void {
  const context = getContext();
  const holdsLore = (text: string): boolean =>
    parse(text).entries.some(({ name, uid }) =>
      scans.some(({ built }) => built.some((entry) => entry.name === name && String(entry.uid) === uid)),
    );
  const bare = (text: string): string => (holdsLore(text) ? strip(text) : text);

  for (const store of new Set([...then.keys(), ...variableStores(context)])) {
    for (const [name, value] of Object.entries(store)) {
      if (typeof value !== 'string' || value === then.get(store)?.[name] || !mayHoldTags(value)) continue;
      store[name] = inEachString(value, bare);
      if (store[name] === value) continue;
      // A save may have gone out in the meantime.
      context.saveMetadataDebounced();
      context.saveSettingsDebounced();
    }
  }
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
