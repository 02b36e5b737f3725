/*
 * While a request is bound for a stripping proxy, whatever measures text measures it bare.
 *
 * Every tokenizer but "None" runs on SillyTavern's server, and `tokenizers.js` reaches it through
 * `jQuery.ajax`, so that is the one seam. Above it sits a saved cache, keyed by the tagged text. Tags that a
 * proxy will strip therefore carry one more attribute: the two counts get two keys, and the seam needs no
 * state. If the seam is ever bypassed, tags count, and no request overflows.
 */
import { strip } from '../../tags/strip';
import { safely } from '../tavern/warnings';

/** The value of the attribute `counted`. */
export const UNCOUNTED = 'no';
const MARK = ` counted="${UNCOUNTED}">`;
const MARK_IN_JSON = JSON.stringify(MARK).slice(1, -1);

export function leaveTagsUncounted(signal: AbortSignal): void {
  const bare = (_key: string, value: unknown): unknown =>
    typeof value === 'string' && value.includes(MARK) ? strip(value) : value;

  jQuery.ajaxPrefilter((options) => {
    // jQuery has no way to remove a prefilter.
    if (signal.aborted || !options.url?.startsWith('/api/tokenizers/')) return;
    const { data } = options;
    if (typeof data !== 'string' || !data.includes(MARK_IN_JSON)) return;
    options.data = safely(() => JSON.stringify(JSON.parse(data, bare))) ?? data;
  });
}
