// Logs are made and written in a thread of their own, so that no request waits for the one before it.
import { once } from 'node:events';
import os from 'node:os';
import { parentPort, Worker, workerData } from 'node:worker_threads';
import type { Exchange } from './exchange';
import { writeLog } from './files';
import { complain, messageOf } from '../terminal';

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

  return {
    write: (exchange) => thread.postMessage(exchange, [exchange.body.buffer]),
    async finish() {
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
