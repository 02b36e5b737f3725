import { GREETING_BASE, readGreeting, type Greeting } from '../../handshake/greeting';
import { channel } from '../tavern/channel';
import { getContext } from '../tavern/context';

/** `silent`: it took the call and has not answered, so it could be anything. */
export type Answer = Greeting | 'other-server' | 'unreachable' | 'silent';

const PATIENCE_MS = 1000;
const GIVE_UP_MS = 10_000;

export const greetingAnswered = channel();

const answers = new Map<string, Answer>();
const underWay = new Map<string, Promise<Answer>>();

export const lastAnswerFrom = (origin: string): Answer | undefined => answers.get(origin);

/**
 * Resolves with the answer, or with `silent` when patience ends. A known proxy is asked again, since another
 * server may have taken its port. Another server is not, since SillyTavern prints an error each time.
 */
export function greet(origin: string): Promise<Answer> {
  if (answers.get(origin) === 'other-server') return Promise.resolve('other-server');
  let waited = underWay.get(origin);
  if (!waited) {
    const answered = ask(origin).then((answer) => {
      underWay.delete(origin);
      answers.set(origin, answer);
      greetingAnswered.send();
      return answer;
    });
    waited = waitPatiently(answered);
    underWay.set(origin, waited);
  }
  return waited;
}

export function forgetOtherServers(): void {
  for (const [origin, answer] of answers) if (answer === 'other-server') answers.delete(origin);
}

const post = (route: string, body: object): Promise<Response> =>
  fetch(route, {
    method: 'POST',
    headers: getContext().getRequestHeaders(),
    body: JSON.stringify(body),
    signal: AbortSignal.timeout(GIVE_UP_MS),
  });

/**
 * A slow disk or a slow link holds up SillyTavern's own server, which says nothing of the address. So the clock
 * stops half way, until that server has answered a ping. `Generate` waits for the same ping anyway.
 */
async function waitPatiently(answered: Promise<Answer>): Promise<Answer> {
  const half = (): Promise<void> => new Promise((resolve) => setTimeout(resolve, PATIENCE_MS / 2));
  const ping = (): Promise<unknown> => post('/api/ping', {}).catch(() => undefined);
  for (const wait of [half, ping, half]) {
    const answer = await Promise.race([answered, wait().then(() => undefined)]);
    if (answer) return answer;
  }
  return 'silent';
}

/** SillyTavern's server makes the calls, so they need no CORS and see the network as requests will. */
async function ask(origin: string): Promise<Answer> {
  const url = origin + GREETING_BASE;
  try {
    const greeting = { chat_completion_source: 'openai', reverse_proxy: url, proxy_password: '' };
    const response = await post('/api/backends/chat-completions/status', greeting);
    const answer = (await response.json()) as { error?: unknown; data?: unknown };
    if (answer.error !== true || answer.data) return readGreeting(answer) ?? 'other-server';

    // That route reports a dead port and a web page alike. This one only says whether a GET succeeded.
    if (!(await post('/api/sd/comfy/ping', { url })).ok) return 'unreachable';
    // It may also be a proxy that has just started.
    const again = await post('/api/backends/chat-completions/status', greeting);
    return readGreeting(await again.json()) ?? 'other-server';
  } catch {
    return 'silent';
  }
}
