import { isMainThread } from 'node:worker_threads';
import { runCommand } from './command';
import { serveLogThread } from './log/thread';

// The bundle is one file, so the log's thread starts from it too.
if (isMainThread) await runCommand(process.argv.slice(2));
else serveLogThread();
