import type { Context, Variables } from './types';

/** Each store of variables, with a copy of what it held. */
export type VariablesThen = Map<Variables, Variables>;

/** The chat's variables, if it has any, and the global ones. */
export const variableStores = ({ chatMetadata, extensionSettings }: Context): Variables[] =>
  [chatMetadata.variables, extensionSettings.variables?.global].filter((store) => !!store);

export const copyVariables = (context: Context): VariablesThen =>
  new Map(variableStores(context).map((store) => [store, { ...store }]));

/** Returns a function that puts every variable back as it is now. */
export function rememberVariables(context: Context): () => void {
  const then = copyVariables(context);
  const chatHadNone = !context.chatMetadata.variables;
  return () => {
    for (const [store, old] of then) {
      for (const name of Object.keys(store))
        if (!Object.hasOwn(old, name)) Reflect.deleteProperty(store, name);
      Object.assign(store, old);
    }
    if (chatHadNone) delete context.chatMetadata.variables;
  };
}
