import { currentGroup } from '../../../tavern/context';
import type { Context } from '../../../tavern/types';
import type { MacroValues } from '../../scan/macros/fill';

/** What macros read that is the same for each speaker, with a copy of the variables. */
export function readMacroValues(context: Context): Omit<MacroValues, 'char' | 'last'> {
  const { name1, characters, chatMetadata, extensionSettings, powerUserSettings, macros } = context;
  const nameOf = (member: string): string[] =>
    characters.flatMap(({ avatar, name }) => (avatar === member ? name : []));
  return {
    user: name1,
    group: currentGroup(context)?.members?.flatMap(nameOf).join(', '),
    local: { ...chatMetadata.variables },
    global: { ...extensionSettings.variables?.global },
    newEngine: !!powerUserSettings.experimental_macro_engine,
    // A macro that takes a list of arguments takes no block.
    commentsHideNoBlock: !!macros?.registry.getMacro('//')?.list,
    isMacro: macros?.registry.hasMacro.bind(macros.registry),
  };
}
