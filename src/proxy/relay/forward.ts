import http, { type IncomingMessage, type ServerResponse } from 'node:http';
import https from 'node:https';
import { urlToHttpOptions } from 'node:url';
import { basicAuthorization, headersToPass } from './headers';
import { refuse } from './own-replies';
import { codeOf } from '../terminal';

/** How much of a reply a log shows. Keeping no more is what lets a long stream run in constant memory. */
export const REPLY_KEPT_KIB = 256;
/** We never retry, so an idle connection must be given up before the upstream closes it under a request. */
const IDLE_MS = 1500;

export interface Outcome {
  status?: number;
  /** Why the reply is missing or not whole. */
  fault?: string;
  replyStart: Uint8Array;
  replySize: number;
  replyEncoding?: string;
}

export type Forward = (
  request: IncomingMessage,
  response: ServerResponse,
  target: string,
  body: Buffer[],
) => Promise<Outcome>;

/** Returns a function that carries one request and its reply. It resolves when both sides are done. */
export function forwarderTo(upstream: URL): Forward {
  const transport = upstream.protocol === 'https:' ? https : http;
  const agent = new transport.Agent({ keepAlive: true, timeout: IDLE_MS });
  const { hostname, port } = urlToHttpOptions(upstream);
  const authorization = basicAuthorization(upstream);

  function headersFor(request: IncomingMessage, body: Buffer[]): string[] {
    const replaced = ['host', 'content-length', 'expect', ...(authorization ? ['authorization'] : [])];
    const headers = ['Host', upstream.host, ...headersToPass(request, replaced)];
    if (authorization) headers.push('Authorization', authorization);
    if (request.headers['content-length'] ?? request.headers['transfer-encoding']) {
      headers.push('Content-Length', String(body.reduce((size, piece) => size + piece.length, 0)));
    }
    return headers;
  }

  return async (request, response, path, body) => {
    const headers = headersFor(request, body);
    const call = transport.request({ hostname, port, agent, method: request.method, path, headers });
    const outcome: Omit<Outcome, 'replyStart'> = { replySize: 0 };
    const kept: Buffer[] = [];

    function fail(error: unknown): void {
      if (outcome.status) return;
      outcome.fault ??= `no answer from ${upstream.origin} (${codeOf(error)})`;
      if (!response.destroyed) refuse(response, (outcome.status = 502), outcome.fault);
    }

    function relay(reply: IncomingMessage): void {
      response.sendDate = false;
      response.writeHead(reply.statusCode ?? 502, reply.statusMessage, headersToPass(reply));
      // A model may think for a long time between its headers and its first word.
      if (!reply.headers['content-length']) response.flushHeaders();
      outcome.status = reply.statusCode;
      outcome.replyEncoding = reply.headers['content-encoding'];

      reply.pipe(response);
      reply.on('data', (chunk: Buffer) => {
        if (outcome.replySize < REPLY_KEPT_KIB * 1024) kept.push(chunk);
        outcome.replySize += chunk.length;
      });
      reply.on('error', () => {
        outcome.fault ??= 'the reply broke off upstream';
        // What has arrived goes out first. With no last chunk after it, the client sees the break.
        response.socket?.destroySoon();
      });
    }

    call.on('error', fail);
    call.on('response', (reply) => {
      try {
        relay(reply);
      } catch (error) {
        // Node reads some status lines and headers that it refuses to write.
        call.destroy();
        fail(error);
      }
    });
    response.on('close', () => {
      if (!response.writableFinished) outcome.fault ??= 'the request was stopped';
      if (!response.writableFinished || !call.writableFinished) call.destroy();
    });

    call.cork();
    for (const piece of body) call.write(piece);
    call.end();

    await Promise.all([call, response].map((side) => new Promise((resolve) => side.on('close', resolve))));
    const replyStart = new Uint8Array(Buffer.concat(kept).subarray(0, REPLY_KEPT_KIB * 1024));
    return { ...outcome, replyStart };
  };
}
