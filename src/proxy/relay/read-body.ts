import type { IncomingMessage } from 'node:http';

/**
 * Reads a whole body into memory of its own, which can move to the log's thread without a copy. After
 * `too-large`, the rest is read and dropped, so that the client gets to hear the refusal.
 */
export function readBody(
  request: IncomingMessage,
  limit: number,
): Promise<Buffer<ArrayBuffer> | 'too-large' | 'left'> {
  return new Promise((resolve) => {
    const announced = Number(request.headers['content-length'] ?? 0);
    let body = announced > limit ? undefined : Buffer.allocUnsafeSlow(announced);
    let size = 0;
    if (!body) resolve('too-large');

    request.on('data', (chunk: Buffer) => {
      if (!body) return;
      const needed = size + chunk.length;
      if (needed > limit) {
        body = undefined;
        return resolve('too-large');
      }
      if (needed > body.length) {
        // Memory that is never written to costs nothing, so growing in big steps wastes less.
        const larger = Buffer.allocUnsafeSlow(Math.min(limit, needed * 8));
        body.copy(larger, 0, 0, size);
        body = larger;
      }
      size += chunk.copy(body, size);
    });
    request.on('end', () => resolve(body?.subarray(0, size) ?? 'too-large'));
    request.on('close', () => resolve('left'));
  });
}
