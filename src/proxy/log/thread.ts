// Logs are made and written in a thread of their own, so that no request waits for the one before it.
import { once } from 'node:events';
import os from 'node:os';
import { parentPort, Worker, workerData } from 'node:worker_threads';
import type { Exchange } from './exchange';
import { writeLog } from './files';
import { MIB } from '../options';
import { complain, messageOf } from '../terminal';

/** With few cores even another thread slows a burst of requests, so logs wait for a lull, within bounds. */
const LULL_MS = 50;
const MOST_WAITING = 200;
const MOST_BYTES_WAITING = 64 * MIB;

export interface Log {
  /** Takes the body's memory with it. */
  write: (exchange: Exchange) => void;
  /** Resolves when every log is on disk. */
  finish(): Promise<void>;
}

export async function startLogThread(logDir: string): Promise<Log> {
  const thread = new Worker(new URL(import.meta.url), { workerData: logDir });
  const ended = new Promise((resolve) => thread.on('exit', resolve));
  await once(thread, 'message');
  thread.on('message', (problem: string) => complain(`A log could not be written: ${problem}`));
  thread.on('error', (error) => complain(`Logging has stopped: ${messageOf(error)}`));

  const waiting: Exchange[] = [];
  let waitingBytes = 0;
  const flush = (): void => {
    for (const exchange of waiting.splice(0)) thread.postMessage(exchange, [exchange.body.buffer]);
    waitingBytes = 0;
  };
  const lull = setTimeout(flush, LULL_MS);

  return {
    write(exchange) {
      waiting.push(exchange);
      waitingBytes += exchange.body.length + exchange.replyStart.length;
      if (waitingBytes > MOST_BYTES_WAITING || waiting.length > MOST_WAITING) flush();
      else lull.refresh();
    },
    async finish() {
      flush();
      thread.postMessage(null);
      await ended;
    },
  };
}

export function serveLogThread(): void {
  const port = parentPort;
  if (!port) return;
  // Only Linux has a priority for each thread. Elsewhere this would slow the requests too.
  if (process.platform === 'linux') os.setPriority(os.constants.priority.PRIORITY_LOW);
  port.on('message', (exchange: Exchange | null) => {
    if (!exchange) return port.close();
    try {
      writeLog(workerData as string, exchange);
    } catch (error) {
      port.postMessage(messageOf(error));
    }
  });
  port.postMessage('ready');
}
