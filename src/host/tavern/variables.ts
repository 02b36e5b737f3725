import type { Context, Variables } from './types';

/** Each store of variables, with a copy of what it held. */
export type VariablesThen = Map<Variables, Variables>;

/** The chat's variables, if it has any, and the global ones. */
export const variableStores = ({ chatMetadata, extensionSettings }: Context): Variables[] =>
  [chatMetadata.variables, extensionSettings.variables?.global].filter((store) => !!store);

export const copyVariables = (context: Context): VariablesThen =>
  new Map(variableStores(context).map((store) => [store, { ...store }]));
