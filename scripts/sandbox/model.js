// A stand-in for a model, which speaks enough of each API for SillyTavern, and records what it gets.
import http from 'node:http';
import { text as readText } from 'node:stream/consumers';
import { listen } from './processes.js';

const event = (value) => `data: ${JSON.stringify(value)}\n\n`;
const choices = (text) => ({ choices: [{ text, message: { content: text }, delta: { content: text } }] });
const candidates = (text) => ({ candidates: [{ content: { role: 'model', parts: [{ text }] } }] });

const APIS = [
  { path: /\/completions$/, whole: choices, piece: (text) => event(choices(text)) },
  {
    path: /\/messages$/,
    whole: (text) => ({ content: [{ type: 'text', text }] }),
    piece: (text) => event({ type: 'content_block_delta', delta: { type: 'text_delta', text } }),
  },
  { path: /:(streamG|g)enerateContent$/, whole: candidates, piece: (text) => event(candidates(text)) },
  { path: /\/completion$/, whole: (content) => ({ content }), piece: (content) => event({ content }) },
  { path: /\/v1\/generate$/, whole: (text) => ({ results: [{ text }] }) },
  {
    path: /\/api\/generate$/,
    whole: (response) => ({ response }),
    piece: (response) => `${JSON.stringify({ response })}\n`,
  },
];

function answerToOther(path, body) {
  const tokens = (body.prompt ?? body.content ?? '').match(/\w+|\S/g)?.map((_, index) => index) ?? [];
  if (path.endsWith('/tokencount')) return { value: tokens.length, ids: tokens };
  if (path.endsWith('/tokenize')) return { tokens };
  if (/^(\/v1(beta)?)?\/models$|^\/api\/tags$/.test(path)) {
    return { data: [{ id: 'stand-in' }], models: [{ name: 'stand-in' }] };
  }
  return undefined;
}

/** `requests` holds those for a completion, and `paths` the path of every call. */
export async function startModel({ reply = () => 'Very well.', port } = {}) {
  const requests = [];
  const paths = [];

  const server = http.createServer(async (request, response) => {
    const [path] = request.url.split('?');
    const raw = await readText(request);
    const body = raw ? JSON.parse(raw) : {};
    const api = APIS.find((each) => each.path.test(path));
    paths.push(path);
    if (api) requests.push({ url: request.url, raw, body });

    if (api && (body.stream || path.includes(':stream'))) {
      response.writeHead(200, { 'content-type': 'text/event-stream' });
      for (const piece of reply(body).split(/(?<= )/)) {
        response.write(api.piece(piece));
        await new Promise((resolve) => setTimeout(resolve, 10));
      }
      return response.end();
    }
    const answer = api ? api.whole(reply(body)) : answerToOther(path, body);
    response.writeHead(answer ? 200 : 404, { 'content-type': 'application/json' });
    response.end(JSON.stringify(answer ?? { error: 'not found' }));
  });
  return { requests, paths, ...(await listen(server, port)) };
}
