import { spawn } from 'node:child_process';
import { once } from 'node:events';
import net from 'node:net';

const running = new Set();
process.on('exit', () => running.forEach((child) => child.kill()));

/** Starts a Node program that ends, at the latest, with this one. */
export function startNode(args, options) {
  const child = spawn(process.execPath, args, { stdio: ['ignore', 'pipe', 'pipe'], ...options });
  const closed = once(child, 'close').finally(() => running.delete(child));
  running.add(child);
  let output = '';
  for (const stream of [child.stdout, child.stderr])
    stream.setEncoding('utf8').on('data', (text) => (output += text));

  return {
    child,
    output: () => output,
    /** Resolves with the match once the program has printed it. */
    async printed(pattern) {
      while (!pattern.test(output)) {
        if (!running.has(child)) throw new Error(`${args[0]} ended early:\n${output}`);
        await new Promise((resolve) => setTimeout(resolve, 20));
      }
      return pattern.exec(output);
    },
    /** Resolves with the exit code. */
    async stop(signal = 'SIGINT') {
      child.kill(signal);
      return (await closed)[0];
    },
  };
}

const usedPorts = new Set();

/** False for a port that was claimed before. A page remembers what answered there, so no server may get it by chance. */
export const claimPort = (port) => !usedPorts.has(port) && !!usedPorts.add(port);

/** Has a server listen on loopback, and returns its address and a way to stop it. */
export async function listen(server, port = 0) {
  await once(server.listen(port, '127.0.0.1'), 'listening');
  if (!port && !claimPort(server.address().port)) {
    await once(server.close(), 'close');
    return listen(server);
  }
  return {
    port: server.address().port,
    url: `http://127.0.0.1:${server.address().port}`,
    stop() {
      server.closeAllConnections?.();
      return new Promise((resolve) => server.close(resolve));
    },
  };
}

export async function freePort() {
  const { port, stop } = await listen(net.createServer());
  await stop();
  return port;
}
