// The yardstick: a proxy that does nothing.
import http from 'node:http';
import { listen } from '../scripts/sandbox/processes.js';

const server = http.createServer((request, response) => {
  const { method, headers, url: path } = request;
  const relay = (reply) => reply.pipe(response.writeHead(reply.statusCode, reply.headers));
  request.pipe(http.request(process.argv[2], { method, headers, path }, relay));
});
console.log((await listen(server)).url);
