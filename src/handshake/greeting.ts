/**
 * The greeting is a GET of `<GREETING_BASE>/models`. It poses as a list of models because that is the one
 * request that SillyTavern's server will make for us, with no key, and whose answer it hands back.
 */
export const GREETING_BASE = '/.lorebook-wrapper';

export interface Greeting {
  stripsTags: boolean;
}

export function writeGreeting({ stripsTags }: Greeting): object {
  // Without `data`, SillyTavern prints a warning.
  return { data: [], lorebook_wrapper: { strips_tags: stripsTags } };
}

export function readGreeting(answer: unknown): Greeting | undefined {
  const ours = (answer as { lorebook_wrapper?: { strips_tags?: unknown } } | null)?.lorebook_wrapper;
  return typeof ours?.strips_tags === 'boolean' ? { stripsTags: ours.strips_tags } : undefined;
}
