import { fieldsOf, numberOr, type Fields } from './fields';

/** In tokens, as the reply gives them. */
export type Usage = Partial<Record<'input' | 'output' | 'cached' | 'cache_write' | 'reasoning', number>>;

/**
 * The paths to each figure: OpenAI and its kin, Claude, Gemini, llama.cpp, Ollama. A chat stream from llama.cpp has
 * only `timings`, which give the input in two parts.
 */
const USAGE: Record<keyof Usage, string[]> = {
  input: [
    'usage.prompt_tokens',
    'usage.input_tokens',
    'usageMetadata.promptTokenCount',
    'tokens_evaluated',
    'timings.cache_n + timings.prompt_n',
    'prompt_eval_count',
  ],
  output: [
    'usage.completion_tokens',
    'usage.output_tokens',
    'usageMetadata.candidatesTokenCount',
    'tokens_predicted',
    'timings.predicted_n',
    'eval_count',
  ],
  cached: [
    'usage.prompt_tokens_details.cached_tokens',
    'usage.input_tokens_details.cached_tokens',
    'usage.prompt_cache_hit_tokens',
    'usage.cached_tokens',
    'usage.cache_read_input_tokens',
    'usageMetadata.cachedContentTokenCount',
    'timings.cache_n',
  ],
  cache_write: [
    'usage.prompt_tokens_details.cache_write_tokens',
    'usage.input_tokens_details.cache_write_tokens',
    'usage.cache_creation_input_tokens',
  ],
  reasoning: [
    'usage.completion_tokens_details.reasoning_tokens',
    'usage.output_tokens_details.reasoning_tokens',
    'usage.output_tokens_details.thinking_tokens',
    'usageMetadata.thoughtsTokenCount',
  ],
};
const USAGE_FIELDS = new Set(
  Object.values(USAGE).flatMap((paths) => paths.map((path) => path.replace(/\..*/, ''))),
);

const numberAt = (event: Fields, path: string): number =>
  numberOr(
    path.split('.').reduce<unknown>((inner, key) => fieldsOf(inner)[key], event),
    NaN,
  );

export function usageIn(event: Fields): Usage {
  if (!Object.keys(event).some((field) => USAGE_FIELDS.has(field) && event[field] !== null)) return {};
  const valueAt = (sum: string): number =>
    sum.split(' + ').reduce((total, path) => total + numberAt(event, path), 0);
  const figures = Object.entries(USAGE).map(
    ([figure, paths]) => [figure, paths.map(valueAt).find(Number.isFinite)] as const,
  );
  return Object.fromEntries(figures.filter(([, value]) => value !== undefined));
}
