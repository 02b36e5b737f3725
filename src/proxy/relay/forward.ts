import http, { type IncomingMessage, type ServerResponse } from 'node:http';
import https from 'node:https';
import { codeOf } from '../terminal';
import { basicAuthorization, headersToPass } from './headers';
import type { LoopGuard } from './loops';
import { connectionTo, outboundName, type Outbound } from './outbound';
import { refuse } from './own-replies';
import { hintAfterRedirect } from './route';

export interface Call {
  request: IncomingMessage;
  response: ServerResponse;
  /** The path and query at the upstream. */
  target: string;
  body: Buffer[];
  /** Something was taken out of the body, which the client must not send elsewhere by itself. */
  changed: boolean;
  /** Gets the reply once it is on its way to the client. */
  overhear?: (reply: IncomingMessage) => void;
}

export interface Outcome {
  status?: number;
  /** Why the reply is missing or not whole. */
  fault?: string;
}

/** With these, a client repeats the whole request at the new address. */
const REPEATING_REDIRECTS = [307, 308];
/** With these, it turns a POST into a GET, which no model answers. */
const EMPTYING_REDIRECTS = [301, 302];

/** Returns a function that carries one request and its reply. It resolves when both sides are done. */
export function forwarderTo(
  upstream: URL,
  outbound: Outbound | undefined,
  loops: LoopGuard,
): (call: Call) => Promise<Outcome> {
  const transport = upstream.protocol === 'https:' ? https : http;
  const connection = connectionTo(upstream, outbound);
  const authorization = basicAuthorization(upstream);
  const farEnd = outbound ? `${upstream.origin} through ${outboundName(outbound)}` : upstream.origin;

  function headersFor(
    request: IncomingMessage,
    body: Buffer[],
    via: string | undefined,
  ): Record<string, string | string[]> {
    const replaced = [
      'host',
      'content-length',
      'expect',
      ...(authorization ? ['authorization'] : []),
      ...(via ? ['via'] : []),
    ];
    const headers = { Host: upstream.host, ...headersToPass(request, replaced) };
    const hasBody = request.headers['content-length'] ?? request.headers['transfer-encoding'];
    return {
      ...headers,
      ...(authorization && { Authorization: authorization }),
      ...(via && { Via: [request.headers.via, via].filter(Boolean).join(', ') }),
      ...(hasBody && { 'Content-Length': String(body.reduce((size, piece) => size + piece.length, 0)) }),
    };
  }

  return async ({ request, response, target: path, body, changed, overhear }) => {
    const { via, answered } = loops.beginCall();
    const outcome: Outcome = {};
    let relayed: IncomingMessage | undefined;

    function fail(fault: string): void {
      if (outcome.status) return;
      outcome.fault ??= fault;
      if (!response.destroyed) refuse(response, (outcome.status = 502), outcome.fault);
    }

    function breakOff(): void {
      outcome.fault ??= 'the reply broke off upstream';
      // What has arrived goes out first. With no last chunk after it, the client sees the break.
      setImmediate(() => response.socket?.destroySoon());
    }

    function relay(reply: IncomingMessage): void {
      const { statusCode: status = 502, headers } = reply;
      if (outbound && status === 407) {
        reply.destroy();
        return fail(
          `${outboundName(outbound)} wants another user and password (407). Check ${outbound.setBy}`,
        );
      }
      const harm =
        (changed && REPEATING_REDIRECTS.includes(status) && 'the tags would follow') ||
        (request.method === 'POST' && EMPTYING_REDIRECTS.includes(status) && 'the request would be lost');
      if (harm && headers.location) {
        reply.destroy();
        return fail(
          `the upstream redirects (${status}), and ${harm}. ${hintAfterRedirect(upstream, path, headers.location)}`,
        );
      }
      response.sendDate = false;
      response.writeHead(status, reply.statusMessage, headersToPass(reply));
      // A model may think for a long time between its headers and its first word.
      if (!headers['content-length']) response.flushHeaders();
      [outcome.status, relayed] = [status, reply];

      reply.pipe(response, { end: false });
      reply.on('end', () => outcome.fault ?? response.end());
      reply.on('error', breakOff);
      overhear?.(reply);
    }

    try {
      const headers = headersFor(request, body, via);
      const call = transport.request({ ...connection, method: request.method, path, headers });
      const noAnswer = (error: unknown): void => fail(`no answer from ${farEnd} (${codeOf(error)})`);
      // A reply with no length ends with its connection, so Node calls it whole even after a reset.
      call.on('error', (error) => (relayed && !relayed.complete ? breakOff() : noAnswer(error)));
      call.on('response', (reply) => {
        answered();
        try {
          relay(reply);
        } catch (error) {
          // Node reads some status lines and headers that it refuses to write.
          call.destroy();
          noAnswer(error);
        }
      });
      response.on('close', () => {
        if (!response.writableFinished) outcome.fault ??= 'the request was stopped';
        if (!response.writableFinished || !call.writableFinished) call.destroy();
      });

      call.cork();
      for (const piece of body) call.write(piece);
      call.end();
      await new Promise((resolve) => response.on('close', resolve));
      return { ...outcome };
    } finally {
      answered();
    }
  };
}
