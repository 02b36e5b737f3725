import { strip } from '../../tags/strip';
import { getContext } from '../tavern/context';
import { loreStored, promptBuilt, type Generation } from './generations';
import type { Context, Variables } from '../tavern/types';

/** The chat's variables and the global ones. */
const storesOf = ({ chatMetadata, extensionSettings }: Context): (Variables | undefined)[] => [
  chatMetadata.variables,
  extensionSettings.variables?.global,
];

const snapshotOf = (context: Context): (Variables | undefined)[] =>
  storesOf(context).map((store) => store && { ...store });

/** `{{setvar::x::{{outlet::y}}}}` copies tags into a variable. They come out once the prompt is built. */
export function keepVariablesBare(signal: AbortSignal): void {
  const earlier = new WeakMap<Generation, (Variables | undefined)[]>();

  loreStored.listen((generation) => {
    if (generation.scan?.wrapped) earlier.set(generation, snapshotOf(getContext()));
  }, signal);

  promptBuilt.listen((generation) => {
    const before = earlier.get(generation);
    if (!before) return;
    const context = getContext();
    storesOf(context).forEach((store = {}, index) => {
      for (const [name, value] of Object.entries(store)) {
        if (typeof value !== 'string' || value === before[index]?.[name]) continue;
        store[name] = strip(value);
        if (store[name] === value) continue;
        context.saveMetadataDebounced();
        context.saveSettingsDebounced();
      }
    });
  }, signal);
}

/** Returns a function that puts every variable back as it is now. */
export function rememberVariables(context: Context): () => void {
  const before = snapshotOf(context);
  return () => {
    storesOf(context).forEach((store = {}, index) => {
      const old = before[index] ?? {};
      for (const name of Object.keys(store))
        if (!Object.hasOwn(old, name)) Reflect.deleteProperty(store, name);
      Object.assign(store, old);
    });
    if (!before[0]) delete context.chatMetadata.variables;
  };
}
