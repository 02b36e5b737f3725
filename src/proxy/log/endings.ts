import { fieldsOf, firstText, type Fields } from './fields';

/** Why a reply ended, in its provider's word: OpenAI and its kin, Gemini, Claude, Ollama, llama.cpp, Responses. */
export const endingIn = (fields: Fields): string =>
  firstText(
    fields.finish_reason,
    fields.finishReason,
    fieldsOf(fields.promptFeedback).blockReason,
    fields.stop_reason,
    fields.done_reason,
    fields.stop === true && fields.stop_type,
    fieldsOf(fields.incomplete_details).reason,
    fields.status === 'completed' && fields.status,
  );

/** A limit, a filter or a fault ended it, and not the model. */
export const cutsShort = (ending: string): boolean =>
  /length|max_|limit|exceeded|filter|safety|recitation|blocklist|prohibited|spii|refusal|error|abort/i.test(
    ending,
  );
