/**
 * The greeting is a GET of `<GREETING_BASE>/models`. It poses as a list of models because that is the one
 * request that SillyTavern's server will make for us, with no key, and whose answer it hands back.
 */
export const GREETING_BASE = '/.lorebook-wrapper';

export interface Greeting {
  stripsTags: boolean;
  /** Beside the character and the chat, its names may hold the kind of generation and its speaker. */
  takesSpeaker: boolean;
  /** After those, they may hold the index of the message that is being written. */
  takesMessage: boolean;
}

export function writeGreeting({ stripsTags, takesSpeaker, takesMessage }: Greeting): object {
  // Without `data`, SillyTavern prints a warning.
  return {
    data: [],
    lorebook_wrapper: { strips_tags: stripsTags, takes_speaker: takesSpeaker, takes_message: takesMessage },
  };
}

export function readGreeting(answer: unknown): Greeting | undefined {
  const ours = (answer as { lorebook_wrapper?: Record<string, unknown> } | null)?.lorebook_wrapper;
  if (typeof ours?.strips_tags !== 'boolean') return undefined;
  return {
    stripsTags: ours.strips_tags,
    takesSpeaker: ours.takes_speaker === true,
    takesMessage: ours.takes_message === true,
  };
}
