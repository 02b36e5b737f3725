// Keys of SillyTavern's `extensionPrompts`, where it stores parts of the prompt between steps.

export const NOTE = '2_floating_prompt';
export const QUIET = 'QUIET_PROMPT';
export const CHARACTER_NOTE = 'DEPTH_PROMPT';
export const PERSONA = 'PERSONA_DESCRIPTION';

export const isAtDepth = (key: string): boolean => key.startsWith('customDepthWI');
export const isCharacterNote = (key: string): boolean => key.startsWith(CHARACTER_NOTE);
export const isOutlet = (key: string): boolean => key.startsWith('customWIOutlet_');

export const holdsLore = (key: string): boolean =>
  key === NOTE || key === '__STORY_STRING__' || isAtDepth(key) || isOutlet(key);

/** Where a stored prompt goes: `extension_prompt_types`. */
export const AFTER_STORY = 0;
export const IN_CHAT = 1;
export const BEFORE_STORY = 2;
