// Keys of SillyTavern's `extensionPrompts`, where it stores parts of the prompt between steps.
import type { Context } from './types';

export const NOTE = '2_floating_prompt';
export const PERSONA = 'PERSONA_DESCRIPTION';

export const isAtDepth = (key: string): boolean => key.startsWith('customDepthWI');
export const isOutlet = (key: string): boolean => key.startsWith('customWIOutlet_');

export const holdsLore = (key: string): boolean =>
  key === NOTE || key === '__STORY_STRING__' || isAtDepth(key) || isOutlet(key);

export function storedTexts({ extensionPrompts }: Context, pick: (key: string) => boolean): string[] {
  return Object.entries(extensionPrompts).flatMap(([key, prompt]) =>
    prompt && pick(key) ? [prompt.value] : [],
  );
}
