import { findNames, type Names } from '../../handshake/names';

export interface Route {
  /** Without the names or the query, so it is fit to print. */
  path: string;
  query: string;
  /** The path segment that held the names, if any. */
  segment: string;
  names: Names;
}

const VERSION = /^v\d+[a-z]*\d*$/;
const TOKEN_COUNT = /(\/(tokencount|tokenize|count_tokens|token\/encode|internal\/encode)|:countTokens)\/?$/;

/** Never resolves the target as a URL: a bare origin yields "//messages", which would be another host. */
export function readRoute(target: string): Route {
  const rooted = (text: string): string => text.replace(/^\/*/, '/');
  const whole = rooted(target.replace(/^https?:\/\/[^/?]*/i, ''));
  const { segment, names } = findNames(whole);
  const [path = '', ...query] = rooted(whole.slice(segment.length)).split('?');
  return { path, query: query.join('?'), segment, names };
}

export const countsTokens = ({ path }: Route): boolean => TOKEN_COUNT.test(path);

/** Joins the upstream's path and the request's, without repeating what they share, such as `/v1`. */
export function upstreamTarget(upstream: URL, route: Route): string {
  const base = upstream.pathname.split('/').filter(Boolean);
  const rest = route.path.slice(1).split('/');
  // A pasted "/v1" gives way to the version that SillyTavern adds, or to the upstream's own.
  if (rest[0] === 'v1' && VERSION.test(rest[1] ?? '')) rest.shift();
  if (rest[0] === 'v1' && base.some((part) => VERSION.test(part)) && base[0] !== 'v1') rest.shift();

  const shared = base.findIndex((_, from) => base.slice(from).every((part, index) => part === rest[index]));
  const path = [...(shared === -1 ? base : base.slice(0, shared)), ...rest].join('/');
  const query = [upstream.search.slice(1), route.query].filter(Boolean).join('&');
  return `/${path}${query && `?${query}`}`;
}
