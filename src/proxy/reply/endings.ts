import { fieldsOf, firstText, type Fields } from './fields';

/** Why a reply ended, in its provider's word: OpenAI and its kin, Gemini, Claude, Ollama, llama.cpp, Responses. */
export const endingIn = (fields: Fields): string =>
  firstText(
    // KoboldCpp writes this word while it is still streaming.
    fields.finish_reason !== 'null' && fields.finish_reason,
    fields.finishReason,
    fieldsOf(fields.promptFeedback).blockReason,
    fields.stop_reason,
    fields.done_reason,
    fields.stop === true && fields.stop_type,
    fieldsOf(fields.incomplete_details).reason,
    fields.status === 'completed' && fields.status,
  );

/** The ways in which a model ends a reply by itself: with its last word, at a stop string, or to call a tool. */
const NORMAL =
  /^(stop(_sequence)?|end(_turn)?|eos(_token)?|word|completed?|tool_(calls?|use)|function_call)$/i;

/** `ending` may list those of several choices. Any ending that is not a normal one cuts the reply short. */
export const cutsShort = (ending: string): boolean =>
  !!ending && ending.split(', ').some((each) => !NORMAL.test(each));
