// Keys of SillyTavern's `extensionPrompts`, where it stores parts of the prompt between steps.

export const NOTE = '2_floating_prompt';
export const PERSONA = 'PERSONA_DESCRIPTION';

export const isAtDepth = (key: string): boolean => key.startsWith('customDepthWI');
export const isCharacterNote = (key: string): boolean => key.startsWith('DEPTH_PROMPT');
export const isOutlet = (key: string): boolean => key.startsWith('customWIOutlet_');

export const holdsLore = (key: string): boolean =>
  key === NOTE || key === '__STORY_STRING__' || isAtDepth(key) || isOutlet(key);
