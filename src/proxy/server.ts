import http, { type IncomingMessage, type ServerResponse } from 'node:http';
import { GREETING_BASE, writeGreeting } from '../handshake/greeting';
import type { Exchange } from './log/exchange';
import { stemFor } from './log/files';
import { labelOf } from './log/index-line';
import { faultIn, NO_REPLY, overhearReply, type Reply } from './reply/reply-reader';
import { MIB, type Options } from './options';
import { forwarderTo } from './relay/forward';
import { secretsIn } from './relay/headers';
import { LoopGuard } from './relay/loops';
import { isAllowed } from './relay/origins';
import { refuse, sendJson } from './relay/own-replies';
import { readBody } from './relay/read-body';
import { hintAfterNotFound, isWorthLogging, readRoute, upstreamTarget } from './relay/route';
import { whyNotJson } from './strip/json-strings';
import { stripBody, withoutSegment } from './strip/strip-body';
import { codeOf, complain, say } from './terminal';

export interface Proxy {
  server: http.Server;
  /** Cuts open requests short, and resolves when each has been handed to the log. */
  close(): Promise<void>;
}

export function createProxy(options: Options, log: ((exchange: Exchange) => void) | undefined): Proxy {
  const { upstream, keepTags, maxBodyMiB } = options;
  const loops = new LoopGuard();
  const forward = forwarderTo(upstream, options.outbound, loops);
  const open = new Set<Promise<void>>();
  let count = 0;

  async function handle(request: IncomingMessage, response: ServerResponse): Promise<void> {
    const { method = 'GET' } = request;
    const route = readRoute(request.url ?? '/');
    const { path, segment, query } = route;
    if (path.startsWith(`${GREETING_BASE}/`)) {
      sendJson(
        response,
        200,
        writeGreeting({ stripsTags: !keepTags, takesSpeaker: true, takesMessage: true }),
      );
      return;
    }
    const time = Date.now();
    const number = ++count;
    const report = (result: string): void =>
      say(`${new Date(time).toTimeString().slice(0, 8)} ${method} ${path} ${result}`);
    const turnAway = (status: number, problem: string): void => {
      refuse(response, status, problem);
      report(`${status}: ${problem}`);
    };

    const { origin } = request.headers;
    if (!isAllowed(origin, options.allowedOrigins)) {
      turnAway(
        403,
        `this request comes from the web page ${origin ?? ''}. If you trust it, start the proxy with --allow-origin and that address`,
      );
      return;
    }
    if (loops.hasBeenHere(request)) {
      turnAway(
        508,
        "this request has come back to the proxy in a loop. Give --upstream the model's own address",
      );
      return;
    }
    const body = await readBody(request, maxBodyMiB * MIB);
    if (body === 'left') {
      report('- the client left during the upload');
      return;
    }
    if (body === 'too-large') {
      turnAway(413, `the request is larger than ${maxBodyMiB} MiB (see --max-body)`);
      return;
    }

    const nameless = withoutSegment(body, segment);
    const stripped = stripBody(nameless);
    const pieces = keepTags ? [nameless] : stripped.pieces;
    if (stripped.tagsLeft && !keepTags) {
      const cause = whyNotJson(nameless.toString());
      turnAway(
        400,
        `the body holds lorebook tags, which can't be removed because it is not valid JSON: ${cause}`,
      );
      return;
    }

    const logged = log && isWorthLogging(method, route);
    const target = upstreamTarget(upstream, route);
    let readReply = (): Promise<Reply> => Promise.resolve(NO_REPLY);
    const overhear = logged
      ? (reply: IncomingMessage): void => void (readReply = overhearReply(reply))
      : undefined;
    const outcome = await forward({
      request,
      response,
      target,
      body: pieces,
      changed: pieces[0] !== body,
      overhear,
    });

    const milliseconds = Date.now() - time;
    const names = (route.names.character ?? route.names.chat) ? route.names : stripped.names;
    const stem = stemFor(names, time, number);
    const label = labelOf(names.type, stripped.operation, names.message);
    report(
      `${outcome.status ?? '-'} ${milliseconds} ms${label && ` (${label})`}${outcome.fault ? `: ${outcome.fault}` : ''}${logged ? ` -> ${stem}.md` : ''}`,
    );
    if (outcome.status === 404) complain(hintAfterNotFound(upstream, target));
    if (!logged) return;

    const reply = await readReply();
    const secrets = secretsIn(request, query, upstream, options.outbound?.url);
    log({
      stem,
      time,
      milliseconds,
      method,
      path,
      segment,
      names,
      operation: stripped.operation,
      body,
      tagsKept: keepTags,
      reply,
      secrets,
      ...outcome,
      fault: outcome.fault ?? faultIn(reply, outcome.status),
    });
  }

  const server = http.createServer({ requestTimeout: 0, keepAliveTimeout: 0 }, (request, response) => {
    const handled = handle(request, response)
      .catch((error: unknown) => {
        complain(`A request failed (${codeOf(error)}).`);
        if (response.headersSent) response.destroy();
        else refuse(response, 502, `the request could not be forwarded (${codeOf(error)})`);
      })
      .finally(() => open.delete(handled));
    open.add(handled);
  });

  return {
    server,
    async close() {
      server.close();
      server.closeAllConnections();
      await Promise.all(open);
    },
  };
}
