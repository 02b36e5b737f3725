/*
 * Tags that will be stripped must take no room in the context, so whatever measures text measures it bare.
 *
 * SillyTavern saves its counts in a cache, keyed by the tagged text. Such tags therefore carry one more
 * attribute: the two counts get two keys, and this filter needs no state. If it is ever bypassed, tags count,
 * and no request overflows.
 */
import { stripUncountedFromJson } from '../../tags/uncounted';
import { removal } from '../../tavern/patches';
import { readSettings } from '../../tavern/settings';
import { isTokenizerCall, withGuess } from '../../tavern/tokens';
import type { Context } from '../../tavern/types';
import { safely } from '../../tavern/warnings';
import { currentDestination } from './destination';

export const willStripTags = (context: Context): boolean =>
  readSettings(context).keep_tags_from_model || !!currentDestination(context).stripper;

export function leaveTagsUncounted(): void {
  jQuery.ajaxPrefilter((call) => {
    const { data } = call;
    // jQuery has no way to remove a prefilter.
    if (removal.aborted || !isTokenizerCall(call) || typeof data !== 'string') return;
    const measured = (call.data = bare(data));
    if (measured !== data) call.dataFilter = (answer) => safely(() => withGuess(answer, measured)) ?? answer;
  });
}

export function withoutUncountedTags([input, init]: Parameters<typeof fetch>): Parameters<typeof fetch> {
  return typeof init?.body === 'string' ? [input, { ...init, body: bare(init.body) }] : [input, init];
}

const bare = (json: string): string => safely(() => stripUncountedFromJson(json)) ?? json;
