import http, { type IncomingMessage, type ServerResponse } from 'node:http';
import { GREETING_BASE, writeGreeting } from '../handshake/greeting';
import { forwarderTo } from './relay/forward';
import { secretsIn } from './relay/headers';
import type { Exchange } from './log/exchange';
import { MIB, type Options } from './options';
import { refuse, sendJson } from './relay/own-replies';
import { readBody } from './relay/read-body';
import { countsTokens, readRoute, upstreamTarget } from './relay/route';
import { stripBody, withoutSegment } from './strip/strip-body';
import { codeOf, complain, say } from './terminal';

export interface Proxy {
  server: http.Server;
  /** Cuts open requests short, and resolves when each has been handed to the log. */
  close(): Promise<void>;
}

export function createProxy(options: Options, log: ((exchange: Exchange) => void) | undefined): Proxy {
  const { upstream, keepTags, maxBodyMiB } = options;
  const forward = forwarderTo(upstream);
  const open = new Set<Promise<void>>();
  let count = 0;

  async function handle(request: IncomingMessage, response: ServerResponse): Promise<void> {
    const { method = 'GET' } = request;
    const route = readRoute(request.url ?? '/');
    if (route.path.startsWith(`${GREETING_BASE}/`)) {
      sendJson(response, 200, writeGreeting({ stripsTags: !keepTags }));
      return;
    }
    const [time, number] = [Date.now(), ++count];
    const report = (result: string): void =>
      say(`${new Date(time).toTimeString().slice(0, 8)} ${method} ${route.path} ${result}`);

    const body = await readBody(request, maxBodyMiB * MIB);
    if (typeof body === 'string') {
      if (body === 'too-large')
        refuse(response, 413, `the request is larger than ${maxBodyMiB} MiB (see --max-body)`);
      report(body === 'left' ? '- the client left during the upload' : '413 too large');
      return;
    }

    const nameless = withoutSegment(body, route.segment);
    const pieces = keepTags ? [nameless] : stripBody(nameless).pieces;
    const outcome = await forward(request, response, upstreamTarget(upstream, route), pieces);
    const milliseconds = Date.now() - time;
    report(`${outcome.status ?? '-'} ${milliseconds} ms${outcome.fault ? `: ${outcome.fault}` : ''}`);

    if (!log || ['GET', 'HEAD', 'OPTIONS'].includes(method) || countsTokens(route)) return;
    const { path, segment, names, query } = route;
    const secrets = secretsIn(request, query, upstream);
    log({ time, number, milliseconds, method, path, segment, names, body, keepTags, secrets, ...outcome });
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
