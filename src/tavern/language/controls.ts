// What SillyTavern's screen calls its controls. Most have their English label for their key in its dictionary.
type Control = [label: string, key: string];

/** The entry editor has a colon in these keys. Without it, they belong to other controls or to none. */
const IN_EDITOR = new Map<string, Control>([
  ['Trigger %', ['Trigger %', 'Trigger %:']],
  ['Position', ['Position', 'Position:']],
]);

/** Text completion has sliders of its own for these. The misspelt key is SillyTavern's. */
const IN_TEXT_COMPLETION = new Map<string, Control>([
  ['Context Size (tokens)', ['Context (tokens)', 'context size(tokens)']],
  ['Max Response Length (tokens)', ['Response (tokens)', 'response legth(tokens)']],
]);

export const controlFor = (label: string, mainApi: string): Control =>
  IN_EDITOR.get(label) ??
  (mainApi === 'openai' ? undefined : IN_TEXT_COMPLETION.get(label)) ?? [label, label];
