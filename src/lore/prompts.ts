/** One message of a request. The prompt of a text completion is one message with no role. */
export interface PromptMessage {
  role: string;
  text: string;
}

/** Reads a prompt in any of SillyTavern's forms, without its images. */
export function messagesOf(prompt: unknown): PromptMessage[] {
  if (!Array.isArray(prompt)) return typeof prompt === 'string' ? [{ role: '', text: prompt }] : [];
  return prompt.map((message) => {
    const { role, name } = Object(message) as Record<string, unknown>;
    const speaker = [role, name].filter((part) => typeof part === 'string');
    return { role: speaker.join(' '), text: partsOf(message).join('\n') };
  });
}

function partsOf(value: unknown): string[] {
  if (typeof value === 'string') return [value];
  if (Array.isArray(value)) return value.flatMap(partsOf);
  if (typeof value !== 'object' || value === null) return [];
  const { content, text } = value as { content?: unknown; text?: unknown };
  return partsOf(content ?? text);
}

export const textsOf = (messages: PromptMessage[]): string[] => messages.map(({ text }) => text);

/** What became of a request. */
export type Outcome = 'pending' | 'answered' | 'failed' | 'stopped';
