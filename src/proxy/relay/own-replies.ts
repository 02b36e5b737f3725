import type { ServerResponse } from 'node:http';

export function sendJson(response: ServerResponse, status: number, value: object, statusText?: string): void {
  const body = JSON.stringify(value);
  response.writeHead(status, statusText, {
    'content-type': 'application/json',
    'content-length': Buffer.byteLength(body),
  });
  response.end(body);
}

/** SillyTavern shows the JSON's message for a stream, and the status text otherwise, so both carry it. */
export function refuse(response: ServerResponse, status: number, problem: string): void {
  const message = `lorebook-proxy: ${problem}`;
  const error = { message, type: 'lorebook_proxy_error', code: status };
  sendJson(response, status, { error }, message.replace(/[^ -~]/g, '?'));
}
