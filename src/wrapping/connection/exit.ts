/*
 * The one place where requests leave the page, whoever made them. It holds one rule: an uncounted tag goes
 * only to an address that is known to strip it. For any other, it is stripped here.
 */
import { around } from 'monkey-around';
import { addNames, namesFor, type Names } from '../../handshake/names';
import { mayHoldTags } from '../../tags/scanner';
import { mapJsonStrings, stripUncountedFromJson } from '../../tags/uncounted';
import { before, beforeScan } from '../../tavern/events';
import { onRemoval } from '../../tavern/patches';
import { isTokenizerCall } from '../../tavern/tokens';
import { safely } from '../../tavern/warnings';
import { checkDestination, leadsToModel, type Destination } from './destination';
import { editedReply, type Edit } from './replies';
import { addressIn, apiAt, HORDE_RESULT, routeOf, type Address, type Api, type Body } from './routes';
import { withoutUncountedTags } from './uncounted-tags';

export interface Departure {
  /** Who keeps its tags from the model, if anyone. */
  stripper: Destination['stripper'] | 'page';
  /** We know that nothing at its address removes tags. */
  reachesModel: boolean;
  /** As in `Address`. */
  url: string | undefined;
  signal: AbortSignal | null | undefined;
  streamed: boolean;
  reply: Promise<Response>;
  /** Whoever is told of the departure may set this. It gets each text of a reply that is not streamed. */
  editReply?: Edit;
}

export interface Sender {
  names: Names;
  /** Without this, the request is only read. */
  mayHoldOurTags: boolean;
  /** Gets each text of the request. */
  mend: (text: string) => string;
  /** Not called for a request that was stopped before it could leave. */
  left(departure: Departure): void;
}

type SenderOf = (api: Api, body: Body) => Sender;

/** Fetching this goes nowhere, and shows whether calls still reach us. */
const PROBE = 'data:,lorebook-wrapper';

/** That of the last request to an API with a fixed address, as Horde is. */
let editJob: Edit | undefined;

export function watchExit(senderOf: SenderOf): void {
  let lastSeen: typeof fetch;
  let probed: boolean;
  let undo: (() => void) | undefined;

  function patch(): void {
    undo?.();
    undo = around(globalThis as { fetch: typeof fetch }, {
      fetch: (next) =>
        function (this: unknown, ...call) {
          probed ||= (call[0] instanceof Request ? call[0].url : call[0]) === PROBE;
          const route = routeOf(call[0]);
          const api = apiAt(route);
          const send: typeof fetch = (...changed) => next.apply(this, changed);
          if (api) return leave(api, call, send, senderOf);
          if (route === HORDE_RESULT) return editedReply(send(...call), editJob);
          // Some forks of SillyTavern count tokens this way.
          return isTokenizerCall({ url: route }) ? send(...withoutUncountedTags(call)) : send(...call);
        },
    });
    lastSeen = fetch;
  }

  // An extension that takes its own wrapper off by putting back the `fetch` that it found takes ours off too.
  async function stayInPlace(): Promise<void> {
    if (fetch === lastSeen) return;
    lastSeen = fetch;
    probed = false;
    const reachedUs = (): boolean => probed;
    await fetch(PROBE).then(reachedUs, reachedUs);
    if (!reachedUs()) patch();
  }

  patch();
  // An extension that imitates `Generate` sends this event, and calls no interceptor.
  let checked: Promise<void> | undefined;
  before('GENERATION_AFTER_COMMANDS', (_type, _options, dry) => {
    if (!dry) checked = stayInPlace();
  });
  beforeScan(() => checked);
  onRemoval(() => undo?.());
}

async function leave(
  api: Api,
  [input, init]: Parameters<typeof fetch>,
  send: typeof fetch,
  senderOf: SenderOf,
): Promise<Response> {
  // SillyTavern passes a string. Another extension's wrapper may have made a `Request` of it.
  const request = input instanceof Request ? input : undefined;
  const json = init?.body ?? (request && (await request.clone().text()));
  const body = typeof json === 'string' ? parseBody(json) : undefined;
  const sender = body && safely(() => senderOf(api, body));
  if (typeof json !== 'string' || !body || !sender) return send(input, init);

  const address = addressIn(api, body);
  const changed = sender.mayHoldOurTags ? await prepare(address, body, json, sender) : { json };
  const signal = init?.signal ?? request?.signal;
  const stopped = signal?.aborted;
  const reply = send(input, changed.json === json ? init : { ...init, body: changed.json });
  if (stopped) return reply;
  const departure: Departure = {
    stripper: changed.stripper,
    reachesModel: leadsToModel(address.url),
    url: address.url,
    signal,
    streamed: !!(body.stream ?? body.streaming),
    reply,
  };
  safely(() => sender.left(departure));
  if (api === 'fixed') editJob = departure.editReply;
  return editedReply(reply, departure.editReply);
}

function parseBody(json: string): Body | undefined {
  try {
    return Object(JSON.parse(json)) as Body;
  } catch {
    return undefined;
  }
}

async function prepare(
  { url, namesField }: Address,
  body: Body,
  json: string,
  { names, mend }: Sender,
): Promise<{ json: string; stripper?: Departure['stripper'] }> {
  const { stripper, greeting } = await checkDestination(url);
  const named =
    greeting && url && namesField
      ? JSON.stringify({ ...body, [namesField]: addNames(url, namesFor(greeting, names)) })
      : json;
  const mended = (mayHoldTags(named) && safely(() => mapJsonStrings(named, mend))) || named;
  if (stripper) return { json: mended, stripper };

  const bare = stripUncountedFromJson(mended);
  return { json: bare, stripper: bare === mended ? undefined : 'page' };
}
