/** The texts of a prompt: one string, or those of its messages, without their images. */
export function textsOf(prompt: unknown): string[] {
  if (typeof prompt === 'string') return [prompt];
  if (Array.isArray(prompt)) return prompt.flatMap(textsOf);
  if (typeof prompt !== 'object' || prompt === null) return [];
  const { content, text } = prompt as { content?: unknown; text?: unknown };
  return textsOf(content ?? text);
}
