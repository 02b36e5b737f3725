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
/** Vector Storage sends one request for each item. */
const EMBEDDING = /(\/embed(dings?)?|:(batchEmbedContents|embedContent))\/?$/;
/** KoboldCpp is told to stop, or asked how far it has come. */
const CONTROL = /\/api\/extra\/(abort|generate\/check)\/?$/;
/** The routes of llama.cpp, Ollama and KoboldCpp that stand beside their `/v1`, and not under it. */
const BESIDE_V1 = /^\/(api\/|(completion|embedding|tokenize|detokenize|props|slots|info|health)(\/|$))/;
/** What people paste by mistake after the base of an address. SillyTavern adds these itself. */
const ENDPOINT =
  /\/((chat\/)?completions?|messages|models(\/[^/]+:\w+)?|api\/(v1\/generate|generate|chat))\/*$/;

/** Never resolves the target as a URL: a bare origin yields "//messages", which would be another host. */
export function readRoute(target: string): Route {
  const rooted = (text: string): string => text.replace(/^\/*/, '/');
  const whole = rooted(target.replace(/^https?:\/\/[^/?]*/i, ''));
  const { segment, names } = findNames(whole);
  const [path = '', ...query] = rooted(whole.slice(segment.length)).split('?');
  return { path, query: query.join('?'), segment, names };
}

export function isWorthLogging(method: string, { path }: Route): boolean {
  return (
    !['GET', 'HEAD', 'OPTIONS'].includes(method) &&
    ![TOKEN_COUNT, EMBEDDING, CONTROL].some((kind) => kind.test(path))
  );
}

/** Joins the upstream's path and the request's, without repeating what they share, such as `/v1`. */
export function upstreamTarget(upstream: URL, route: Route): string {
  const base = upstream.pathname.replace(ENDPOINT, '').split('/').filter(Boolean);
  if (base.at(-1) === 'v1' && BESIDE_V1.test(route.path)) base.pop();
  const rest = route.path.slice(1).split('/');
  // A pasted "/v1" gives way to the version that SillyTavern adds, or to the upstream's own.
  if (rest[0] === 'v1' && VERSION.test(rest[1] ?? '')) rest.shift();
  if (rest[0] === 'v1' && base.some((part) => VERSION.test(part)) && base[0] !== 'v1') rest.shift();

  const shared = base.findIndex((_, from) => base.slice(from).every((part, index) => part === rest[index]));
  const path = [...(shared === -1 ? base : base.slice(0, shared)), ...rest].join('/');
  const query = [upstream.search.slice(1), route.query].filter(Boolean).join('&');
  return `/${path}${query && `?${query}`}`;
}

/** What to paste after the proxy's origin, so that its address looks like the one that it stands for. */
export const pathToPaste = ({ pathname }: URL): string =>
  /\/v1\/*$/.test(pathname.replace(ENDPOINT, '')) ? '/v1' : '';

/** Without its query, which may hold a key. */
const pathOf = (target: string): string => target.replace(/\?.*/, '');

export function hintAfterRedirect(upstream: URL, target: string, location: string): string {
  const { origin, pathname } = new URL(location, upstream.origin + pathOf(target));
  const lastPart = (path: string): string | undefined => path.split('/').findLast(Boolean);
  return lastPart(pathname) === lastPart(pathOf(target))
    ? `Start the proxy with --upstream ${origin}${pathname.replace(ENDPOINT, '')}`
    : `It leads to ${origin}${pathname}, which may be a login page. Check --upstream`;
}

export function hintAfterNotFound(upstream: URL, target: string): string {
  const hasVersion = pathOf(target)
    .split('/')
    .some((part) => VERSION.test(part));
  const hint =
    hasVersion || BESIDE_V1.test(target)
      ? 'Check the path in --upstream, and the name of the model.'
      : "If the model's address ends in /v1, add that to --upstream.";
  return `The upstream has nothing at ${upstream.origin}${pathOf(target)}. ${hint}`;
}
