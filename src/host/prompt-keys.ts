// Keys of SillyTavern's `extensionPrompts`, where it stores parts of the prompt between steps.

export const NOTE = '2_floating_prompt';
export const PERSONA = 'PERSONA_DESCRIPTION';

export const isOutlet = (key: string): boolean => key.startsWith('customWIOutlet_');

export const holdsLore = (key: string): boolean =>
  key === NOTE || key === '__STORY_STRING__' || key.startsWith('customDepthWI') || isOutlet(key);
